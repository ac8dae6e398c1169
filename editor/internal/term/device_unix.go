//go:build unix

package term

import (
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
)

func openDevice(tty tcell.Tty, p Profile, o options) (*Screen, error) {
	continued := make(chan os.Signal, 1)
	o.job = job{stop: func() error { return stopJob(continued) }, continued: continued}
	if os.Getenv("TMUX") != "" {
		o.copyLocally = copyThroughTmux
	}
	s, err := open(&device{Tty: tty}, p, o)
	if err == nil {
		signal.Notify(continued, syscall.SIGCONT)
	}
	return s, err
}

// A device is tcell's /dev/tty, which it leaves alone once it is stopped. After
// Ctrl-Z the terminal is the shell's, and touching it would stop the process again.
type device struct {
	tcell.Tty
	started atomic.Bool
}

func (d *device) Start() error {
	err := d.Tty.Start()
	d.started.Store(err == nil)
	return err
}

func (d *device) Read(p []byte) (int, error) {
	if !d.started.Load() {
		return 0, errClosed
	}
	return d.Tty.Read(p)
}

func (d *device) Write(p []byte) (int, error) {
	if !d.started.Load() {
		return 0, errClosed
	}
	return d.Tty.Write(p)
}

func (d *device) Drain() error {
	if !d.started.Load() {
		return nil
	}
	return d.Tty.Drain()
}

func (d *device) Stop() error {
	wasStarted := d.started.Swap(false)
	if !wasStarted {
		return nil
	}
	return d.Tty.Stop()
}

// stopJob stops the whole process group, as the terminal would have.
func stopJob(continued <-chan os.Signal) error {
	ended := make(chan os.Signal, 1)
	signal.Notify(ended, syscall.SIGTERM)
	defer signal.Stop(ended)
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return fmt.Errorf("stop the process: %w", err)
	}
	// The signal takes a moment to arrive. With no shell above us, as under
	// "ssh -t host vie", the kernel discards it and no SIGCONT will follow.
	select {
	case <-continued:
	case <-time.After(releaseWait):
	}
	// A shell ends a stopped job by continuing it in the background, where taking the
	// terminal again would only stop it once more.
	select {
	case <-ended:
		return errClosed
	case <-time.After(releaseWait / 10):
		return nil
	}
}
