package identify

import (
	"cmp"
	"context"

	"vie/sim"
	"vie/sim/board"
)

// Settle says whether and when w dies, goes still, cycles, settles or builds a
// highway. It takes no census, so it is cheaper than Identify. It returns the
// zero Fate for a board that grows, and if the budget or ctx ends first.
func Settle(ctx context.Context, w sim.World, b Budget) sim.Fate {
	limited, cancel := context.WithTimeout(ctx, cmp.Or(b.Time, defaultTime))
	defer cancel()
	id := NewIdentifier(b)
	defer id.Close()
	f, err := id.run(limited, w)
	if err != nil || f.outcome() == "" {
		return sim.Fate{}
	}
	fate := sim.Fate{Outcome: f.outcome(), Since: f.at.Generation, Rough: true, Period: f.period, Drift: f.drift}
	first, err := id.onset(limited, f)
	if err == nil {
		fate.Since, fate.Rough = first.Generation, false
	}
	if ctx.Err() != nil {
		return sim.Fate{}
	}
	return fate
}

func (f finding) outcome() sim.Outcome {
	switch {
	case f.kind == Dies:
		return sim.Died
	case f.kind == Grows && f.period > 0:
		return sim.Highway
	case f.kind != Settles:
		return ""
	case !f.whole:
		return sim.Settled
	case f.period == 1 && f.drift == board.Point{}:
		return sim.Still
	}
	return sim.Cycle
}
