package editor

import (
	"context"
	"time"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
	"vie/sim/identify"
)

// settleBudget is how long the stats panel looks, in the background, for a board's fate.
const settleBudget = time.Second

// NewState returns a State that notices when its board settles.
func NewState(p formats.Pattern, memory int64) *sim.State {
	return newState(p, identify.Budget{Time: settleBudget}, memory)
}

func newState(p formats.Pattern, budget identify.Budget, memory int64) *sim.State {
	budget.Memory = memory / 4
	settle := func(ctx context.Context, w sim.World) sim.Fate {
		return identify.Settle(ctx, w, budget)
	}
	return sim.NewState(store.Document(p, ""), sim.Options{Memory: memory, Settle: settle})
}
