package builtin

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A stateChange turns the cells of one state into another.
type stateChange struct{ from, to uint8 }

func (s stateChange) String() string { return fmt.Sprint(s.from, " ", s.to) }

var stateChangeParameter = argument.Parameter[stateChange]{Usage: "FROM TO", Parse: func(text string) (stateChange, error) {
	first, second, _ := strings.Cut(strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " "), " ")
	from, fromErr := strconv.ParseUint(first, 10, 8)
	to, toErr := strconv.ParseUint(second, 10, 8)
	if fromErr != nil || toErr != nil {
		return stateChange{}, fmt.Errorf("%q is not the numbers of two states, such as 5 1", text)
	}
	return stateChange{uint8(from), uint8(to)}, nil
}}

// appliedTo returns the board with an area changed.
func (s stateChange) appliedTo(b board.Board, area board.Rect) board.Board {
	if s.from == 0 {
		return board.Solid(area, s.to).Or(b)
	}
	return b.Clear(area).Or(b.Crop(area).Recolour(func(state uint8) uint8 {
		if state == s.from {
			return s.to
		}
		return state
	}))
}

// recolour changes the selection or the board, and returns how many cells that was.
func recolour(c *action.Call, label, announcement string, s stateChange) (changed board.Count, err error) {
	c.Tab.FixSelection()
	area, selected := c.Tab.Selection()
	if !selected {
		area = board.Plane()
	}
	err = c.Edit(action.Copying(c.Tab.World().Board, area), sim.Change{Label: label, Announce: announcement}, func(w sim.World) (sim.World, error) {
		before := w.Board
		w.Board = s.appliedTo(before, area)
		changed = w.Board.Diff(before).Occupied()
		return w, nil
	})
	return changed, err
}

func changeState(c *action.Call, s stateChange) (action.Result, error) {
	r := c.Tab.World().Rule
	_, selected := c.Tab.Selection()
	switch {
	case int(max(s.from, s.to)) >= r.States():
		return action.Result{}, fmt.Errorf("%s has the states 0 to %d", r, r.States()-1)
	case s.from == s.to:
		return action.Result{}, errors.New("the two states are the same")
	case s.from == 0 && !selected:
		return action.Result{}, errors.New("the empty cells have no end; select some first")
	}
	changed, err := recolour(c, "change of state", "changed a state", s)
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("Changed %s of %s from %s to %s", words.Cells(changed), subjectName(c), words.State(r, s.from), words.State(r, s.to))
}

func clearTrail(c *action.Call) (action.Result, error) {
	const trail = 2
	if r := c.Tab.World().Rule; r.Family() != rule.Marked {
		return action.Result{}, fmt.Errorf("%s leaves no trail; %s converts the board to History", r, c.KeyFor("history"))
	}
	changed, err := recolour(c, "clearing the trail", "cleared the trail", stateChange{trail, 0})
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("Cleared %s of trail from %s, and kept the marks", words.Cells(changed), subjectName(c))
}
