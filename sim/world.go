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
