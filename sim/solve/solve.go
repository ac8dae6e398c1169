// Package solve finds the cells that a person has left unknown: it completes still lifes,
// and finds parents, oscillators and ships. It knows nothing of files or screens.
//
// A Problem becomes a network (network.go) of true-or-false variables, one for each unknown
// cell in each generation, tied together by the rule (law.go). Four methods then take turns
// on it, since each is quick where the others are hopeless:
//
//   - sweep tries every value of every cell, from one side of the box to the other, as
//     lifesrc does. It is best at proving that a narrow box has no ship or oscillator.
//   - deduce hands the network to the SAT solver gini, which learns from its mistakes. It is
//     best at parents and welds, and at proving that no answer is smaller.
//   - guess tries smaller boxes and symmetries, whose answers are answers too.
//   - shrink solves one small window of the best answer again, with fewer cells.
//
// A turn is a count of steps and not a time, so the same problem gives the same answer on
// every run, unless it is very large.
package solve

import (
	"context"
	"errors"
	"iter"
	"math"

	"vie/sim"
	"vie/sim/board"
)

// A Verdict says how far a search has come.
type Verdict string

// The verdicts.
const (
	GaveUp Verdict = "gave up" // no answer was found, though there may be one
	Found  Verdict = "found"   // an answer, though there may be a smaller one
	Least  Verdict = "least"   // an answer, and the proof that none has fewer live cells
	None   Verdict = "none"    // the proof that the box holds no answer
)

// A Result is the best that a search knows.
type Result struct {
	Verdict  Verdict
	Cells    board.Board // the whole box in generation 0, with the cells that were known
	Obstacle Obstacle    // may be set with None
	Clash    board.Rect  // with that Obstacle, where the known cells lie that cause it
}

// HasAnswer reports whether Cells is an answer.
func (r Result) HasAnswer() bool { return r.Verdict == Found || r.Verdict == Least }

// Population returns how many of the answer's cells are alive.
func (r Result) Population() int { return int(r.Cells.Alive().Int64()) }

// Solve searches until it has an answer, or the least one if p asks for that, or a proof that
// there is none. If ctx ends first it returns the best so far, and no error. It takes about so
// many bytes, and fails with board.ErrTooLarge if they are too few. Each better answer is run
// in the engine, and then given to improved, which may be nil.
func Solve(ctx context.Context, p Problem, memory int64, improved func(Result)) (Result, error) {
	if err := p.Check(); err != nil {
		return Result{}, err
	}
	if p.hasShortPeriod() {
		return Result{Verdict: None, Obstacle: ShortPeriod}, nil
	}
	engine := sim.NewStepper(engineMemory)
	defer engine.Close()
	r, err := prepareRace(ctx, p, engine, memory)
	if err == nil {
		r.improved = improved
		r.run(ctx, r.sweep, r.deduce, r.guess, r.shrink)
		err = r.failure
	}
	switch {
	case err != nil && !errors.Is(err, ctx.Err()):
		return Result{}, err
	case r == nil:
		return Result{Verdict: GaveUp}, nil
	case r.best.Verdict == None:
		return explainNone(ctx, p, r.network.law, memory), nil
	}
	return r.best, nil
}

// A race is what the methods share while they work on one problem.
type race struct {
	problem  Problem
	network  *network
	engine   *sim.Stepper
	memory   int64
	improved func(Result)

	best    Result
	toBeat  int // the population that a new answer must stay below
	over    bool
	failure error
}

func prepareRace(ctx context.Context, p Problem, engine *sim.Stepper, memory int64) (*race, error) {
	l, err := newLaw(ctx, p, engine)
	if err != nil {
		return nil, err
	}
	if err := checkMemory(p, l, memory); err != nil {
		return nil, err
	}
	n, err := newNetwork(ctx, p, l, engine)
	if err != nil {
		return nil, err
	}
	return newRace(p, n, engine, memory), nil
}

func newRace(p Problem, n *network, engine *sim.Stepper, memory int64) *race {
	return &race{problem: p, network: n, engine: engine, memory: memory, best: Result{Verdict: GaveUp}, toBeat: math.MaxInt32}
}

// A method works on a race until it has no more to give. It calls pause every few
// milliseconds to give the others a turn, and returns as soon as that reports false.
type method func(ctx context.Context, pause func() bool)

// run gives the methods turns until the race is over, or ctx ends.
func (r *race) run(ctx context.Context, methods ...method) {
	for range r.turns(ctx, methods...) { //nolint:revive // the turns do the work
	}
}

// turns yields after each turn of a method.
func (r *race) turns(ctx context.Context, methods ...method) iter.Seq[struct{}] {
	return func(yield func(struct{}) bool) {
		var waiting []func() (struct{}, bool)
		for _, m := range methods {
			resume, stop := iter.Pull(func(yield func(struct{}) bool) {
				stopped := false
				m(ctx, func() bool {
					stopped = stopped || !yield(struct{}{})
					return !stopped
				})
			})
			defer stop()
			waiting = append(waiting, resume)
		}
		for len(waiting) > 0 && !r.over && ctx.Err() == nil {
			resume := waiting[0]
			waiting = waiting[1:]
			if _, more := resume(); more {
				waiting = append(waiting, resume)
			}
			if !yield(struct{}{}) {
				return
			}
		}
	}
}

// offer takes an answer if it is the best so far.
func (r *race) offer(ctx context.Context, cells board.Board) {
	answer := Result{Verdict: Found, Cells: cells}
	if r.over || answer.Population() >= r.toBeat {
		return
	}
	if r.failure = r.problem.verify(ctx, r.engine, cells); r.failure != nil {
		r.over = true
		return
	}
	r.best, r.toBeat, r.over = answer, answer.Population(), !r.problem.Least
	if r.improved != nil {
		r.improved(answer)
	}
}

// settle ends the race, on a proof that no answer beats the best.
func (r *race) settle() {
	switch {
	case r.over:
	case r.best.HasAnswer():
		r.best.Verdict = Least
	default:
		r.best.Verdict = None
	}
	r.over = true
}
