package tiles

import (
	"vie/sim/board"
	"vie/sim/rule"
)

// A space is a grid, as the engine asks about it.
type space struct {
	grid   rule.Grid
	extent board.Rect
	// period is how far apart the copies of a plain torus lie, or 0 along a side that
	// does not join so.
	period board.Point
	sewn   bool // whether the edges twist, fold or shift, and so join cell by cell
}

func newSpace(g rule.Grid) space {
	s := space{grid: g, extent: board.Centred(g.Size())}
	shiftX, shiftY := g.Shift()
	switch {
	case g.Topology() == rule.Torus && shiftX == 0 && shiftY == 0:
		s.period.X, s.period.Y = g.Size()
	case g.Topology() != rule.Infinite && g.Topology() != rule.Bounded:
		s.sewn = true
	}
	return s
}

// parts yields the rectangles inside the grid that r stands for, each with the move
// that takes it to its place in r.
func (s space) parts(r board.Rect, yield func(inside board.Rect, move board.Point)) {
	if s.extent.Covers(r) {
		yield(r, board.Point{})
		return
	}
	first, last := s.copyAt(r.Min), s.copyAt(r.Max)
	for j := first.Y; j <= last.Y; j++ {
		for i := first.X; i <= last.X; i++ {
			move := board.Point{X: i * s.period.X, Y: j * s.period.Y}
			yield(r.Shift(board.Point{}.Sub(move)).Intersect(s.extent), move)
		}
	}
	if s.sewn {
		s.seams(r, yield)
	}
}

// copyAt returns which copy of a plain torus a point lies in.
func (s space) copyAt(p board.Point) board.Point {
	along := func(offset, period int64) int64 {
		switch {
		case period == 0:
			return 0
		case offset < 0:
			return (offset+1)/period - 1
		}
		return offset / period
	}
	d := p.Sub(s.extent.Min)
	return board.Point{X: along(d.X, s.period.X), Y: along(d.Y, s.period.Y)}
}

// seams yields the cells of r's border that lie outside the grid.
func (s space) seams(r board.Rect, yield func(inside board.Rect, move board.Point)) {
	for y := r.Min.Y; y <= r.Max.Y; y++ {
		stride := r.Width() - 1
		if y == r.Min.Y || y == r.Max.Y {
			stride = 1
		}
		for x := r.Min.X; x <= r.Max.X; x += stride {
			ghost := board.Point{X: x, Y: y}
			if s.extent.Contains(ghost) {
				continue
			}
			var source board.Point
			source.X, source.Y, _ = s.grid.Wrap(x, y)
			yield(board.Span(source, source), ghost.Sub(source))
		}
	}
}

// meetsLimit reports whether r touches the last coordinate of an endless side.
func (s space) meetsLimit(r board.Rect) bool { return !board.Plane().Covers(r.Grow(1)) }

// isOdd returns the parity of a cell. A grid's own corner is even, as in Golly.
func (s space) isOdd(p board.Point) bool {
	width, height := s.grid.Size()
	return (p.X+width/2+p.Y+height/2)&1 != 0
}
