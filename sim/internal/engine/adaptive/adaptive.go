// Package adaptive runs a rule on any grid, with whichever of two engines suits what the
// board is doing now.
//
// One of the two is always HashLife, which pays much for a square that it has not seen,
// and nothing for one that it has. Its rival steps the cells directly, at a price that is
// low and known beforehand. So chaos wants the rival, and empty space, ash and machinery
// want HashLife. One run may want each in turn: a soup on a torus burns, and then settles.
//
// A policy keeps account of what the engines cost, and changes between them. densePolicy
// is for cells that are bits, and tilesPolicy for cells that are bytes. A change costs an
// export and an import, so it is made only when it should repay that. The accounts are
// counts of work and never read a clock, so a run goes the same way each time. The cells
// do not depend on any of this.
package adaptive

import (
	"context"
	"errors"

	"vie/sim/board"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/stitch"
	"vie/sim/rule"
)

// An Engine runs one rule on one grid. It must be closed.
type Engine struct {
	*run
	policy     policy
	population float64 // at the last Load or Board
}

// A run is what an Engine and its policy both know.
type run struct {
	rule       rule.Rule
	grid       rule.Grid
	memory     int64
	generation int64
}

// cacheLimit is HashLife's share of the memory. The rest is for the boards that it exports.
func (r *run) cacheLimit() int64 { return r.memory / 4 * 3 }

// A policy holds the engine that is in use.
type policy interface {
	// load replaces the cells. If edited, they are about as many as those before.
	load(ctx context.Context, b board.Board, edited bool) error
	// choose readies the engine that should take the next of n generations.
	choose(ctx context.Context, n int64) error
	advance(ctx context.Context, n int64) (int64, error)
	board(ctx context.Context) (board.Board, error)
	// escape moves b, for which the engine in use has no room, to the other if it can.
	escape(ctx context.Context, b board.Board) bool
	// chooseSweep changes to HashLife if that could sweep the board.
	chooseSweep(ctx context.Context) error
	// hashLife returns nil while the rival is in use.
	hashLife() stitch.Hashed
	close()
}

// Close gives back the engine's memory.
func (e *Engine) Close() { e.policy.close() }

// Tidy is HashLife's.
func (e *Engine) Tidy(easy bool) {
	if hashed := e.policy.hashLife(); hashed != nil {
		hashed.Tidy(easy)
	}
}

// Load replaces the cells. A board of about the size of the last is taken to be that
// one edited, and stays with its engine.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	before, now := e.population, b.Occupied().Float()
	e.generation, e.population = generation, now
	return e.policy.load(ctx, b, now <= 2*before && before <= 2*now)
}

// Board returns the cells.
func (e *Engine) Board(ctx context.Context) (board.Board, error) {
	b, err := e.policy.board(ctx)
	if err == nil {
		e.population = b.Occupied().Float()
	}
	return b, err
}

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	if err := e.policy.choose(ctx, n); err != nil {
		return 0, err
	}
	done, err := e.policy.advance(ctx, n)
	if errors.Is(err, board.ErrTooLarge) {
		b, exportErr := e.policy.board(ctx)
		if exportErr == nil && e.policy.escape(ctx, b) {
			done, err = e.policy.advance(ctx, n)
		}
	}
	e.generation += done
	return done, err
}

// Sweep is HashLife's.
func (e *Engine) Sweep(ctx context.Context, n int64) ([]hashlife.Figures, error) {
	err := e.policy.chooseSweep(ctx)
	hashed := e.policy.hashLife()
	if err != nil || hashed == nil {
		return nil, err
	}
	figures, err := hashed.Sweep(ctx, n)
	hashed.TakeWork() // the rival cannot count each generation, so this is no contest
	e.generation += int64(len(figures))
	return figures, err
}
