// Package sim moves boards through time. Advance and Stepper run a World, and
// State is one that several viewers share, with its runner and its history. The
// package knows nothing of files or terminals.
package sim

import (
	"slices"

	"vie/sim/board"
	"vie/sim/rule"
)

// MaxGeneration is the last generation, and -MaxGeneration the first.
const MaxGeneration = 1 << 62

// A World is a board with all that decides its future. It is a value: nothing
// changes it, or its Ants, in place.
type World struct {
	Board      board.Board
	Rule       rule.Rule
	Grid       rule.Grid
	Generation int64
	Ants       []board.Ant // in the order in which they move

	// Births and Deaths describe the last generation. An edit leaves them alone.
	Births, Deaths board.Count
}

// NewWorld returns an empty infinite plane under Life.
func NewWorld() World { return World{Rule: rule.Life()} }

// Extent returns the cells of the grid.
func (w World) Extent() board.Rect { return board.Centred(w.Grid.Size()) }

// Bounds returns the smallest Rect around the occupied cells and the ants, and
// whether there are any.
func (w World) Bounds() (board.Rect, bool) {
	r, occupied := w.Board.Bounds()
	for _, ant := range w.Ants {
		here := board.Span(ant.At, ant.At)
		if occupied {
			r = r.Union(here)
		} else {
			r, occupied = here, true
		}
	}
	return r, occupied
}

// IsEmpty reports whether there is no cell and no ant.
func (w World) IsEmpty() bool { return w.Board.IsEmpty() && len(w.Ants) == 0 }

// SameCells reports whether both worlds have the same cells and ants.
func (w World) SameCells(other World) bool {
	return w.Board.Equal(other.Board) && slices.Equal(w.Ants, other.Ants)
}

// WithGrid returns w on another grid, and how many cells did not fit on it. Ants
// that do not fit are gone too.
func (w World) WithGrid(g rule.Grid) (World, board.Count) {
	before := w.Board.Occupied()
	w.Grid = g
	extent := w.Extent()
	w.Board = w.Board.Crop(extent)
	w.Ants = slices.DeleteFunc(slices.Clone(w.Ants), func(a board.Ant) bool { return !extent.Contains(a.At) })
	return w, before.Sub(w.Board.Occupied())
}

// WithRule returns w under another rule. A shorter birth delay clamps the
// countdowns, so that with none the nascent cells are alive. Dying states that
// the new rule lacks are emptied, and colours that it lacks become state 1. An
// ant rule puts an ant at 0,0 if there is none.
func (w World) WithRule(r rule.Rule) World {
	old, top := w.Rule, uint8(r.States()-1)
	if w.Board.Alive() != w.Board.Occupied() {
		w.Board = w.Board.Recolour(func(state uint8) uint8 {
			switch {
			case state == 1:
				return 1
			case old.IsGenerations() && (!r.IsGenerations() || state > top):
				return 0
			case old.IsAnt() != r.IsAnt(), old.IsGenerations() != r.IsGenerations(), r.IsAnt() && state > top:
				return 1
			}
			return min(state, top)
		})
	}
	w.Rule = r
	switch {
	case !r.IsAnt():
		w.Ants = nil
	case len(w.Ants) == 0:
		w.Ants = []board.Ant{{Heading: board.North}}
		fallthrough
	default:
		w.Births, w.Deaths = board.Count{}, board.Count{}
	}
	return w
}
