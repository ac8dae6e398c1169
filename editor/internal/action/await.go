package action

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"vie/editor/internal/job"
	"vie/editor/internal/workspace"
	"vie/sim"
)

// Slow work starts here, and nowhere else. It runs on a goroutine of its own, so it must
// not touch the workspace. It is handed a context, which ends on Esc or with the call's
// tab, and the share of memory that its Need has set aside. Its label, such as "Reading
// gun.rle", shows meanwhile.

// Work is slow work, which should end soon after its context does.
type Work[T any] func(context.Context, job.Share) (T, error)

// Await does work that only makes a value. On Esc it fails at once, with ErrCancelled.
func Await[T any](c *Call, hold Hold, label string, need Need, work Work[T]) (T, error) {
	return await(c, &Wait{Hold: hold, Label: label}, need, new(outcome), work)
}

// Perform does work that leaves a trace, such as a file. On Esc it waits to learn what
// became of the work: it fails if that was stopped, and goes on if it was too late.
func Perform[T any](c *Call, label string, need Need, work Work[T]) (T, error) {
	var o outcome
	return await(c, &Wait{Hold: Everything, Label: label}, need, &o, func(ctx context.Context, share job.Share) (T, error) {
		if !o.decide(committed) {
			return *new(T), ErrCancelled
		}
		return work(ctx, share)
	})
}

// Edit changes the board in the background, since on a large board any edit is slow. If
// it fails, the board is as it was.
func (c *Call) Edit(need Need, change sim.Change, edit workspace.Edit) error {
	return c.EditHolding(Edit, need, change, edit)
}

// EditHolding is Edit for a change that the cursor's moves depend on, or the like.
func (c *Call) EditHolding(hold Hold, need Need, change sim.Change, edit workspace.Edit) error {
	var o outcome
	tab := c.Tab
	_, err := await(c, &Wait{Hold: hold, Label: "The edit (" + change.Label + ")"}, need, &o, func(ctx context.Context, _ job.Share) (struct{}, error) {
		return struct{}{}, tab.Edit(change, func(w sim.World) (sim.World, error) {
			if ctx.Err() != nil { // while it waited for its turn
				return w, ctx.Err()
			}
			w, err := edit(w)
			if err == nil && !o.decide(committed) {
				err = ErrCancelled
			}
			return w, err
		})
	})
	return wordRefusal(err, tab.State.Budget())
}

// EditAtOnce is Edit for a few cells. That needs no job, so a drag of the mouse does not
// wait, unless someone else's edit has the board.
func (c *Call) EditAtOnce(change sim.Change, edit workspace.Edit) error {
	if c.Tab.State.Editing() {
		return c.Edit(Little, change, edit)
	}
	return wordRefusal(c.Tab.Edit(change, edit), c.Workspace.Budget())
}

// An outcome settles the race between Esc and work that is about to leave its trace.
type outcome struct{ decided atomic.Int32 }

const (
	committed int32 = iota + 1 // only the work itself can say whether it happened
	abandoned                  // it will leave no trace
)

// decide reports whether the outcome is this one. The first to be asked for holds.
func (o *outcome) decide(wanted int32) bool {
	o.decided.CompareAndSwap(0, wanted)
	return o.decided.Load() == wanted
}

func await[T any](c *Call, w *Wait, need Need, o *outcome, work Work[T]) (T, error) {
	var (
		result, none T
		failure      error
		finished     bool
		detail       atomic.Pointer[string]
	)
	detail.Store(new(string))
	tab, world, era, label := c.Tab, c.Tab.World(), c.Tab.Snapshot.Era, w.Label
	cancel := tab.Jobs.GoAndWait(c.turnLeft(), func(ctx context.Context) func() {
		var value T
		err := need.within(ctx, tab, world, func(text string) { detail.Store(&text) }, func(ctx context.Context, share job.Share) (err error) {
			value, err = work(ctx, share)
			return err
		})
		return func() { result, failure, finished = value, err, true }
	})
	defer cancel()
	isStale := func() bool { return need.ofBoard && tab.Snapshot.Era != era }
	if finished { // within a batch's turn
		c.Refresh()
	} else {
		w.Over = func() bool { return finished || isStale() || tab.Jobs.Stopped() }
		w.Detail = func() string { return *detail.Load() }
		w.Cancel = func() bool {
			cancel()
			return o.decide(abandoned)
		}
		if err := c.WaitFor(w); err != nil {
			return none, err
		}
	}
	switch {
	case tab.Jobs.Stopped():
		return none, ErrCancelled
	case isStale():
		return none, fmt.Errorf("%s was stopped, since the board has changed", label)
	case w.stopping && (errors.Is(failure, context.Canceled) || errors.Is(failure, ErrCancelled)):
		c.Dispatcher.sayCancelled(w)
		return none, ErrCancelled
	case w.stopping && c.Batch != nil: // which ends once this step is whole
		c.Dispatcher.sayCancelled(w)
	case w.stopping && failure == nil:
		c.lateFor = w
	}
	return result, failure
}
