// Package adaptive runs a rule that package bitcells compiles, on any grid, with
// whichever of two engines suits what the board is doing now.
//
// The dense engine steps every cell of a rectangle, at a price that is low and known
// beforehand. HashLife pays several times as much for a square that it has not seen,
// and nothing for one that it has. So chaos that fills its rectangle wants the first,
// and empty space, ash and machinery want the second. One run may want each in turn:
// a soup on a torus burns, and then settles.
//
// Each engine has a phase here, which keeps account of what it costs and says when
// the other would do better: hashedPhase and densePhase. A change costs an export and
// an import, so it is made only when it should repay that. The accounts are counts of
// work, priced by costs.go, and never read a clock, so a run goes the same way each
// time. The cells do not depend on any of this.
package adaptive

import (
	"context"
	"errors"

	"vie/sim/board"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// An Engine runs one rule on one grid. It must be closed.
type Engine struct {
	setup
	// After a Load, just one of these is set.
	hashed *hashedPhase
	dense  *densePhase

	generation int64
	population float64 // at the last Load or Board
}

// A setup is all that the engines are built from.
type setup struct {
	rule    rule.Rule
	grid    rule.Grid
	set     bitcells.Set
	memory  int64
	workers int
	costs   costs
}

// New returns an engine that takes about so many bytes and so many goroutines at most.
func New(r rule.Rule, g rule.Grid, set bitcells.Set, memory int64, workers int) *Engine {
	return &Engine{setup: setup{r, g, set, memory, workers, costsOf(r, g, set, workers)}}
}

// Close gives back the engine's memory.
func (e *Engine) Close() {
	if e.hashed != nil {
		e.hashed.Close()
	}
	e.hashed, e.dense = nil, nil
}

// Tidy is HashLife's.
func (e *Engine) Tidy(easy bool) {
	if e.hashed != nil {
		e.hashed.Tidy(easy)
	}
}

// Load replaces the cells. A board of about the size of the last is taken to be that
// one edited, and stays with its engine.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	before, now := e.population, b.Occupied().Float()
	edited := now <= 2*before && before <= 2*now
	e.generation, e.population = generation, now
	if !edited || e.dense == nil && e.hashed == nil {
		return e.start(ctx, b)
	}
	if e.dense != nil && e.dense.load(ctx, b, generation) {
		return nil
	}
	return e.loadHashed(ctx, b)
}

// start loads a board that has no past. An engine that is already built is used again.
func (e *Engine) start(ctx context.Context, b board.Board) error {
	switch {
	case !e.startsDense(b):
		err := e.loadHashed(ctx, b)
		if e.hashed != nil {
			e.hashed.ShortenLeaps()
		}
		return err
	case e.dense != nil && e.isFinite():
		e.dense.forget()
		e.dense.load(ctx, b, e.generation)
	default:
		e.useDense(ctx, b)
	}
	return nil
}

// loadHashed gives b to HashLife, or else to the dense engine if only that has room.
func (e *Engine) loadHashed(ctx context.Context, b board.Board) error {
	err := e.useHashed(ctx, b, 0)
	if errors.Is(err, board.ErrTooLarge) && e.denseFits(b) {
		e.useDense(ctx, b)
		return nil
	}
	return err
}

// startsDense guesses from a board alone. On a finite grid it expects chaos wherever
// there are cells. On the plane machinery is as likely, so HashLife is tried first,
// unless the board is too crowded to be a machine.
func (e *Engine) startsDense(b board.Board) bool {
	if !e.denseFits(b) {
		return false
	}
	if !e.isFinite() {
		return isCrowded(b)
	}
	extent, _ := e.denseExtent(b, minMargin)
	dense := e.costs.denseGeneration(extent)
	if dense < negligibleCost {
		return true
	}
	enough := int64(dense/e.costs.activeLeaf()) + 1
	return e.costs.hashedGeneration(countLeaves(b.Root(), enough)) > dense
}

// isCrowded reports whether the cells fill much of a rectangle of middling size. In a
// smaller one HashLife loses little by trying, and a larger one may be a few squares
// repeated, which are costly to lay out.
func isCrowded(b board.Board) bool {
	const leastArea, mostArea, leastDensity = 1 << 17, 1 << 24, 0.15
	bounds, _ := b.Bounds()
	area := bounds.Area().Float()
	return leastArea <= area && area <= mostArea && b.Occupied().Float() >= leastDensity*area
}

// useHashed moves b to HashLife, which may lose so many nanoseconds more than usual
// before it is given up. After an error a dense engine is still in use, if one was.
func (e *Engine) useHashed(ctx context.Context, b board.Board, allowance float64) error {
	hashed := e.hashed
	if hashed == nil {
		hashed = newHashedPhase(&e.setup)
	}
	err := hashed.load(ctx, b, e.generation, allowance)
	if err != nil && e.dense != nil {
		hashed.Close()
		return err
	}
	e.hashed, e.dense = hashed, nil
	return err
}

// useDense moves b, which must fit, to the dense engine.
func (e *Engine) useDense(ctx context.Context, b board.Board) {
	var lost float64
	if e.hashed != nil {
		lost = e.hashed.lossOnLeaving()
	}
	e.Close()
	e.dense = newDensePhase(&e.setup, lost)
	e.dense.rebuild(ctx, b, e.generation)
}

// Board returns the cells.
func (e *Engine) Board(ctx context.Context) (b board.Board, err error) {
	if e.dense != nil {
		b, err = e.dense.board(ctx)
	} else {
		b, err = e.hashed.board(ctx)
	}
	if err == nil {
		e.population = b.Occupied().Float()
	}
	return b, err
}

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	if err := e.choose(ctx, n); err != nil {
		return 0, err
	}
	done, err := e.advance(ctx, n)
	if errors.Is(err, board.ErrTooLarge) && e.hashed != nil {
		b, exportErr := e.hashed.Board(ctx)
		if exportErr == nil && e.denseFits(b) {
			e.useDense(ctx, b)
			e.dense.hashingFailed()
			done, err = e.advance(ctx, n)
		}
	}
	e.generation += done
	return done, err
}

func (e *Engine) advance(ctx context.Context, n int64) (int64, error) {
	if e.dense != nil {
		return e.dense.advance(ctx, n)
	}
	return e.hashed.advance(ctx, n)
}

// choose readies the engine that should take the next of n generations.
func (e *Engine) choose(ctx context.Context, n int64) error {
	if e.hashed != nil {
		b, leave, err := e.hashed.shouldLeave(ctx, n)
		if leave {
			e.useDense(ctx, b)
		}
		return err
	}
	leave, outgrown := e.dense.shouldLeave(n), e.dense.outgrown()
	if !leave && !outgrown {
		return nil
	}
	b, err := e.dense.Board(ctx)
	if err != nil {
		return err
	}
	canStay := !outgrown || e.denseFits(b)
	if leave || !canStay {
		err = e.useHashed(ctx, b, e.dense.allowance())
		if !errors.Is(err, board.ErrTooLarge) || !canStay {
			return err
		}
		e.dense.hashingFailed()
	}
	if outgrown {
		e.dense.rebuild(ctx, b, e.generation)
	}
	return nil
}

// Sweep is HashLife's, on the plane. On another grid it does nothing.
func (e *Engine) Sweep(ctx context.Context, n int64) ([]hashlife.Figures, error) {
	if e.grid.Topology() != rule.Infinite {
		return nil, nil
	}
	if e.dense != nil {
		if e.dense.tooLargeToHash {
			return nil, nil
		}
		b, err := e.dense.Board(ctx)
		if err == nil {
			err = e.useHashed(ctx, b, 0)
		}
		if errors.Is(err, board.ErrTooLarge) {
			e.dense.hashingFailed()
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
	}
	figures, err := e.hashed.Hashed.(*hashlife.Engine).Sweep(ctx, n)
	e.hashed.TakeWork() // the dense engine cannot count each generation, so is no rival
	e.generation += int64(len(figures))
	return figures, err
}
