package kernel

import "vie/sim/rule"

// lookupTables returns what the byte-permuting kernel reads. The first 64 bytes are
// indexed by the west and middle columns of a block, and hold a bit for each east
// column. The others turn a column, with any three bits above it, into that bit.
func lookupTables(table rule.Table) *[128]byte {
	// A column is its upper, middle and lower cell, from the low bit up.
	spread := func(column int) rule.Block { return rule.Block(column&1<<6 | column&2<<2 | column&4>>2) }
	var tables [128]byte
	for i := range 64 {
		for east := range 8 {
			if table.Lives(spread(i>>3)<<2 | spread(i&7)<<1 | spread(east)) {
				tables[i] |= 1 << east
			}
		}
		tables[64+i] = 1 << (i & 7)
	}
	return &tables
}
