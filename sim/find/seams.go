package find

import (
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// acrossSeams returns the board with enough of its copies around it, where its edges are
// joined, to hold any form that lies across an edge.
func acrossSeams(w sim.World, forms []Match) board.Board {
	var reach int64
	for _, form := range forms {
		reach = max(reach, form.Bounds.Width(), form.Bounds.Height())
	}
	width, height := w.Grid.Size()
	all := w.Board
	for n := range int64(9) {
		across, down := n%3-1, n/3-1
		o, slide, joined := neighbour(w.Grid, across, down)
		if !joined {
			continue
		}
		corner := board.Point{X: across * width, Y: down * height}.Add(slide)
		copied, err := w.Board.Shift(corner)
		if o != 0 {
			copied, err = w.Board.Orient(o, w.Extent(), corner.Add(w.Extent().Min))
		}
		if err == nil {
			all = all.Or(copied)
		}
	}
	return all.Crop(w.Extent().Grow(reach).Intersect(board.Plane()))
}

// neighbour says how the copy of a grid lies that is so many grids across and down from it:
// how it is turned, and how far it has slid along the edge.
func neighbour(g rule.Grid, across, down int64) (o board.Orientation, slide board.Point, joined bool) {
	shiftX, shiftY := g.Shift()
	isSide := (across == 0) != (down == 0)
	switch g.Topology() {
	case rule.Torus:
		return 0, board.Point{X: -down * shiftX, Y: -across * shiftY}, true
	case rule.Klein:
		// The grid says which pair of edges is twisted: a step along one moves the other way beyond it.
		_, height := g.Size()
		x0, _, _ := g.Wrap(0, height-height/2)
		x1, _, _ := g.Wrap(1, height-height/2)
		twistsX := x0 != 0 || x1 != 1
		if twistsX && down != 0 {
			return board.MirrorX, board.Point{X: -shiftX}, true
		}
		if !twistsX && across != 0 {
			return board.MirrorY, board.Point{Y: -shiftY}, true
		}
		return 0, slide, true
	case rule.CrossSurface:
		return [...]board.Orientation{board.MirrorY, board.MirrorX}[down*down], slide, isSide
	case rule.Sphere:
		return [...]board.Orientation{board.Clockwise, board.Anticlockwise}[down*down], slide, isSide
	}
	return 0, slide, false
}

// onceEach drops the matches that lie off the grid, and those that are another's cells as seen
// from the other side of an edge. Of two such it keeps one whose corner is on the grid.
func onceEach(matches []Match, w sim.World) []Match {
	extent := w.Extent()
	var across []Match
	matches = slices.DeleteFunc(matches, func(m Match) bool {
		if !extent.Covers(m.Bounds) && !extent.Intersect(m.Bounds).IsEmpty() {
			across = append(across, m)
		}
		return !extent.Covers(m.Bounds)
	})
	seen := map[board.Hash]bool{}
	for _, cornerIsOn := range []bool{true, false} {
		for _, m := range across {
			if extent.Contains(m.Bounds.Min) != cornerIsOn {
				continue
			}
			if cells := folded(m, w).Hash(); !seen[cells] {
				seen[cells], matches = true, append(matches, m)
			}
		}
	}
	return matches
}

// folded returns the cells of the grid that a match stands for.
func folded(m Match, w sim.World) board.Board {
	var cells board.Builder
	extent := w.Extent()
	for at := range m.Cells.Cells() {
		at = at.Add(m.Bounds.Min)
		if w.Grid.Topology() == rule.Sphere && !extent.Contains(at) {
			// Wrap folds only the first row beyond a sphere's edge. This cell lies deeper by so much.
			first := extent.Grow(1)
			edge := board.Point{X: min(max(at.X, first.Min.X), first.Max.X), Y: min(max(at.Y, first.Min.Y), first.Max.Y)}
			x, y, _ := w.Grid.Wrap(edge.X, edge.Y)
			at = board.Point{X: x + edge.Y - at.Y, Y: y + edge.X - at.X}
		}
		x, y, _ := w.Grid.Wrap(at.X, at.Y)
		cells.Set(board.Point{X: x, Y: y}, 1)
	}
	b, _ := cells.Board() // they are cells of the grid
	return b
}
