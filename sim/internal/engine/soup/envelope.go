package soup

import (
	"cmp"
	"math/bits"
	"slices"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/layer"
)

// MaxSpan is the most generations that an envelope can cover.
const MaxSpan = bitcells.MaxLeafGenerations

// A Cell is a place, and its state in the present generation.
type Cell struct {
	At    board.Point
	State uint8
}

// Envelope appends, in reading order, each cell that is occupied in any of span
// generations from the present on.
func (r *Runner) Envelope(cells []Cell, span int) []Cell {
	g := &r.grids[0]
	corners := r.spare[:0]
	for _, at := range g.written {
		if g.spots[at].tile != 0 {
			around := squaresAround(at)
			corners = append(corners, around[:]...)
		}
	}
	slices.Sort(corners)
	r.spare = corners
	first := len(cells)
	for _, corner := range slices.Compact(corners) {
		cells = r.squareEnvelope(cells, corner, span)
	}
	slices.SortFunc(cells[first:], func(a, b Cell) int {
		if a.At.Y != b.At.Y {
			return cmp.Compare(a.At.Y, b.At.Y)
		}
		return cmp.Compare(a.At.X, b.At.X)
	})
	return cells
}

func (r *Runner) squareEnvelope(cells []Cell, corner place, span int) []Cell {
	var occupied board.Layer
	draft := r.tiles.draft
	for generations := span - 1; generations >= 0; generations-- { // so the draft ends as the present
		r.tiles.stepIntoDraft(r.grids[0].square(corner), generations)
		for i := range draft {
			for y, row := range &draft[i] {
				occupied[y] |= row
			}
		}
	}
	const half = board.LeafSize / 2
	left, top := (int64(corner%side)-side/2)*board.LeafSize+half, (int64(corner/side)-side/2)*board.LeafSize+half
	for y, row := range &occupied {
		for ; row != 0; row &= row - 1 {
			x := bits.TrailingZeros32(row)
			cells = append(cells, Cell{board.Point{X: left + int64(x), Y: top + int64(y)}, layer.StateAt(draft, x, y)})
		}
	}
	return cells
}
