package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror the constants of the kernel package's choices, where the method is told.
const (
	choiceOne = iota + 1
	choiceCentre
	choiceOpposite
	choiceOfEmpty
	choiceOfFull
	choiceOffsets
)

// A chooser evaluates any B/S rule.
type chooser struct {
	isa
	memory reg.Register
	terms  [10]operand.Mem // for each count, what the product of its bits multiplies
}

// newChooser reads the rule from the named argument.
func newChooser(i isa, terms string) *chooser {
	c := &chooser{isa: i, memory: argument(terms)}
	c.terms[0], c.terms[9] = c.vector(choiceOfEmpty), c.vector(choiceOfFull)
	for count := 1; count <= 8; count++ {
		choice := build.GP64()
		build.MOVQ(c.vector(choiceOffsets).Offset(8*(count-1)), choice)
		build.ADDQ(c.memory, choice)
		c.terms[count] = at(choice, 0)
	}
	return c
}

func (c *chooser) vector(n int) operand.Mem { return at(c.memory, n*c.bytes) }

func (c *chooser) setCentre(centre vec) {
	c.move(centre, c.vector(choiceCentre))
	c.move(c.xor(centre, c.vector(choiceOne)), c.vector(choiceOpposite))
}

// verdict is for AVX2. It takes the sum of the low bits of two columns, that of their high
// bits, and the third column.
func (c *chooser) verdict(lows, highs, third line) vec {
	i := avx2
	ones, carry := i.xor(lows.low, third.low), i.or(lows.high, i.and(lows.low, third.low))
	odd, both := i.xor(third.high, carry), i.and(third.high, carry)
	twos, eights := i.xor(highs.low, odd), i.and(highs.high, both)
	fours := i.or(i.xor(highs.high, both), i.and(highs.low, odd))
	from := func(count int) vec { return i.xor(i.and(ones, c.terms[count+1]), c.terms[count]) }
	few := i.xorAnd(from(0), eights, from(8))
	few = i.xorAnd(few, twos, from(2))
	return i.xorAnd(few, fours, i.xorAnd(from(4), twos, from(6)))
}

// addColumns returns the sum of the low bits of two columns, and that of their high bits.
func addColumns(x, y line) (lows, highs line) {
	i := avx2
	return line{i.xor(x.low, y.low), i.and(x.low, y.low)}, line{i.xor(x.high, y.high), i.and(x.high, y.high)}
}

// A choiceRow steps a row under any B/S rule.
type choiceRow struct {
	rowSums
	*chooser
	lows, highs line // of the two columns that a pair of cells shares
}

func (r *choiceRow) step(n int, out *lateStore) {
	r.setCentre(avx2.clone(at(r.centres, (n+1)*avx2.bytes)))
	out.flush()
	third := r.columns[(n+2)%4]
	if n%2 == 0 {
		r.lows, r.highs = addColumns(r.columns[n+1], third)
		third = r.columns[n]
	}
	*out = lateStore{r.verdict(r.lows, r.highs, third), at(r.dst, (n+1)*avx2.bytes)}
}

func rowChoices() {
	avx2.function("rowCount", "dst, up, mid, down *uint64, vectors int, terms *uint64")
	dst, up, mid, down := argument("dst"), argument("up"), argument("mid"), argument("down")
	r := &choiceRow{rowSums: newRowSums(dst, mid), chooser: newChooser(avx2, "terms")}
	rowLoop([]rowStepper{r}, []reg.Register{dst, up, mid, down}, func(n int) {
		r.finishSum(n, halfSum(up, mid, n), at(down, n*avx2.bytes))
	})
}

func choiceStepper(terms string) stepper {
	c := newChooser(avx2, terms)
	return func(up, mid, down vec) vec {
		c.setCentre(mid)
		var west, here, east line
		here.low, here.high = avx2.add(up, down, mid)
		west.low, east.low = avx2.sideways(here.low)
		west.high, east.high = avx2.sideways(here.high)
		lows, highs := addColumns(west, east)
		return c.verdict(lows, highs, here)
	}
}
