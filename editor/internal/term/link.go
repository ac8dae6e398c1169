package term

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"

	"github.com/gdamore/tcell/v2"
)

// A job is the process as a shell controls it. A remote terminal has the zero job.
type job struct {
	stop      func() error   // returns once the process is continued
	continued chan os.Signal // after a stop from outside
}

// A link is a started Tty, with channels for its input, its resizes and its end.
type link struct {
	tty tcell.Tty
	job job

	input   chan []byte // closed after the last byte
	resized chan struct{}
	gone    chan struct{} // closed once the Tty has failed or been released
	hangUp  func()

	window atomic.Pointer[image.Point]
	pixels atomic.Pointer[image.Point] // the window's size in those, if the device knows it

	// A Tty cannot be restarted while it is being read, and Drain ends a read
	// with the same errors as a lost terminal.
	reading sync.Mutex
	pausing atomic.Bool
}

func startLink(tty tcell.Tty, j job) (*link, error) {
	l := &link{
		tty:     tty,
		job:     j,
		input:   make(chan []byte),
		resized: make(chan struct{}, 1),
		gone:    make(chan struct{}),
	}
	l.hangUp = sync.OnceFunc(func() { close(l.gone) })
	tty.NotifyResize(func() { notify(l.resized) })
	if err := tty.Start(); err != nil {
		return nil, fmt.Errorf("start the terminal: %w", err)
	}
	l.measure()
	return l, nil
}

// measure asks for the window's size. A serial line or a script reports none.
func (l *link) measure() image.Point {
	size := image.Pt(80, 24)
	w, err := l.tty.WindowSize()
	if err == nil && w.Width > 0 && w.Height > 0 {
		size = image.Pt(min(w.Width, maxWidth), min(w.Height, maxHeight))
	}
	l.window.Store(&size)
	l.pixels.Store(&image.Point{X: w.PixelWidth, Y: w.PixelHeight})
	return size
}

func (l *link) size() image.Point { return *l.window.Load() }

func (l *link) pixelSize() image.Point { return *l.pixels.Load() }

func (l *link) read() {
	defer close(l.input)
	buf := make([]byte, readSize)
	for {
		l.reading.Lock()
		n, err := l.tty.Read(buf)
		lost := err != nil && !l.pausing.Load()
		l.reading.Unlock()
		if n > 0 {
			select {
			case l.input <- bytes.Clone(buf[:n]):
			case <-l.gone:
			}
		}
		select {
		case <-l.gone:
			return
		default:
			if lost {
				return
			}
		}
	}
}

func (l *link) write(p []byte) {
	if _, err := l.tty.Write(p); err != nil {
		l.hangUp()
	}
}

// pause hands the device back to the shell while wait runs.
func (l *link) pause(wait func() error) error {
	select {
	case <-l.gone: // the device may be the shell's by now
		return errClosed
	default:
	}
	l.pausing.Store(true)
	drainErr := l.tty.Drain()
	l.reading.Lock()
	defer l.reading.Unlock()
	defer l.pausing.Store(false)
	if err := errors.Join(drainErr, l.tty.Stop()); err != nil {
		l.hangUp()
		return fmt.Errorf("restore the terminal: %w", err)
	}
	stopErr := wait()
	if errors.Is(stopErr, errClosed) {
		l.hangUp()
		return stopErr
	}
	if err := l.tty.Start(); err != nil {
		l.hangUp()
		return fmt.Errorf("start the terminal: %w", err)
	}
	// Resizes were announced to the shell in the meantime.
	notify(l.resized)
	return stopErr
}

// release restores the device's modes and closes it, which also ends a blocked
// read or write. Errors mean that there is no terminal left to restore.
func (l *link) release() {
	l.hangUp()
	signal.Stop(l.job.continued)
	_ = l.tty.Drain()
	_ = l.tty.Stop()
	_ = l.tty.Close()
}
