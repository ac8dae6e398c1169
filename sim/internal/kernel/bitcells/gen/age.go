package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// age applies a birth delay, or else a Generations rule's decay, to the verdicts
// of the two-state rule. It mirrors delayWords and decayWords. One unrolled loop
// for each number of layers keeps the counters in registers.
func age(i isa, name string, delay bool) {
	i.function(name, "dst, lives, alive, counters *uint64, words, stride, layers int, terms *uint64")
	dst, lives, alive, counters := argument("dst"), argument("lives"), argument("alive"), argument("counters")
	left, stride, layers, terms := argument("words"), argument("stride"), argument("layers"), argument("terms")
	build.SHLQ(operand.U8(3), stride)
	for n := 1; n <= 8; n++ {
		build.CMPQ(layers, operand.U8(n))
		build.JE(label("layers", n))
	}
	for n := 1; n <= 8; n++ {
		build.Label(fmt.Sprint("layers", n))
		counter, place := make([]vec, n), build.GP64()
		walk := func(each func(layer int)) {
			build.MOVQ(counters, place)
			for layer := range counter {
				each(layer)
				if layer < n-1 {
					build.ADDQ(stride, place)
				}
			}
		}
		walk(func(layer int) { counter[layer] = i.clone(at(place, 0)) })
		verdict, was := i.clone(at(lives, 0)), i.clone(at(alive, 0))
		store := func(next func(layer int) vec) { walk(func(layer int) { i.move(next(layer), at(place, 0)) }) }
		if delay {
			i.move(countDown(i, counter, verdict, was, terms, store), at(dst, 0))
		} else {
			i.move(countUp(i, counter, verdict, was, terms, store), at(dst, 0))
		}
		advance(i.bytes, dst, lives, alive, counters)
		build.SUBQ(operand.U8(i.bytes/8), left)
		build.JG(label("layers", n))
		finish()
	}
}

func union(i isa, layers []vec) vec {
	all := layers[0]
	for _, layer := range layers[1:] {
		all = i.or(all, layer)
	}
	return all
}

func countDown(i isa, counter []vec, lives, alive vec, terms reg.Register, store func(func(int) vec)) vec {
	busy, last := counter[0], counter[0]
	if len(counter) > 1 {
		high := union(i, counter[1:])
		busy, last = i.or(high, counter[0]), i.notAnd(high, counter[0])
	}
	born, next := i.notAnd(i.or(busy, alive), lives), i.or(last, i.and(lives, alive))
	borrow := busy
	store(func(layer int) vec {
		less := i.xor(counter[layer], borrow)
		if layer < len(counter)-1 {
			borrow = i.notAnd(counter[layer], borrow)
		}
		return i.orAnd(less, born, at(terms, 64*layer))
	})
	return next
}

func countUp(i isa, counter []vec, lives, alive vec, terms reg.Register, store func(func(int) vec)) vec {
	busy, early := union(i, counter), i.xor(counter[0], at(terms, 0))
	for layer := 1; layer < len(counter); layer++ {
		early = i.or(early, i.xor(counter[layer], at(terms, 64*layer)))
	}
	next, carry := i.notAnd(busy, lives), i.or(busy, i.notAnd(lives, alive))
	store(func(layer int) vec {
		more := i.xor(counter[layer], carry)
		if layer < len(counter)-1 {
			carry = i.and(counter[layer], carry)
		}
		return i.and(more, early)
	})
	return next
}
