package editor

import (
	"fmt"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// changeMode gives the board a rule and a grid as one entry of the history. An ant
// rule brings an ant if that is asked.
func (e *editor) changeMode(r rule.Rule, g rule.Grid, addAnt bool) error {
	old := e.world()
	label := "rule " + words.Rule(r)
	if g != old.Grid && r != old.Rule {
		label += " on " + g.String()
	} else if g != old.Grid {
		label = "grid " + g.String()
	}
	var cut board.Count
	err := e.edit(sim.Change{Label: label, Announce: "set the " + label}, func(w sim.World) (sim.World, error) {
		if w, cut = w.WithGrid(g); addAnt && r != w.Rule {
			return w.WithRule(r), nil
		}
		return underRule(w, r), nil
	})
	if err != nil {
		return err
	}
	if g != old.Grid {
		e.canvas.fitGrid(e.world())
	}
	if cut.IsZero() {
		e.status.say("%s", words.Sentence(label))
	} else {
		e.status.warn("%s cut %s; %s brings them back", words.Sentence(label), words.Cells(cut), e.keys.first("undo"))
	}
	return nil
}

// cutWarning says how many cells a grid would cut, or nothing if none.
func (e *editor) cutWarning(g rule.Grid) string {
	if _, cut := e.world().WithGrid(g); !cut.IsZero() {
		return fmt.Sprintf("%s will be cut, being outside the new grid. Undo brings them back.", words.Cells(cut))
	}
	return ""
}

// confirmMode asks first if cells would be cut.
func (e *editor) confirmMode(r rule.Rule, g rule.Grid) error {
	warning := e.cutWarning(g)
	if warning == "" {
		return e.changeMode(r, g, true)
	}
	e.dialog = widget.NewQuestion(e.theme, "Grid "+g.String(), warning,
		widget.Answer{Key: 'y', Does: "cut them", Do: func() { e.status.fail(e.changeMode(r, g, true)) }},
		widget.Answer{Key: 'n', Does: "keep the grid", Do: func() {}})
	return nil
}

// typeRule keeps the birth delay if the new rule can take it.
func (e *editor) typeRule(text string) error {
	name, suffix := rule.Split(text)
	r, err := rule.Parse(name)
	if err != nil {
		return err
	}
	if delayed, err := r.WithDelay(e.world().Rule.Delay()); err == nil && r.Delay() == 0 {
		r = delayed
	}
	g := e.world().Grid
	if suffix != "" {
		if g, err = rule.ParseGrid(suffix); err != nil {
			return err
		}
	}
	return e.confirmMode(r, g)
}

func (e *editor) typeGrid(text string) error {
	g, err := rule.ParseGrid(text)
	if err != nil {
		return err
	}
	return e.confirmMode(e.world().Rule, g)
}

func (e *editor) changeDelay(by int64) error {
	w := e.world()
	r, err := w.Rule.WithDelay(int(max(0, min(int64(w.Rule.Delay())+by, rule.MaxDelay))))
	if err == nil {
		err = e.changeMode(r, w.Grid, false)
	}
	switch {
	case err != nil:
	case r.Delay() == 0:
		e.status.say("No birth delay")
	default:
		e.status.say("Birth delay %d: a new cell is nascent for %s before it lives", r.Delay(), words.Plural(fmt.Sprint(r.Delay()), "generation"))
	}
	return err
}
