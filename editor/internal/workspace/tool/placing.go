package tool

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// Beneath returns w as it is beneath the piece: without the cells that were lifted.
func (p *Piece) Beneath(w sim.World) sim.World {
	if !p.IsLifted() || p.IsStale(w) {
		return w
	}
	return Overlaid(Outside(w, p.lifted.area), p.lifted.staying)
}

// Landed returns the piece alone, as it would land on the grid of w.
func (p *Piece) Landed(w sim.World, at board.Point) (sim.World, error) {
	landed, _, err := p.land(UnderRule(p.Now, w.Rule), w, at)
	return landed, err
}

// land moves cells to a place on the grid of w, with their images. They wrap on a torus, and
// are cut at any other edge. It also returns how many there were before that.
func (p *Piece) land(cells, w sim.World, at board.Point) (sim.World, board.Count, error) {
	whole, err := Shifted(cells, at)
	whole = p.symmetry.Spread(whole)
	extent := w.Extent()
	landed := Inside(whole, extent)
	if err != nil || w.Grid.Topology() != rule.Torus {
		return landed, whole.Board.Occupied(), err
	}
	for _, by := range wrappings(w.Grid) {
		beyond := Inside(whole, extent.Shift(board.Point{}.Sub(by)))
		wrapped, _ := Shifted(beyond, by) // it lands on the grid, so it is within the limits
		landed = Overlaid(landed, wrapped)
	}
	return landed, whole.Board.Occupied(), nil
}

// wrappings returns the moves that bring a cell just beyond a torus's edges onto it.
func wrappings(torus rule.Grid) []board.Point {
	width, height := torus.Size()
	shiftX, shiftY := torus.Shift()
	var moves []board.Point
	for _, across := range []int64{-1, 0, 1} {
		for _, down := range []int64{-1, 0, 1} {
			hasEdges := (across == 0 || width > 0) && (down == 0 || height > 0)
			if hasEdges && (across != 0 || down != 0) {
				moves = append(moves, board.Point{X: across*width - down*shiftX, Y: down*height - across*shiftY})
			}
		}
	}
	return moves
}

// A Part is some cells of a piece, and by how much to move them to where they land.
type Part struct {
	Cells  board.Board
	Offset board.Point
}

// maxOutlinedImages is the largest piece whose symmetric images are made for each frame.
const maxOutlinedImages = 1 << 14

// Outline returns what to draw for the piece: one part, or several where it wraps around a
// torus. It moves no cells of a large piece, and so is always quick.
func (p *Piece) Outline(w sim.World, at board.Point) []Part {
	cells := p.Now.Board
	for _, ant := range p.Now.Ants {
		cells = cells.Set(ant.At, 1)
	}
	if p.symmetry.Kind != 0 && cells.Occupied().Int64() <= maxOutlinedImages {
		landed, _, _ := p.land(sim.World{Board: cells}, w, at)
		return []Part{{Cells: landed.Board}}
	}
	bounds, _ := cells.Bounds()
	if w.Extent().Covers(bounds.Shift(at)) {
		return []Part{{cells, at}}
	}
	moves := []board.Point{{}}
	if w.Grid.Topology() == rule.Torus {
		moves = append(moves, wrappings(w.Grid)...)
	}
	var parts []Part
	for _, by := range moves {
		offset := at.Add(by)
		parts = append(parts, Part{cells.Crop(w.Extent().Shift(board.Point{}.Sub(offset))), offset})
	}
	return parts
}

// Placed returns w with the piece on it, and how many of its cells fell off the grid.
func (p *Piece) Placed(w sim.World, at board.Point) (sim.World, board.Count, error) {
	landed, all, err := p.land(UnderRule(p.Now, w.Rule), w, at)
	if err != nil {
		return w, board.Count{}, err
	}
	lost := all.Sub(landed.Board.Occupied())
	w = p.Beneath(w)
	if j, isThere := p.Joining(at); isThere && w.Board.And(j.Erases).Occupied() == j.Erases.Occupied() {
		w.Board = w.Board.Minus(j.Erases)
	}
	switch p.Blend {
	case BlendXor:
		w.Board = w.Board.Xor(landed.Board)
		landed.Board = board.Board{} // only its ants are left to add
	case BlendCopy:
		box, _, _ := p.land(sim.World{Board: board.Solid(p.Box, 1)}, w, at)
		w.Board = w.Board.Minus(box.Board)
	case BlendOr:
	}
	return Overlaid(w, landed), lost, nil
}
