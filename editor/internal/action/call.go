package action

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"vie/editor/internal/workspace"
	"vie/sim"
)

// noticeable is how long work takes before the status line shows it.
const noticeable = 150 * time.Millisecond

// ErrCancelled means that the person stopped an action, or backed out of its question.
var ErrCancelled = errors.New("cancelled")

// A Call is one action while it runs.
//
// Its code reads from top to bottom, even where it waits for a file or an answer,
// because it runs as a coroutine of the workspace's goroutine: only one of the two ever
// runs at a time, so no lock is needed. While the call waits, the editor goes on.
type Call struct {
	*workspace.Workspace
	Tab *workspace.Tab // the one that the call began in

	dispatcher *Dispatcher
	host       Host
	yield      func(*wait) bool
	need       need    // of its next job
	errand     *errand // nil unless it is playing a macro or running a script
	take       *macro  // what a macro holds for it; nil unless one is being recorded
}

// A wait is what a call that has stopped is waiting for.
type wait struct {
	hold   Hold
	over   func() bool
	cancel func() // nil for a question, which the person ends by answering

	label     string
	detail    func() string
	noticed   bool // whether it has lasted long enough to show
	cancelled bool
}

// waitFor lets the editor go on until the wait is over. It fails if that is cancelled.
func (c *Call) waitFor(w *wait) error {
	if c.errand != nil {
		c.errand.adopt(w)
	}
	ended := false
	var tick func()
	tick = func() { // each one also draws a frame, with the progress so far
		if !ended {
			w.noticed = true
			c.Jobs.After(noticeable, tick)
		}
	}
	if w.cancel != nil {
		c.Jobs.After(noticeable, tick)
	}
	resumed := c.yield(w)
	ended = true
	if c.errand != nil {
		c.errand.resume(!resumed || w.cancelled)
	}
	if !resumed || w.cancelled {
		return ErrCancelled
	}
	return nil
}

// A progress lets work say how far it has come, from any goroutine.
type progress func(detail string)

// await does slow work in the background, and returns what it returned. The work must
// not touch the workspace. The label, such as "Reading gun.rle", shows meanwhile.
func await[T any](c *Call, hold Hold, label string, work func(context.Context, progress) (T, error)) (T, error) {
	var (
		result   T
		failure  error
		finished bool
		detail   atomic.Pointer[string]
	)
	detail.Store(new(string))
	need, budget := c.need, c.Budget()
	c.need = nil
	cancel := c.Jobs.GoAndWait(c.turnLeft(), func(ctx context.Context) func() {
		release, err := need.reserve(ctx, budget)
		if err != nil {
			return func() { failure, finished = err, true }
		}
		defer release()
		value, err := work(ctx, func(text string) { detail.Store(&text) })
		return func() { result, failure, finished = value, err, true }
	})
	if finished { // within an errand's turn
		c.refresh()
		return result, failure
	}
	err := c.waitFor(&wait{
		hold: hold, label: label, cancel: cancel,
		over:   func() bool { return finished },
		detail: func() string { return *detail.Load() },
	})
	if err != nil {
		return result, err
	}
	return result, failure
}

// edit changes the board in the background, since on a large board any edit is slow.
func (c *Call) edit(change sim.Change, edit workspace.Edit) error {
	return c.editHolding(Edit, change, edit)
}

// editHolding is edit for a change that the cursor's moves depend on, or the like.
func (c *Call) editHolding(hold Hold, change sim.Change, edit workspace.Edit) error {
	tab, budget := c.Tab, c.Budget()
	_, err := await(c, hold, "The edit ("+change.Label+")", func(ctx context.Context, _ progress) (struct{}, error) {
		err := tab.Edit(change, func(w sim.World) (sim.World, error) {
			if ctx.Err() != nil { // while it waited for its turn
				return w, ctx.Err()
			}
			w, err := edit(w)
			if err == nil {
				err = ctx.Err()
			}
			return w, err
		})
		return struct{}{}, wordRefusal(err, budget)
	})
	return err
}

// editAtOnce is edit for a few cells. That needs no job, so a drag of the mouse does not
// wait, unless someone else's edit has the board.
func (c *Call) editAtOnce(change sim.Change, edit workspace.Edit) error {
	if c.Tab.State.Editing() {
		return c.edit(change, edit)
	}
	return wordRefusal(c.Tab.Edit(change, edit), c.Budget())
}

// newStepper returns an engine for the next job, which must close it.
func (c *Call) newStepper() *sim.Stepper { return sim.NewStepper(c.engineMemory()) }

// ask returns the key of the answer that the person gives.
func (c *Call) ask(q Question) (rune, error) {
	index, err := c.waitForPerson(func(answered func(int)) { c.host.Ask(q, answered) })
	if err != nil {
		return 0, err
	}
	return q.Answers[index].Key, nil
}

// confirm asks a question that has a yes and a no, and fails unless the answer is yes.
func (c *Call) confirm(title, text, yes, no string) error {
	key, err := c.ask(Question{title, text, []Answer{{'y', yes}, {'n', no}}})
	if err == nil && key != 'y' {
		return ErrCancelled
	}
	return err
}

// choose returns the index of the row that the person picks.
func (c *Call) choose(l List) (int, error) {
	return c.waitForPerson(func(chosen func(int)) { c.host.Choose(l, chosen) })
}

func (c *Call) waitForPerson(ask func(answered func(int))) (int, error) {
	index, answered := -1, false
	ask(func(i int) { index, answered = i, true })
	err := c.waitFor(&wait{hold: Everything, over: func() bool { return answered }})
	if err != nil || index < 0 {
		return 0, ErrCancelled
	}
	return index, nil
}

// key returns how the person asks for an action, for use in a message.
func (c *Call) key(name Name) string { return c.host.KeyFor(name) }

// refresh brings the workspace up to date in the middle of a call.
func (c *Call) refresh() { c.dispatcher.refresh() }

// run does an action as part of this call.
func (c *Call) run(invocation Invocation) (Result, error) {
	a := c.dispatcher.table.Named(invocation.Name)
	if a == nil {
		return Result{}, fmt.Errorf("there is no action %q", invocation.Name)
	}
	if err := c.dispatcher.Refusal(a); err != nil {
		return Result{}, err
	}
	argument := invocation.Argument
	if argument == nil && a.Do.counts && invocation.Count > 0 {
		argument = Number(invocation.Count)
	}
	if argument == nil && !a.Do.optional {
		if err := c.host.Open(PromptDialog, string(a.Name)+" "); err != nil {
			return Result{}, fmt.Errorf("%s needs its argument", a.Usage())
		}
		return Result{}, nil
	}
	return a.Do.run(c, argument)
}
