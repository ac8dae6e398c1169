package main

import (
	"github.com/mmcloughlin/avo/reg"
)

// AVX2 has only gates of two inputs, so Life has circuits of its own there. They
// came from a random search for the fewest gates.

// A lifeRow steps a row under Life.
type lifeRow struct {
	rowSums
	odd, upper, crowded vec // of the two columns that a pair of cells shares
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
	r := &lifeRow{rowSums: newRowSums(dst, mid)}
	rowLoop([]rowStepper{r}, []reg.Register{dst, up, mid, down}, func(n int) {
		r.finishSum(n, halfSum(up, mid, n), at(down, n*avx2.bytes))
	})
}

// twoRowsLife steps the middle two of four rows, which share their half sum. Each
// result replaces the row above it.
func twoRowsLife() {
	avx2.function("twoRowsLife", "up, first, second, down *uint64, vectors int")
	up, first, second, down := argument("up"), argument("first"), argument("second"), argument("down")
	upper, lower := &lifeRow{rowSums: newRowSums(up, first)}, &lifeRow{rowSums: newRowSums(first, second)}
	rowLoop([]rowStepper{upper, lower}, []reg.Register{up, first, second, down}, func(n int) {
		two := halfSum(first, second, n)
		upper.finishSum(n, two, at(up, n*avx2.bytes))
		lower.finishSum(n, two, at(down, n*avx2.bytes))
	})
}

func lifeStepper(string) stepper { return lifeWords }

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
