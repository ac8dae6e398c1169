package identify

import (
	"math"
	"math/bits"

	"vie/sim"
	"vie/sim/rule"
)

const (
	shortestWindow = 8
	longestWindow  = 1 << 17 // which bounds the memory for samples
	// Beyond this a board's cost is in its distinct nodes, which its cells say little about.
	costliestBoard = 1 << 15
	// A board of up to this many cells that grows like a gun is traced in full.
	fullestGun = 1 << 14
	// Under an ant a traced step costs as much as thousands of plain ones.
	antEffort = 0.5
)

// A schedule shares the work between leaps and tracing. Leaps are cheap, above all on a
// board that has settled. Tracing costs in proportion to the cells, and is wasted
// on chaos. So a long period is seen late, after leaps that cost next to nothing.
type schedule struct {
	firstRound int64   // in generations
	effort     float64 // the cells to trace for each generation that has passed
}

// leap returns about as many generations as have passed. HashLife is quickest at a
// power of two, and a Stepper takes the last step apart.
func (p schedule) leap(elapsed int64) int64 {
	return int64(1)<<(bits.Len64(uint64(max(elapsed, p.firstRound)))-1) + 1
}

// window returns how many generations to trace in the round that starts with w.
func (id *Identifier) window(w sim.World, elapsed int64) int64 {
	cells, age := w.Board.Occupied().Float(), float64(elapsed)
	full := min(age/8, 32*math.Sqrt(age), longestWindow)
	switch {
	case id.trend.predicts(w.Sample()): // it only has to be checked
		full = 0
	case w.Rule.Family() == rule.Ant:
		full = min(full, antEffort*age/(1+cells))
	case elapsed >= id.generations && cells <= fullestGun: // there is no later round to wait for
	case id.schedule.effort >= 1 && cells <= fullestGun && id.gainsEvenly():
	default:
		full = min(full, id.schedule.effort*age/min(1+cells, costliestBoard))
	}
	return shortestWindow + int64(full)
}

// gainsEvenly reports whether the last round, in doubling the time, about doubled
// the cells gained.
func (id *Identifier) gainsEvenly() bool {
	last := len(id.rounds) - 1
	if last < 2 {
		return false
	}
	gain, before := id.cellsAt(last)-id.cellsAt(0), id.cellsAt(last-1)-id.cellsAt(0)
	return 1.8*before < gain && gain < 2.2*before
}

func (id *Identifier) cellsAt(round int) float64 { return id.rounds[round].Board.Occupied().Float() }
