package dialog

import (
	"cmp"
	"fmt"
	"strings"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/solve"
)

var questionHelp = map[solve.Question]string{
	solve.Still:      "Complete a pattern that never changes. This also welds two into one.",
	solve.Parent:     "Find a pattern that becomes the live cells of the box, or prove a Garden of Eden, which has none.",
	solve.Oscillator: "Find a pattern that repeats in place, and stays within the box.",
	solve.Ship:       "Find a pattern that repeats in another place.",
}

// NewSolve returns the choice of a question about a template. It starts with the last one.
func NewSolve(kit panel.Kit, template *tool.Template) panel.Dialog {
	t, last := kit.Theme, template.Query
	question := widget.NewChoice(t, "Find", builtin.Questions(), len(builtin.Questions()), string(cmp.Or(last.Question, solve.Still)))
	back, period := widget.NewField(t, "Back", "1"), widget.NewField(t, "Period", "4")
	if last.Question == solve.Parent {
		back.Propose(fmt.Sprint(last.Generations))
	} else if last.Generations > 0 {
		period.Propose(fmt.Sprint(last.Generations))
	}
	move := widget.NewField(t, "Move", words.Point(cmp.Or(last.Move, board.Point{X: 1, Y: 1})))
	symmetry := widget.NewChoice(t, "Symmetry", tool.SymmetryNames(), 3, last.Symmetry.String())
	limit := widget.NewField(t, "Time", strings.Replace(cmp.Or(last.Time, tool.DefaultSolvingTime).String(), "m0s", "m", 1))
	back.Help = "How many generations earlier the parent lies."
	period.Help = "The least number of generations after which it repeats."
	move.Help = "X,Y: how far it goes in a period, right and down. A glider moves by 1,1 in 4."
	limit.Help = "How long to search before giving up: 10s, 5m, 2h."
	symmetry.Changed = func() {
		kind, _ := tool.ParseSymmetry(symmetry.Value()) // it is one of the names
		symmetry.Help = kind.Meaning() + ". A symmetry is about the middle of the box, and makes the search much quicker."
	}
	question.Changed = func() {
		chosen := solve.Question(question.Value())
		question.Help = questionHelp[chosen]
		back.Hidden, move.Hidden = chosen != solve.Parent, chosen != solve.Ship
		period.Hidden = chosen != solve.Oscillator && chosen != solve.Ship
	}
	symmetry.Changed()
	question.Changed()

	var settings builtin.SolveSettings
	f := widget.NewForm(t, "Solve the "+words.Size(template.Box)+" box", 60, 2, question, back, period, move, symmetry, limit)
	f.Check = func() (string, error) {
		settings = builtin.SolveSettings{Question: solve.Question(question.Value())}
		read := func(field *widget.Field, set func(string) error) error {
			if field.Hidden {
				return nil
			}
			return set(field.Value())
		}
		err := cmp.Or(read(back, settings.SetGenerations), read(period, settings.SetGenerations), read(move, settings.SetMove),
			settings.SetSymmetry(symmetry.Value()), settings.SetTime(limit.Value()))
		return "", cmp.Or(err, template.Asking(tool.Query(settings)).Problem(0).Check())
	}
	// It closes at once, since the answer is to be watched as it shrinks.
	f.AddButton("Solve", func() {
		f.Close()
		kit.Do(builtin.Solve, settings)
	})
	f.AddButton("Cancel", f.Close)
	return &form{f}
}
