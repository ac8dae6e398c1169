package room

import (
	"context"
	"time"

	"vie/sim"
)

// A Host is the server as one person may use it. Its methods read the disk, so they
// belong in a job.
type Host interface {
	// Boards lists the boards that the person may visit, their own first.
	Boards() []Listing
	// Visit ends the person's editor, and starts it again on another board, unless
	// ctx ends before that has been opened.
	Visit(ctx context.Context, address string) error
}

// A Listing describes one board.
type Listing struct {
	Address string // "" for the person's own board
	Shared  bool
	People  []string  // who is on it
	Changed time.Time // zero if it never has
	Locked  bool
	Running bool
	Preview func(context.Context) (sim.World, error)
}
