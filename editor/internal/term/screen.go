package term

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
)

// ErrNoTerminal means that the process has no controlling terminal.
var ErrNoTerminal = errors.New("no terminal")

var (
	errNoJobControl = errors.New("this terminal has no shell to return to")
	errClosed       = errors.New("the screen is closed")
)

// Screen is a tcell.Screen whose Show never waits for the link. A program that
// animates takes a token from Ready before it draws each frame.
//
// The drawing methods, Show and Sync belong to one goroutine. Fini, Copy,
// ReportMotion and PostEvent may be called from any.
type Screen struct {
	surface

	profile  Profile
	features features
	link     *link
	mailbox  *mailbox
	survey   survey
	tooSlow  atomic.Bool // whether the link has failed to carry the moving pictures

	copyLocally func([]byte) // nil unless some program here takes copies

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

// An Option changes how a Screen is opened.
type Option func(*options)

type options struct {
	maxPaste    int
	startsPaste func([]byte) Match
	job         job
	copyLocally func([]byte)
}

// UnmarkedPastes tells pastes from typing on a terminal that does not mark them.
// Input that arrives in a burst is a paste if startsPaste finds it Complete or OneLine.
// Without this option, all unmarked input is keys.
func UnmarkedPastes(startsPaste func(input []byte) Match) Option {
	return func(o *options) { o.startsPaste = startsPaste }
}

func newOptions(maxPaste int, changes []Option) options {
	o := options{maxPaste: maxPaste, startsPaste: func([]byte) Match { return Mismatch }}
	for _, change := range changes {
		change(&o)
	}
	return o
}

// OpenLocal opens the controlling terminal, wherever the standard streams lead.
func OpenLocal(p Profile, opts ...Option) (*Screen, error) {
	tty, err := tcell.NewDevTty()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNoTerminal, err)
	}
	return openDevice(tty, p, newOptions(maxLocalPaste, opts))
}

// Open takes over a Tty until Fini, which closes it. A paste of more than
// maxPaste bytes is reported and not kept.
func Open(tty tcell.Tty, p Profile, maxPaste int, opts ...Option) (*Screen, error) {
	return open(tty, p, newOptions(maxPaste, opts))
}

func open(tty tcell.Tty, p Profile, o options) (*Screen, error) {
	l, err := startLink(tty, o.job)
	if err != nil {
		return nil, err
	}
	f := featuresOf(p)
	p.NoColor, p.TrueColor = f.colours == 0, f.colours == trueColours
	s := &Screen{
		surface:     newSurface(l.size()),
		profile:     p,
		features:    f,
		link:        l,
		mailbox:     newMailbox(),
		copyLocally: o.copyLocally,
		ready:       make(chan struct{}, 1),
		pauses:      make(chan chan error),
		events:      make(chan tcell.Event, eventQueue),
		posted:      make(chan tcell.Event, eventQueue),
		closing:     make(chan struct{}),
		painted:     make(chan struct{}),
	}
	notify(s.ready)

	painter := &painter{
		link: l, features: f, encoder: newEncoder(f), pacer: newPacer(), mailbox: s.mailbox,
		survey: &s.survey, tooSlow: &s.tooSlow,
		ready: s.ready, pauses: s.pauses, closing: s.closing,
	}
	s.workers.Go(func() {
		defer close(s.painted)
		painter.run()
	})
	s.workers.Go(l.read)
	decoder := newDecoder(o, s.deliver, painter.receive)
	decoder.overhear = s.overhear
	s.workers.Go(func() { s.listen(decoder) })
	return s, nil
}

// Profile returns the profile as resolved against what the terminal can do.
func (s *Screen) Profile() Profile { return s.profile }

// SetASCII sets whether the frames from now on are sent with no byte above 127. It belongs to
// the goroutine that draws.
func (s *Screen) SetASCII(on bool) { s.profile.ASCII, s.features.ascii = on, on }

// Ready holds a token when the link can take another frame. There is one at
// the start, and another after every Show, Sync and ShowBare.
func (s *Screen) Ready() <-chan struct{} { return s.ready }

// Clear starts a blank frame, at the window's present size.
func (s *Screen) Clear() {
	s.frame.reset(s.link.size())
	s.frame.display = s.survey.display(s.frame.graphics, s.frame.size, s.link.pixelSize())
}

// Show hands the frame to the painter, in place of any that has not gone yet.
// It never waits for the link.
func (s *Screen) Show() { s.show(false) }

// Sync is Show, for a terminal whose contents can no longer be trusted.
func (s *Screen) Sync() { s.show(true) }

func (s *Screen) show(repaint bool) {
	s.mailbox.post(func(o *requests, v *view) {
		o.show = true
		o.repaint = o.repaint || repaint
		v.frame.copyFrom(&s.frame)
		v.base = packedStyle(0).with(&s.base)
		v.bare, v.text, v.ascii = false, "", s.features.ascii
	})
}

// ShowBare shows text on the main screen until the next Show, with the mouse
// left to the terminal, so that a person can scroll, select and copy it.
func (s *Screen) ShowBare(text string) {
	s.mailbox.post(func(o *requests, v *view) { o.show, v.bare, v.text, v.ascii = true, true, text, s.features.ascii })
}

// ReportMotion sets whether the mouse is reported as it moves with no button
// held. That costs the link an event for every cell crossed, so it starts off.
func (s *Screen) ReportMotion(on bool) {
	s.mailbox.setMotion(on)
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
