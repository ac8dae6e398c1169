package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/solve"
)

// SolveSettings are a question for the solver, as the argument of an action.
type SolveSettings tool.Query

// Questions returns the words that choose a question.
func Questions() []string {
	return []string{string(solve.Still), string(solve.Parent), string(solve.Oscillator), string(solve.Ship)}
}

func (s SolveSettings) String() string {
	spelled := argument.Spelling{string(s.Question)}
	if s.Question == solve.Parent {
		spelled.AddNumber("back", int64(s.Generations))
	} else {
		spelled.AddNumber("period", int64(s.Generations))
	}
	if s.Move != (board.Point{}) {
		spelled.Add("move=" + words.Point(s.Move))
	}
	if s.Symmetry != 0 {
		spelled.Add("symmetry=" + s.Symmetry.String())
	}
	if s.Time != tool.DefaultSolvingTime {
		spelled.Add("time=" + s.Time.String())
	}
	return spelled.String()
}

// SetGenerations reads a period, or how far back a parent lies.
func (s *SolveSettings) SetGenerations(text string) (err error) {
	s.Generations, err = words.ParseGenerations(text)
	return err
}

// SetMove reads how far a ship goes in its period.
func (s *SolveSettings) SetMove(text string) (err error) {
	s.Move, err = words.ParsePoint(text)
	return err
}

// SetSymmetry reads the name of a symmetry.
func (s *SolveSettings) SetSymmetry(text string) (err error) {
	s.Symmetry, err = tool.ParseSymmetry(text)
	return err
}

// SetTime reads how long to search.
func (s *SolveSettings) SetTime(text string) (err error) {
	s.Time, err = words.ParseTime(text)
	return err
}

var solveParameter = argument.Parameter[SolveSettings]{Usage: "QUESTION", Parse: parseSolve, Complete: argument.CompleteFrom(Questions())}

// parseSolve reads words such as "ship period=4 move=1,1 symmetry=diagonal time=5m".
func parseSolve(text string) (SolveSettings, error) {
	question, rest, _ := strings.Cut(strings.ToLower(text), " ")
	s := SolveSettings{Question: solve.Question(question), Time: tool.DefaultSolvingTime}
	if !slices.Contains(Questions(), question) {
		return s, fmt.Errorf("%q is not one of %s", question, strings.Join(Questions(), ", "))
	}
	setters := argument.Setters{"symmetry": s.SetSymmetry, "time": s.SetTime}
	switch s.Question {
	case solve.Parent:
		setters["back"] = s.SetGenerations
	case solve.Oscillator:
		setters["period"] = s.SetGenerations
	case solve.Ship:
		setters["period"], setters["move"] = s.SetGenerations, s.SetMove
	case solve.Still:
	}
	err := setters.Parse(rest, nil)
	switch {
	case err != nil:
	case s.Question == solve.Parent:
		s.Generations = cmp.Or(s.Generations, 1)
	case s.Question == solve.Oscillator && s.Generations == 0:
		err = errors.New("give the period, as in oscillator period=3")
	case s.Question == solve.Ship && (s.Generations == 0 || s.Move == board.Point{}):
		err = errors.New("give the period and the move, as in ship period=4 move=1,1")
	}
	return s, err
}
