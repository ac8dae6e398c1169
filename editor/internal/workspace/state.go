package workspace

import (
	"context"
	"time"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
	"vie/sim/identify"
)

// fateBudget is how long a board's fate is looked for, in the background.
const fateBudget = time.Second

// NewState returns a State that notices when its board settles.
func NewState(p formats.Pattern, memory int64) *sim.State {
	return NewStateWithin(identify.Budget{Time: fateBudget}, p, memory)
}

// NewStateWithin is NewState with another budget for finding the board's fate.
func NewStateWithin(budget identify.Budget, p formats.Pattern, memory int64) *sim.State {
	return newState(budget, p, sim.Options{Budget: sim.NewBudget(memory)})
}

// NewStateWith is NewState for a board that shares a Budget, and may have other limits.
func NewStateWith(p formats.Pattern, o sim.Options) *sim.State {
	return newState(identify.Budget{Time: fateBudget}, p, o)
}

// NewState returns the State for another tab, which shares the memory of the rest.
func (w *Workspace) NewState(p formats.Pattern) *sim.State {
	return NewStateWith(p, sim.Options{Budget: w.Budget()})
}

func newState(budget identify.Budget, p formats.Pattern, o sim.Options) *sim.State {
	budget.Memory = o.Budget.Limit() / 4
	o.Settle = func(ctx context.Context, w sim.World) sim.Fate {
		return fateTurns.take(ctx, budget.Time, func(limit time.Duration) sim.Fate {
			share := budget
			share.Time = limit
			return identify.Settle(ctx, w, share)
		})
	}
	return sim.NewState(store.Document(p, ""), o)
}
