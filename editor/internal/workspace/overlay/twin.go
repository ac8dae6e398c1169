package overlay

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// Twin is a hidden copy of the board with one cell flipped, which shows where the two differ.
var Twin = &Kind{
	Name: "twin", MenuKey: "t", Help: "Flip this cell in a hidden twin, and show where they differ", FromHere: true,
	on: announceTwin, off: "The twin is gone", follow: newTwin,
}

func announceTwin(s Start) string {
	return "A hidden twin has " + words.Point(s.Camera.Cursor) + " flipped; run, and <> marks where they differ"
}

// A job keeps the twin at the board's generation, so that the two can be compared.
type twin struct {
	first *sim.World // as it was made
	era   uint64

	share  *share
	latest job.Latest[*sim.World, comparison]
}

type comparison struct {
	twin       sim.World
	difference board.Board
	err        error
}

func newTwin(s Start) follower {
	w := s.Snapshot.World
	w.Board = w.Board.Xor(board.Board{}.Set(s.Camera.Cursor, 1))
	return &twin{first: &w, era: s.Snapshot.Era, share: newShare(s.budget)}
}

func (t *twin) close() {
	t.latest.Forget()
	t.share.close()
}

func (t *twin) picture() Picture {
	c, _ := t.latest.Answer()
	return Picture{
		Layers: []Layer{{c.difference, Contrast, "twin differs"}},
		Note:   "Twin differs in " + words.Cells(c.difference.Occupied()),
	}
}

func (t *twin) refresh(jobs *job.Runner, snapshot sim.Snapshot) error {
	w, from := snapshot.World, *t.first
	previous, compared := t.latest.Answer()
	switch {
	case snapshot.Era != t.era || w.Generation < from.Generation:
		return errors.New("the twin is gone, since the board is no longer the one that it was copied from")
	case previous.err != nil:
		return fmt.Errorf("the twin could not keep up: %w", previous.err)
	case compared && previous.twin.Generation <= w.Generation:
		from = previous.twin
	}
	t.latest.Want(jobs, t.first, snapshot.Revision, func(ctx context.Context) comparison {
		var c comparison
		size := max(sizeOf(from.Board), sizeOf(w.Board))
		c.err = t.share.use(ctx, 3*size, 2*size, func(stepper *sim.Stepper) (err error) {
			c.twin, err = stepper.Advance(ctx, from, w.Generation-from.Generation)
			c.difference = c.twin.Board.Diff(w.Board)
			return err
		})
		return c
	})
	return nil
}
