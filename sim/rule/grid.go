package rule

import "fmt"

// MaxSide is the longest side of a finite grid.
const MaxSide = 2_000_000_000

// A Topology says how the edges of a grid join.
type Topology uint8

// The topologies. A torus or a bounded grid may lack one pair of edges.
const (
	Infinite Topology = iota
	Torus
	Bounded
	Klein
	CrossSurface
	Sphere
)

// A Grid is the space that a board lives in. Grids are values and compare with
// ==. The zero Grid is the infinite plane.
type Grid struct {
	topology       Topology
	width, height  int64 // 0 for an endless side
	shiftX, shiftY int64 // how far the top and bottom, or the sides, slide as they join
	twistX         bool  // a Klein bottle's top and bottom are reversed, not its sides
}

// Topology returns how the edges join.
func (g Grid) Topology() Topology { return g.topology }

// Size returns the width and height; an endless side is 0.
func (g Grid) Size() (width, height int64) { return g.width, g.height }

// Shift returns how far x moves across the bottom edge, and y across the right.
func (g Grid) Shift() (x, y int64) { return g.shiftX, g.shiftY }

// Wrap returns the cell that x, y stands for, which is itself inside the grid.
// It is meant for cells at most one step outside, and fails where they are dead.
func (g Grid) Wrap(x, y int64) (int64, int64, bool) {
	w, h := g.width, g.height
	x, y = x+w/2, y+h/2
	overX, overY := overshoot(x, w), overshoot(y, h)
	switch {
	case overX == 0 && overY == 0:
	case g.topology == Bounded:
		return 0, 0, false
	case g.topology == Torus:
		x, y = x+overY*g.shiftX, y+overX*g.shiftY
	case g.topology == Klein: // shifted as Golly runs it, which is not as its help draws it
		if g.twistX && overY != 0 {
			x = w - 1 - x - g.shiftX
		} else if !g.twistX && overX != 0 {
			y = h - 1 - y - g.shiftY
		}
	case overX != 0 && overY != 0: // a corner of these grids is its own neighbour
		x, y = x-overX, y-overY
	case g.topology == CrossSurface && overX != 0:
		y = h - 1 - y
	case g.topology == CrossSurface:
		x = w - 1 - x
	default: // a sphere folds along its diagonal
		x, y = y-overY, x-overX
	}
	return modulo(x, w) - w/2, modulo(y, h) - h/2, true
}

func overshoot(v, size int64) int64 {
	switch {
	case size == 0 || 0 <= v && v < size:
		return 0
	case v < 0:
		return -1
	}
	return 1
}

func modulo(v, size int64) int64 {
	if size == 0 {
		return v
	}
	return (v%size + size) % size
}

// String returns infinite, torus:WxH, bounded:WxH, or else the Suffix.
func (g Grid) String() string {
	plain := g.width > 0 && g.height > 0 && g.shiftX == 0 && g.shiftY == 0
	switch {
	case g.topology == Infinite:
		return "infinite"
	case plain && g.topology == Torus:
		return fmt.Sprintf("torus:%dx%d", g.width, g.height)
	case plain && g.topology == Bounded:
		return fmt.Sprintf("bounded:%dx%d", g.width, g.height)
	}
	return g.Suffix()
}

// Suffix returns Golly's spelling without its colon, or "" for the infinite plane.
func (g Grid) Suffix() string {
	side := func(size int64, twist bool, shift int64) string {
		s := fmt.Sprint(size)
		if twist && g.topology == Klein {
			s += "*"
		}
		if shift != 0 {
			s += fmt.Sprintf("%+d", shift)
		}
		return s
	}
	switch g.topology {
	case Infinite:
		return ""
	case Sphere:
		return fmt.Sprint("S", g.width)
	}
	return fmt.Sprintf("%c%s,%s", topologyLetters[g.topology],
		side(g.width, g.twistX, g.shiftX), side(g.height, !g.twistX, g.shiftY))
}
