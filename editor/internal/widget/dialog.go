package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// A Hint is a key and what it does now.
type Hint struct{ Key, Does string }

// A Dialog lies over the layout and takes all input until it is Closed.
type Dialog interface {
	tview.Primitive
	Key(*tcell.EventKey)
	Mouse(*tcell.EventMouse)
	Paste(text string)
	Hints() []Hint
	Closed() bool
}

// Base is the part that all dialogs share.
type Base struct {
	*tview.Box
	closed bool
}

// NewBase returns an open Base.
func NewBase() Base { return Base{Box: tview.NewBox()} }

// Close ends the dialog.
func (b *Base) Close() { b.closed = true }

// Closed reports whether the dialog has ended.
func (b *Base) Closed() bool { return b.closed }

// Mouse ignores the mouse.
func (b *Base) Mouse(*tcell.EventMouse) {}

// Paste ignores a paste.
func (b *Base) Paste(string) {}
