// Package search tries a piece in many places on a board, and judges what comes of
// each. It also snaps a reflector onto a stream. It
// knows nothing of screens or files.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const (
	mostPhases = 1 << 12
	mostTries  = 1e9
)

// A Query says what to try. The corner of the piece, at phase 0, goes on each cell of
// the area, and the piece is stepped there through each phase.
type Query struct {
	World        sim.World
	Piece        *Piece
	Landing      Landing // nil adds the piece's cells to the board
	Area         board.Rect
	Phases       int64 // 0 means the piece's period, or 1 if it has none
	Orientations bool  // whether to turn and mirror the piece too
	Goal         Goal
	Memory       int64 // in bytes; sim.DefaultMemory for 0

	// Progress, if set, is called after each try, by one goroutine at a time. The hits
	// are in the order in which they were found, and may be kept.
	Progress func(Result)

	test test // in place of the Goal
}

// A Result is what a search has found.
type Result struct {
	Tried, Total int64
	Undecided    int64 // the tries that grew, or were still active at the end of their budget
	Hits         []Hit
}

// A Hit is a try that met the goal.
type Hit struct {
	At    board.Point
	Piece *Piece // turned and stepped
}

// Run makes the tries on every core, and gives the same answer on any number of them,
// with the hits in reading order. If ctx ends it returns its error, with what was done.
func (q Query) Run(ctx context.Context) (Result, error) {
	q.Area = q.Area.Intersect(q.World.Extent())
	switch {
	case q.World.Rule.Family() == rule.Ant:
		return Result{}, errors.New("an ant leaves no objects to judge; a search needs a rule such as B3/S23")
	case q.Piece.First.IsEmpty():
		return Result{}, errors.New("the piece has no cells")
	case q.Area.IsEmpty():
		return Result{}, errors.New("the range lies outside the grid")
	case q.Phases > mostPhases:
		return Result{}, fmt.Errorf("a search tries at most %s phases", humanize.Comma(mostPhases))
	}
	r, err := q.prepare(ctx)
	if err != nil {
		return Result{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var workers sync.WaitGroup
	cores := min(int64(runtime.GOMAXPROCS(0)), r.result.Total)
	for range cores {
		workers.Go(func() {
			if err := r.work(ctx, cmp.Or(q.Memory, sim.DefaultMemory())/cores); err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	r.result.Hits = InOrder(r.result.Hits)
	return r.result, context.Cause(ctx)
}

// InOrder returns some hits in reading order.
func InOrder(hits []Hit) []Hit {
	return slices.SortedFunc(slices.Values(hits), func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X),
			cmp.Compare(a.Piece.Orientation, b.Piece.Orientation), cmp.Compare(a.Piece.Phase, b.Piece.Phase))
	})
}

// A run hands out the tries of a query by number, and gathers their verdicts.
type run struct {
	Query
	isMet test
	forms []*Piece // each orientation and phase of the piece
	next  atomic.Int64

	mu     sync.Mutex
	result Result
}

func (q Query) prepare(ctx context.Context) (*run, error) {
	j := q.newJudge(q.Memory)
	defer j.close()
	period, err := j.periodOf(ctx, alone(q.Piece.First, q.World))
	if err != nil {
		return nil, err
	}
	if q.Goal.Aim == Survives && period.repeat == 0 {
		return nil, errors.New("only a piece that repeats can be whole again")
	}
	q.Phases = cmp.Or(q.Phases, min(max(period.repeat, period.gun, 1), mostPhases))
	r := &run{Query: q, isMet: q.test}
	if r.isMet == nil {
		r.isMet, err = q.Goal.test(ctx, q.World, q.Memory)
	}
	if err != nil {
		return nil, err
	}
	r.forms, err = q.formsOfPiece(ctx, j.stepper)
	if err != nil {
		return nil, err
	}
	total := q.Area.Area().Float() * float64(len(r.forms))
	if total > mostTries {
		return nil, fmt.Errorf("that would be more than %s tries; give a smaller range", humanize.Comma(mostTries))
	}
	r.result.Total = int64(total)
	return r, nil
}

// formsOfPiece leaves out an orientation in which the piece looks as it does in an earlier one.
func (q Query) formsOfPiece(ctx context.Context, stepper *sim.Stepper) ([]*Piece, error) {
	orientations := board.Orientation(1)
	if q.Orientations {
		orientations = 8
	}
	var forms []*Piece
	seen := map[board.Hash]bool{}
	for o := range orientations {
		turned, err := q.Piece.oriented(o)
		if err != nil {
			return nil, err
		}
		if seen[turned.First.Hash()] {
			continue
		}
		seen[turned.First.Hash()] = true
		for phase := range q.Phases {
			stepped, err := turned.atPhase(ctx, stepper, q.World, phase)
			if err != nil {
				return nil, err
			}
			forms = append(forms, stepped)
		}
	}
	return forms, nil
}

func (r *run) work(ctx context.Context, memory int64) error {
	j := r.newJudge(memory)
	defer j.close()
	for {
		number := r.next.Add(1) - 1
		if number >= r.result.Total {
			return nil
		}
		cell, forms := number/int64(len(r.forms)), int64(len(r.forms))
		candidate := Hit{Piece: r.forms[number%forms]}
		candidate.At = r.Area.Min.Add(board.Point{X: cell % r.Area.Width(), Y: cell / r.Area.Width()})
		v, err := j.verdictOn(ctx, r.isMet, candidate.Piece, candidate.At)
		if err != nil {
			return err
		}
		r.record(candidate, v)
	}
}

func (r *run) record(candidate Hit, v verdict) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Tried++
	switch v {
	case hit:
		r.result.Hits = append(r.result.Hits, candidate)
	case undecided:
		r.result.Undecided++
	case miss:
	}
	if r.Progress != nil {
		r.Progress(r.result)
	}
}

// String says what has been found, as in "2 hits in 136 tries".
func (r Result) String() string {
	tries := humanize.Comma(r.Tried) + " tries"
	if r.Tried < r.Total {
		tries = humanize.Comma(r.Tried) + " of " + humanize.Comma(r.Total) + " tries"
	} else if r.Tried == 1 {
		tries = "1 try"
	}
	text := humanize.Comma(int64(len(r.Hits))) + " " + english.PluralWord(len(r.Hits), "hit", "") + " in " + tries
	if r.Undecided > 0 {
		text += ", " + humanize.Comma(r.Undecided) + " undecided"
	}
	return text
}
