package identify

import (
	"context"
	"fmt"

	"vie/sim"
)

// highway reports a lone ant that repeats its steps for ever.
func (s *search) highway(ctx context.Context, w sim.World) (finding, bool) {
	if len(w.Ants) != 1 {
		return finding{}, false
	}
	fate, found := s.stepper.Highway(ctx, w)
	return finding{
		kind: Grows, at: w, period: fate.Period, drift: fate.Drift,
		evidence: fmt.Sprintf("the ant builds a highway of period %d", fate.Period),
	}, found
}

func (s *search) highwayOnset(ctx context.Context, f finding) (sim.World, error) {
	return s.lookBack(ctx, f.at, func(w []sim.World) (bool, error) {
		_, found := s.stepper.Highway(ctx, w[0])
		return found, ctx.Err()
	})
}
