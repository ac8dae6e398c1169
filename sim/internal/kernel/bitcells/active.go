package bitcells

import "math/bits"

// Most of a leaf is often still or blinking. A row needs no stepping if it and its two
// neighbours are as they were two generations ago: it will become what it became then,
// and the column that is about to be written still holds that.

// Comparing two generations costs a third as much as a step under Life, so it is done
// only once in this many.
const comparisonGap = 3

// A rowRange is the rows of a block from top up to, but not including, end.
type rowRange struct{ top, end int }

// rangeOf returns the least range with every row whose bit is set.
func rangeOf(rows uint64) rowRange {
	return rowRange{bits.TrailingZeros64(rows), bits.Len64(rows)}
}

// spread returns the rows that r can change in a generation, but for those in a border.
func (r rowRange) spread(border int) rowRange {
	return rowRange{max(r.top-1, border), min(r.end+1, blockSide-border)}
}

// aligned widens r to multiples of a power of two.
func (r rowRange) aligned(unit int) rowRange {
	return rowRange{r.top &^ (unit - 1), (r.end + unit - 1) &^ (unit - 1)}
}

// Inside marks the rows of a block, or the cells of a row, that are not in a border.
func Inside(border int) uint64 { return ^uint64(0) << border & (^uint64(0) >> border) }

// mergeWords copies src to dst, and sets bit y if that changed row y in any of the columns.
func mergeWords(dst, src []uint64, columns uint64) (changed uint64) {
	for y := len(src) - 1; y >= 0; y-- {
		changes := (dst[y] ^ src[y]) & columns
		changed = changed<<1 | (changes|-changes)>>63
		dst[y] = src[y]
	}
	return changed
}
