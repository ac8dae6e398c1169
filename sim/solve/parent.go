package solve

import (
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// DefaultMargin is how far beyond a pattern an answer is sought, unless the person says otherwise.
const DefaultMargin = 2

// ParentBox returns the bounds of a world's cells with a margin, as far as the grid has room.
func ParentBox(w sim.World, margin int64) board.Rect {
	bounds, _ := w.Bounds()
	return bounds.Grow(min(margin, board.Limit/2)).Intersect(w.Extent())
}

// matched returns the cells that an open parent must give.
func (p Problem) matched() board.Rect {
	bounds, _ := p.World.Board.Crop(p.Box).Bounds()
	return bounds
}

// GardenTest returns the problem that has no answer just if the cells in p's box are a Garden of
// Eden: a pattern with no parent, whatever lies around it.
func (p Problem) GardenTest() Problem {
	test := Problem{World: p.World, Question: Parent, Generations: 1, Open: true}
	test.World.Board = p.World.Board.Crop(p.Box)
	if test.Box = ParentBox(test.World, 1); !test.isGardenTest() { // it has neighbours across an edge
		test.Box = p.World.Extent()
	}
	return test
}

// isGardenTest reports whether p leaves free every cell that could help to give the pattern.
func (p Problem) isGardenTest() bool {
	if p.Question != Parent || !p.Open || p.Generations != 1 || len(p.Symmetry)+len(p.Unlike) > 0 {
		return false
	}
	near := newZone(p.World.Grid, p.matched(), 1).within(1)
	return !slices.ContainsFunc(near, func(at board.Point) bool { return !p.Box.Contains(at) })
}
