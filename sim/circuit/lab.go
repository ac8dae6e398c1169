package circuit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	// A run is given up after so many generations, or once it has gained so many cells and
	// four times those that it began with.
	longestRun  = 1 << 22
	spareCells  = 2000
	mostCells   = 1 << 16 // of a board or a part
	usualMemory = 128 << 20
)

// A lab runs boards on the plane. Once a step has failed it keeps the error, and its other
// steps do nothing. So whoever uses one checks that error once, before trusting any result.
type lab struct {
	ctx     context.Context
	rule    rule.Rule // with no marks
	stepper *sim.Stepper
	id      *identify.Identifier
	memory  int64
	err     error
}

// newLab returns a lab for boards like w, which must be closed.
func newLab(ctx context.Context, w sim.World, memory int64) *lab {
	cells := min(find.Visible(w).Occupied().Int64(), mostCells+1)
	memory = min(cmp.Or(memory, sim.DefaultMemory()), usualMemory+cells<<12)
	l := &lab{
		ctx: ctx, rule: identify.WithoutMarks(w).Rule, stepper: sim.NewStepper(memory / 2), memory: memory,
		id: identify.NewIdentifier(identify.Budget{Generations: longestRun, Cells: spareCells + 5*cells, Memory: memory / 2}),
	}
	switch {
	case w.Rule.Family() == rule.Ant:
		l.err = errors.New("an ant has no signals")
	case cells > mostCells:
		l.err = fmt.Errorf("signals are followed among at most %s cells; build in a tab of its own", humanize.Comma(mostCells))
	case max(w.Generation, -w.Generation) > farthest:
		l.err = errors.New("signals are followed only up to generation 2^56")
	}
	l.mustBeNear(boundsOf(w.Board))
	return l
}

func (l *lab) mustBeNear(r board.Rect) {
	if !board.Centred(2*farthest, 2*farthest).Covers(r) {
		l.fail(errors.New("signals are followed only within 2^56 cells of 0,0"))
	}
}

func (l *lab) close() {
	l.stepper.Close()
	l.id.Close()
}

func (l *lab) fail(err error) { l.err = cmp.Or(l.err, err) }

func (l *lab) world(cells board.Board, generation int64) sim.World {
	return sim.World{Board: cells, Rule: l.rule, Generation: generation}
}

// advance always reaches the generation, so that loops end even after a failure.
func (l *lab) advance(w sim.World, generations int64) sim.World {
	if l.err == nil && generations > 0 {
		later, err := l.stepper.Advance(l.ctx, w, generations)
		l.err, w.Board = err, later.Board
	}
	w.Generation += max(generations, 0)
	return w
}

// An end is what a board comes to.
type end struct {
	identify.Ending
	settles bool        // as objects that repeat, or as none
	rest    board.Board // those of them that stay in place, as they would be in some generation
	period  int64       // of the rest
	ships   []Signal    // those that leave; for a gun, the first of each stream
}

// end runs a world. The rest is given as it would be in an earlier generation.
func (l *lab) end(w sim.World, earlier int64) (e end) {
	if l.err != nil {
		return e
	}
	e.Ending, l.err = l.id.Ending(l.ctx, w)
	e.settles, e.period = e.Kind == identify.Dies || len(e.Objects) > 0, 1
	var flying board.Board
	for _, o := range e.Objects {
		if o.Drift() != (board.Point{}) {
			flying = flying.Or(l.cellsOf(o, e.World.Generation))
			continue
		}
		e.rest = e.rest.Or(l.cellsOf(o, earlier))
		for common := e.period; e.period%o.Period() != 0 && e.period < longestRun; {
			e.period += common
		}
	}
	e.ships = l.ships(l.world(flying, e.World.Generation))
	for _, o := range e.Streams {
		stream := l.ship(o, e.World.Generation)
		stream.Every = e.Period
		e.ships = append(e.ships, stream)
	}
	return e
}

func (l *lab) cellsOf(o identify.Object, generation int64) board.Board {
	cells, err := o.At(generation)
	l.fail(err)
	return cells
}

// ships returns those that stand alone in a world.
func (l *lab) ships(w sim.World) (ships []Signal) {
	if l.err != nil || w.Board.IsEmpty() {
		return nil
	}
	objects, err := l.id.Ships(l.ctx, w)
	l.fail(err)
	for _, o := range objects {
		ships = append(ships, l.ship(o, w.Generation))
	}
	return ships
}

func (l *lab) ship(o identify.Object, generation int64) Signal {
	code, err := o.Apgcode(l.ctx)
	l.fail(err)
	s := Signal{Kind: code, Time: generation, Heading: o.Drift()}
	for phase := range o.Period() {
		s.phases = append(s.phases, l.cellsOf(o, generation+phase))
	}
	s.Cells = s.phases[0]
	return s
}

// A run is a world on its way, from which some reactions are lifted as they come.
type run struct {
	sim.World
	lifts []Signal
}

// nextLift returns the first generation, from one on, in which a reaction or one of its
// stream is lifted. It is earlier than that if there is none.
func (s Signal) nextLift(from int64) int64 {
	when := s.Time + s.lifted.after
	if s.Every == 0 {
		return when
	}
	_, wait := divide(when-from, s.Every)
	return from + wait
}

// to returns the run in a later generation. What is due to be lifted then is still there.
func (l *lab) to(r run, generation int64) run {
	for r.Generation < generation {
		next := generation
		for _, s := range r.lifts {
			if s.nextLift(r.Generation) == r.Generation && holds(r.Board, s.lifted.cells) {
				r.Board = r.Board.Minus(s.lifted.cells)
			}
			if when := s.nextLift(r.Generation + 1); when > r.Generation && l.err == nil {
				next = min(next, when)
			}
		}
		r.World = l.advance(r.World, next-r.Generation)
	}
	return r
}

// endOf returns what a run comes to, which has no stream of reactions to lift.
func (l *lab) endOf(r run, earlier int64) end {
	last := r.Generation
	for _, s := range r.lifts {
		last = max(last, s.Time+s.lifted.after+1)
	}
	return l.end(l.to(r, last).World, earlier)
}

func (r run) liftsStreams() bool {
	return slices.ContainsFunc(r.lifts, func(s Signal) bool { return s.Every > 0 })
}

// shows reports whether a signal is there at its Time, which the run must not have passed.
func (l *lab) shows(r run, s Signal) bool {
	return s.Time >= r.Generation && holds(l.to(r, s.Time).Board, s.Cells)
}

// turningPoint returns the first generation after that of r, and at most the last, in which a
// ship has come to stand alone if it did not, or has ceased to if it did.
func (l *lab) turningPoint(r run, ship Signal, last int64) int64 {
	atFirst := find.StandsAlone(ship.at(r.Generation), r.Board)
	for last-r.Generation > 1 {
		middle := l.to(r, r.Generation+(last-r.Generation)/2)
		if find.StandsAlone(ship.at(middle.Generation), middle.Board) == atFirst {
			r = middle
		} else {
			last = middle.Generation
		}
	}
	return last
}
