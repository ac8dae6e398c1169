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
	// bytesApart is what a cell takes while a board is taken apart, with its object.
	bytesApart = 256
	// So many cells are taken apart under any limit, in the memory that is spare.
	leastApart = 1 << 16
	// Above this many cells, comparing whole boards is cheaper than taking one apart.
	manyCells = 1 << 12
)

// An Identifier judges one world after another, all of one rule, and is quicker for
// the objects that it has met before. It serves one goroutine, and must be closed.
//
// It runs a world in rounds of doubling length. A round traces the figures over a
// short window, looks at the cells if those repeat, and leaps over the rest.
type Identifier struct {
	stepper     *sim.Stepper
	species     *speciesCache
	generations int64
	mostCells   int64 // if not 0, give up on a board with more
	// The most cells that there is memory to take apart, of a board and of its envelope.
	mostApart, mostEnvelope int64

	schedule schedule
	progress func(generation int64)

	rounds []sim.World // the world at the start of each round
	span   int64       // the generations that it takes to tell objects apart, so far as known
	trend  trend       // how the population has been growing

	collectionWatch collectionWatch
}

// A finding is what an Identifier has shown to hold in one generation, and from then on.
type finding struct {
	kind     Kind // never one of the periodic kinds, which Settles stands for
	at       sim.World
	whole    bool // the whole board repeats, with this period and drift
	period   int64
	drift    board.Point
	objects  []Object // if they were needed for the proof; a gun's newest ships
	streams  []Object // those of a gun's newest ships that it fired itself
	evidence string
}

// NewIdentifier returns an Identifier that spends the budget on each world.
func NewIdentifier(b Budget) *Identifier {
	memory := cmp.Or(b.Memory, sim.DefaultMemory())
	apart := max(leastApart, memory/bytesApart)
	return &Identifier{
		stepper:      sim.NewStepper(memory - memory/4),
		species:      newSpeciesCache(memory / 4),
		generations:  cmp.Or(b.Generations, defaultGenerations),
		mostCells:    b.Cells,
		mostApart:    min(mostCells, apart),
		mostEnvelope: min(4*mostCells, 2*apart),
		schedule:     schedule{firstRound: 64, effort: 8},
		progress:     b.Progress,
	}
}

// Close gives back the memory.
func (id *Identifier) Close() {
	id.stepper.Close()
	id.species.close()
}

func (id *Identifier) run(ctx context.Context, w sim.World) (finding, error) {
	id.rounds, id.span, id.trend = id.rounds[:0], shortestSpan, trend{}
	id.collectionWatch = collectionWatch{}
	w = WithoutMarks(w)
	start := w.Generation
	for {
		id.rounds = append(id.rounds, w)
		elapsed := w.Generation - start
		if id.mostCells > 0 && w.Board.Occupied().Int64() > id.mostCells {
			return finding{kind: Unknown, at: w}, nil
		}
		f, err := id.judge(ctx, w, id.window(w, elapsed))
		if err != nil || f.kind != Unknown || elapsed >= id.generations {
			return f, err
		}
		left := id.generations - (f.at.Generation - start)
		w, err = id.leap(ctx, f.at, min(id.schedule.leap(elapsed), left))
		if err != nil {
			return f, err
		}
	}
}

// leap alone reports progress, because the other runs go back over old ground.
func (id *Identifier) leap(ctx context.Context, w sim.World, n int64) (sim.World, error) {
	id.stepper.Progress = id.progress
	defer func() { id.stepper.Progress = nil }()
	return id.stepper.Advance(ctx, w, max(n, 0))
}

// judge tries every verdict. If none holds, it returns the world after the window.
func (id *Identifier) judge(ctx context.Context, w sim.World, window int64) (finding, error) {
	if isDead(w) {
		return finding{kind: Dies, at: w}, ctx.Err()
	}
	f, found := id.highway(ctx, w)
	if found {
		return f, nil
	}
	w, samples, err := id.trace(ctx, w, window)
	if err != nil {
		return finding{}, err
	}
	if isDead(w) {
		return finding{kind: Dies, at: w}, nil
	}
	period := periodOfFigures(samples)
	if period > 0 {
		return id.steady(ctx, w, inRulePeriods(w.Rule, period), window)
	}
	f, err = id.growing(ctx, w, samples)
	if err != nil || f.kind != Unknown {
		return f, err
	}
	return id.collection(ctx, w, samples)
}

// steady looks at a world whose figures repeat with the given period.
func (id *Identifier) steady(ctx context.Context, w sim.World, period, window int64) (finding, error) {
	cells := w.Board.Occupied().Int64()
	separable := w.Grid == rule.Grid{} && isSeparable(w.Rule) && cells <= id.mostApart
	if !separable || cells > manyCells {
		reach := max(16*period, 2*(w.Generation-id.rounds[0].Generation))
		f, err := id.cycle(ctx, w, period, reach)
		if err != nil || f.kind != Unknown || !separable {
			return f, err
		}
	}
	// A cluster that will never repeat is run to the limit, so that is kept short.
	span := max(period, id.span)
	objects, err := id.separate(ctx, w, span, min(8*span, 4*window))
	if err != nil || objects == nil {
		id.span = min(2*span, window)
		return finding{kind: Unknown, at: w}, err
	}
	parted, err := neverMeet(ctx, objects, w.Generation)
	if !parted {
		return finding{kind: Unknown, at: w}, err
	}
	return ashOf(w, objects), nil
}

// trace returns w after n generations, and the figures of each of them.
func (id *Identifier) trace(ctx context.Context, w sim.World, n int64) (sim.World, []sim.Sample, error) {
	samples := make([]sim.Sample, 0, n)
	after, err := id.stepper.Trace(ctx, w, n, func(sample sim.Sample) error {
		if sample.Generation > w.Generation {
			samples = append(samples, sample)
		}
		return nil
	})
	return after, samples, err
}

// inRulePeriods rounds a period up to one that the rule itself repeats in.
func inRulePeriods(r rule.Rule, period int64) int64 {
	if r.Alternates() {
		return lcm(period, 2)
	}
	return period
}
