package identify

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/rule"
)

// Growth for ever cannot be proven in general. These are the standards of evidence.
const (
	// A board must have run for long enough that a slow ship would have crossed its
	// first bounds, since until then something there may yet stop the growth.
	crossings = 16
	// A steady gain must be seen to last until this many generations have passed.
	steadyAge = 1 << 12
	// An unsteady gain must reach this many cells, and this multiple of the first
	// population, and nearly double the population in each of so many rounds.
	explosionCells, explosionFactor, explosionRounds, explosionRate = 50_000, 32, 3, 1.8
)

// A trend is a population that gains steadily. Each phase of its period has its
// own gain, because the things that pile up may oscillate.
type trend struct {
	period int64 // 0 if there is no trend
	since  int64 // the generation of the first count
	counts []int64
}

// trendOf returns the trend of least period that the samples show three times over.
func trendOf(ctx context.Context, samples []sim.Sample) trend {
	counts := make([]int64, len(samples))
	for i, s := range samples {
		counts[i] = occupied(s)
	}
	for period := 1; 3*period <= len(counts); period++ {
		if gainsSteadily(counts, period) {
			return trend{int64(period), samples[0].Generation, counts}
		}
		if period%64 == 0 && ctx.Err() != nil {
			break
		}
	}
	return trend{}
}

func gainsSteadily(counts []int64, period int) bool {
	for i := 2 * period; i < len(counts); i++ {
		gain := counts[i] - counts[i-period]
		previousGain := counts[i-period] - counts[i-2*period]
		if gain <= 0 || gain != previousGain {
			return false
		}
	}
	return true
}

// predicts reports whether t gives the occupied cells of each later sample exactly.
func (t trend) predicts(samples ...sim.Sample) bool {
	return t.period > 0 && !slices.ContainsFunc(samples, func(s sim.Sample) bool {
		laps, phase := divide(s.Generation-t.since, t.period)
		return occupied(s) != t.counts[phase]+laps*(t.counts[phase+t.period]-t.counts[phase])
	})
}

func occupied(s sim.Sample) int64 { return s.Population.Add(s.Nascent).Add(s.Dying).Int64() }

// growing looks at a world whose figures do not repeat.
func (id *Identifier) growing(ctx context.Context, w sim.World, samples []sim.Sample) (f finding, err error) {
	f = finding{kind: Unknown, at: w}
	if isFinite(w.Grid) || w.Rule.Family() == rule.Ant {
		return f, nil
	}
	lasted := id.trend.predicts(samples...)
	if !lasted {
		id.trend = trendOf(ctx, samples)
	}
	if id.trend.period > 0 && w.Grid == (rule.Grid{}) && isSeparable(w.Rule) {
		f, err = id.gun(ctx, w, inRulePeriods(w.Rule, id.trend.period))
		if err != nil || f.kind == Gun {
			return f, err
		}
	}
	first := id.rounds[0]
	r, _ := first.Bounds()
	elapsed := w.Generation - first.Generation
	switch {
	case elapsed/crossings < max(r.Width(), r.Height()):
	case elapsed >= steadyAge && lasted:
		f.kind, f.evidence = Grows, fmt.Sprintf("it gained cells in a rhythm of period %s from generation %s to %s",
			humanize.Comma(id.trend.period), humanize.Comma(id.trend.since), humanize.Comma(w.Generation))
	case id.explodes():
		f.kind, f.evidence = Grows, fmt.Sprintf("it went from %s cells to %s by generation %s, and was not slowing",
			humanize.BigComma(first.Board.Occupied().Big()), humanize.BigComma(w.Board.Occupied().Big()), humanize.Comma(w.Generation))
	}
	return f, ctx.Err()
}

// explodes reports whether the population has nearly doubled in each of the latest rounds.
func (id *Identifier) explodes() bool {
	last := len(id.rounds) - 1
	if last <= explosionRounds || id.cellsAt(last) < max(explosionCells, explosionFactor*id.cellsAt(0)) {
		return false
	}
	for round := last - explosionRounds; round < last; round++ {
		if id.cellsAt(round+1) < explosionRate*id.cellsAt(round) {
			return false
		}
	}
	return true
}
