package search

import (
	"context"

	"vie/sim"
	"vie/sim/board"
)

// A Piece is what a search tries, in one orientation and phase. Its cells are states of
// the board's rule, and are measured from the corner of its Box.
type Piece struct {
	Box        board.Rect  // around phase 0, with its corner at 0,0
	First, Now board.Board // at phase 0, and at Phase

	Phase       int64
	Orientation board.Orientation
}

// NewPiece returns some cells as a piece, in a box that just holds them.
func NewPiece(cells board.Board) *Piece {
	bounds, _ := cells.Bounds()
	by := board.Point{}.Sub(bounds.Min)
	cells, _ = cells.Shift(by) // a piece small enough to try fits there
	return &Piece{Box: bounds.Shift(by), First: cells, Now: cells}
}

// oriented returns phase 0, turned within its box.
func (p Piece) oriented(o board.Orientation) (*Piece, error) {
	cells, err := p.First.Orient(o, p.Box, board.Point{})
	if o&board.Transpose != 0 {
		p.Box.Max = board.Point{X: p.Box.Max.Y, Y: p.Box.Max.X}
	}
	return &Piece{Box: p.Box, First: cells, Now: cells, Orientation: o}, err
}

// atPhase steps the piece alone on the plane, under the rule of w.
func (p Piece) atPhase(ctx context.Context, stepper *sim.Stepper, w sim.World, phase int64) (*Piece, error) {
	stepped, err := stepper.Advance(ctx, alone(p.First, w), phase)
	p.Now, p.Phase = stepped.Board, phase
	return &p, err
}

// alone returns some cells on the plane, under the rule of w.
func alone(cells board.Board, w sim.World) sim.World { return sim.World{Board: cells, Rule: w.Rule} }

// A Landing puts a piece down with its corner on a cell. It returns the cells that the
// piece has there, and the board with them on it.
type Landing func(p *Piece, at board.Point) (landed board.Board, placed sim.World, err error)

// adding is the Landing that adds the cells to w, as far as its grid reaches.
func adding(w sim.World) Landing {
	return func(p *Piece, at board.Point) (board.Board, sim.World, error) {
		landed, err := p.Now.Shift(at)
		landed = landed.Crop(w.Extent())
		placed := w
		placed.Board = w.Board.Or(landed)
		return landed, placed, err
	}
}
