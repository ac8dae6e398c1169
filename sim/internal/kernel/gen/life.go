package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// AVX2 has only gates of two inputs, so Life has circuits of its own there. They
// came from a random search for the fewest gates.

// A line is the number of live cells among three: low + 2·high.
type line struct{ low, high vec }

// rowLife mirrors rowLifeWords. It is unrolled four times, so that the sums change roles
// without moving.
func rowLife() {
	i := avx2
	i.function("rowLife", "dst, up, mid, down *uint64, vectors int, terms *uint64")
	dst, up, mid, down, left := argument("dst"), argument("up"), argument("mid"), argument("down"), argument("vectors")
	var columns [4]line
	var centres [2]vec
	for n := range columns {
		columns[n], centres[n%2] = line{i.fresh(), i.fresh()}, i.fresh()
	}
	sum := func(n int) {
		// Reading a vector twice costs less than an instruction to load it.
		into, centre, above, below := columns[n%4], centres[n%2], at(up, n*i.bytes), at(down, n*i.bytes)
		i.move(at(mid, n*i.bytes), centre)
		odd := i.xor(centre, above)
		build.VPXOR(below, odd, into.low)
		build.VPOR(i.and(centre, above), i.and(odd, below), into.high)
	}
	sum(0)
	sum(1)
	var odd, upper, crowded vec
	step := func(n int) {
		sum(n + 2)
		third := columns[(n+2)%4]
		if n%2 == 0 {
			b, c := columns[n+1], third
			either := i.or(b.low, c.low)
			mixed := i.xor(c.high, either)
			odd, upper, crowded = i.xor(b.low, c.low), i.xor(mixed, b.high), i.or(mixed, i.xor(b.high, either))
			third = columns[n]
		}
		ones := i.xor(odd, third.low)
		alone := i.and(ones, third.low)
		wrong, right := i.xor(i.xor(upper, third.high), alone), i.xor(i.and(third.high, alone), crowded)
		i.move(i.and(i.or(ones, centres[(n+1)%2]), i.notAnd(wrong, right)), at(dst, (n+1)*i.bytes))
	}
	build.SUBQ(operand.U8(4), left)
	build.JL(operand.LabelRef("rest"))
	build.Label("loop")
	for n := range 4 {
		step(n)
	}
	for _, pointer := range []operand.Op{dst, up, mid, down} {
		build.ADDQ(operand.U32(4*i.bytes), pointer)
	}
	build.SUBQ(operand.U8(4), left)
	build.JGE(operand.LabelRef("loop"))
	build.Label("rest")
	for n := range 3 {
		build.CMPQ(left, operand.I8(n-4))
		build.JE(operand.LabelRef("done"))
		step(n)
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
