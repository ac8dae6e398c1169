package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"vie/editor/internal/workspace"
	"vie/library"
)

const (
	// errandTurn is how long an errand keeps the editor's goroutine before the screen gets it.
	errandTurn = 15 * time.Millisecond
	// maxErrandDepth bounds how far macros and scripts can run each other.
	maxErrandDepth = 16
	// maxErrandWarnings is about what the status line has room for.
	maxErrandWarnings = 3
)

// An errand is a call that runs many actions for the person: a macro or a script. All its
// changes of a board are one entry of the undo history, and Esc stops it wherever it is.
type errand struct {
	label     string // for the status line, such as "Playing row"
	undoLabel string
	takesBack bool          // whether a failure, or Esc, takes back what it has done
	detail    func() string // how far it has come

	began     time.Time
	rested    time.Time // when the screen last had its turn
	depth     int       // of the macros and scripts within each other
	cancelled bool
	scripts   []string // the paths of those that are running, the outermost first
	warnings  []string
	library   func() *library.Library
	entries   map[*workspace.Tab]func(keep bool) // what ends the undo entry of each tab
}

// notInErrands are the actions that only a person can mean.
var notInErrands = []Name{Undo, "redo", Record, Quit, "quit!", "wq", "interrupt", "suspend"}

var errTooDeep = errors.New("it leads back to itself")

// onErrand does some work as the errand e, or as part of the one that is under way. It
// returns the warnings of the actions that an outermost errand ran.
func (c *Call) onErrand(e *errand, work func() error) (warnings []string, err error) {
	if c.errand != nil {
		return nil, c.errand.nest(work)
	}
	e.began, e.rested, e.entries = time.Now(), time.Now(), map[*workspace.Tab]func(bool){}
	e.library = c.Catalogue.Library()
	c.errand = e
	c.joinErrand()
	err = work()
	for _, end := range e.entries {
		end(err == nil || !e.takesBack)
	}
	if c.Linked() && e.entries[c.Beside()] != nil { // the follower's own entry could not begin within the errand's
		c.Unlink()
		c.Link()
	}
	c.errand = nil
	return e.warnings, err
}

func (e *errand) nest(work func() error) error {
	if e.depth == maxErrandDepth {
		return errTooDeep
	}
	e.depth++
	defer func() { e.depth-- }()
	return work()
}

// adopt makes a wait part of the errand. However short the wait, the errand may be long.
func (e *errand) adopt(w *wait) {
	w.hold, w.label, w.detail, w.noticed = Everything, e.label, e.detail, time.Since(e.began) > noticeable
}

// resume notes that the editor has had its turn, in which Esc may have been pressed.
func (e *errand) resume(cancelled bool) {
	e.rested = time.Now()
	e.cancelled = e.cancelled || cancelled
}

func (e *errand) warn(warnings []string) {
	for _, warning := range warnings {
		if len(e.warnings) < maxErrandWarnings && !slices.Contains(e.warnings, warning) {
			e.warnings = append(e.warnings, warning)
		}
	}
}

// scripted reports whether a script is running the action, so that no person can be asked.
func (c *Call) scripted() bool { return c.errand != nil && len(c.errand.scripts) > 0 }

// turnLeft returns how long the call may keep the editor's goroutine. An errand waits that
// long for its short jobs, since letting the editor go on costs a frame each time.
func (c *Call) turnLeft() time.Duration {
	if c.errand == nil {
		return 0
	}
	return errandTurn - time.Since(c.errand.rested)
}

// library returns what gives the whole library. An errand lists the person's folders once.
func (c *Call) library() func() *library.Library {
	if c.errand == nil {
		return c.Catalogue.Library()
	}
	return c.errand.library
}

// joinErrand counts what changes in the call's tab from now on as part of the errand.
func (c *Call) joinErrand() {
	if c.errand.entries[c.Tab] == nil {
		c.errand.entries[c.Tab] = c.Tab.BeginErrand(c.errand.undoLabel)
	}
}

// runInErrand does one action of an errand, and gives the screen its turn if that is due.
func (c *Call) runInErrand(invocation Invocation) error {
	if slices.Contains(notInErrands, invocation.Name) {
		return fmt.Errorf("a macro or a script cannot do :%s", invocation.Name)
	}
	c.joinErrand()
	result, err := c.runNotingEdit(invocation)
	c.errand.warn(result.Warnings)
	c.refresh()
	switch {
	case c.errand.cancelled: // even if the action made light of that
		return ErrCancelled
	case err != nil || c.turnLeft() > 0:
		return err
	}
	_, err = await(c, Everything, c.errand.label, func(context.Context, progress) (struct{}, error) { return struct{}{}, nil })
	return err
}
