package main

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

// life keeps a cell where the total is 3, or 4 with a live centre.
func life(i isa, _ string) verdict {
	return func(t total, centre vec) vec {
		if i == avx512 { // a search of all circuits of three gates found this one
			p := ternary(0x16, t.carry, t.ones, t.fours)
			q := ternary(0xd6, t.twos, t.fours, p)
			return ternary(0x54, t.ones, centre, q)
		}
		twoToFive, bit1 := i.xor(i.or(t.carry, t.twos), t.fours), i.xor(t.carry, t.twos)
		return i.and(twoToFive, i.choose(t.ones, i.notAnd(bit1, centre), bit1))
	}
}

// count evaluates any B/S rule, as a polynomial over the four bits of the total.
func count(i isa, terms string) verdict {
	choices := newChooser(i, terms)
	return func(t total, centre vec) vec {
		choices.setCentre(centre)
		bit1, both := i.xor(t.carry, t.twos), i.and(t.carry, t.twos)
		bits := []vec{t.ones, bit1, i.xor(t.fours, both), i.and(t.fours, both)}
		var horner func(n, bit int) vec
		horner = func(n, bit int) vec {
			switch {
			case bit == 0:
				return i.xorAnd(i.clone(choices.terms[n]), t.ones, choices.terms[n+1])
			case n+1<<bit >= len(choices.terms): // no total is above 9
				return horner(n, bit-1)
			}
			low := horner(n, bit-1)
			return i.xorAnd(low, bits[bit], horner(n+1<<bit, bit-1))
		}
		return horner(0, 3)
	}
}
