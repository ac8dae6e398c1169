//go:build !amd64 || purego

package bitcells

import (
	"vie/sim/board"
	"vie/sim/rule"
)

// Only amd64 has vector kernels for these.

func (Set) lookup(rule.Table) (rows, blocks []byte) { return nil, nil }

// Blend fills dst with the bits of y that fromY marks and the other bits of x,
// after rotating the words of each to the left.
func (Set) Blend(dst, x, y []uint64, turnX, turnY int, fromY uint64) {
	blendWords(dst, x, y, turnX, turnY, fromY)
}

func (p *Program) wholeLeaf(_, _, _, _, _ *board.Layer, _ int64, _ int) {
	panic("bitcells: only amd64 steps a leaf in one call")
}

// TwoRows reports that there is no quicker way than Row to step two rows.
func (p *Program) TwoRows(_, _, _, _ []uint64) bool { return false }

func (Set) merge(dst, src []uint64, columns uint64) uint64 { return mergeWords(dst, src, columns) }

func (Set) pair(rows *[board.LeafSize]uint64, west, east *board.Layer) { PairWords(rows, west, east) }

func (Set) centre(dst *board.Layer, rows *[board.LeafSize]uint64) { centreWords(dst, rows) }
