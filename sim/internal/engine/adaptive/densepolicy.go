package adaptive

import (
	"context"
	"errors"

	"vie/sim/board"
	"vie/sim/internal/engine/stitch"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// A densePolicy sets HashLife against the dense engine, which steps every cell of a
// rectangle. Each has a phase here, which keeps account of what it costs, priced by
// costs.go, and says when the other would do better.
type densePolicy struct {
	setup
	// After a Load, just one of these is set.
	hashed *hashedPhase
	dense  *densePhase
}

// A setup is all that the engines are built from.
type setup struct {
	*run
	set     bitcells.Set
	workers int
	costs   costs
}

// Bits returns an engine for a rule that package bitcells compiles. It takes about so many
// bytes and so many goroutines at most.
func Bits(r rule.Rule, g rule.Grid, set bitcells.Set, memory int64, workers int) *Engine {
	shared := &run{rule: r, grid: g, memory: memory}
	return &Engine{run: shared, policy: &densePolicy{setup: setup{shared, set, workers, costsOf(r, g, set, workers)}}}
}

func (p *densePolicy) close() {
	if p.hashed != nil {
		p.hashed.Close()
	}
	p.hashed, p.dense = nil, nil
}

func (p *densePolicy) hashLife() stitch.Hashed {
	if p.hashed == nil {
		return nil
	}
	return p.hashed.Hashed
}

func (p *densePolicy) load(ctx context.Context, b board.Board, edited bool) error {
	if !edited || p.dense == nil && p.hashed == nil {
		return p.start(ctx, b)
	}
	if p.dense != nil && p.dense.load(ctx, b, p.generation) {
		return nil
	}
	return p.loadHashed(ctx, b)
}

// start loads a board that has no past. An engine that is already built is used again.
func (p *densePolicy) start(ctx context.Context, b board.Board) error {
	switch {
	case !p.startsDense(b):
		err := p.loadHashed(ctx, b)
		if p.hashed != nil {
			p.hashed.ShortenLeaps()
		}
		return err
	case p.dense != nil && p.isFinite():
		p.dense.forget()
		p.dense.load(ctx, b, p.generation)
	default:
		p.useDense(ctx, b)
	}
	return nil
}

// loadHashed gives b to HashLife, or else to the dense engine if only that has room.
func (p *densePolicy) loadHashed(ctx context.Context, b board.Board) error {
	err := p.useHashed(ctx, b, 0)
	if errors.Is(err, board.ErrTooLarge) && p.denseFits(b) {
		p.useDense(ctx, b)
		return nil
	}
	return err
}

// startsDense guesses from a board alone. On a finite grid it expects chaos wherever
// there are cells. On the plane machinery is as likely, so HashLife is tried first,
// unless the board is too crowded to be a machine.
func (p *densePolicy) startsDense(b board.Board) bool {
	if !p.denseFits(b) {
		return false
	}
	if !p.isFinite() {
		return isCrowded(b)
	}
	extent, _ := p.denseExtent(b, minMargin)
	dense := p.costs.denseGeneration(extent)
	if dense < negligibleCost {
		return true
	}
	enough := int64(dense/p.costs.activeLeaf()) + 1
	return p.costs.hashedGeneration(countLeaves(b.Root(), enough)) > dense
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
func (p *densePolicy) useHashed(ctx context.Context, b board.Board, allowance float64) error {
	hashed := p.hashed
	if hashed == nil {
		hashed = newHashedPhase(&p.setup)
	}
	err := hashed.load(ctx, b, p.generation, allowance)
	if err != nil && p.dense != nil {
		hashed.Close()
		return err
	}
	p.hashed, p.dense = hashed, nil
	return err
}

// useDense moves b, which must fit, to the dense engine.
func (p *densePolicy) useDense(ctx context.Context, b board.Board) {
	var lost float64
	if p.hashed != nil {
		lost = p.hashed.lossOnLeaving()
	}
	p.close()
	p.dense = newDensePhase(&p.setup, lost)
	p.dense.rebuild(ctx, b, p.generation)
}

func (p *densePolicy) board(ctx context.Context) (board.Board, error) {
	if p.dense != nil {
		return p.dense.board(ctx)
	}
	return p.hashed.board(ctx)
}

func (p *densePolicy) escape(ctx context.Context, b board.Board) bool {
	if p.hashed == nil || !p.denseFits(b) {
		return false
	}
	p.useDense(ctx, b)
	p.dense.hashingFailed()
	return true
}

func (p *densePolicy) advance(ctx context.Context, n int64) (int64, error) {
	if p.dense != nil {
		return p.dense.advance(ctx, n)
	}
	return p.hashed.advance(ctx, n)
}

func (p *densePolicy) choose(ctx context.Context, n int64) error {
	if p.hashed != nil {
		b, leave, err := p.hashed.shouldLeave(ctx, n)
		if leave {
			p.useDense(ctx, b)
		}
		return err
	}
	leave, outgrown := p.dense.shouldLeave(n), p.dense.outgrown()
	if !leave && !outgrown {
		return nil
	}
	b, err := p.dense.Board(ctx)
	if err != nil {
		return err
	}
	canStay := !outgrown || p.denseFits(b)
	if leave || !canStay {
		err = p.useHashed(ctx, b, p.dense.allowance())
		if !errors.Is(err, board.ErrTooLarge) || !canStay {
			return err
		}
		p.dense.hashingFailed()
	}
	if outgrown {
		p.dense.rebuild(ctx, b, p.generation)
	}
	return nil
}

func (p *densePolicy) chooseSweep(ctx context.Context) error {
	if p.grid.Topology() != rule.Infinite || p.dense == nil || p.dense.tooLargeToHash {
		return nil
	}
	b, err := p.dense.Board(ctx)
	if err == nil {
		err = p.useHashed(ctx, b, 0)
	}
	if errors.Is(err, board.ErrTooLarge) {
		p.dense.hashingFailed()
		return nil
	}
	return err
}
