package identify

import (
	"context"
	"math/bits"
	"slices"

	"vie/sim"
)

// A test says whether something holds of some worlds that run side by side. Once
// it holds, it holds for ever.
type test func(worlds []sim.World) (bool, error)

// onset returns the world in the first generation for which f holds.
func (id *Identifier) onset(ctx context.Context, f finding) (sim.World, error) {
	switch {
	case f.kind == Dies:
		return id.lookBack(ctx, f.at, func(w []sim.World) (bool, error) { return isDead(w[0]), nil })
	case f.kind == Grows:
		return id.highwayOnset(ctx, f)
	case f.objects != nil:
		return id.lookBack(ctx, f.at, func(w []sim.World) (bool, error) { return consistsOf(ctx, w[0], f.objects) })
	}
	first := id.rounds[0]
	ahead, err := id.stepper.Advance(ctx, first, f.period)
	if err != nil {
		return first, err
	}
	_, same := translation(first, ahead)
	if same {
		return first, nil
	}
	return id.bisect(ctx, []sim.World{first, ahead}, f.at, func(w []sim.World) (bool, error) {
		_, same := translation(w[0], w[1])
		return same, nil
	})
}

// lookBack goes back through the rounds to the one in which holds became true.
func (id *Identifier) lookBack(ctx context.Context, good sim.World, holds test) (sim.World, error) {
	for _, w := range slices.Backward(id.rounds) {
		ok, err := holds([]sim.World{w})
		if err != nil {
			return good, err
		}
		if !ok {
			return id.bisect(ctx, []sim.World{w}, good, holds)
		}
		good = w
	}
	return good, nil
}

// bisect returns the earliest world that passes, between the first of the bad ones
// and good. It steps by powers of two, which HashLife is quickest at.
func (id *Identifier) bisect(ctx context.Context, bad []sim.World, good sim.World, holds test) (_ sim.World, err error) {
	for good.Generation-bad[0].Generation > 1 {
		step := int64(1) << (bits.Len64(uint64(good.Generation-bad[0].Generation-1)) - 1)
		middle := make([]sim.World, len(bad))
		for i, w := range bad {
			middle[i], err = id.stepper.Advance(ctx, w, step)
			if err != nil {
				return good, err
			}
		}
		ok, err := holds(middle)
		if err != nil {
			return good, err
		}
		if ok {
			good = middle[0]
		} else {
			bad = middle
		}
	}
	return good, nil
}
