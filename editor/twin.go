package editor

import (
	"context"
	"fmt"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// The twin is a hidden copy of the board with one cell flipped. A job keeps it at
// the board's generation.
type twin struct {
	on        bool
	era       uint64
	born, now sim.World
	diff      board.Board
	stepper   *sim.Stepper
	cancel    context.CancelFunc // while a job has the stepper
}

func (e *editor) toggleTwin() {
	t, w, at := &e.twin, e.world(), e.canvas.cursor
	if t.on {
		t.end()
		e.status.say("The twin is gone")
		return
	}
	w.Board = w.Board.Set(at, 1-min(1, w.Board.Get(at)))
	t.on, t.era, t.born, t.now, t.diff = true, e.shot.Era, w, w, w.Board.Diff(e.world().Board)
	e.status.say("A hidden twin has %s flipped; run, and <> marks where they differ", words.Point(at))
}

func (t *twin) end() {
	if t.cancel != nil {
		t.cancel()
	}
	t.on, t.born, t.now, t.diff = false, sim.World{}, sim.World{}, board.Board{}
}

func (t *twin) refresh(e *editor) {
	w, from := e.world(), t.now
	if t.on && (e.shot.Era != t.era || w.Generation < t.born.Generation) {
		t.end()
		e.status.say("The twin is gone, since the board is no longer the one it was copied from")
	}
	if !t.on || t.cancel != nil || w.Generation == from.Generation {
		return
	}
	if w.Generation < from.Generation {
		from = t.born
	}
	t.cancel = e.jobs.spawn(func(ctx context.Context) func() {
		now, err := t.stepper.Advance(ctx, from, w.Generation-from.Generation)
		diff, cancelled := now.Board.Diff(w.Board), ctx.Err() != nil
		return func() {
			switch t.cancel = nil; {
			case cancelled || !t.on:
			case err != nil:
				t.end()
				e.status.fail(fmt.Errorf("the twin could not keep up: %w", err))
			default:
				t.now, t.diff = now, diff
			}
		}
	})
}
