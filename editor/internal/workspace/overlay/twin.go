package overlay

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/job"
	"vie/sim"
	"vie/sim/board"
)

// The Twin is a hidden copy of the board with one cell flipped. A job keeps it at the
// board's generation, so that the two can be compared.
type Twin struct {
	first *sim.World // as it was made; nil when there is no twin
	era   uint64

	share  *share
	latest job.Latest[*sim.World, comparison]
}

type comparison struct {
	twin       sim.World
	difference board.Board
	err        error
}

// ErrTwinParted means that the board was edited, or went back to before the twin was made.
var ErrTwinParted = errors.New("the board is no longer the one that the twin was copied from")

// NewTwin returns a Twin that is off. It must be closed.
func NewTwin(budget *sim.Budget) *Twin { return &Twin{share: newShare(budget)} }

// Close frees the engine, once no job is running.
func (t *Twin) Close() { t.share.free() }

// On reports whether there is a twin.
func (t *Twin) On() bool { return t.first != nil }

// Start makes a twin of the board, with one cell flipped.
func (t *Twin) Start(snapshot sim.Snapshot, flipped board.Point) {
	w := snapshot.World
	w.Board = w.Board.Xor(board.Board{}.Set(flipped, 1))
	t.first, t.era = &w, snapshot.Era
}

// End drops the twin.
func (t *Twin) End() {
	t.first = nil
	t.latest.Forget()
}

// Difference returns the cells in which the twin differs from the board.
func (t *Twin) Difference() board.Board {
	c, _ := t.latest.Answer()
	return c.difference
}

// Refresh follows the board. If the twin has had to end, it returns why.
func (t *Twin) Refresh(jobs *job.Runner, snapshot sim.Snapshot) error {
	if !t.On() {
		t.share.free()
		return nil
	}
	w, from := snapshot.World, *t.first
	previous, compared := t.latest.Answer()
	switch {
	case snapshot.Era != t.era || w.Generation < from.Generation:
		t.End()
		return ErrTwinParted
	case previous.err != nil:
		t.End()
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
