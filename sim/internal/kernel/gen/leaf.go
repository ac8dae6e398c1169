package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	leafSize = 32
	margin   = leafSize / 2
	// swapMiddle is the order of VPERMQ that exchanges the middle two words of a vector.
	swapMiddle = 0b11_01_10_00
)

// narrowLeaf is HashLife's base case in AVX2, whose registers cannot hold the 64×64 cells.
// They are stepped in the scratch, a row to a word. Only the rows that can still reach the
// centre are kept, and each takes the place of the one above it. So they always start at
// one address, and there are two fewer after each generation.
func narrowLeaf(name string, setup func() stepper) {
	i := avx2
	i.function("leaf"+name, "dst, nw, ne, sw, se *uint32, generations int, terms, scratch *uint64")
	rows := argument("scratch")
	pairLayers(at(rows, 0), argument("nw"), argument("ne"))
	pairLayers(at(rows, 8*leafSize), argument("sw"), argument("se"))
	left, first := argument("generations"), build.GP64()
	build.MOVQ(operand.U32(margin), first)
	build.SUBQ(left, first)
	build.LEAQ(operand.Mem{Base: rows, Index: first, Scale: 8}, rows)
	next := setup()
	build.Label("generation")
	build.DECQ(left)
	build.JL(operand.LabelRef("done"))
	for row := 0; row < 2*leafSize; row += 4 {
		if row >= leafSize {
			build.CMPQ(left, operand.U8((row-leafSize)/2))
			build.JLE(operand.LabelRef("generation"))
		}
		i.move(next(i.clone(at(rows, 8*row)), i.clone(at(rows, 8*row+8)), i.clone(at(rows, 8*row+16))), at(rows, 8*row))
	}
	build.JMP(operand.LabelRef("generation"))
	build.Label("done")
	takeCentre(argument("dst"), rows)
	finish()
}

// pair mirrors pairWords.
func pair() {
	avx2.function("pair", "rows *uint64, west, east *uint32")
	pairLayers(at(argument("rows"), 0), argument("west"), argument("east"))
	finish()
}

func pairLayers(rows operand.Mem, west, east reg.Register) {
	i := avx2
	for n := range 4 {
		left, right, upper, lower := i.fresh(), i.fresh(), i.fresh(), i.fresh()
		build.VPERMQ(operand.U8(swapMiddle), at(west, n*i.bytes), left)
		build.VPERMQ(operand.U8(swapMiddle), at(east, n*i.bytes), right)
		build.VPUNPCKLDQ(right, left, upper)
		build.VPUNPCKHDQ(right, left, lower)
		i.move(upper, rows.Offset(2*n*i.bytes))
		i.move(lower, rows.Offset((2*n+1)*i.bytes))
	}
}

// centre mirrors centreWords.
func centre() {
	avx2.function("centre", "dst *uint32, rows *uint64")
	takeCentre(argument("dst"), argument("rows"))
	finish()
}

func takeCentre(dst, rows reg.Register) {
	const lowHalves = 0b10_00_10_00
	i := avx2
	for n := range 4 {
		upper, lower := i.clone(at(rows, 2*n*i.bytes)), i.clone(at(rows, (2*n+1)*i.bytes))
		build.VPSRLQ(operand.U8(margin), upper, upper)
		build.VPSRLQ(operand.U8(margin), lower, lower)
		build.VSHUFPS(operand.U8(lowHalves), lower, upper, upper)
		build.VPERMQ(operand.U8(swapMiddle), upper, upper)
		i.move(upper, at(dst, n*i.bytes))
	}
}
