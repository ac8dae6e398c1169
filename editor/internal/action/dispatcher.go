package action

import (
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"slices"

	"vie/editor/internal/workspace"
)

// The Dispatcher runs invocations on one workspace, in order. One that takes time holds
// back those that depend on it, and all that come after those.
//
// It belongs to the workspace's goroutine, which calls Update after every event.
type Dispatcher struct {
	workspace *workspace.Workspace
	table     *Table
	host      Host

	queue    []request  // not yet started
	waiting  []*running // started, the oldest first
	layers   []Context  // what is open, the topmost last
	updating bool

	Recorder Recorder
	lastEdit pastEdit
}

type request struct {
	invocation Invocation
	done       func(error)
}

// running is a call that has started, as the coroutine that it runs in.
type running struct {
	resume func() (*Wait, bool)
	stop   func()
	wait   *Wait
}

// NewDispatcher returns a Dispatcher, which must be closed before its workspace.
func NewDispatcher(w *workspace.Workspace, table *Table, host Host) *Dispatcher {
	return &Dispatcher{workspace: w, table: table, host: host}
}

// Dispatch runs an invocation, at once or when its turn comes. The result goes to the
// status line. If done is not nil, it is then told how the action ended.
func (d *Dispatcher) Dispatch(invocation Invocation, done func(error)) {
	if done == nil {
		done = func(error) {}
	}
	d.queue = append(d.queue, request{invocation, done})
	d.Update()
}

// Update refreshes the workspace, and goes on with every call that can.
func (d *Dispatcher) Update() {
	if d.updating { // a call that is running has led back here
		return
	}
	d.updating = true
	defer func() { d.updating = false }()
	d.refresh()
	for !d.workspace.Ended && d.advanceOne() {
		d.refresh()
	}
}

func (d *Dispatcher) refresh() {
	d.workspace.Resize(d.host.ViewSize())
	d.workspace.Refresh()
	d.workspace.RefreshPresentation()
	d.workspace.Resize(d.host.ViewSize()) // a presenter may have opened a panel
	d.refreshLayers()
}

// advanceOne resumes or starts one call, and reports whether there was one.
func (d *Dispatcher) advanceOne() bool {
	ready := slices.IndexFunc(d.waiting, func(r *running) bool { return r.wait.cancelled || r.wait.Over() })
	switch {
	case ready >= 0:
		call := d.waiting[ready]
		d.waiting = slices.Delete(d.waiting, ready, ready+1)
		d.resume(call)
	case len(d.queue) > 0 && !d.holdsBack(d.queue[0].invocation.Name):
		next := d.queue[0]
		d.queue = d.queue[1:]
		d.resume(d.start(next))
	default:
		return false
	}
	return true
}

func (d *Dispatcher) start(r request) *running {
	resume, stop := iter.Pull(func(yield func(*Wait) bool) {
		defer func() { // a panic goes on in whoever resumed the coroutine, without this stack
			if fault := recover(); fault != nil {
				panic(fmt.Sprintf("%v\n%s", fault, debug.Stack()))
			}
		}()
		call := &Call{Workspace: d.workspace, Tab: d.workspace.Tab(), Dispatcher: d, Host: d.host, yield: yield}
		result, err := call.runForPerson(r.invocation)
		if call.lateFor != nil {
			result.Warnings = append(result.Warnings, call.lateFor.tooLate())
		}
		d.report(result, err)
		r.done(err)
	})
	return &running{resume: resume, stop: stop}
}

func (d *Dispatcher) resume(call *running) {
	wait, unfinished := call.resume()
	if unfinished {
		call.wait = wait
		d.waiting = append(d.waiting, call)
	}
}

func (d *Dispatcher) report(result Result, err error) {
	switch {
	case errors.Is(err, ErrCancelled): // whoever cancelled it has said so
	case err != nil:
		d.workspace.Status.Fail(err)
	case result.Text != "":
		d.workspace.Status.Say(result.Text, result.Warnings...)
	}
}

// hold returns the most that any call in progress holds back.
func (d *Dispatcher) hold() Hold {
	most := Background
	for _, call := range d.waiting {
		most = max(most, call.wait.Hold)
	}
	return most
}

func (d *Dispatcher) holdsBack(name Name) bool {
	a := d.table.Named(name)
	return a != nil && d.hold() > a.Overtakes
}

// WouldWait reports whether an action would not start at once.
func (d *Dispatcher) WouldWait(name Name) bool { return len(d.queue) > 0 || d.holdsBack(name) }

// Blocked reports whether no action at all would start at once.
func (d *Dispatcher) Blocked() bool { return len(d.queue) > 0 || d.hold() == Everything }

// Idle reports whether every invocation has ended.
func (d *Dispatcher) Idle() bool { return len(d.queue) == 0 && len(d.waiting) == 0 }

// foremost returns the work that Esc would cancel: of that which holds back the most,
// the newest. It returns nil if there is none.
func (d *Dispatcher) foremost() *Wait {
	var found *Wait
	for _, call := range d.waiting {
		w := call.wait
		if w.Cancel != nil && !w.cancelled && (found == nil || w.Hold >= found.Hold) {
			found = w
		}
	}
	return found
}

// Progress describes the work that the person is waiting for, or is "" if there is none
// that has lasted long enough to show.
func (d *Dispatcher) Progress() string {
	w := d.foremost()
	if w == nil || !w.noticed {
		return ""
	}
	detail := w.Detail()
	if w.stopping {
		detail = "stopping"
	}
	if detail != "" {
		return w.Label + ": " + detail
	}
	return w.Label
}

// HeldUp reports whether work that holds others back has lasted long enough to show.
func (d *Dispatcher) HeldUp() bool {
	w := d.foremost()
	return w != nil && w.noticed && w.Hold > Background
}

// Cancel stops the foremost work, and drops the invocations that were waiting for it,
// since they were meant for its result. It reports whether there was any work.
func (d *Dispatcher) Cancel() bool {
	w := d.foremost()
	if w == nil {
		return false
	}
	w.cancel()
	dropped := d.queue
	d.queue = nil
	if len(dropped) > 0 {
		w.dropped = dropped[0].invocation.Name
	}
	if w.cancelled {
		d.sayCancelled(w)
	}
	for _, r := range dropped {
		r.done(ErrCancelled)
	}
	return true
}

func (d *Dispatcher) sayCancelled(w *Wait) {
	if w.dropped == "" {
		d.workspace.Status.Say(w.Label + " was cancelled")
		return
	}
	d.workspace.Status.Warn(w.Label + " was cancelled, and so :" + string(w.dropped) + " was not done")
}

// tooLate is the warning for work that happened although it was cancelled.
func (w *Wait) tooLate() string {
	if w.dropped == "" {
		return "it was too late to cancel"
	}
	return "it was too late to cancel, but :" + string(w.dropped) + " was not done"
}

// CancelEarlier stops work with the same label, which newer work replaces.
func (d *Dispatcher) CancelEarlier(label string) {
	for _, call := range d.waiting {
		if call.wait.Label == label {
			call.wait.cancel()
		}
	}
}

// Close ends every call that is still waiting.
func (d *Dispatcher) Close() {
	d.updating = true
	for _, call := range d.waiting {
		call.stop()
	}
	d.waiting, d.queue = nil, nil
}
