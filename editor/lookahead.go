package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/view"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

const defaultLookAhead = 100

// The lookAhead works out, off the UI goroutine, what placing the piece would do.
type lookAhead struct {
	on          bool
	generations int64
	stepper     *sim.Stepper

	asked    question
	revision uint64
	cancel   context.CancelFunc // while a job has the stepper

	answered question
	overlap  board.Count
	future   sim.World
	err      error
}

type question struct {
	piece       *piece
	at          board.Point
	generations int64
}

func (l *lookAhead) refresh(e *editor) {
	now := question{e.piece, e.canvas.cursor, 0}
	if l.on {
		now.generations = l.generations
	}
	if now != l.answered {
		l.answered, l.overlap, l.future, l.err = question{}, board.Count{}, sim.World{}, nil
	}
	switch {
	case l.cancel != nil && now != l.asked:
		l.cancel() // a running board alone does not cancel, or no answer would ever come
	case l.cancel == nil && now.piece != nil && (now != l.answered || e.shot.Revision != l.revision):
		l.ask(e, now)
	}
}

func (l *lookAhead) ask(e *editor, q question) {
	w := e.world()
	l.asked, l.revision = q, e.shot.Revision
	l.cancel = e.jobs.spawn(func(ctx context.Context) func() {
		landed, _ := q.piece.laid(w, q.at)
		overlap := landed.Board.And(q.piece.ground(w).Board).Occupied()
		var future sim.World
		var err error
		if q.generations > 0 {
			if future, _, err = q.piece.placed(w, q.at); err == nil {
				future, err = l.stepper.Advance(ctx, future, q.generations)
			}
		}
		cancelled := ctx.Err() != nil
		return func() {
			if l.cancel = nil; !cancelled {
				l.answered, l.overlap, l.future, l.err = q, overlap, future, err
			}
		}
	})
}

func (l *lookAhead) paint(p *view.Painter) {
	if l.err == nil {
		p.Lay(l.future.Board, board.Point{}, beneath(view.LookAhead))
	}
}

func (l *lookAhead) overlapText() string {
	if l.overlap.IsZero() {
		return ""
	}
	return ", overlap " + words.Count(l.overlap)
}

func (l *lookAhead) describe() string {
	result := words.Cells(l.future.Sample().Population)
	if l.err != nil {
		result = "out of reach"
	} else if l.answered.generations == 0 {
		result = "…"
	}
	return fmt.Sprintf("in %s: %s", words.Int(l.generations), result)
}

func (e *editor) toggleLookAhead(in input) error {
	l, n := &e.lookAhead, in.count
	if in.argument != "" {
		var err error
		if n, err = words.ParseInt(in.argument); err != nil || n < 0 {
			return cmp.Or(err, errors.New("the look-ahead goes only forward"))
		}
	}
	l.on = n > 0 || !l.on && in.argument == ""
	if l.generations = cmp.Or(n, l.generations, defaultLookAhead); l.on {
		e.status.say("Rings mark the new cells, %s generations after placing it", words.Int(l.generations))
	} else {
		e.status.say("The look-ahead is off")
	}
	return nil
}
