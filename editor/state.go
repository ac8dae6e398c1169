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
	settle := func(ctx context.Context, w sim.World) sim.Fate {
		return identify.Settle(ctx, w, identify.Budget{Time: settleBudget, Memory: memory / 4})
	}
	return sim.NewState(store.Document(p, ""), sim.Options{Memory: memory, Settle: settle})
}
