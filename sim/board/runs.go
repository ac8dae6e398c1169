package board

import (
	"iter"
	"math/bits"

	"vie/sim/internal/layer"
)

// A Run is a row of neighbouring cells in one state.
type Run struct {
	Start  Point
	Length int64
	State  uint8
}

// First returns the first occupied cell in reading order, if there is one. Unlike
// Cells, it is quick on a board of any size.
func (b Board) First() (Point, bool) {
	bounds, occupied := b.Bounds()
	if !occupied {
		return Point{}, false
	}
	topRow, _ := b.Crop(Rect{bounds.Min, Point{bounds.Max.X, bounds.Min.Y}}).Bounds()
	return topRow.Min, true
}

// Cells yields each occupied cell with its state, in reading order. A board can
// hold more cells than can ever be visited: look at Occupied first.
func (b Board) Cells() iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		for run := range b.Runs() {
			for i := range run.Length {
				if !yield(Point{run.Start.X + i, run.Start.Y}, run.State) {
					return
				}
			}
		}
	}
}

// Runs yields the longest runs of occupied cells, in reading order. It takes
// time in proportion to the leaves of the expanded tree, and memory in proportion to
// those side by side, even before the first run. So look at Occupied first.
func (b Board) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		if b.root == nil {
			return
		}
		s := scanner{yield: yield}
		at := rootSquare(b.level())
		if s.strip([]placed{{b.root, at.corner.X}}, at.corner.Y, at.level) {
			yield(s.open)
		}
	}
}

// A placed node is one of a strip, all with the same top edge.
type placed struct {
	node *Node
	x    int64
}

type scanner struct {
	yield func(Run) bool
	open  Run // may go on into the next leaf
}

func (s *scanner) strip(nodes []placed, y int64, level int) bool {
	if level == LeafLevel {
		for row := range LeafSize {
			for _, p := range nodes {
				if !s.leafRow(p.node.layers, row, Point{p.x, y + int64(row)}) {
					return false
				}
			}
		}
		return true
	}
	half := int64(1) << (level - 1)
	kids := make([]placed, 0, 2*len(nodes))
	for j := range int64(2) {
		kids = kids[:0]
		for _, p := range nodes {
			for i := range int64(2) {
				kid := p.node.kids[2*j+i]
				if kid != nil {
					kids = append(kids, placed{kid, p.x + i*half})
				}
			}
		}
		if len(kids) > 0 && !s.strip(kids, y+j*half, level-1) {
			return false
		}
	}
	return true
}

func (s *scanner) leafRow(layers []Layer, row int, start Point) bool {
	var left uint32
	for i := range layers {
		left |= layers[i][row]
	}
	for left != 0 {
		x := bits.TrailingZeros32(left)
		state, length := layer.StateAt(layers, x, row), 1
		if state == 1 {
			length = bits.TrailingZeros32(^(layers[0][row] >> x))
		}
		left &^= uint32(uint64(1)<<(x+length) - 1)
		at := Point{start.X + int64(x), start.Y}
		if s.open.State == state && at == s.open.Start.Add(Point{X: s.open.Length}) {
			s.open.Length += int64(length)
			continue
		}
		if s.open.Length > 0 && !s.yield(s.open) {
			return false
		}
		s.open = Run{at, int64(length), state}
	}
	return true
}
