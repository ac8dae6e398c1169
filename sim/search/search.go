// Package search tries a piece in many places on a board, and judges what comes of
// each. It also lists all that a ship can make of a board. It knows nothing
// of screens or files.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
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
}

// A Result is what a search has found.
type Result struct {
	Tried, Total int64
	Undecided    int64 // the tries that grew, or were still active at the end of their budget
	Hits         []Hit
	// OfShip says that the piece is a ship, and the board is on the plane. Then the hits say
	// whether they are FromAfar, and there is only one for each lane and timing.
	OfShip bool
}

// A Hit is a try that met the goal.
type Hit struct {
	At       board.Point
	Piece    *Piece // turned and stepped
	FromAfar bool   // whether the piece, a ship, can fly in to that place untouched
}

// Run makes the tries on every core, and gives the same answer on any number of them,
// with the hits InOrder. If ctx ends it returns its error, with what was done.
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
	err = q.onEveryCore(ctx, r.result.Total, r.try)
	if r.result.OfShip {
		r.result.Hits = slices.Collect(maps.Values(r.firsts))
	}
	r.result.Hits = InOrder(r.result.Hits)
	return r.result, err
}

// InOrder returns some hits in reading order, but with those from afar before the others.
func InOrder(hits []Hit) []Hit { return slices.SortedFunc(slices.Values(hits), compareHits) }

func compareHits(a, b Hit) int {
	switch {
	case a.FromAfar == b.FromAfar:
		return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X),
			cmp.Compare(a.Piece.Orientation, b.Piece.Orientation), cmp.Compare(a.Piece.Phase, b.Piece.Phase))
	case a.FromAfar:
		return -1
	}
	return 1
}

// A run makes the tries of a query by number, and gathers their verdicts.
type run struct {
	Query
	isMet test
	forms []*Piece // each orientation and phase of the piece
	ways  []*way   // if it is a ship

	mu     sync.Mutex
	result Result
	firsts map[approach]Hit // in reading order, of a ship's hits
}

// An approach is what the hits of a ship share, if they are one collision.
type approach struct {
	flight
	fromAfar bool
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
	r := &run{Query: q, firsts: map[approach]Hit{}}
	r.isMet, err = q.Goal.test(ctx, q.World, q.Memory)
	if err == nil && period.flies && period.repeat <= mostPhases && q.World.Grid == (rule.Grid{}) {
		r.result.OfShip = true
		r.ways, err = waysOf(ctx, j.stepper, q.Piece, q.World, period.repeat)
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

func (r *run) try(ctx context.Context, j *judge, number int64) error {
	cell, form := divide(number, int64(len(r.forms)))
	y, x := divide(cell, r.Area.Width())
	candidate := Hit{Piece: r.forms[form], At: r.Area.Min.Add(board.Point{X: x, Y: y})}
	v, err := j.verdictOn(ctx, r.isMet, candidate.Piece, candidate.At)
	var by approach
	if err == nil && v == hit && r.result.OfShip {
		by, err = r.approachOf(ctx, j, candidate)
		candidate.FromAfar = by.fromAfar
	}
	if err == nil {
		r.record(candidate, by, v)
	}
	return err
}

// approachOf follows the ship of a hit back. On a board that repeats in place, a ship that
// comes whole periods later has the same approach.
func (r *run) approachOf(ctx context.Context, j *judge, h Hit) (approach, error) {
	landed, placed, err := j.land(h.Piece, h.At)
	if err != nil {
		return approach{}, err
	}
	placed.Board = landed
	f, isOneShip := flightOf(r.ways, identify.WithoutMarks(placed))
	if !isOneShip { // it has mirror images, or does not fly when it is turned so
		return approach{flight: flight{&way{}, h.At, 0}}, nil
	}
	if j.sky == nil {
		if j.sky, err = newSky(ctx, j, j.memory); err != nil {
			return approach{}, err
		}
	}
	by := approach{flight: f.laneAndTiming()}
	by.fromAfar, err = j.sky.arrives(ctx, f, r.World.Generation)
	if by.fromAfar && j.sky.period > 0 {
		_, by.time = divide(by.time, j.sky.period)
	}
	return by, unlessAtALimit(err)
}

func (r *run) record(candidate Hit, by approach, v verdict) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Tried++
	switch v {
	case hit:
		first, known := r.firsts[by]
		if !known {
			r.result.Hits = append(r.result.Hits, candidate)
		}
		if r.result.OfShip && (!known || compareHits(candidate, first) < 0) {
			r.firsts[by] = candidate
		}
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
	text := counted(int64(len(r.Hits)), "hit") + " in " + tries
	var fromAfar int64
	for _, h := range r.Hits {
		if h.FromAfar {
			fromAfar++
		}
	}
	switch {
	case !r.OfShip || fromAfar == int64(len(r.Hits)):
	case fromAfar == 0:
		text += ", of which none can fly in"
	default:
		text += ", of which " + humanize.Comma(fromAfar) + " can fly in"
	}
	if r.Undecided > 0 {
		text += ", " + humanize.Comma(r.Undecided) + " undecided"
	}
	return text
}
