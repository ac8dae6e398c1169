//go:build !amd64 || purego

package bitcells

import (
	"vie/sim/board"
	"vie/sim/rule"
)

// Available returns the sets that this machine runs, slowest first.
func Available() []Set { return []Set{Go} }

func (Set) lookup(rule.Table) (rows, blocks []byte) { return nil, nil }

// Blend fills dst with the bits of y that fromY marks and the other bits of x,
// after rotating the words of each to the left.
func (Set) Blend(dst, x, y []uint64, turnX, turnY int, fromY uint64) {
	blendWords(dst, x, y, turnX, turnY, fromY)
}

func (p *Program) row(dst, up, mid, down []uint64) { p.rowWords(dst, up, mid, down) }

func (p *Program) block(dst, src []uint64) { p.blockWords(dst, src) }

func (p *Program) wholeLeaf(_, _, _, _, _ *board.Layer, _ int64, _ int) {
	panic("kernel: no set of vectors is available")
}

func (p *Program) age(dst, lives, alive, counters []uint64, stride int) {
	p.ageWords(dst, lives, alive, counters, stride)
}

func (d *diagram) evaluate(cells *[9][]uint64, from, words int) { d.evaluateWords(cells, from, words) }

// TwoRows reports that there is no quicker way than Row to step two rows.
func (p *Program) TwoRows(_, _, _, _ []uint64) bool { return false }

func (Set) merge(dst, src []uint64, columns uint64) uint64 { return mergeWords(dst, src, columns) }

func (Set) pair(rows *[board.LeafSize]uint64, west, east *board.Layer) { pairWords(rows, west, east) }

func (Set) centre(dst *board.Layer, rows *[board.LeafSize]uint64) { centreWords(dst, rows) }
