package term

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
)

// ErrNoTerminal means that the process has no controlling terminal.
var ErrNoTerminal = errors.New("no terminal")

var (
	errNoJobControl = errors.New("this terminal has no shell to return to")
	errClosed       = errors.New("the screen is closed")
)

// Screen is a tcell.Screen for a program that runs its own event loop: take a
// token from Ready, draw, and call Show.
//
// The drawing methods, Show and Sync belong to one goroutine. Fini,
// SetClipboard and PostEvent may be called from any.
type Screen struct {
	sketch

	profile Profile
	dialect dialect
	link    *link
	mailbox *mailbox

	ready   chan struct{}
	pauses  chan chan error
	events  chan tcell.Event
	posted  chan tcell.Event
	closing chan struct{}
	painted chan struct{} // closed when the painter has restored the screen
	workers sync.WaitGroup
	fini    sync.Once
}

var _ tcell.Screen = (*Screen)(nil)

// OpenLocal opens the controlling terminal, wherever the standard streams lead.
func OpenLocal(p Profile) (*Screen, error) {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoTerminal, err)
	}
	return openDevice(tty, p)
}

// Open takes over a Tty until Fini, which closes it. A paste of more than
// maxPaste bytes is reported and not kept.
func Open(tty tcell.Tty, p Profile, maxPaste int) (*Screen, error) {
	return open(tty, p, maxPaste, job{})
}

func open(tty tcell.Tty, p Profile, maxPaste int, j job) (*Screen, error) {
	l, err := startLink(tty, j)
	if err != nil {
		return nil, err
	}
	d := dialectOf(p)
	p.NoColor, p.TrueColor = d.colours == 0, d.colours == trueColours
	s := &Screen{
		sketch:  newSketch(l.size()),
		profile: p,
		dialect: d,
		link:    l,
		mailbox: newMailbox(),
		ready:   make(chan struct{}, 1),
		pauses:  make(chan chan error),
		events:  make(chan tcell.Event, eventQueue),
		posted:  make(chan tcell.Event, eventQueue),
		closing: make(chan struct{}),
		painted: make(chan struct{}),
	}
	nudge(s.ready)

	pacer := newPacer()
	painter := &painter{
		link: l, dialect: d, encoder: newEncoder(d), pacer: pacer, mailbox: s.mailbox,
		ready: s.ready, pauses: s.pauses, closing: s.closing,
	}
	s.workers.Go(func() {
		defer close(s.painted)
		painter.run()
	})
	s.workers.Go(l.read)
	s.workers.Go(func() { s.listen(newDecoder(maxPaste, s.deliver, pacer.receive)) })
	return s, nil
}

// Profile returns the profile as resolved against what the terminal can do.
func (s *Screen) Profile() Profile { return s.profile }

// Ready holds a token when the link can take another frame. There is one at
// the start, and another after every Show, Sync and ShowBare.
func (s *Screen) Ready() <-chan struct{} { return s.ready }

// Clear starts a blank frame, at the window's present size.
func (s *Screen) Clear() { s.frame.reset(s.link.size()) }

// Show hands the frame to the painter, in place of any that has not gone yet.
// It never waits for the link.
func (s *Screen) Show() { s.show(false) }

// Sync is Show, for a terminal whose contents can no longer be trusted.
func (s *Screen) Sync() { s.show(true) }

func (s *Screen) show(repaint bool) {
	s.mailbox.post(func(o *orders, v *view) {
		o.show, o.repaint = true, o.repaint || repaint
		v.frame.copyFrom(&s.frame)
		v.base, v.bare, v.text = look(0).with(&s.base), false, ""
	})
}

// ShowBare shows text on the main screen until the next Show, with the mouse
// left to the terminal, so that a person can scroll, select and copy it.
func (s *Screen) ShowBare(text string) {
	s.mailbox.post(func(o *orders, v *view) { o.show, v.bare, v.text = true, true, text })
}

// SetClipboard offers up to 1 MiB to the person's clipboard. Terminals do not
// say whether they took it.
func (s *Screen) SetClipboard(data []byte) {
	if s.dialect.osc && len(data) > 0 && len(data) <= maxClipboard {
		data = bytes.Clone(data)
		s.mailbox.post(func(o *orders, _ *view) { o.clipboard = data })
	}
}

// Background does the work of Ctrl-Z: it restores the terminal, stops the
// process, and returns once that is in the foreground again.
func (s *Screen) Background() error {
	if s.link.job.stop == nil {
		return errNoJobControl
	}
	result := make(chan error)
	select {
	case s.pauses <- result:
		return <-result
	case <-s.closing:
		return errClosed
	case <-time.After(leaveWait):
		return errors.New("the terminal is not taking output")
	}
}

// Fini restores the terminal and closes the Tty. On a dead link it gives up
// after two seconds.
func (s *Screen) Fini() {
	s.fini.Do(func() {
		close(s.closing)
		await(s.painted, leaveWait+releaseWait)
		released := make(chan struct{})
		go func() {
			defer close(released)
			s.link.release()
			s.workers.Wait()
		}()
		await(released, releaseWait)
	})
}

func await(done <-chan struct{}, patience time.Duration) {
	select {
	case <-done:
	case <-time.After(patience):
	}
}
