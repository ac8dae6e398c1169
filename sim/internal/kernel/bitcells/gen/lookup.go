package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// rowLookup steps a row under any 3×3 rule, with AVX-512's byte permutes. Each
// column's three cells are gathered into a byte, once for each bit of a byte. Two
// columns index the table, and the third picks a bit of the byte found there.
func rowLookup() {
	i := avx512
	i.function("rowLookup", "dst, up, mid, down *uint64, vectors int, tables *byte")
	dst, up, mid, down, left := argument("dst"), argument("up"), argument("mid"), argument("down"), argument("vectors")
	tables := argument("tables")
	table, oneHot := i.clone(at(tables, 0)), i.clone(at(tables, 64))
	everyByte := func(value uint8) vec {
		scalar, out := build.GP32(), i.fresh()
		build.MOVL(operand.U32(value), scalar)
		build.VPBROADCASTB(scalar, out)
		return out
	}
	shift := func(v vec, by int) vec {
		out := i.fresh()
		if by > 0 {
			build.VPSLLQ(operand.U8(by), v, out)
		} else {
			build.VPSRLQ(operand.U8(-by), v, out)
		}
		return out
	}
	odd, even, highPairs, lowPairs, lowThree := everyByte(0xaa), everyByte(0x55), everyByte(0xcc), everyByte(0x33), everyByte(7)
	var bit, index [8]vec
	for n := range bit {
		bit[n], index[n] = everyByte(1<<n), i.clone(table)
	}
	// column gives each bit's three cells, in the low bits of a byte, to use, and
	// then pushes them onto that bit's index.
	column := func(offset int, use func(n int, cells vec)) {
		above, here, below := i.clone(at(up, offset)), i.clone(at(mid, offset)), i.clone(at(down, offset))
		pairs := [2]vec{i.choose(even, shift(here, 1), above), i.choose(odd, shift(above, -1), here)}
		for parity, third := range [2]vec{below, shift(below, -1)} {
			nibbles := [2]vec{i.choose(lowPairs, shift(third, 2), pairs[parity]), i.choose(highPairs, shift(pairs[parity], -2), third)}
			for pair, nibble := range nibbles {
				for half, cells := range [2]vec{nibble, shift(nibble, -4)} {
					n := parity + 2*pair + 4*half
					use(n, cells)
					build.VPSLLQ(operand.U8(3), index[n], index[n])
					i.choose(lowThree, index[n], cells)
				}
			}
		}
	}
	column(0, func(int, vec) {})
	column(i.bytes, func(int, vec) {})
	build.Label("loop")
	result := i.fresh()
	column(2*i.bytes, func(n int, cells vec) {
		found, wanted, lives := i.fresh(), i.fresh(), build.K()
		build.VPERMB(table, index[n], found)
		build.VPERMB(oneHot, cells, wanted)
		build.VPTESTMB(found, wanted, lives)
		if n == 0 {
			build.VMOVDQU8_Z(bit[0], lives, result)
		} else {
			build.VPADDB(bit[n], result, lives, result)
		}
	})
	i.move(result, at(dst, i.bytes))
	advance(i.bytes, dst, up, mid, down)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("loop"))
	finish()
}

// blockLookup steps a column of words under any 3×3 rule; src starts a row above dst.
// A row is spread over a vector, with each cell and the two beside it in a byte. Two
// rows index the table, and the third picks a bit of the byte found there.
func blockLookup() {
	i := avx512
	i.function("blockLookup", "dst, src *uint64, rows int, tables *byte")
	dst, src, left, tables := argument("dst"), argument("src"), argument("rows"), argument("tables")
	table, oneHot, offsets := i.clone(at(tables, 0)), i.clone(at(tables, 64)), i.clone(at(tables, 128))
	lowThree := i.clone(at(tables, 192))
	spread := func(row int) vec {
		out := i.fresh()
		build.VPMULTISHIFTQB_BCST(at(src, 8*row), offsets, out)
		return out
	}
	index, here := spread(0), spread(1)
	build.Label("loop")
	found, wanted, lives, below := i.fresh(), i.fresh(), build.K(), spread(2)
	build.VPSLLQ(operand.U8(3), index, index)
	i.choose(lowThree, index, here)
	build.VPERMB(table, index, found)
	build.VPERMB(oneHot, below, wanted)
	build.VPTESTMB(found, wanted, lives)
	build.KMOVQ(lives, at(dst, 0))
	i.move(here, index)
	i.move(below, here)
	advance(8, dst, src)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("loop"))
	finish()
}
