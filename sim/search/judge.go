package search

import (
	"cmp"
	"context"
	"errors"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
)

// A try's budget is in generations and cells, never in time, so that the answer does
// not depend on the machine.
const (
	tryGenerations = 1 << 17
	tryCells       = 10_000 // and ten times those that it starts with
)

type verdict uint8

const (
	miss verdict = iota
	hit
	undecided
)

// A judge runs tries on one board, in one goroutine. It must be closed.
type judge struct {
	world      sim.World
	land       Landing
	identifier *identify.Identifier
	stepper    *sim.Stepper
	periods    map[*Piece]period
	memory     int64
	sky        *sky // once a hit has needed it
}

// A try is a piece on the board, and what came of it.
type try struct {
	piece  *Piece
	landed board.Board // the piece alone
	placed sim.World
	ending identify.Ending
}

func (q Query) newJudge(memory int64) *judge {
	w, land := q.World, q.Landing
	if land == nil {
		land = adding(w)
	}
	// Little that one try leaves in a cache is of use to the next, unless the board is large.
	const leastMemory, memoryPerCell = 64 << 20, 1 << 10
	cells := min(w.Board.Occupied().Add(q.Piece.Now.Occupied()).Int64(), 1<<40)
	memory = min(cmp.Or(memory, sim.DefaultMemory()), leastMemory+memoryPerCell*cells)
	return &judge{
		world:      w,
		land:       land,
		identifier: identify.NewIdentifier(identify.Budget{Generations: tryGenerations, Cells: tryCells + 10*cells, Memory: memory / 4 * 3}),
		stepper:    sim.NewStepper(memory / 4),
		periods:    map[*Piece]period{},
		memory:     memory,
	}
}

func (j *judge) close() {
	j.identifier.Close()
	j.stepper.Close()
}

// verdictOn places a piece and runs the board. Growth is only ever evidence, so a
// board that grows and is no gun has no verdict.
func (j *judge) verdictOn(ctx context.Context, isMet test, piece *Piece, at board.Point) (verdict, error) {
	t := try{piece: piece}
	var err error
	t.landed, t.placed, err = j.land(piece, at)
	if err != nil {
		return undecided, unlessAtALimit(err)
	}
	t.ending, err = j.identifier.Ending(ctx, t.placed)
	if err != nil {
		return undecided, unlessAtALimit(err)
	}
	if t.ending.Kind == identify.Unknown || t.ending.Kind == identify.Grows {
		return undecided, nil
	}
	met, err := isMet(ctx, j, t)
	switch {
	case err != nil:
		return undecided, unlessAtALimit(err)
	case met:
		return hit, nil
	}
	return miss, nil
}

// unlessAtALimit drops an error that ends one try, and need not end the others.
func unlessAtALimit(err error) error {
	if errors.Is(err, board.ErrRange) || errors.Is(err, board.ErrTooLarge) || errors.Is(err, sim.ErrGeneration) {
		return nil
	}
	return err
}

// A period is that of a pattern which repeats from the start, or of a gun, or neither.
type period struct {
	repeat, gun int64
	flies       bool
}

func (j *judge) periodOf(ctx context.Context, w sim.World) (period, error) {
	w = identify.WithoutMarks(w)
	ending, err := j.identifier.Ending(ctx, w)
	if err != nil {
		return period{}, err
	}
	switch ending.Kind {
	case identify.Gun:
		return period{gun: ending.Period}, nil
	case identify.StillLife, identify.Oscillator, identify.Spaceship:
		again, err := j.stepper.Advance(ctx, w, ending.Period)
		_, same := find.Moved(w.Board, again.Board)
		if err != nil || !same {
			return period{}, err
		}
		return period{repeat: ending.Period, flies: ending.Kind == identify.Spaceship}, nil
	}
	return period{}, nil
}
