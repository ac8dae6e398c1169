package sim

import "vie/sim/board"

// An Outcome is what becomes of a board.
type Outcome string

// The outcomes. The empty one means that nothing is known.
const (
	Died    Outcome = "died"    // the board is empty
	Still   Outcome = "still"   // nothing changes
	Cycle   Outcome = "cycle"   // the whole board repeats, in place or moved by Drift
	Settled Outcome = "settled" // only periodic objects and escaping ships remain
	Highway Outcome = "highway" // the ant repeats its steps for ever, moving by Drift
)

// A Fate is an Outcome and when it comes.
type Fate struct {
	Outcome Outcome
	Since   int64 // the first generation for which it holds
	Rough   bool  // Since may be later than that, and Period a multiple of the least
	Period  int64
	Drift   board.Point // how far the pattern moves in one Period
}
