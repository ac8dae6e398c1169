package solve

import (
	"context"
	"slices"
	"sort"

	"github.com/go-air/gini"

	"vie/sim/board"
)

// An Obstacle is a proven reason why no box, however large, holds an answer.
type Obstacle string

// The obstacles.
const (
	GardenOfEden Obstacle = "garden of eden" // the cells have no parent, whatever else that left
	Clash        Obstacle = "clash"          // some known cells cannot obey the rule, whatever lies around them
	ShortPeriod  Obstacle = "short period"   // see Problem.ShortestPeriod
)

// ShortestPeriod is the least time in which a cell can be dead, then nascent, and then alive.
func (p Problem) ShortestPeriod() int { return p.World.Rule.Delay() + 2 }

func (p Problem) hasShortPeriod() bool {
	return p.Question == Oscillator && !p.isStill() && p.Generations < p.ShortestPeriod()
}

// explainNone returns the result of a problem whose box has no answer.
func explainNone(ctx context.Context, p Problem, l *law, memory int64) Result {
	switch {
	case p.isGardenTest():
		return Result{Verdict: None, Obstacle: GardenOfEden}
	case p.Question == Parent || p.isBlank() || len(p.Unlike) > 0:
		return Result{Verdict: None}
	}
	p.Symmetry = nil  // a window is not about the middle of the box
	const turns = 100 // for all the windows together, since the verdict is waiting
	s := clashSearch{problem: p, law: l, memory: memory, turnsLeft: turns}
	if !s.clashes(ctx, p.Box) {
		return Result{Verdict: None}
	}
	return Result{Verdict: None, Obstacle: Clash, Clash: s.narrow(ctx, p.Box).Grow(1).Intersect(p.World.Extent())}
}

// A clashSearch tests windows of a box. The cells in a window must obey the rule, and those beside
// it may do anything but start as other than they are known. That asks less than any box would.
type clashSearch struct {
	problem   Problem
	law       *law
	memory    int64
	turnsLeft int
}

// narrow moves each side of a window that clashes inward, as far as it still does.
func (s *clashSearch) narrow(ctx context.Context, window board.Rect) board.Rect {
	for _, inward := range []board.Rect{
		{Min: board.Point{X: 1}}, {Max: board.Point{X: -1}}, {Min: board.Point{Y: 1}}, {Max: board.Point{Y: -1}},
	} {
		var windows []board.Rect
		for w := window; !w.IsEmpty(); w = (board.Rect{Min: w.Min.Add(inward.Min), Max: w.Max.Add(inward.Max)}) {
			windows = append(windows, w)
		}
		window = windows[sort.Search(len(windows)-1, func(i int) bool { return !s.clashes(ctx, windows[i+1]) })]
	}
	return window
}

// clashes reports false if it cannot tell in time.
func (s *clashSearch) clashes(ctx context.Context, window board.Rect) bool {
	goOn := func() bool { s.turnsLeft--; return s.turnsLeft >= 0 && ctx.Err() == nil }
	b := newBuilder(s.problem, s.law)
	if !goOn() || b.buildWindow(ctx, window) != nil {
		return false
	}
	f := &formula{Gini: gini.NewVc(b.variables, 1024), pause: goOn, memory: s.memory}
	return f.load(b.network) && f.solve(nil) == unsatisfiable
}

// buildWindow takes a dead cell outside the box as unknown, as a larger box would.
func (b *builder) buildWindow(ctx context.Context, window board.Rect) error {
	p, period := b.problem, b.problem.generations()
	b.zone = newZone(p.World.Grid, window, 1)
	b.addLayer(p.World.Board, slices.DeleteFunc(slices.Clone(b.zone.within(1)), func(at board.Point) bool {
		if p.Box.Contains(at) {
			return p.Unknown.Get(at) == 0
		}
		return p.World.Board.Get(at) != 0
	}), nil)
	for t := range period {
		if t < period-1 {
			b.addLayer(board.Board{}, b.zone.within(1), nil)
		}
		for _, at := range b.zone.within(0) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if from := at.Sub(p.move()); t < period-1 {
				b.addStep(t, at, b.cellAt(t+1, at))
			} else if b.zone.reaches(from, 1) {
				b.addStep(t, at, b.cellAt(0, from))
			}
		}
	}
	return nil
}
