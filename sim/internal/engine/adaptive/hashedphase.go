package adaptive

import (
	"context"

	"vie/sim/board"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/stitch"
)

const (
	// One engine must be this many times as quick as the other to take over from it.
	advantage = 1.5
	// HashLife loses at first even on machinery, while it learns the parts. It may stake
	// this share of what the dense engine would need for the rest of the run, up to
	// maxStake nanoseconds.
	stakeShare = 0.03
	maxStake   = 250e6
)

// A hashedPhase is a stretch of a run on HashLife.
type hashedPhase struct {
	stitch.Hashed
	*setup

	// extent is what the dense engine would step. On the plane it is measured only when
	// HashLife seems to be losing, since a board seldom shrinks.
	extent     board.Rect
	extentFits bool    // in memory
	allowance  float64 // what it may lose beyond the usual stake

	// These are counted from when HashLife was last ahead.
	cost, generations, exports float64

	leapCost, leapLength float64 // of the latest leap
}

func newHashedPhase(s *setup) *hashedPhase {
	return &hashedPhase{Hashed: stitch.Fit(hashlife.New(s.rule, s.set, s.cacheLimit()), s.rule, s.grid), setup: s}
}

func (p *hashedPhase) load(ctx context.Context, b board.Board, generation int64, allowance float64) error {
	err := p.Load(ctx, b, generation)
	p.TakeWork()
	p.extent, p.extentFits = p.denseExtent(board.Board{}, minMargin)
	p.allowance, p.leapCost = allowance, 0
	p.restartAccount()
	return err
}

func (p *hashedPhase) restartAccount() { p.cost, p.generations, p.exports = 0, 0, 0 }

func (p *hashedPhase) advance(ctx context.Context, n int64) (int64, error) {
	done, err := p.Advance(ctx, n)
	p.leapCost, p.leapLength = p.costs.hashedWork(p.TakeWork(), 1), float64(done)
	p.cost += p.leapCost
	p.generations += float64(done)
	return done, err
}

func (p *hashedPhase) board(ctx context.Context) (board.Board, error) {
	b, err := p.Board(ctx)
	p.cost += p.costs.hashedWork(p.TakeWork(), 0)
	p.exports++
	return b, err
}

// loss returns how far HashLife is behind, after granting it the advantage.
func (p *hashedPhase) loss() float64 {
	dense := p.generations*p.costs.denseGeneration(p.extent) + p.exports*p.costs.denseTransfer(p.extent)
	return p.cost - advantage*dense
}

// lossOnLeaving returns what it has cost to come over from the dense engine, if it did.
func (p *hashedPhase) lossOnLeaving() float64 {
	if p.allowance == 0 {
		return 0
	}
	return max(0, p.loss()) + 2*p.costs.denseTransfer(p.extent) + buildCost
}

// mayLose returns the loss that is worth no change, with so many generations to go.
func (p *hashedPhase) mayLose(left int64) float64 {
	stake := min(maxStake, stakeShare*float64(left)*p.costs.denseGeneration(p.extent))
	return buildCost + p.costs.denseTransfer(p.extent) + stake + p.allowance
}

// isLosing reports whether the loss has passed that.
func (p *hashedPhase) isLosing(left int64) bool {
	if p.loss() <= 0 {
		p.restartAccount()
	}
	return p.loss() > p.mayLose(left)
}

// shouldLeave reports whether the dense engine should take over, and with what board.
func (p *hashedPhase) shouldLeave(ctx context.Context, left int64) (board.Board, bool, error) {
	if !p.isLosing(left) {
		p.shortenRiskyLeap(left)
		return board.Board{}, false, nil
	}
	b, err := p.Board(ctx)
	p.TakeWork()
	if err != nil {
		return b, false, err
	}
	p.extent, p.extentFits = p.denseExtent(b, minMargin)
	if !p.extentFits {
		p.restartAccount()
	}
	p.shortenRiskyLeap(left)
	return b, p.isLosing(left), nil
}

// shortenRiskyLeap keeps leaps from doubling while HashLife is barely ahead. It cannot
// be stopped within one, and could lose much there.
func (p *hashedPhase) shortenRiskyLeap(left int64) {
	barelyAhead := 2*p.leapCost > p.leapLength*p.costs.denseGeneration(p.extent)
	if p.extentFits && barelyAhead && p.leapCost > p.mayLose(left) {
		p.ShortenLeaps()
	}
}
