package ui

import (
	"cmp"
	"sync"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term"
)

// A screen is a term.Screen as tview needs it.
//
// tview's loop knows only keys, the mouse and resizes. But a paste must keep its place
// among the keys, a job's result must reach the loop's goroutine, and a running board must
// be drawn only as fast as the link takes frames. So PollEvent waits for all of those, and
// hands each to tview as one special key, the envelope, which stands for a function to
// call. tview draws after it, as after any key.
type screen struct {
	*term.Screen
	ui    *UI
	ended <-chan struct{}

	envelope *tcell.EventKey
	contents chan func() // of the envelopes that are on their way, in order
	finished chan struct{}
	finish   sync.Once

	// These belong to the goroutine that polls.
	stale  bool // whether the board has changed since a frame was last asked for
	hungUp bool

	// These belong to the goroutine that draws.
	bare    bool // whether plain text is showing in place of the layout
	repaint bool
}

// tviewQueue is more than the number of events that tview holds.
const tviewQueue = 128

func newScreen(terminal *term.Screen, u *UI) *screen {
	return &screen{
		Screen: terminal, ui: u,
		envelope: tcell.NewEventKey(tcell.KeyF64, 0, 0), contents: make(chan func(), tviewQueue), finished: make(chan struct{}),
	}
}

// PollEvent waits for the next thing that the loop must see to.
func (s *screen) PollEvent() tcell.Event {
	for !s.hungUp {
		var linkHasRoom <-chan struct{}
		if s.stale {
			linkHasRoom = s.Ready()
		}
		select {
		case event, open := <-s.Events():
			if open {
				return s.translate(event)
			}
			s.hungUp = true
			return s.enclose(s.ui.stop)
		case <-s.ended:
			s.hungUp = true
			return s.enclose(s.ui.stop)
		case finish := <-s.ui.workspace.Jobs.Results():
			return s.enclose(finish)
		case <-s.ui.workspace.Changes():
			s.stale = true
		case <-linkHasRoom:
			s.stale = false
			return s.enclose(func() {})
		case <-s.finished:
			return nil
		}
	}
	<-s.finished
	return nil
}

func (s *screen) translate(event tcell.Event) tcell.Event {
	switch event.(type) {
	case *tcell.EventKey, *tcell.EventMouse:
		return event
	case *tcell.EventResize:
		return s.enclose(s.Clear) // which takes the new size
	}
	return s.enclose(func() { s.ui.takePaste(event) })
}

func (s *screen) enclose(call func()) tcell.Event {
	s.contents <- call
	return s.envelope
}

// Clear starts a frame, with the graphics that the person has chosen.
func (s *screen) Clear() {
	s.SetGraphics(cmp.Or(term.Graphics(s.ui.workspace.Panels.Graphics), term.GraphicsAuto))
	s.Screen.Clear()
}

// Show hands a frame to the link.
func (s *screen) Show() {
	switch {
	case s.bare:
	case s.repaint:
		s.repaint = false
		s.Sync()
	default:
		s.Screen.Show()
	}
}

// Fini ends the events. The terminal itself is restored by whoever opened it, after the
// person's work has been kept.
func (s *screen) Fini() { s.finish.Do(func() { close(s.finished) }) }
