package sim

import (
	"vie/sim/board"
	"vie/sim/internal/ruledef/marks"
	"vie/sim/rule"
)

// WithRule returns w under another rule, with each cell in the nearest state that the
// rule has. An ant rule puts an ant at 0,0 if there is none.
//
// A shorter birth delay clamps the countdowns, so that with none the nascent cells are
// alive. Dying states that the new rule lacks are emptied, and colours that it lacks
// become state 1. Without marks, the odd states of History and Super are alive and the
// rest empty. A table keeps each number that it has, and makes the others state 1;
// under any other rule all of a table's cells are alive.
func (w World) WithRule(r rule.Rule) World {
	old := w.Rule
	if w.Board.Alive() != w.Board.Occupied() {
		w.Board = w.Board.Recolour(func(state uint8) uint8 { return nearestState(state, old, r) })
	}
	w.Rule = r
	if r.Family() != rule.Ant {
		w.Ants = nil
		return w
	}
	if len(w.Ants) == 0 {
		w.Ants = []board.Ant{{Heading: board.North}}
	}
	w.Births, w.Deaths = board.Count{}, board.Count{}
	return w
}

// Convert is WithRule, and also counts the cells whose state the rule could not hold.
func (w World) Convert(r rule.Rule) (World, board.Count) {
	converted := w.WithRule(r)
	return converted, converted.Board.Diff(w.Board).Occupied()
}

func nearestState(state uint8, from, to rule.Rule) uint8 {
	top := uint8(to.States() - 1)
	was, is := from.Family(), to.Family()
	switch {
	case state == 1:
		return 1
	case state <= top && (is == rule.Tabled || was == rule.Marked && is == rule.Marked):
		return state
	case was == rule.Marked && is == rule.Marked:
		return marks.InHistory(state)
	case was == rule.Marked:
		return state & 1
	case from.IsGenerations() && (!to.IsGenerations() || state > top):
		return 0
	case was == rule.Ant && is == rule.Ant && state <= top:
		return state
	case was == rule.Tabled, was == rule.Ant, is == rule.Ant, to.HasColours(), from.IsGenerations() != to.IsGenerations():
		return 1 // the state means nothing under the new rule
	}
	return min(state, top)
}

// liveClass returns the states that the population counts.
func liveClass(r rule.Rule) board.Class {
	switch r.Family() {
	case rule.Marked:
		return board.OddStates
	case rule.Tabled, rule.Ant:
		return board.AllStates
	}
	return board.StateOne
}

// Living returns the cells that the population counts, all in state 1.
func (w World) Living() board.Board {
	class := liveClass(w.Rule)
	if class == board.StateOne {
		return w.Board.Living()
	}
	return w.Board.Recolour(func(state uint8) uint8 {
		if class.Has(state) {
			return 1
		}
		return 0
	})
}

// Raster is the Board's, but under a rule with colours of its own a dot keeps a state
// of its cells at every scale, and a live one if there is any.
func (w World) Raster(dots []uint8, width int, origin board.Point, scale int) {
	if w.Rule.HasColours() {
		w.Board.RasterStates(dots, width, origin, scale, liveClass(w.Rule))
	} else {
		w.Board.Raster(dots, width, origin, scale)
	}
}
