package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// row steps a row of a dense sheet, in which a cell's neighbours are the same bit
// of the vectors around it. Each column's sum serves three cells, and the loop is
// unrolled three times so that the sums change roles without moving.
func row(i isa, f family) {
	i.function("row"+f.name, "dst, up, mid, down *uint64, vectors int, terms *uint64")
	dst, up, mid, down, left := argument("dst"), argument("up"), argument("mid"), argument("down"), argument("vectors")
	next := f.setup(i, "terms")
	type column struct{ low, high, centre vec }
	var columns [3]column
	for n := range columns {
		columns[n] = column{i.fresh(), i.fresh(), i.fresh()}
	}
	sum := func(into column, offset int) {
		i.move(at(mid, offset), into.centre)
		if i == neon { // this is add, with each result in its place
			i.move(at(up, offset), into.high)
			odd := i.xor(into.high, at(down, offset))
			build.VPXOR(odd, into.centre, into.low)
			i.choose(odd, into.high, into.centre)
			return
		}
		i.move(at(up, offset), into.low)
		i.move(at(down, offset), into.high)
		low, high := i.add(into.low, into.high, into.centre)
		i.assign(low, into.low)
		i.assign(high, into.high)
	}
	across := func(west, here, east vec) (vec, vec) {
		if i == avx512 {
			here = i.clone(here)
		}
		return i.add(west, here, east)
	}
	sum(columns[0], 0)
	sum(columns[1], i.bytes)
	build.Label("loop")
	for n := range 3 {
		west, here, east := columns[n], columns[(n+1)%3], columns[(n+2)%3]
		sum(east, (n+2)*i.bytes)
		var t total
		t.ones, t.carry = across(west.low, here.low, east.low)
		t.twos, t.fours = across(west.high, here.high, east.high)
		i.move(next(t, here.centre), at(dst, (n+1)*i.bytes))
		build.DECQ(left)
		build.JZ(operand.LabelRef("done"))
	}
	advance(3*i.bytes, dst, up, mid, down)
	build.JMP(operand.LabelRef("loop"))
	build.Label("done")
	finish()
}

// A stepper steps rows that are one word wide. It may overwrite up and down.
type stepper func(up, mid, down vec) vec

// A stepperSetup loads what a stepper needs from the named argument.
type stepperSetup func(terms string) stepper

// words returns the setup of the family's stepper.
func (f family) words(i isa) stepperSetup {
	return func(terms string) stepper {
		next := f.setup(i, terms)
		return func(up, mid, down vec) vec {
			low, high := i.add(up, down, mid)
			var t total
			west, east := i.sideways(low)
			t.ones, t.carry = i.add(west, east, low)
			west, east = i.sideways(high)
			t.twos, t.fours = i.add(west, east, high)
			return next(t, mid)
		}
	}
}

// block steps a column of words in memory by one generation.
func block(i isa, name string, setup stepperSetup) {
	i.function("block"+name, "dst, src *uint64, rows int, terms *uint64")
	dst, src, left := argument("dst"), argument("src"), argument("rows")
	next := setup("terms")
	build.Label("loop")
	i.move(next(i.clone(at(src, -8)), i.clone(at(src, 0)), i.clone(at(src, 8))), at(dst, 0))
	advance(i.bytes, dst, src)
	build.SUBQ(operand.U8(i.bytes/8), left)
	build.JG(operand.LabelRef("loop"))
	finish()
}

// leaf is HashLife's base case, with the 64×64 cells in eight registers. It drops
// the outer registers once their rows can no longer reach the centre.
func leaf(f family) {
	i := avx512
	i.function("leaf"+f.name, "dst, nw, ne, sw, se *uint32, generations int, terms *uint64")
	shuffles := loadShuffles()
	var rows [8]vec
	for half, names := range [][2]string{{"nw", "ne"}, {"sw", "se"}} {
		west, east := argument(names[0]), argument(names[1])
		for n := range 4 {
			v := i.clone(at(west, n/2*64))
			build.VPERMT2D(at(east, n/2*64), shuffles[n%2], v)
			rows[4*half+n] = v
		}
	}
	left := argument("generations")
	next := f.words(i)("terms")
	align := func(low, high vec, by int) vec {
		out := i.fresh()
		build.VALIGNQ(operand.U8(by), low, high, out)
		return out
	}
	for skip, until := range []int{9, 1, 0} {
		build.Label(string(label("test", skip)))
		build.CMPQ(left, operand.U8(until))
		build.JLE(label("test", skip+1))
		up := align(rows[(skip+7)%8], rows[skip], 7)
		for n := skip; n < 8-skip; n++ {
			above, below := up, align(rows[n], rows[min(n+1, 7)], 1)
			if n+1 < 8-skip {
				up = align(rows[n], rows[n+1], 7)
			}
			i.assign(next(above, rows[n], below), rows[n])
		}
		build.DECQ(left)
		build.JMP(label("test", skip))
	}
	build.Label(string(label("test", 3)))
	dst := argument("dst")
	for half := range 2 {
		low, high := rows[2+2*half], rows[3+2*half]
		build.VPSRLQ(operand.U8(16), low, low)
		build.VPSRLQ(operand.U8(16), high, high)
		build.VPERMT2D(high, shuffles[2], low)
		i.move(low, at(dst, 64*half))
	}
	finish()
}

var shuffleTable operand.Mem

// defineShuffles lays out the indices that interleave the low halves of two
// registers, interleave their high halves, and take every other word of both.
func defineShuffles() {
	shuffleTable = build.GLOBL("shuffles", build.RODATA|build.NOPTR)
	for n := range 48 {
		index := n%32/2 + n%2*16
		if n >= 32 {
			index = 2 * (n - 32)
		}
		build.DATA(4*n, operand.U32(index))
	}
}

func loadShuffles() (shuffles [3]vec) {
	for n := range shuffles {
		shuffles[n] = avx512.clone(shuffleTable.Offset(64 * n))
	}
	return shuffles
}
