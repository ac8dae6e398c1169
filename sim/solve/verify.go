package solve

import (
	"context"
	"errors"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

var errWrongAnswer = errors.New("the solver's answer failed when it was run, which is a fault in vie")

// verify runs an answer in the engine, and fails unless it is what was asked for.
func (p Problem) verify(ctx context.Context, engine *sim.Stepper, answer board.Board) error {
	run := p.isCycle
	if p.Question == Parent {
		run = p.isParent
	}
	right, err := run(ctx, engine, answer)
	if err == nil && !right {
		return errWrongAnswer
	}
	return err
}

func (p Problem) isParent(ctx context.Context, engine *sim.Stepper, answer board.Board) (bool, error) {
	z, w := newZone(p.World.Grid, p.Box, 2*p.Generations), p.World
	w.Board = w.Board.And(z.mask(2 * p.Generations)).Clear(p.Box).Or(answer)
	w, err := engine.Advance(ctx, w, int64(p.Generations))
	wrong := w.Board.Diff(p.World.Board).And(z.mask(p.Generations))
	if p.Open {
		wrong = wrong.Crop(p.matched())
	}
	return wrong.IsEmpty(), err
}

// isCycle holds the cells around the box still between steps, since only the ring beside the box
// is the answer's concern.
func (p Problem) isCycle(ctx context.Context, engine *sim.Stepper, answer board.Board) (bool, error) {
	z, w := newZone(p.World.Grid, p.Box, 2), p.World
	around, watched := w.Board.And(z.mask(2)).Clear(p.Box), z.mask(1)
	isAnswerMoved := func(cells board.Board, move board.Point) bool {
		moved, err := answer.Shift(move)
		return err == nil && moved.Equal(cells)
	}
	right := answer.Minus(p.Unknown).Equal(w.Board.Crop(p.Box).Minus(p.Unknown)) && !answer.Or(around).IsEmpty()
	now := answer
	for t := 1; right && t <= p.generations(); t++ {
		w.Board = now.Or(around)
		next, err := engine.Advance(ctx, w, 1)
		if err != nil {
			return false, err
		}
		now = next.Board.And(watched).Minus(around)
		right = next.Board.And(watched).And(around).Equal(around.And(watched)) &&
			(t == p.generations() || now.Clear(p.Box).IsEmpty()) &&
			!slices.ContainsFunc(p.shorterCycles(), func(c cycle) bool { return c.period == t && isAnswerMoved(now, c.move) })
	}
	return right && isAnswerMoved(now, p.move()), nil
}
