package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"vie/editor/internal/job"
	"vie/editor/internal/workspace"
	"vie/library"
	"vie/sim"
)

const (
	// batchTurn is how long a batch keeps the editor's goroutine before the screen gets it.
	batchTurn = 15 * time.Millisecond
	// maxBatchDepth bounds how far macros and scripts can run each other.
	maxBatchDepth = 16
	// maxBatchWarnings is about what the status line has room for.
	maxBatchWarnings = 3
)

// A Batch is a call that runs many actions for the person: a macro or a script. All its
// changes of a board are one entry of the undo history, and Esc stops it wherever it is.
type Batch struct {
	Label     string // for the status line, such as "Playing row"
	UndoLabel string
	TakesBack bool          // whether a failure, or Esc, takes back what it has done
	Detail    func() string // how far it has come

	began     time.Time
	rested    time.Time // when the screen last had its turn
	depth     int       // of the macros and scripts within each other
	Cancelled bool
	Undoable  bool     // once it has ended, whether it made the last undo entry of the tab in view
	Scripts   []string // the paths of those that are running, the outermost first
	warnings  []string
	library   func() *library.Library
	entries   map[*workspace.Tab]func(keep bool) // what ends the undo entry of each tab
}

var errTooDeep = errors.New("it leads back to itself")

// InBatch does some work as the batch e, or as part of the one that is under way. It
// returns the warnings of the actions that an outermost batch ran.
func (c *Call) InBatch(e *Batch, work func() error) (warnings []string, err error) {
	if c.Batch != nil {
		return nil, c.Batch.nest(work)
	}
	e.began, e.rested, e.entries = time.Now(), time.Now(), map[*workspace.Tab]func(bool){}
	e.library = c.Workspace.Catalogue.Library()
	lastChange := func() sim.Change { return c.Workspace.Tab().State.Snapshot().LastChange }
	first, before := c.Workspace.Tab(), lastChange()
	c.Batch = e
	c.JoinBatch()
	err = work()
	for _, end := range e.entries {
		end(err == nil || !e.TakesBack)
	}
	e.Undoable = lastChange().Label == e.UndoLabel && (lastChange() != before || c.Workspace.Tab() != first)
	if c.Workspace.Linked() && e.entries[c.Workspace.Beside()] != nil { // the follower's own entry could not begin within the batch's
		c.Workspace.Unlink()
		c.Workspace.Link()
	}
	c.Batch = nil
	return e.warnings, err
}

func (e *Batch) nest(work func() error) error {
	if e.depth == maxBatchDepth {
		return errTooDeep
	}
	e.depth++
	defer func() { e.depth-- }()
	return work()
}

// adopt makes a wait part of the batch. However short the wait, the batch may be long.
func (e *Batch) adopt(w *Wait) {
	w.Hold, w.Label, w.Detail, w.noticed = Everything, e.Label, e.Detail, time.Since(e.began) > Noticeable
}

// resume notes that the editor has had its turn, in which Esc may have been pressed.
func (e *Batch) resume(cancelled bool) {
	e.rested = time.Now()
	e.Cancelled = e.Cancelled || cancelled
}

func (e *Batch) Warn(warnings []string) {
	for _, warning := range warnings {
		if len(e.warnings) < maxBatchWarnings && !slices.Contains(e.warnings, warning) {
			e.warnings = append(e.warnings, warning)
		}
	}
}

// Scripted reports whether a script is running the action, so that no person can be asked.
func (c *Call) Scripted() bool { return c.Batch != nil && len(c.Batch.Scripts) > 0 }

// turnLeft returns how long the call may keep the editor's goroutine. A batch waits that
// long for its short jobs, since letting the editor go on costs a frame each time.
func (c *Call) turnLeft() time.Duration {
	if c.Batch == nil {
		return 0
	}
	return batchTurn - time.Since(c.Batch.rested)
}

// Library returns what gives the whole library. A batch lists the person's folders once.
func (c *Call) Library() func() *library.Library {
	if c.Batch == nil {
		return c.Workspace.Catalogue.Library()
	}
	return c.Batch.library
}

// JoinBatch counts what changes in the call's tab from now on as part of the batch.
func (c *Call) JoinBatch() {
	if c.Batch.entries[c.Tab] == nil {
		c.Batch.entries[c.Tab] = c.Tab.BeginBatch(c.Batch.UndoLabel)
	}
}

// RunInBatch does one action of a batch, and gives the screen its turn if that is due.
func (c *Call) RunInBatch(invocation Invocation) error {
	a := c.Dispatcher.table.Named(invocation.Name)
	if a != nil && (a.InMacro == PersonOnly || a.InMacro == BreaksRecording) {
		return fmt.Errorf("a macro or a script cannot do :%s", invocation.Name)
	}
	c.JoinBatch()
	result, err := c.runNotingEdit(invocation)
	c.Batch.Warn(result.Warnings)
	c.Refresh()
	switch {
	case c.Batch.Cancelled: // even if the action made light of that
		return ErrCancelled
	case err != nil || c.turnLeft() > 0:
		return err
	}
	return c.letScreenDraw()
}

// letScreenDraw gives the editor's goroutine back for a moment. Waiting for any job does that.
func (c *Call) letScreenDraw() error {
	_, err := Await(c, Everything, c.Batch.Label, Little, func(context.Context, job.Share) (struct{}, error) { return struct{}{}, nil })
	return err
}
