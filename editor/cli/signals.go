package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Interruptible returns a context that ends on Ctrl-C, SIGTERM, SIGQUIT or a hang-up, so that
// a command can keep its work and restore the terminal.
func Interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		// A second Ctrl-C ends the process. A second hang-up must not: a closing
		// terminal sends two, and unsaved work is still being written.
		signal.Reset(os.Interrupt, syscall.SIGQUIT)
		cancel()
	}()
	return ctx
}

// An interrupted command has a second in which to end, whatever it is blocked on.
const (
	writeDeadline   = 600 * time.Millisecond // from the signal, until files that are not yet whole are given up
	commandDeadline = 700 * time.Millisecond // and until the command is left behind
	messageWait     = 100 * time.Millisecond // for the error after that, since standard error may be blocked too
)

// keepsWork annotates a command that is waited for however long it takes, because
// what it does after a signal is to write unsaved work.
const keepsWork = "keeps-work"

// outlasting returns a context that ends some time after ctx does.
func outlasting(ctx context.Context, by time.Duration) context.Context {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(by, cancel) })
	return later
}

// await runs work, and leaves it behind if ctx ends first.
func await(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
