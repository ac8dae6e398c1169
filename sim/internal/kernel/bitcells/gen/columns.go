package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// swapMiddle is the order of VPERMQ that exchanges the middle two words of a vector.
const swapMiddle = 0b11_01_10_00

// pair mirrors PairWords.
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
	takeCentre(argument("dst"), at(argument("rows"), 0))
	finish()
}

func takeCentre(dst reg.Register, rows operand.Mem) {
	const lowHalves = 0b10_00_10_00
	i := avx2
	for n := range 4 {
		upper, lower := i.clone(rows.Offset(2*n*i.bytes)), i.clone(rows.Offset((2*n+1)*i.bytes))
		build.VPSRLQ(operand.U8(margin), upper, upper)
		build.VPSRLQ(operand.U8(margin), lower, lower)
		build.VSHUFPS(operand.U8(lowHalves), lower, upper, upper)
		build.VPERMQ(operand.U8(swapMiddle), upper, upper)
		i.move(upper, at(dst, n*i.bytes))
	}
}

// merge mirrors mergeWords.
func merge() {
	build.TEXT("merge"+avx2.name, build.NOSPLIT, "func(dst, src *uint64, rows int, columns uint64) uint64")
	build.Pragma("noescape")
	dst, src, row := argument("dst"), argument("src"), argument("rows")
	m := newMerger(argument("columns"))
	build.Label("loop")
	m.store(avx2.clone(at(src, -avx2.bytes).Idx(row, 8)), at(dst, -avx2.bytes).Idx(row, 8))
	build.SUBQ(operand.U8(4), row)
	build.JG(operand.LabelRef("loop"))
	build.Store(m.changed(), build.ReturnIndex(0))
	finish()
}

// A merger stores rows from the last to the first, and notes which of them that changed.
type merger struct {
	columns, zero vec
	same          reg.GPVirtual // a bit for each row, and ones above those
}

func newMerger(columns reg.Register) merger {
	m := merger{columns: avx2.fresh(), zero: avx2.fresh(), same: build.GP64()}
	build.VMOVQ(columns, m.columns.AsX())
	build.VPBROADCASTQ(m.columns.AsX(), m.columns)
	build.VPXOR(m.zero, m.zero, m.zero)
	build.MOVQ(operand.I32(-1), m.same)
	return m
}

func (m merger) store(rows vec, to operand.Mem) {
	changes, four := avx2.and(avx2.xor(rows, to), m.columns), build.GP64()
	avx2.move(rows, to)
	build.VPCMPEQQ(m.zero, changes, changes)
	build.VMOVMSKPD(changes, four.As32())
	build.SHLQ(operand.U8(4), m.same)
	build.ORQ(four, m.same)
}

// changed returns a bit for each row that changed. It ends the merger's use.
func (m merger) changed() reg.GPVirtual {
	build.NOTQ(m.same)
	return m.same
}
