package identify

import (
	"cmp"
	"context"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const (
	// A board with more cells than this is never taken apart.
	mostCells = 1 << 20
	// Above this many cells, comparing whole boards is cheaper than taking one apart.
	manyCells = 1 << 12
)

// A search runs a world in rounds of doubling length. A round traces the figures
// over a short window, looks at the cells if those have a pulse, and leaps over
// the rest. A search may be run again on other worlds of the same rule and grid.
type search struct {
	stepper     *sim.Stepper
	lab         *lab
	generations int64
	mostCells   int64 // if not 0, give up on a board with more
	pace        pace
	progress    func(generation int64)

	rounds []sim.World // the world at the start of each round
	span   int64       // the frames that it takes to tell objects apart, so far as known
	trend  trend       // how the population has been growing
}

// A finding is what a search has shown to hold in one generation, and from then on.
type finding struct {
	kind     Kind // never one of the periodic kinds, which Settles stands for
	at       sim.World
	whole    bool // the whole board repeats, with this period and drift
	period   int64
	drift    board.Point
	objects  []object // if they were needed for the proof; a gun's newest ships
	evidence string
}

func newSearch(b Budget) *search {
	memory := cmp.Or(b.Memory, sim.DefaultMemory())
	return &search{
		stepper:     sim.NewStepper(memory - memory/4),
		lab:         newLab(memory / 4),
		generations: cmp.Or(b.Generations, defaultGenerations),
		pace:        pace{firstRound: 64, effort: 8},
		progress:    b.Progress,
	}
}

func (s *search) close() {
	s.stepper.Close()
	s.lab.close()
}

func (s *search) run(ctx context.Context, w sim.World) (finding, error) {
	s.rounds, s.span, s.trend = s.rounds[:0], shortestSpan, trend{}
	for start := w.Generation; ; {
		s.rounds = append(s.rounds, w)
		elapsed := w.Generation - start
		if s.mostCells > 0 && w.Board.Occupied().Int64() > s.mostCells {
			return finding{kind: Unknown, at: w}, nil
		}
		f, err := s.look(ctx, w, s.window(w, elapsed))
		if err != nil || f.kind != Unknown || elapsed >= s.generations {
			return f, err
		}
		if w, err = s.leap(ctx, f.at, min(s.pace.leap(elapsed), s.generations-(f.at.Generation-start))); err != nil {
			return f, err
		}
	}
}

// leap alone reports progress, because the other runs go back over old ground.
func (s *search) leap(ctx context.Context, w sim.World, n int64) (sim.World, error) {
	s.stepper.Progress = s.progress
	defer func() { s.stepper.Progress = nil }()
	return s.stepper.Advance(ctx, w, max(n, 0))
}

// look tries every verdict. If none holds, it returns the world after the window.
func (s *search) look(ctx context.Context, w sim.World, window int64) (finding, error) {
	if w.IsEmpty() {
		return finding{kind: Dies, at: w}, ctx.Err()
	}
	if f, found := s.highway(ctx, w); found {
		return f, nil
	}
	w, samples, err := s.trace(ctx, w, window)
	if err != nil {
		return finding{}, err
	}
	if w.IsEmpty() {
		return finding{kind: Dies, at: w}, nil
	}
	if period := pulse(samples); period > 0 {
		return s.steady(ctx, w, wholeBeats(w.Rule, period), window)
	}
	return s.growing(ctx, w, samples)
}

// steady looks at a world whose figures repeat with the given period.
func (s *search) steady(ctx context.Context, w sim.World, period, window int64) (finding, error) {
	cells := w.Board.Occupied().Int64()
	inPieces := w.Grid == rule.Grid{} && !w.Rule.IsAnt() && cells <= mostCells
	if !inPieces || cells > manyCells {
		reach := max(16*period, 2*(w.Generation-s.rounds[0].Generation))
		if f, err := s.cycle(ctx, w, period, reach); err != nil || f.kind != Unknown || !inPieces {
			return f, err
		}
	}
	// A cluster that will never repeat is run to the limit, so that is kept short.
	span := max(period, s.span)
	objects, err := s.dissect(ctx, w, span, min(8*span, 4*window))
	if err != nil || objects == nil {
		s.span = min(2*span, window)
		return finding{kind: Unknown, at: w}, err
	}
	if parted, err := neverMeet(ctx, objects, w.Generation); !parted {
		return finding{kind: Unknown, at: w}, err
	}
	return ashOf(w, objects), nil
}

// trace returns w after n generations, and the figures of each of them.
func (s *search) trace(ctx context.Context, w sim.World, n int64) (sim.World, []sim.Sample, error) {
	samples := make([]sim.Sample, 0, n)
	after, err := s.stepper.Trace(ctx, w, n, func(sample sim.Sample) error {
		if sample.Generation > w.Generation {
			samples = append(samples, sample)
		}
		return nil
	})
	return after, samples, err
}

// wholeBeats rounds a period up to one that the rule itself repeats in.
func wholeBeats(r rule.Rule, period int64) int64 {
	if r.Alternates() {
		return lcm(period, 2)
	}
	return period
}
