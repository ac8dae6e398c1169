package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// AVX2 has only gates of two inputs, so Life has circuits of its own there. They
// came from a random search for the fewest gates.

// A line is the number of live cells among three: low + 2·high.
type line struct{ low, high vec }

// A lifeRow is the sums that one row carries along. Four columns take turns, so that
// none moves, and each pair of cells shares the sum of the two columns between them.
type lifeRow struct {
	dst, centres        reg.Register
	columns             [4]line
	odd, upper, crowded vec
}

// finishSum adds a third cell to the sum of two, as column n.
func (r *lifeRow) finishSum(n int, two line, third operand.Mem) {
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

// step leaves in out the cell whose block is columns n to n+2.
func (r *lifeRow) step(n int, out *lateStore) {
	i, third := avx2, r.columns[(n+2)%4]
	if n%2 == 0 {
		b, c := r.columns[n+1], third
		either := i.or(b.low, c.low)
		mixed := i.xor(c.high, either)
		r.crowded = i.or(mixed, i.xor(b.high, either))
		r.odd, r.upper = i.xor(b.low, c.low), i.xor(mixed, b.high)
		third = r.columns[n]
	}
	ones := i.xor(r.odd, third.low)
	alone := i.notAnd(r.odd, third.low)
	out.flush()
	both, twos := i.and(third.high, alone), i.xor(r.upper, third.high)
	some := i.or(ones, at(r.centres, (n+1)*i.bytes))
	wrong, right := i.xor(twos, alone), i.xor(both, r.crowded)
	*out = lateStore{i.and(i.notAnd(wrong, some), right), at(r.dst, (n+1)*i.bytes)}
}

// rowLife mirrors rowLifeWords.
func rowLife() {
	avx2.function("rowLife", "dst, up, mid, down *uint64, vectors int, terms *uint64")
	dst, up, mid, down := argument("dst"), argument("up"), argument("mid"), argument("down")
	r := newLifeRow(dst, mid)
	lifeLoop([]*lifeRow{r}, []reg.Register{dst, up, mid, down}, func(n int) {
		r.finishSum(n, halfSum(up, mid, n), at(down, n*avx2.bytes))
	})
}

// twoRowsLife steps the middle two of four rows, which share their half sum. Each
// result replaces the row above it.
func twoRowsLife() {
	avx2.function("twoRowsLife", "up, first, second, down *uint64, vectors int")
	up, first, second, down := argument("up"), argument("first"), argument("second"), argument("down")
	upper, lower := newLifeRow(up, first), newLifeRow(first, second)
	lifeLoop([]*lifeRow{upper, lower}, []reg.Register{up, first, second, down}, func(n int) {
		two := halfSum(first, second, n)
		upper.finishSum(n, two, at(up, n*avx2.bytes))
		lower.finishSum(n, two, at(down, n*avx2.bytes))
	})
}

func newLifeRow(dst, centres reg.Register) *lifeRow {
	r := &lifeRow{dst: dst, centres: centres}
	for n := range r.columns {
		r.columns[n] = line{avx2.fresh(), avx2.fresh()}
	}
	return r
}

// halfSum reads y twice, which costs less than an instruction to load it.
func halfSum(x, y reg.Register, n int) line {
	v, other := avx2.clone(at(x, n*avx2.bytes)), at(y, n*avx2.bytes)
	return line{avx2.xor(v, other), avx2.and(v, other)}
}

func lifeLoop(rows []*lifeRow, pointers []reg.Register, sum func(n int)) {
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

// lifeWords is the stepper for Life, where no cell shares a sum with the next.
func lifeWords(up, mid, down vec) vec {
	i := avx2
	var a, b, c line
	b.low, b.high = i.add(up, down, mid)
	a.low, c.low = i.sideways(b.low)
	a.high, c.high = i.sideways(b.high)
	lows, highs := i.xor(b.low, c.low), i.xor(b.high, c.high)
	twos := i.xor(a.high, highs)
	wrong := i.xor(twos, i.or(i.xor(c.low, a.low), lows))
	right := i.xor(i.or(i.xor(b.low, highs), twos), i.and(b.high, c.high))
	return i.and(i.notAnd(wrong, i.or(mid, i.xor(a.low, lows))), right)
}
