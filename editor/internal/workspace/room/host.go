package room

import (
	"context"
	"io"
	"time"

	"vie/sim"
)

// A Host is the server as one person may use it. All but Calling use the disk, so they
// belong in a job.
type Host interface {
	// Boards lists the boards that the person may visit, their own first.
	Boards() []Listing
	// Visit ends the person's editor, and starts it again on another board, unless
	// ctx ends before that has been opened. It fails with a NoBoard where Make would not.
	Visit(ctx context.Context, address string) error
	// Make makes a shared board, and visits it.
	Make(ctx context.Context, name string) error
	// Delete takes a shared board away, and sends whoever is on it to their own.
	Delete(address string) error

	// Call brings every student to this board, and returns how many are connected.
	Call() (students int, err error)
	// Dismiss sends them back to where they were.
	Dismiss() error
	// Calling reports whether this person has called them, and not yet dismissed them.
	Calling() bool

	// HandIn keeps a copy for the teachers, with the time before its name, and returns its path.
	HandIn(ctx context.Context, name string, content func(io.Writer) error) (path string, err error)
}

// NoBoard is the error for a shared board that does not exist, but could.
type NoBoard struct {
	Name   string
	Others []string // the shared boards that do
}

func (e NoBoard) Error() string { return "there is no shared board " + e.Name }

// A Listing describes one board.
type Listing struct {
	Address string    // "" for the person's own board
	People  []string  // who is on it
	Changed time.Time // zero if it never has
	Locked  bool
	Running bool
	Preview func(context.Context) (sim.World, error)

	Undeletable error // why this person may not delete it, or nil

	// These are for a student's board, in a teacher's list.
	Student   string
	Elsewhere string    // the shared board that the student is on, or another's own
	HandedIn  time.Time // when they last did; zero if never
}
