package adaptive

import (
	"context"
	"math"

	"vie/sim/board"
	"vie/sim/internal/engine/dense"
	"vie/sim/internal/engine/stitch"
	"vie/sim/rule"
)

const (
	// A survey compares two generations this far apart. Nearly all ash has a period
	// that divides it.
	surveySpan = 12
	// Surveys come at least this many generations apart, and ever more rarely.
	surveyGap = 48
	// A survey is a guess, so a change must promise to repay its cost this many times.
	repayment = 2
	// A run that has been asked for its board this often is being watched.
	manyExports = 8
	// After HashLife has lost, the dense engine spends this many times the loss before
	// it trusts a survey again.
	distrust = 8
	// A survey takes machinery for chaos. So HashLife is also tried regardless, with
	// this share of the time.
	trialShare = 0.02

	// On the plane, a rectangle with less room than this around the cells is outgrown.
	minRoom = 16
	// A new one has at least this margin, and more if the cells would cross that in
	// fewer than roomyFor generations.
	minMargin = 48
	roomyFor  = 256
	// The dense engine's coordinates would overflow near the end of the plane.
	farthest = 1 << 60
)

func (s *setup) isFinite() bool {
	width, height := s.grid.Size()
	return width > 0 && height > 0
}

// denseExtent returns the rectangle in which the dense engine would step b, and
// whether it can. That is a finite grid itself. On the plane it is the cells and a
// margin. A tube is too long for it.
func (s *setup) denseExtent(b board.Board, margin int64) (board.Rect, bool) {
	extent := board.Centred(s.grid.Size())
	if s.grid.Topology() == rule.Infinite {
		bounds, _ := b.Bounds()
		if !board.Centred(farthest, farthest).Covers(bounds) {
			return extent, false
		}
		extent = bounds.Grow(margin)
	}
	return extent, dense.Bytes(s.rule, extent) <= float64(s.memory)
}

func (s *setup) denseFits(b board.Board) bool {
	_, fits := s.denseExtent(b, minMargin)
	return fits
}

// A densePhase is a stretch of a run on the dense engine.
type densePhase struct {
	*dense.Engine
	*setup
	extent board.Rect
	// These matter only on the plane.
	margin  int64 // that the extent was given
	builtAt int64 // the age at which it was
	room    int64 // the generations before a cell can reach its edge

	age         int64   // in generations, of which those skipped do not count
	exports     float64 // since the phase began
	spent, lost float64 // by this phase, and by the HashLife before it

	surveyEnd      int64 // the age at which the next survey ends
	activeLeaves   int64 // by the last survey, or -1 once that has been acted on
	leaves         int64 // occupied, by the last survey
	repeating      bool  // whether the board is known to repeat every surveySpan generations
	tooLargeToHash bool
}

func newDensePhase(s *setup, lost float64) *densePhase {
	return &densePhase{setup: s, lost: lost, activeLeaves: -1}
}

// forget starts the accounts afresh, for an unrelated board on the same finite grid.
func (p *densePhase) forget() {
	*p = densePhase{Engine: p.Engine, setup: p.setup, extent: p.extent, activeLeaves: -1}
}

// rebuild makes a new engine for b, which must fit.
func (p *densePhase) rebuild(ctx context.Context, b board.Board, generation int64) {
	// The cells crossed the old margin in this time, and will likely keep their speed.
	p.margin = max(minMargin, p.margin*roomyFor/max(p.margin, p.age-p.builtAt, 1))
	extent, fits := p.denseExtent(b, p.margin)
	if !fits {
		p.margin = minMargin
		extent, _ = p.denseExtent(b, p.margin)
	}
	p.extent, p.builtAt = extent, p.age
	if p.isFinite() {
		p.Engine = dense.New(p.rule, p.grid, p.set, p.workers)
	} else {
		p.Engine = dense.Within(p.rule, p.extent, p.set, p.workers)
	}
	p.load(ctx, b, generation)
}

// load replaces the cells, unless they need a larger rectangle.
func (p *densePhase) load(ctx context.Context, b board.Board, generation int64) bool {
	room := p.roomAround(b.Bounds())
	if room < minRoom {
		return false
	}
	_ = p.Load(ctx, b, generation) // it cannot fail
	p.spent += p.costs.denseTransfer(p.extent)
	p.room, p.repeating = room, false
	p.surveyEnd = p.age + surveyGap
	return true
}

func (p *densePhase) roomAround(cells board.Rect, occupied bool) int64 {
	switch {
	case p.isFinite() || !occupied:
		return math.MaxInt64
	case !p.extent.Covers(cells):
		return 0
	}
	before, after := cells.Min.Sub(p.extent.Min), p.extent.Max.Sub(cells.Max)
	return min(before.X, before.Y, after.X, after.Y)
}

// outgrown reports whether the cells have come too near the edge of the rectangle.
func (p *densePhase) outgrown() bool {
	if p.room > 0 {
		return false
	}
	room := p.roomAround(p.Bounds())
	if room >= minRoom {
		p.room = room
	}
	return p.room == 0
}

func (p *densePhase) board(ctx context.Context) (board.Board, error) {
	p.exports++
	p.spent += p.costs.denseTransfer(p.extent)
	return p.Board(ctx)
}

func (p *densePhase) advance(ctx context.Context, n int64) (int64, error) {
	if p.repeating && n >= surveySpan {
		return n / surveySpan * surveySpan, ctx.Err()
	}
	stop := p.surveyEnd - surveySpan
	if p.age == stop {
		p.Remember()
	}
	if p.age >= stop {
		stop = p.surveyEnd
	}
	done, err := p.Advance(ctx, min(n, p.room, stop-p.age))
	p.age += done
	p.room -= done
	p.spent += float64(done) * p.costs.denseGeneration(p.extent)
	if p.age == p.surveyEnd {
		p.leaves, p.activeLeaves = p.Survey()
		p.repeating = p.activeLeaves == 0
		p.surveyEnd += max(surveyGap, p.age/4)
	}
	return done, err
}

// shouldLeave reports whether HashLife should take over, with so many generations to go.
func (p *densePhase) shouldLeave(left int64) bool {
	active := p.activeLeaves
	p.activeLeaves = -1
	if active < 0 || p.spent < distrust*p.lost {
		return false
	}
	change := p.changeCost()
	horizon := float64(left)
	if p.exports >= manyExports { // a run that is watched will likely go on as long again
		horizon += float64(p.age)
	}
	exportRate := p.exports / float64(p.age)
	dense := exportRate * p.costs.denseTransfer(p.extent)
	if !p.repeating || left < surveySpan {
		dense += p.costs.denseGeneration(p.extent)
	}
	hashed := p.costs.hashedGeneration(active) + exportRate*(stitch.Cost+3*exchangeCost*float64(active))
	if (dense-advantage*hashed)*horizon > repayment*change {
		return true
	}
	return !p.repeating && trialShare*p.spent > max(change, p.lost) && dense*horizon > distrust*change
}

// changeCost returns the cost of moving to HashLife. Every leaf is exported, imported,
// and stepped a few times before it is known.
func (p *densePhase) changeCost() float64 {
	return buildCost + p.costs.denseTransfer(p.extent) + float64(p.leaves)*(exchangeCost+32*p.costs.activeLeaf())
}

// allowance returns what a trial of HashLife may lose, its expected start included.
func (p *densePhase) allowance() float64 { return 2*p.changeCost() + trialShare*p.spent }

// hashingFailed notes that HashLife has no room for the board, and puts off its next trial.
func (p *densePhase) hashingFailed() {
	p.tooLargeToHash = true
	p.lost = max(p.lost, p.spent, maxStake)
}
