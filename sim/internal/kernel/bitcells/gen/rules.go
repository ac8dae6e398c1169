package main

import (
	"github.com/mmcloughlin/avo/operand"
)

// A total is the number of live cells in a 3×3 block, centre included:
// ones + 2·carry + 2·twos + 4·fours.
type total struct{ ones, carry, twos, fours vec }

// A verdict emits the next state of the centre. It may overwrite the total.
type verdict func(t total, centre vec) vec

// A family of rules has one kernel of each shape. Its setup loads what the
// verdict needs from the named argument.
type family struct {
	name  string
	setup func(i isa, terms string) verdict
}

var lifeFamily, countFamily = family{"Life", life}, family{"Count", count}

// life keeps a cell where the total is 3, or 4 with a live centre. A search of all
// circuits of three of AVX-512's gates found this one.
func life(isa, string) verdict {
	return func(t total, centre vec) vec {
		p := ternary(0x16, t.carry, t.ones, t.fours)
		q := ternary(0xd6, t.twos, t.fours, p)
		return ternary(0x54, t.ones, centre, q)
	}
}

// count evaluates any B/S rule, as a polynomial over the centre and the four bits
// of the total. Term 2n+k multiplies the bits of n, and the centre if k is 1.
func count(i isa, name string) verdict {
	const terms, kept = 20, 12
	base := argument(name)
	var term [terms]operand.Op
	for n := range term {
		term[n] = at(base, 64*n)
		if n < kept {
			term[n] = i.clone(term[n])
		}
	}
	return func(t total, centre vec) vec {
		bit1, both := i.xor(t.carry, t.twos), i.and(t.carry, t.twos)
		bits := []vec{t.ones, bit1, i.xor(t.fours, both), i.and(t.fours, both)}
		var horner func(n, bit int) vec
		horner = func(n, bit int) vec {
			switch {
			case bit < 0:
				return i.xorAnd(i.clone(term[2*n]), centre, term[2*n+1])
			case 2*(n+1<<bit) >= terms: // no total is above 9
				return horner(n, bit-1)
			}
			low := horner(n, bit-1)
			return i.xorAnd(low, bits[bit], horner(n+1<<bit, bit-1))
		}
		return horner(0, 3)
	}
}
