package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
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
