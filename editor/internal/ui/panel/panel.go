// Package panel is what every panel and dialog of the layout is given: a Kit once, and
// a Frame before each drawing. A panel knows no other panel, and can change the
// workspace only by dispatching an invocation.
package panel

import (
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/keymap"
	"vie/editor/internal/store"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/workspace"
)

// A Frame is all that one picture of the screen is drawn from.
type Frame struct {
	workspace.Frame
	Tour     workspace.Tour
	Offers   workspace.Offers
	Hints    []keymap.Hint
	Progress string // the work that the person is waiting for, if any
	Count    int64  // typed before a key
}

// A Panel is one part of the layout.
type Panel interface {
	tview.Primitive
	// Show gives the panel the frame that it is about to draw.
	Show(Frame)
}

// A Dialog lies over the layout, and takes all input until it is closed.
type Dialog interface {
	Panel
	Hints() []keymap.Hint
	Close()
	Closed() bool
}

// A Kit is what a panel works with.
type Kit struct {
	Theme *theme.Theme
	Keys  *keymap.Keymap
	// Dispatch runs an invocation. If done is not nil, it is told how that ended.
	Dispatch func(invocation action.Invocation, done func(error))

	// Folder, Jobs and Memory are for a preview that the panel works out for itself.
	Folder store.Folder
	Jobs   *job.Runner
	Memory int64
}

// Do dispatches an action. The argument may be nil.
func (k Kit) Do(name action.Name, argument argument.Value) {
	k.Dispatch(action.Invoke(name).With(argument), nil)
}

// Doing returns a function that dispatches an action with no argument.
func (k Kit) Doing(name action.Name) func() {
	return func() { k.Do(name, nil) }
}
