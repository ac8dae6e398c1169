package search

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
)

// A board that repeats is watched for so much of its period.
const longestWatch = 1 << 12

// SurvivesAt reports whether the piece of q, put down as it is now, meets the goal Survives.
func (q Query) SurvivesAt(ctx context.Context, at board.Point) (bool, error) {
	j := q.newJudge(q.Memory)
	defer j.close()
	v, err := j.verdictOn(ctx, survives, q.Piece, at)
	return v == hit, err
}

// survives reports whether the piece was touched, and is whole again in its place. A
// ship's place is where it would have flown to.
func survives(ctx context.Context, j *judge, t try) (bool, error) {
	rest, piece := j.world, j.world
	piece.Board = t.landed
	if !find.Visible(rest).And(find.Visible(piece)).IsEmpty() {
		return false, nil
	}
	whole, err := j.isWholeAgain(ctx, t, piece)
	if !whole {
		return false, err
	}
	return j.wasTouched(ctx, t, rest, piece)
}

// isWholeAgain looks through a period of the ending, since an eater that a gun fires
// into is whole only between meals. A piece that stays put may be in any phase.
func (j *judge) isWholeAgain(ctx context.Context, t try, piece sim.World) (bool, error) {
	p, err := j.periodOfPiece(ctx, t.piece)
	if p.repeat == 0 {
		return false, err
	}
	w := t.ending.World
	piece, err = j.stepper.Advance(ctx, piece, w.Generation-piece.Generation)
	if err != nil {
		return false, err
	}
	generations := min(max(t.ending.Period, 1), longestWatch)
	phases, err := j.boardsFrom(ctx, piece, max(generations, min(p.repeat, longestWatch)))
	if err != nil {
		return false, err
	}
	for i := range generations {
		allowed := phases[:min(p.repeat, longestWatch)]
		if p.flies {
			allowed = phases[i : i+1]
		}
		if slices.ContainsFunc(allowed, func(cells board.Board) bool { return find.StandsAlone(cells, find.Visible(w)) }) {
			return true, nil
		}
		w, err = j.stepper.Advance(ctx, w, 1)
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// periodOfPiece remembers its answers, since each form of a piece is tried in many places.
func (j *judge) periodOfPiece(ctx context.Context, piece *Piece) (period, error) {
	p, known := j.periods[piece]
	if known {
		return p, nil
	}
	p, err := j.periodOf(ctx, alone(piece.Now, j.world))
	if err == nil {
		j.periods[piece] = p
	}
	return p, err
}

// boardsFrom returns the cells of w in so many generations, its own first.
func (j *judge) boardsFrom(ctx context.Context, w sim.World, generations int64) ([]board.Board, error) {
	boards := []board.Board{find.Visible(w)}
	for range generations - 1 {
		var err error
		w, err = j.stepper.Advance(ctx, w, 1)
		if err != nil {
			return nil, err
		}
		boards = append(boards, find.Visible(w))
	}
	return boards, nil
}

// wasTouched compares the try with the rest and the piece, each run alone. Their cells
// are compared at the end, and their births and deaths all the way there, for a touch
// that leaves no trace.
func (j *judge) wasTouched(ctx context.Context, t try, rest, piece sim.World) (bool, error) {
	age := t.ending.World.Generation - rest.Generation
	var apart board.Board
	for _, part := range []sim.World{rest, piece} {
		later, err := j.stepper.Advance(ctx, part, age)
		if err != nil {
			return false, err
		}
		apart = apart.Or(find.Visible(later))
	}
	if !apart.Equal(find.Visible(t.ending.World)) {
		return true, nil
	}
	generations := min(age+t.ending.Period, longestWatch)
	together, err := j.changes(ctx, generations, t.placed)
	if err != nil {
		return false, err
	}
	alone, err := j.changes(ctx, generations, rest, piece)
	return !slices.Equal(together, alone), err
}

type change struct{ births, deaths board.Count }

// changes adds up the births and deaths of some worlds, in each generation to come.
func (j *judge) changes(ctx context.Context, generations int64, worlds ...sim.World) ([]change, error) {
	sums := make([]change, generations)
	for _, w := range worlds {
		_, err := j.stepper.Trace(ctx, w, generations, func(s sim.Sample) error {
			sum := &sums[s.Generation-w.Generation-1]
			sum.births, sum.deaths = sum.births.Add(s.Births), sum.deaths.Add(s.Deaths)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}
