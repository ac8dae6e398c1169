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
	return newState(budget, p, sim.NewBudget(memory))
}

// NewState returns the State for another tab, which shares the memory of the rest.
func (w *Workspace) NewState(p formats.Pattern) *sim.State {
	return newState(identify.Budget{Time: fateBudget}, p, w.Budget())
}

func newState(budget identify.Budget, p formats.Pattern, memory *sim.Budget) *sim.State {
	budget.Memory = memory.Limit() / 4
	findFate := func(ctx context.Context, w sim.World) sim.Fate {
		return identify.Settle(ctx, w, budget)
	}
	return sim.NewState(store.Document(p, ""), sim.Options{Budget: memory, Settle: findFate})
}
