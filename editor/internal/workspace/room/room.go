// Package room tells the editors of one served board about each other: where each
// is looking, who is presenting, and whether the board is locked. It must not know SSH,
// or how a board is edited or drawn.
package room

import (
	"fmt"
	"slices"
	"sync"

	"vie/sim/board"
)

// A Gaze is where a person is on the board.
type Gaze struct {
	Cursor, Centre board.Point
	Zoom           int
}

// A Person is someone in a Room.
type Person struct {
	Name    string
	Owner   bool
	Teacher bool
	Guest   bool // whether they were called to somebody else's own board, and so only watch
	Gaze
}

// A Lock says who may change a board. A teacher always may.
type Lock int

// The locks.
const (
	Unlocked        Lock = iota
	LockedByOwner        // the owner may too
	LockedByTeacher      // nobody else may
)

// A Room is the people on one board.
type Room struct {
	onLock  func(Lock)
	locking sync.Mutex // keeps the calls of onLock in order

	mu      sync.Mutex
	seats   []*Seat
	lock    Lock
	trouble error

	announcement announcement
	presenter    *Seat // nil if nobody is presenting
	slide        Slide
}

// An announcement is the last thing that someone did, other than to the cells.
type announcement struct {
	serial uint64 // rises with each
	by     *Seat
	text   string
}

// Open returns an empty Room. It calls onLock after the lock has changed.
func Open(lock Lock, onLock func(Lock)) *Room {
	return &Room{lock: lock, onLock: onLock}
}

// Names returns who is in the Room, in the order in which they came.
func (r *Room) Names() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var names []string
	for _, s := range r.seats {
		names = append(names, s.person.Name)
	}
	return names
}

// SetTrouble tells everyone why the board cannot be saved, or with nil that it can.
func (r *Room) SetTrouble(err error) {
	r.mu.Lock()
	same := (err == nil) == (r.trouble == nil)
	r.mu.Unlock()
	if !same {
		r.change(nil, func() { r.trouble = err })
	}
}

// change runs under the lock, and then tells everyone but its author.
func (r *Room) change(author *Seat, do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
	for _, s := range r.seats {
		if s != author {
			select {
			case s.changes <- struct{}{}:
			default:
			}
		}
	}
}

// An Arrival is how a person comes to a Room.
type Arrival struct {
	Host
	Address  string // of the board among their Boards; "" for their own
	Title    string // what they see it called
	Greeting string // why they are here, if that needs saying
	Wanted   string // the board that they asked for instead, which does not exist
}

// Admit seats a person, with a number after a name that is taken.
func (r *Room) Admit(p Person, a Arrival) *Seat {
	s := &Seat{Arrival: a, room: r, person: p, changes: make(chan struct{}, 1)}
	isTaken := func(other *Seat) bool { return other.person.Name == s.person.Name }
	r.change(s, func() {
		for n := 2; slices.ContainsFunc(r.seats, isTaken); n++ {
			s.person.Name = fmt.Sprintf("%s(%d)", p.Name, n)
		}
		r.seats = append(r.seats, s)
		s.heard = r.announcement.serial
	})
	return s
}
