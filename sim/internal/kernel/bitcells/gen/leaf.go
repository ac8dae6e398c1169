package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror the constants of the kernel package's leaves.
const (
	leafSize      = 32
	blockSide     = 2 * leafSize
	margin        = leafSize / 2
	blockStride   = blockSide + 8
	comparisonGap = 3
)

// leap is HashLife's base case in AVX2, whose registers cannot hold the 64×64 cells. It
// mirrors leafInMemory for a full leap, with each generation written out. The odd ones
// take the first terms, and the even ones the second, for a rule that alternates.
func leap(name string, setup stepperSetup) {
	avx2.function("leap"+name, "dst, nw, ne, sw, se *uint32, first, second, scratch *uint64")
	l := leaper{scratch: argument("scratch"), top: build.GP64(), end: build.GP64()}
	pairLayers(l.column(0), argument("nw"), argument("ne"))
	pairLayers(l.column(0).Offset(8*leafSize), argument("sw"), argument("se"))
	build.MOVQ(operand.U32(0), l.top)
	build.MOVQ(operand.U32(blockSide), l.end)
	terms := [2]string{"second", "first"}
	for generation := 1; generation <= margin; generation++ {
		l.next = setup(terms[generation%2])
		l.spread(generation)
		if generation%comparisonGap == 2 {
			l.stepAndCompare(generation)
		} else {
			l.eachVector(generation, func(cells vec, to operand.Mem) { avx2.move(cells, to) })
		}
	}
	build.Label("done")
	takeCentre(argument("dst"), l.column(margin).Offset(8*margin))
	finish()
}

// A leaper emits the generations of a leap. The border that can no longer reach the
// centre is as wide as the generation's number.
type leaper struct {
	scratch  reg.Register
	top, end reg.GPVirtual // the active rows
	next     stepper
}

// column returns the first row of a generation.
func (l leaper) column(generation int) operand.Mem {
	return at(l.scratch, 8*blockStride*(generation%2))
}

// spread mirrors that of a rowRange.
func (l leaper) spread(border int) {
	limit := build.GP64()
	build.DECQ(l.top)
	build.MOVQ(operand.U32(border), limit)
	build.CMPQ(l.top, limit)
	build.CMOVQLT(limit, l.top)
	build.INCQ(l.end)
	build.MOVQ(operand.U32(blockSide-border), limit)
	build.CMPQ(l.end, limit)
	build.CMOVQGT(limit, l.end)
}

// eachVector steps the vectors with active rows, from the last to the first, and has
// store put each in its place. It leaves the first one's row in CX, ready for a shift.
func (l leaper) eachVector(generation int, store func(cells vec, to operand.Mem)) {
	i, row := avx2, reg.RCX
	build.LEAQ(at(l.end, 3), row)
	build.ANDQ(operand.I8(-4), row)
	build.Label(string(label("rows", generation)))
	build.SUBQ(operand.U8(4), row)
	from := l.column(generation-1).Idx(row, 8)
	cells := l.next(i.clone(from.Offset(-8)), i.clone(from), i.clone(from.Offset(8)))
	store(cells, l.column(generation).Idx(row, 8))
	build.CMPQ(row, l.top)
	build.JG(label("rows", generation))
}

// stepAndCompare narrows the active rows to those that differ from two generations before.
func (l leaper) stepAndCompare(generation int) {
	inside := operand.U64(^uint64(0) << generation & (^uint64(0) >> generation))
	mask := build.GP64()
	build.MOVQ(inside, mask)
	m := newMerger(mask)
	l.eachVector(generation, m.store)
	changed := m.changed()
	build.SHLQ(reg.CL, changed)
	build.MOVQ(inside, mask)
	build.ANDQ(mask, changed)
	build.JZ(operand.LabelRef("done"))
	build.BSFQ(changed, l.top)
	build.BSRQ(changed, l.end)
	build.INCQ(l.end)
}
