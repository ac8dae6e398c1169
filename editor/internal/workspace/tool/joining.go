package tool

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/circuit"
)

// A Joining is how a piece was set on an output of the board. The piece has lost its input
// to that, so this keeps the whole part, for joining it again.
type Joining struct {
	Part *circuit.Part
	circuit.Joint
	Near board.Point // where the piece was before
}

// Joining returns how the piece was joined, or nil. It reports whether the piece, with its
// corner on a cell, still lies so. Placing it there erases the ghost that it lies on.
func (p *Piece) Joining(at board.Point) (j *Joining, isThere bool) {
	if p.joining == nil {
		return nil, false
	}
	cells, err := p.Now.Board.Shift(at)
	return p.joining, err == nil && cells.Equal(p.joining.Cells)
}

// Joined returns the piece as it has been set on w, and where its corner then is.
func (p *Piece) Joined(j Joining, w sim.World) (*Piece, board.Point) {
	joined, corner := p.Holding(p.Name, j.Cells, w)
	joined.joining = &j
	return joined, corner
}

// Holding returns the piece with other cells in it, which lie on w, and where its corner then
// is. If it was lifted, placing it still takes the old cells away.
func (p Piece) Holding(name string, cells board.Board, w sim.World) (*Piece, board.Point) {
	bounds, _ := cells.Bounds()
	held, _ := NewPiece(name, sim.World{Board: cells, Rule: w.Rule}, bounds) // it only moves them nearer to 0,0
	held.Start, held.lifted, held.symmetry = p.Start, p.lifted, p.symmetry
	return held, bounds.Min
}
