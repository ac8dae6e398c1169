package stitch

import (
	"strings"

	"vie/sim/board"
	"vie/sim/rule"
)

// A gridCopy is the whole grid laid down once more, turned or mirrored, beside itself.
type gridCopy struct {
	orientation board.Orientation
	place       board.Rect
}

// copiesAround returns the copies that touch a grid, or that a shift of its edges can
// bring within a side of it.
func copiesAround(g rule.Grid) []gridCopy {
	width, height := g.Size()
	var copies []gridCopy
	for i := int64(-2); i <= 2; i++ {
		for j := int64(-2); j <= 2; j++ {
			if i == 0 && j == 0 || i != 0 && width == 0 || j != 0 && height == 0 {
				continue
			}
			orientation, slide := copyAt(g, i, j)
			move := board.Point{X: i * width, Y: j * height}.Sub(slide)
			copies = append(copies, gridCopy{orientation, board.Centred(width, height).Shift(move)})
		}
	}
	return copies
}

// copyAt says how the copy that is i grids across and j down is oriented, and how far
// it slides back along the edges. It must agree with rule.Grid's Wrap.
func copyAt(g rule.Grid, i, j int64) (orientation board.Orientation, slide board.Point) {
	shiftX, shiftY := g.Shift()
	oddAcross, oddDown := i&1 != 0, j&1 != 0
	switch g.Topology() {
	case rule.Torus:
		slide = board.Point{X: j * shiftX, Y: i * shiftY}
	case rule.Klein:
		if twistsX(g) && oddDown {
			orientation, slide.X = board.MirrorX, shiftX
		} else if !twistsX(g) && oddAcross {
			orientation, slide.Y = board.MirrorY, shiftY
		}
	case rule.CrossSurface:
		if oddAcross {
			orientation |= board.MirrorY
		}
		if oddDown {
			orientation |= board.MirrorX
		}
	case rule.Sphere:
		switch {
		case oddAcross && oddDown:
			orientation = board.HalfTurn
		case oddAcross:
			orientation = board.Clockwise
		case oddDown:
			orientation = board.Anticlockwise
		}
	}
	return orientation, slide
}

// twistsX reports whether a Klein bottle's top and bottom are the reversed edges. A
// grid shows that only in its spelling, by a star after the width.
func twistsX(g rule.Grid) bool {
	width, _, _ := strings.Cut(g.Suffix(), ",")
	return strings.Contains(width, "*")
}

// within returns the part of the copy of b that lies in area.
func (c gridCopy) within(b board.Board, extent, area board.Rect) (board.Board, error) {
	wanted := c.place.Intersect(area)
	if wanted.IsEmpty() {
		return board.Board{}, nil
	}
	if c.orientation == 0 {
		move := c.place.Min.Sub(extent.Min)
		return b.Crop(wanted.Shift(extent.Min.Sub(c.place.Min))).Shift(move)
	}
	// Find the cells that land there, by undoing the mirrors and then the transposition.
	from := wanted.Shift(board.Point{}.Sub(c.place.Min))
	if c.orientation&board.MirrorX != 0 {
		from.Min.X, from.Max.X = c.place.Width()-1-from.Max.X, c.place.Width()-1-from.Min.X
	}
	if c.orientation&board.MirrorY != 0 {
		from.Min.Y, from.Max.Y = c.place.Height()-1-from.Max.Y, c.place.Height()-1-from.Min.Y
	}
	if c.orientation&board.Transpose != 0 {
		from = board.Span(board.Transpose.Apply(from.Min), board.Transpose.Apply(from.Max))
	}
	return b.Orient(c.orientation, from.Shift(extent.Min), wanted.Min)
}

// actsAlike reports whether r does to turned or mirrored cells just what it does to
// them as they were. A table is taken not to.
func actsAlike(r rule.Rule, o board.Orientation) bool {
	if r.DecisionTree() != nil {
		return false
	}
	table := r.Table(0)
	for b := range rule.Block(1 << 9) {
		var image rule.Block
		for i := range int64(9) {
			to := o.Apply(board.Point{X: i%3 - 1, Y: i/3 - 1}).Sub(o.Apply(board.Point{}))
			image |= b >> i & 1 << (3*(to.Y+1) + to.X + 1)
		}
		if table.Lives(b) != table.Lives(image) {
			return false
		}
		if r.Family() == rule.Marked && r.Neighbours(b) != r.Neighbours(image) { // marks see neighbours that the count may ignore
			return false
		}
	}
	return true
}
