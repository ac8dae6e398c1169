//go:build !purego

package bitcells

import (
	"bytes"
	"math/bits"

	"vie/sim/rule"
)

// blockOf joins three columns, each its upper, middle and lower cell from the low bit up.
func blockOf(west, middle, east int) rule.Block {
	spread := func(column int) rule.Block { return rule.Block(column&1<<6 | column&2<<2 | column&4>>2) }
	return spread(west)<<2 | spread(middle)<<1 | spread(east)
}

// columnTables returns what AVX-512's lookup reads. The first 64 bytes are indexed
// by the west and middle columns of a block, and hold a bit for each east column.
// The others turn a column, with any three bits above it, into that bit.
func columnTables(table rule.Table) []byte {
	tables := make([]byte, 128)
	for i := range 64 {
		for east := range 8 {
			if table.Lives(blockOf(i>>3, i, east)) {
				tables[i] |= 1 << east
			}
		}
		tables[64+i] = 1 << (i & 7)
	}
	return tables
}

// lineTables returns what AVX-512's lookup of a block reads. It starts as columnTables
// does, but for the upper, middle and lower lines of a block, each from west to east.
// Then come the place of each cell's west neighbour in a row, and a mask of three bits.
func lineTables(table rule.Table) []byte {
	transposed := rule.Table(blocksWhere(func(b rule.Block) bool {
		line := func(y int) int { return int(bits.Reverse8(uint8(b>>(6-3*y))) >> 5) }
		return table.Lives(blockOf(line(0), line(1), line(2)))
	}))
	tables := columnTables(transposed)
	for x := range 64 {
		tables = append(tables, byte(x-1)&63)
	}
	return append(tables, bytes.Repeat([]byte{7}, 64)...)
}

// nibbleTables returns what AVX2's lookup reads, in vectors whose halves are alike.
// There is a table for each pair of cells above and below the centre. It is indexed
// by the east column and the centre, and holds a bit for each west column. A fifth
// turns a column into that bit, and three masks follow.
func nibbleTables(table rule.Table) []byte {
	const vector = 32
	tables := make([]byte, 5*vector)
	for i := range 4 * vector {
		above, below, centre := i/vector&1, i/vector>>1, i>>3&1
		for west := range 8 {
			if table.Lives(blockOf(west, above|centre<<1|below<<2, i)) {
				tables[i] |= 1 << west
			}
		}
		tables[4*vector+i%vector] = 1 << (i & 7)
	}
	for _, mask := range []byte{0x55, 0x33, 0x0f} {
		tables = append(tables, bytes.Repeat([]byte{mask}, vector)...)
	}
	return tables
}
