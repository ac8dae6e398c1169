package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror the constants of the kernel package's circuits.
const batch, countSlot = 8, 9

const (
	opAnd = 1 << iota
	opStart
	opOr
	opNotAnd
	opStore
)

// A machine emits the steps of a circuit, around its scratch.
type machine struct{ scratch reg.Register }

// slot returns vector n of a slot.
func (m machine) slot(slot, n int) operand.Mem { return at(m.scratch, (slot*batch+n)*avx2.bytes) }

// count stores the sum of vector n's three columns of neighbours.
func (m machine) count(n int, west, middle, east line) {
	i := avx2
	ones, carry := i.add(west.low, middle.low, east.low)
	twos, fours := i.add(west.high, middle.high, east.high)
	for bit, v := range []vec{ones, i.xor(twos, carry), i.xor(fours, i.and(twos, carry))} {
		i.move(v, m.slot(countSlot+bit, n))
	}
}

// columnSums returns the sum of a column without its middle cell, and with it.
func columnSums(up, mid, down vec) (ends, whole line) {
	i := avx2
	ends = line{i.xor(up, down), i.and(up, down)}
	return ends, line{i.xor(ends.low, mid), i.or(ends.high, i.and(ends.low, mid))}
}

// rowCircuit steps a row of a sheet. It reads up to a batch past the rows.
func rowCircuit() {
	i := avx2
	i.function("rowCircuit", "dst, up, mid, down *uint64, vectors int, code *uint16, scratch *uint64")
	dst, up, mid, down, left := argument("dst"), argument("up"), argument("mid"), argument("down"), argument("vectors")
	m := machine{argument("scratch")}
	// A batch may overwrite the first vector of up for the next, which finds it in the scratch.
	carried := m.slot(0, batch)
	i.move(i.clone(at(up, 0)), carried)
	build.Label("batch")
	var ends, whole [batch + 2]line
	for n := range whole {
		from := [3]operand.Mem{at(up, n*i.bytes), at(mid, n*i.bytes), at(down, n*i.bytes)}
		if n == 0 {
			from[0] = carried
		}
		var cells [3]vec
		for y := range cells {
			cells[y] = i.clone(from[y])
			i.move(cells[y], m.slot(3*y, n))
		}
		ends[n], whole[n] = columnSums(cells[0], cells[1], cells[2])
		if n >= 2 {
			m.count(n-2, whole[n-2], ends[n-1], whole[n])
		}
	}
	m.run(at(dst, i.bytes), left, dst, up, mid, down)
}

// blockCircuit steps a column of words; src starts a row above dst.
func blockCircuit() {
	i := avx2
	i.function("blockCircuit", "dst, src *uint64, vectors int, code *uint16, scratch *uint64")
	dst, src, left := argument("dst"), argument("src"), argument("vectors")
	m := machine{argument("scratch")}
	build.Label("batch")
	for n := range batch {
		var cells [3]vec
		for y := range cells {
			cells[y] = i.clone(at(src, n*i.bytes+8*y))
			west, east := i.sideways(cells[y])
			for x, v := range []vec{west, cells[y], east} {
				i.move(v, m.slot(3*y+x, n))
			}
		}
		ends, whole := columnSums(cells[0], cells[1], cells[2])
		var west, east line
		west.low, east.low = i.sideways(whole.low)
		west.high, east.high = i.sideways(whole.high)
		m.count(n, west, ends, east)
	}
	m.run(at(dst, 0), left, dst, src)
}

// run interprets the code, stores the verdicts, and goes on to the next batch if any
// vectors are left. Each operation has its own branches to those that can follow it,
// so that they are predicted apart.
func (m machine) run(dst operand.Mem, left reg.Register, pointers ...reg.Register) {
	i := avx2
	code, signal := argument("code"), build.GP64()
	var products, sums [batch]vec
	for n := range batch {
		products[n], sums[n] = i.fresh(), i.fresh()
	}
	// The scratch starts on a cache line, so the operation stays in the low bits of the address.
	fetch := func(next ...int) {
		build.MOVWQZX(at(code, 0), signal)
		build.ADDQ(operand.U8(2), code)
		build.ADDQ(m.scratch, signal)
		for _, op := range next {
			build.TESTB(operand.U8(op), signal.As8())
			build.JNZ(label("op", op))
		}
	}
	each := func(name operand.LabelRef, op int, emit func(x operand.Mem, product, sum vec)) {
		build.Label(string(name))
		for n := range batch {
			emit(at(signal, n*i.bytes-op), products[n], sums[n])
		}
	}
	handle := func(op int, emit func(x operand.Mem, product, sum vec)) { each(label("op", op), op, emit) }
	first, verdict, done := operand.LabelRef("first"), operand.LabelRef("verdict"), operand.LabelRef("done")

	fetch()
	each(first, opStart, func(x operand.Mem, product, sum vec) {
		build.VPXOR(sum, sum, sum)
		i.move(x, product)
	})
	fetch(opAnd, opNotAnd, opOr, opStart, opStore)
	build.JMP(verdict)
	handle(opStore, func(x operand.Mem, product, sum vec) {
		build.VPOR(product, sum, sum)
		i.move(sum, x)
	})
	fetch()
	build.JMP(first)
	handle(opStart, func(x operand.Mem, product, sum vec) {
		build.VPOR(product, sum, sum)
		i.move(x, product)
	})
	fetch(opAnd, opNotAnd, opOr, opStart, opStore)
	build.JMP(verdict)
	handle(opOr, func(x operand.Mem, product, _ vec) { build.VPOR(x, product, product) })
	fetch(opOr)
	handle(opNotAnd, func(x operand.Mem, product, _ vec) { build.VPANDN(x, product, product) })
	fetch(opAnd, opStart, opStore)
	build.JMP(verdict)
	handle(opAnd, func(x operand.Mem, product, _ vec) { build.VPAND(x, product, product) })
	fetch(opAnd, opStart, opStore)

	build.Label(string(verdict))
	for n := range batch {
		build.VPOR(products[n], sums[n], sums[n])
		i.move(sums[n], dst.Offset(n*i.bytes))
		build.DECQ(left)
		build.JZ(done)
	}
	advance(batch*i.bytes, pointers...)
	build.JMP(operand.LabelRef("batch"))
	build.Label(string(done))
	finish()
}
