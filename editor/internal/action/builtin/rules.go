package builtin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/formats/tables"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func ruleActions() action.Section {
	return action.Section{Title: "The library, rules and grids", In: action.OnBoard, Actions: []*action.Action{
		{Name: Library, Keys: keys("o"), Menu: menu("f l", "library"), Help: "Browse the library", Hint: "library", Overtakes: action.Travel, InMacro: action.Unrecorded, Role: action.OpensLibrary, Do: action.Either(openLibrary, argument.AnyText("QUERY"), searchLibrary)},
		{Name: Mode, Keys: keys("m"), Menu: menu("r m", "grid, delay and rule…"), Help: "Choose the grid (infinite, or a torus), the birth delay and the rule", Hint: "mode", Changes: true, Do: action.Either(action.Opening(action.ModeDialog), argument.AnyText("RULE:GRID"), setMode)},
		{Name: "rule", Help: "Set the rule: B36/S23, HighLife, WireWorld, a .rule file", Changes: true, Do: action.Needing(ruleParameter, setRule)},
		{Name: "history", Menu: menu("r h", "History marks"), Help: "Convert the board to History, with marks and a trail, or back", Changes: true, Do: action.Plain(toggleHistory)},
		{Name: "grid", Help: "Set the grid: infinite, torus, torus:64x48, K40*,20", Changes: true, Do: action.Needing(gridParameter, setGrid)},
		{Name: "delay", Help: "Set the birth delay", Changes: true, Do: action.Needing(argument.NumberFrom(0), setDelay)},
		{Name: "delay-up", Keys: keys("b"), Help: "Birth delay up", Changes: true, Do: action.Counted(changeDelay, 1)},
		{Name: "delay-down", Keys: keys("n"), Help: "Birth delay down", Changes: true, Do: action.Counted(changeDelay, -1)},
	}}
}

// A rule stays text until it is used, since finding a table means reading a file.
var ruleParameter = argument.Parameter[argument.Text]{Usage: "RULE", Parse: argument.AnyText("").Parse, Complete: func(w *workspace.Workspace, prefix string) []string {
	return argument.WithPrefix(RuleNames(w.Tables()), prefix)
}}

// RuleNames returns the presets, and then the tables that are in files.
func RuleNames(finder *tables.Finder) []string {
	var names []string
	for _, preset := range rule.Presets() {
		names = append(names, preset.Name)
	}
	for _, name := range finder.Names() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// readRule finds a rule by its spelling, its name or its file. The grid is the one after
// its colon, or else the board's.
func readRule(c *action.Call, text argument.Text) (rule.Rule, rule.Grid, error) {
	folder, finder, grid := c.Workspace.Folder, c.Workspace.Tables(), c.Tab.World().Grid
	r, err := action.Await(c, action.Everything, "Reading the rule", action.Little, func(context.Context, job.Share) (rule.Rule, error) {
		r, suffix, err := folder.ParseRule(string(argument.ParsePath(string(text))), finder)
		if err == nil && suffix != "" {
			grid, err = rule.ParseGrid(suffix)
		}
		return r, err
	})
	if err != nil {
		return r, rule.Grid{}, err
	}
	return r, grid, nil
}

// A Grid is a grid as it is typed.
type Grid struct {
	rule.Grid
	Unsized string // "torus" or "bounded" if that came with no size, and else ""
}

func (g Grid) String() string { return cmp.Or(g.Unsized, g.Grid.String()) }

var gridParameter = argument.Parameter[Grid]{
	Usage:    "GRID",
	Complete: argument.CompleteFrom([]string{"infinite", "torus", "bounded"}),
	Parse: func(text string) (Grid, error) {
		kind, size, _ := strings.Cut(strings.ToLower(text), " ")
		switch {
		case kind != "torus" && kind != "toroidal" && kind != "bounded":
		case size == "":
			return Grid{Unsized: strings.Replace(kind, "toroidal", "torus", 1)}, nil
		default:
			text = kind + ":" + strings.TrimSpace(size)
		}
		grid, err := rule.ParseGrid(text)
		return Grid{Grid: grid}, err
	},
}

// setMode is what the mode modal does. That has already warned of any cells to be cut.
func setMode(c *action.Call, text argument.Text) (action.Result, error) {
	r, grid, err := readRule(c, text)
	if err != nil {
		return action.Result{}, err
	}
	return changeMode(c, r, grid, true)
}

// setRule keeps the birth delay if the new rule can take it.
func setRule(c *action.Call, text argument.Text) (action.Result, error) {
	r, grid, err := readRule(c, text)
	if err != nil {
		return action.Result{}, err
	}
	delayed, err := r.WithDelay(c.Tab.World().Rule.Delay())
	if err == nil && r.Delay() == 0 {
		r = delayed
	}
	return confirmMode(c, r, grid)
}

// toggleHistory goes to the History form of the rule, or back from it or from Super.
func toggleHistory(c *action.Call) (action.Result, error) {
	w := c.Tab.World()
	if w.Rule.Family() == rule.Marked {
		_, err := changeMode(c, w.Rule.WithoutMarks(), w.Grid, false)
		return action.Result{Text: fmt.Sprintf("Back to %s, without the marks; %s brings them back", w.Rule.WithoutMarks(), c.KeyFor(Undo))}, err
	}
	history, err := w.Rule.WithHistory()
	if err == nil {
		_, err = changeMode(c, history, w.Grid, false)
	}
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("%s: cells now leave a trail, and %s chooses a mark to draw", history, c.KeyFor(Palette))
}

func setGrid(c *action.Call, typed Grid) (action.Result, error) {
	w, grid := c.Tab.World(), typed.Grid
	if typed.Unsized != "" {
		width, height := tool.GridSizeFor(w)
		var err error
		grid, err = rule.ParseGrid(fmt.Sprintf("%s:%dx%d", typed.Unsized, width, height))
		if err != nil {
			return action.Result{}, err
		}
	}
	return confirmMode(c, w.Rule, grid)
}

// CutWarning says how many cells of a world a grid would cut, or is "" if none.
func CutWarning(w sim.World, g rule.Grid) string {
	_, cut := w.WithGrid(g)
	if cut.IsZero() {
		return ""
	}
	return words.Cells(cut) + " will be cut, being outside the new grid. Undo brings them back."
}

// confirmMode asks first if cells would be cut.
func confirmMode(c *action.Call, r rule.Rule, g rule.Grid) (action.Result, error) {
	w := c.Tab.World()
	warning, err := action.Await(c, action.Edit, "Measuring the grid", action.Little, func(context.Context, job.Share) (string, error) { return CutWarning(w, g), nil })
	if err == nil && warning != "" && !c.Scripted() {
		err = c.Confirm("Grid "+g.String(), warning, "Cut them", "Keep the grid")
	}
	if err != nil {
		return action.Result{}, err
	}
	return changeMode(c, r, g, true)
}

// changeMode gives the board a rule and a grid, as one entry of the history. An ant's
// rule brings an ant if that is asked.
func changeMode(c *action.Call, r rule.Rule, g rule.Grid, addAnt bool) (action.Result, error) {
	g, err := r.FitGrid(g)
	if err != nil {
		return action.Result{}, err
	}
	old := c.Tab.World()
	label := "rule " + words.Rule(r)
	if g != old.Grid && r != old.Rule {
		label += " on " + g.String()
	} else if g != old.Grid {
		label = "grid " + g.String()
	}
	var cut, changed board.Count
	need := action.Little
	if old.Board.Alive() != old.Board.Occupied() { // its states may have to be changed
		need = action.Copying(old.Board, board.Plane())
	}
	err = c.EditHolding(action.Everything, need, sim.Change{Label: label, Announce: "set the " + label}, func(w sim.World) (sim.World, error) {
		w, cut = w.WithGrid(g)
		next := tool.UnderRule(w, r)
		if addAnt && r != w.Rule {
			next = next.WithRule(r)
		}
		changed = next.Board.Diff(w.Board).Occupied()
		return next, nil
	})
	if err != nil {
		return action.Result{}, err
	}
	c.Tab.Choice.Choose(r)
	if g != old.Grid {
		c.Tab.Camera.FitGrid(c.Tab.World())
	}
	result := action.Result{Text: words.Sentence(label)}
	if !cut.IsZero() {
		result.Warnings = []string{fmt.Sprintf("it cut %s; %s brings them back", words.Cells(cut), c.KeyFor(Undo))}
	}
	if !changed.IsZero() {
		dropped := fmt.Sprintf("%s had a mark or a state that %s lacks; %s brings that back", words.Cells(changed), r, c.KeyFor(Undo))
		result.Warnings = append(result.Warnings, dropped)
	}
	return result, nil
}

func changeDelay(c *action.Call, by int64) (action.Result, error) {
	delay := int64(c.Tab.World().Rule.Delay()) + by
	return setDelay(c, argument.Number(max(0, min(delay, rule.MaxDelay))))
}

func setDelay(c *action.Call, delay argument.Number) (action.Result, error) {
	if delay > rule.MaxDelay {
		return action.Result{}, fmt.Errorf("the birth delay is a whole number from 0 to %d", rule.MaxDelay)
	}
	w := c.Tab.World()
	r, err := w.Rule.WithDelay(int(delay))
	if err == nil {
		_, err = changeMode(c, r, w.Grid, false)
	}
	switch {
	case err != nil:
		return action.Result{}, err
	case delay == 0:
		return action.Said("No birth delay")
	}
	return action.Said("Birth delay %d: a new cell is nascent for %s before it lives", delay, words.Plural(delay.String(), "generation"))
}
