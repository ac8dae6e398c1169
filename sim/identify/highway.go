package identify

import (
	"context"
	"fmt"

	"vie/sim"
)

// highway reports a lone ant that repeats its steps for ever.
func (id *Identifier) highway(ctx context.Context, w sim.World) (finding, bool) {
	if len(w.Ants) != 1 {
		return finding{}, false
	}
	fate, found := id.stepper.Highway(ctx, w)
	return finding{
		kind: Grows, at: w, period: fate.Period, drift: fate.Drift,
		evidence: fmt.Sprintf("the ant builds a highway of period %d", fate.Period),
	}, found
}

func (id *Identifier) highwayOnset(ctx context.Context, f finding) (sim.World, error) {
	return id.lookBack(ctx, f.at, func(w []sim.World) (bool, error) {
		_, found := id.stepper.Highway(ctx, w[0])
		return found, ctx.Err()
	})
}
