package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/sim/board"
	"vie/sim/search"
)

// SearchSettings say what to search for, and where.
type SearchSettings struct {
	Goal   search.Aim
	Object argument.Path // for search.Makes
	Period int64         // for search.Period and search.Gun

	Area         *board.Rect // nil for the selection, or around the cursor
	Phases       int64       // 0 for the piece's period
	Orientations bool
}

func (s SearchSettings) String() string {
	spelled := argument.Spelling{string(s.Goal)}
	switch s.Goal {
	case search.Makes:
		spelled.Add(s.Object.String())
	case search.Period, search.Gun:
		spelled.Add(fmt.Sprint(s.Period))
	case search.Vanishes, search.Survives, Outcomes:
	}
	if s.Area != nil {
		spelled.Add("at " + words.Region(*s.Area))
	}
	if s.Phases > 0 {
		spelled.Add(fmt.Sprint("phases ", s.Phases))
	}
	if s.Orientations {
		spelled.Add("orientations")
	}
	return spelled.String()
}

// SetObject reads what is to be made.
func (s *SearchSettings) SetObject(text string) error {
	s.Object = argument.ParsePath(text)
	if s.Object == "" {
		return errors.New("name the object to make, such as eater-1")
	}
	return nil
}

// SetPeriod reads the period of an oscillator or a gun.
func (s *SearchSettings) SetPeriod(text string) error {
	if text == "" {
		return errors.New("give the period, such as 30")
	}
	period, err := argument.Positive.Parse(text)
	s.Period = int64(period)
	return err
}

// SetArea reads X,Y,WxH.
func (s *SearchSettings) SetArea(text string) error {
	area, err := words.ParseRegion(text)
	s.Area = &area
	return err
}

// SetPhases reads a number, or nothing for the piece's period.
func (s *SearchSettings) SetPhases(text string) error {
	s.Phases = 0
	if text == "" {
		return nil
	}
	phases, err := argument.Positive.Parse(text)
	s.Phases = int64(phases)
	return err
}

var (
	searchWords     = []string{"makes", "vanishes", "period", "gun", "survives", Outcomes, "at", "phases", "orientations"}
	searchParameter = argument.Parameter[SearchSettings]{Usage: "GOAL", Parse: ParseSearch, Complete: completeSearch}
)

// ParseSearch reads words such as "makes eater-1 at 12,-8,2x17 phases 4 orientations".
// It takes them as vie search does too, with dashes, and with = before a value.
func ParseSearch(text string) (SearchSettings, error) {
	var s SearchSettings
	withValue := argument.Setters{"makes": s.SetObject, "period": s.SetPeriod, "gun": s.SetPeriod, "at": s.SetArea, "phases": s.SetPhases}
	rest := argument.WordPattern().FindAllString(text, -1)
	for len(rest) > 0 {
		name, value, hasValue := strings.Cut(strings.TrimLeft(rest[0], "-"), "=")
		name, rest = strings.ToLower(name), rest[1:]
		if err := s.takeWord(name); err != nil {
			return s, err
		}
		set := withValue[name]
		if set == nil {
			continue
		}
		if !hasValue && len(rest) > 0 {
			value, rest = rest[0], rest[1:]
		}
		if err := set(value); err != nil {
			return s, err
		}
	}
	if s.Goal == "" {
		return s, errors.New("give a goal: makes OBJECT, vanishes, period N, gun N, survives or outcomes")
	}
	return s, nil
}

func (s *SearchSettings) takeWord(word string) error {
	switch {
	case !slices.Contains(searchWords, word):
		return fmt.Errorf("%q is not one of %s", word, strings.Join(searchWords, ", "))
	case word == "orientations":
		s.Orientations = true
	case word == "at" || word == "phases":
	case s.Goal != "":
		return fmt.Errorf("a search has one goal, so not both %s and %s", s.Goal, word)
	default:
		s.Goal = search.Aim(word)
	}
	return nil
}

// completeSearch completes the last word, and keeps those before it.
func completeSearch(w *workspace.Workspace, prefix string) []string {
	start := strings.LastIndex(prefix, " ") + 1
	before, word := prefix[:start], prefix[start:]
	choices := argument.WithPrefix(searchWords, word)
	if strings.HasSuffix(before, "makes ") {
		choices = argument.CompleteSource(w, word)
	}
	for i := range choices {
		choices[i] = before + choices[i]
	}
	return choices
}
