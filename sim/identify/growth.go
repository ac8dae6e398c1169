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
	boomCells, boomFactor, boomRounds, boomRate = 50_000, 32, 3, 1.8
)

// A trend is a population that gains steadily. Each phase of its period has its
// own gain, because the things that pile up may oscillate.
type trend struct {
	period int64 // 0 if there is no trend
	since  int64 // the generation of the first count
	counts []int64
}

func trendOf(ctx context.Context, samples []sim.Sample) trend {
	counts := make([]int64, len(samples))
	for i, s := range samples {
		counts[i] = occupied(s)
	}
	for period := 1; 3*period <= len(counts); period++ {
		i := 2 * period
		for i < len(counts) && counts[i] > counts[i-period] && counts[i]-counts[i-period] == counts[i-period]-counts[i-2*period] {
			i++
		}
		if i == len(counts) {
			return trend{int64(period), samples[0].Generation, counts}
		}
		if period%64 == 0 && ctx.Err() != nil {
			break
		}
	}
	return trend{}
}

// foretells reports whether t gives the occupied cells of each later sample exactly.
func (t trend) foretells(samples ...sim.Sample) bool {
	return t.period > 0 && !slices.ContainsFunc(samples, func(s sim.Sample) bool {
		laps, phase := divide(s.Generation-t.since, t.period)
		return occupied(s) != t.counts[phase]+laps*(t.counts[phase+t.period]-t.counts[phase])
	})
}

func occupied(s sim.Sample) int64 { return s.Population.Add(s.Nascent).Add(s.Dying).Int64() }

// growing looks at a world whose figures do not repeat.
func (s *search) growing(ctx context.Context, w sim.World, samples []sim.Sample) (f finding, err error) {
	f = finding{kind: Unknown, at: w}
	if width, height := w.Grid.Size(); width > 0 && height > 0 || w.Rule.IsAnt() {
		return f, nil
	}
	lasted := s.trend.foretells(samples...)
	if !lasted {
		s.trend = trendOf(ctx, samples)
	}
	if s.trend.period > 0 && w.Grid == (rule.Grid{}) {
		if f, err = s.gun(ctx, w, wholeBeats(w.Rule, s.trend.period)); err != nil || f.kind == Gun {
			return f, err
		}
	}
	first := s.rounds[0]
	r, _ := first.Bounds()
	switch elapsed := w.Generation - first.Generation; {
	case elapsed/crossings < max(r.Width(), r.Height()):
	case elapsed >= steadyAge && lasted:
		f.kind, f.evidence = Grows, fmt.Sprintf("it gained cells in a rhythm of period %s from generation %s to %s",
			humanize.Comma(s.trend.period), humanize.Comma(s.trend.since), humanize.Comma(w.Generation))
	case s.booms():
		f.kind, f.evidence = Grows, fmt.Sprintf("it went from %s cells to %s by generation %s, and was not slowing",
			humanize.BigComma(first.Board.Occupied().Big()), humanize.BigComma(w.Board.Occupied().Big()), humanize.Comma(w.Generation))
	}
	return f, ctx.Err()
}

func (s *search) booms() bool {
	last := len(s.rounds) - 1
	if last <= boomRounds || s.cellsAt(last) < max(boomCells, boomFactor*s.cellsAt(0)) {
		return false
	}
	for round := last - boomRounds; round < last; round++ {
		if s.cellsAt(round+1) < boomRate*s.cellsAt(round) {
			return false
		}
	}
	return true
}
