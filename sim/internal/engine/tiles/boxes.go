package tiles

import (
	"iter"
	"math/bits"

	"vie/sim/board"
	"vie/sim/rule"
)

// boxes covers some cells with rectangles, which may overlap. Two are merged whenever
// one around both is cheaper to step. To keep that search short, and a patch within the
// processor's cache, space is cut into square districts that no box crosses.
type boxes struct {
	reach    int64
	rowCost  int64 // what a row costs beyond its cells, counted in cells
	origin   board.Point
	level    int // of a district
	district map[board.Point]int
	lists    [][]board.Rect
}

func newBoxes(r rule.Rule, g rule.Grid) *boxes {
	const smallest, largest = 9, 12
	b := &boxes{reach: int64(r.Reach()), rowCost: 4, district: map[board.Point]int{}}
	b.level = min(max(smallest, bits.Len(uint(16*r.Reach()))), largest)
	if r.Family() == rule.Larger { // its cells are cheap
		b.rowCost = 24
	}
	// A grid that fits in a district is not cut, and nor is a pattern around 0,0.
	side := int64(1) << b.level
	b.origin = board.Point{X: -side / 2, Y: -side / 2}
	width, height := g.Size()
	if width > 0 && height > 0 {
		b.origin = board.Centred(width, height).Min
	}
	return b
}

// cost returns how much work a box is, counted in cells.
func (b *boxes) cost(r board.Rect) int64 {
	const rowsOfOverhead = 4
	return (r.Width() + 2*b.reach + b.rowCost) * (r.Height() + 2*b.reach + rowsOfOverhead)
}

// gap returns how far apart changes must be before their boxes are worth keeping apart.
func (b *boxes) gap() int { return 2*int(b.reach) + 4 }

func (b *boxes) clear() {
	clear(b.district)
	b.lists = b.lists[:0]
}

func (b *boxes) isEmpty() bool { return len(b.lists) == 0 }

func (b *boxes) all() iter.Seq[board.Rect] {
	return func(yield func(board.Rect) bool) {
		for _, list := range b.lists {
			for _, box := range list {
				if !yield(box) {
					return
				}
			}
		}
	}
}

func (b *boxes) add(r board.Rect) {
	for key, share := range shares(r.Shift(board.Point{}.Sub(b.origin)), b.level) {
		list := b.listOf(key)
		*list = b.merged(*list, share.Shift(b.origin))
	}
}

func (b *boxes) listOf(key board.Point) *[]board.Rect {
	i, found := b.district[key]
	if found {
		return &b.lists[i]
	}
	i = len(b.lists)
	b.district[key] = i
	if i < cap(b.lists) { // an earlier generation's list is used again
		b.lists = b.lists[:i+1]
		b.lists[i] = b.lists[i][:0]
	} else {
		b.lists = append(b.lists, nil)
	}
	return &b.lists[i]
}

func (b *boxes) merged(list []board.Rect, r board.Rect) []board.Rect {
	const longest = 32 // so many boxes mean that much of the district is awake
	for i := len(list) - 1; i >= 0; i-- {
		both := r.Union(list[i])
		if len(list) >= longest || b.cost(both) <= b.cost(r)+b.cost(list[i]) {
			last := len(list) - 1
			list[i] = list[last]
			list, r, i = list[:last], both, last // and the larger box is tried against them all
		}
	}
	return append(list, r)
}

// shares yields the part of a rectangle that lies in each square of a level, with the
// square's place, counted in squares.
func shares(r board.Rect, level int) iter.Seq2[board.Point, board.Rect] {
	return func(yield func(board.Point, board.Rect) bool) {
		for y := r.Min.Y >> level; y <= r.Max.Y>>level; y++ {
			for x := r.Min.X >> level; x <= r.Max.X>>level; x++ {
				square := squareAt(board.Point{X: x << level, Y: y << level}, level)
				if !yield(board.Point{X: x, Y: y}, r.Intersect(square)) {
					return
				}
			}
		}
	}
}

func squareAt(corner board.Point, level int) board.Rect {
	last := int64(uint64(1)<<level - 1)
	return board.Rect{Min: corner, Max: corner.Add(board.Point{X: last, Y: last})}
}
