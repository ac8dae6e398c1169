package action

import (
	"errors"
	"fmt"
	"time"

	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
)

// Noticeable is how long work takes before the status line shows it.
const Noticeable = 150 * time.Millisecond

// ErrCancelled means that the person stopped an action, or backed out of its question.
var ErrCancelled = errors.New("cancelled")

// A Call is one action while it runs.
//
// Its code reads from top to bottom, even where it waits for a file or an answer,
// because it runs as a coroutine of the workspace's goroutine: only one of the two ever
// runs at a time, so no lock is needed. While the call waits, the editor goes on.
type Call struct {
	Workspace *workspace.Workspace
	Tab       *workspace.Tab // the one that the call began in

	Dispatcher *Dispatcher
	Host       Host
	yield      func(*Wait) bool
	lateFor    *Wait  // work that happened although Esc was pressed
	Batch      *Batch // nil unless it is playing a macro or running a script
	note       *note  // what a macro holds for it; nil unless one is being recorded
}

// A Wait is what a call that has stopped is waiting for.
type Wait struct {
	Hold Hold
	Over func() bool
	// Cancel reports whether the work is now sure not to happen. If not, the wait goes on.
	// It is nil for a question, which the person ends by answering.
	Cancel func() (stopped bool)

	Label     string
	Detail    func() string
	noticed   bool // whether it has lasted long enough to show
	cancelled bool
	stopping  bool // whether it was cancelled, but must yet learn if that was in time
	dropped   Name // the first invocation that was cancelled with it
}

func (w *Wait) cancel() {
	w.cancelled = w.Cancel()
	w.stopping = !w.cancelled
}

// WaitFor lets the editor go on until the wait is over. It fails if that is cancelled.
func (c *Call) WaitFor(w *Wait) error {
	if c.Batch != nil {
		c.Batch.adopt(w)
	}
	ended := false
	var tick func()
	tick = func() { // each one also draws a frame, with the progress so far
		if !ended {
			w.noticed = true
			c.Workspace.Jobs.After(Noticeable, tick)
		}
	}
	if w.Cancel != nil {
		c.Workspace.Jobs.After(Noticeable, tick)
	}
	resumed := c.yield(w)
	ended = true
	if c.Batch != nil {
		c.Batch.resume(!resumed || w.cancelled || w.stopping)
	}
	if !resumed || w.cancelled {
		return ErrCancelled
	}
	return nil
}

// Ask returns the key of the answer that the person gives.
func (c *Call) Ask(q Question) (rune, error) {
	index, err := c.waitForPerson(func(answered func(int)) { c.Host.Ask(q, answered) })
	if err != nil {
		return 0, err
	}
	return q.Answers[index].Key, nil
}

// Confirm asks a question that has a yes and a no, and fails unless the answer is yes.
// Enter says no.
func (c *Call) Confirm(title, text, yes, no string) error {
	key, err := c.Ask(Question{Title: title, Text: text, Answers: []Answer{{'y', yes}, {'n', no}}, Default: 'n'})
	if err == nil && key != 'y' {
		return ErrCancelled
	}
	return err
}

// Choose returns the index of the row that the person picks.
func (c *Call) Choose(l List) (int, error) {
	return c.waitForPerson(func(chosen func(int)) { c.Host.Choose(l, chosen) })
}

// AskName returns the name that the person gives a file.
func (c *Call) AskName(n Naming) (name string, err error) {
	_, err = c.waitForPerson(func(answered func(int)) {
		c.Host.AskName(n, func(given string) {
			name = given
			if name == "" {
				answered(-1)
			} else {
				answered(0)
			}
		})
	})
	return name, err
}

func (c *Call) waitForPerson(ask func(answered func(int))) (int, error) {
	index, answered := -1, false
	ask(func(i int) { index, answered = i, true })
	err := c.WaitFor(&Wait{Hold: Everything, Over: func() bool { return answered }})
	if err != nil || index < 0 {
		return 0, ErrCancelled
	}
	return index, nil
}

// KeyFor returns how the person asks for an action, for use in a message.
func (c *Call) KeyFor(name Name) string { return c.Host.KeyFor(name) }

// Refresh brings the workspace up to date in the middle of a call.
func (c *Call) Refresh() { c.Dispatcher.refresh() }

// Run does an action as part of this call.
func (c *Call) Run(invocation Invocation) (Result, error) {
	a := c.Dispatcher.table.Named(invocation.Name)
	if a == nil {
		return Result{}, fmt.Errorf("there is no action %q", invocation.Name)
	}
	if err := c.Dispatcher.Refusal(a); err != nil {
		return Result{}, err
	}
	value := invocation.Argument
	if value == nil && a.Do.counted != nil && invocation.Count > 0 {
		value = a.Do.counted(invocation.Count)
	}
	if value == nil && !a.Do.optional {
		if err := c.Host.Open(PromptDialog, string(a.Name)+" "); err != nil {
			return Result{}, fmt.Errorf("%s needs its argument", a.Usage())
		}
		return Result{}, nil
	}
	return a.Do.run(c, value)
}

// inItsTab names the tab in a result, if the person has left that while the work went on.
func (c *Call) inItsTab(result Result) Result {
	if c.Tab != c.Workspace.Tab() && result.Text != "" {
		result.Text = c.Tab.Title() + ": " + result.Text
	}
	return result
}

// SetMode changes what moving the cursor does in the call's tab.
func (c *Call) SetMode(mode tool.Mode) { c.Workspace.SetMode(c.Tab, mode) }
