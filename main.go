// Command vie is a Game of Life editor for the terminal.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"vie/editor/cli"
)

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		// A second Ctrl-C ends the process. A second hang-up must not: a closing
		// terminal sends two, and unsaved work is still being written.
		signal.Reset(os.Interrupt)
		cancel()
	}()
	os.Exit(cli.Main(ctx, os.Args[1:]))
}
