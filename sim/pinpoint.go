package sim

import (
	"context"
	"slices"
)

// pinpoint turns a rough death or cycle, which a leap has landed on, into the exact
// generation and the least period, by replaying from checkpoints. If the context
// ends first it returns what it has.
func pinpoint(ctx context.Context, memory int64, worlds []World, fate Fate) Fate {
	stepper := NewStepper(memory)
	defer stepper.Close()
	var failure error
	advance := func(w World, n int64) World {
		if failure == nil {
			w, failure = stepper.Advance(ctx, w, n)
		}
		return w
	}
	returns := func(w World, period int64) bool {
		return (period%2 == 0 || !w.Rule.Alternates()) && advance(w, period).SameCells(w) && failure == nil
	}
	holds := func(w World) bool { return w.IsEmpty() || fate.Outcome == Cycle && returns(w, fate.Period) }

	worlds = slices.DeleteFunc(worlds, func(w World) bool { return w.Generation > fate.Since })
	if fate.Outcome == Cycle {
		last := worlds[len(worlds)-1]
		within := advance(last, fate.Since-last.Generation)
		for _, prime := range primeFactors(fate.Period) {
			if returns(within, fate.Period/prime) {
				fate.Period /= prime
			}
		}
	}
	var early World
	for _, early = range slices.Backward(worlds) {
		if !holds(early) {
			break
		}
		fate.Since = early.Generation
	}
	for failure == nil && fate.Since-early.Generation > 1 {
		middle := advance(early, (fate.Since-early.Generation)/2)
		if holds(middle) {
			fate.Since = middle.Generation
		} else {
			early = middle
		}
	}
	fate.Rough = failure != nil
	if fate.Period == 1 {
		fate.Outcome = Still
	}
	return fate
}

// primeFactors returns the factors of n with their repeats. The last may not be
// prime if n is beyond 2^40, where trial division would take too long.
func primeFactors(n int64) (factors []int64) {
	for p := int64(2); p*p <= n && p < 1<<20; p++ {
		for ; n%p == 0; n /= p {
			factors = append(factors, p)
		}
	}
	if n > 1 {
		factors = append(factors, n)
	}
	return factors
}
