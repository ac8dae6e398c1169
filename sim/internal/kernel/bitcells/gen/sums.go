package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A line is the number of live cells among three: low + 2·high.
type line struct{ low, high vec }

// rowSums are what AVX2 carries along a row of a sheet. Four columns take turns, so that
// none moves, and each pair of cells shares the sum of the two columns between them.
type rowSums struct {
	dst, centres reg.Register
	columns      [4]line
}

func newRowSums(dst, centres reg.Register) rowSums {
	r := rowSums{dst: dst, centres: centres}
	for n := range r.columns {
		r.columns[n] = line{avx2.fresh(), avx2.fresh()}
	}
	return r
}

// finishSum adds a third cell to the sum of two, as column n.
func (r *rowSums) finishSum(n int, two line, third operand.Mem) {
	build.VPXOR(third, two.low, r.columns[n%4].low)
	build.VPOR(two.high, avx2.and(two.low, third), r.columns[n%4].high)
}

// A lateStore holds a cell back until the next is under way, since a store that waits
// for its value holds up the instructions behind it.
type lateStore struct {
	cell vec
	to   operand.Mem
}

func (s *lateStore) flush() {
	if s.cell != nil {
		avx2.move(s.cell, s.to)
		s.cell = nil
	}
}

// A rowStepper leaves in out the cell whose block is columns n to n+2.
type rowStepper interface{ step(n int, out *lateStore) }

// halfSum reads y twice, which costs less than an instruction to load it.
func halfSum(x, y reg.Register, n int) line {
	v, other := avx2.clone(at(x, n*avx2.bytes)), at(y, n*avx2.bytes)
	return line{avx2.xor(v, other), avx2.and(v, other)}
}

// rowLoop goes along some rows together, and has sum add up each of their columns.
func rowLoop(rows []rowStepper, pointers []reg.Register, sum func(n int)) {
	var out lateStore
	step := func(n int) {
		sum(n + 2)
		for _, r := range rows {
			r.step(n, &out)
		}
	}
	left := argument("vectors")
	sum(0)
	sum(1)
	build.SUBQ(operand.U8(4), left)
	build.JL(operand.LabelRef("rest"))
	build.Label("loop")
	for n := range 4 {
		step(n)
	}
	out.flush()
	advance(4*avx2.bytes, pointers...)
	build.SUBQ(operand.U8(4), left)
	build.JGE(operand.LabelRef("loop"))
	build.Label("rest")
	for n := range 3 {
		build.CMPQ(left, operand.I8(n-4))
		build.JE(operand.LabelRef("done"))
		step(n)
		out.flush()
	}
	build.Label("done")
	finish()
}
