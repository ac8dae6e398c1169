// Package room tells the editors of one served board about each other: where each
// is looking, and whether the board is locked. It knows nothing of SSH or cells.
package room

import (
	"errors"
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
	Name  string
	Owner bool
	Gaze
}

// A Room is the people on one board.
type Room struct {
	name   string
	onLock func()

	mu      sync.Mutex
	seats   []*Seat
	locked  bool
	trouble error
}

// New returns an empty Room. It calls onLock after the lock has changed.
func New(name string, locked bool, onLock func()) *Room {
	return &Room{name: name, locked: locked, onLock: onLock}
}

// Locked reports whether only the owner may change the board.
func (r *Room) Locked() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.locked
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

// A Seat is one connection's place in a Room.
type Seat struct {
	room    *Room
	person  Person // only its Gaze changes
	changes chan struct{}
}

// Join seats a person, with a number after a name that is taken.
func (r *Room) Join(name string, owner bool) *Seat {
	s := &Seat{room: r, person: Person{Name: name, Owner: owner}, changes: make(chan struct{}, 1)}
	r.change(s, func() {
		for n := 2; slices.ContainsFunc(r.seats, func(other *Seat) bool { return other.person.Name == s.person.Name }); n++ {
			s.person.Name = fmt.Sprint(name, n)
		}
		r.seats = append(r.seats, s)
	})
	return s
}

// Leave gives up the seat.
func (s *Seat) Leave() {
	s.room.change(s, func() { s.room.seats = slices.DeleteFunc(s.room.seats, func(other *Seat) bool { return other == s }) })
}

// Name returns the person's name, which is unique in the Room.
func (s *Seat) Name() string { return s.person.Name }

// Board returns the name of the Room.
func (s *Seat) Board() string { return s.room.name }

// Changes holds a token when the others, or the lock, have changed.
func (s *Seat) Changes() <-chan struct{} { return s.changes }

// Look tells the others where this person is.
func (s *Seat) Look(g Gaze) {
	if g != s.person.Gaze {
		s.room.change(s, func() { s.person.Gaze = g })
	}
}

// Others returns everyone else, in the order in which they came.
func (s *Seat) Others() []Person {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	var others []Person
	for _, other := range s.room.seats {
		if other != s {
			others = append(others, other.person)
		}
	}
	return others
}

// Locked reports whether the Room is locked.
func (s *Seat) Locked() bool { return s.room.Locked() }

// Trouble returns why the board cannot be saved, if it cannot.
func (s *Seat) Trouble() error {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	return s.room.trouble
}

// MayChange fails if this person can only watch.
func (s *Seat) MayChange() error {
	if !s.person.Owner && s.Locked() {
		return errors.New("the board is locked: you can only watch, and :watch follows its owner")
	}
	return nil
}

// Lock locks or unlocks the Room.
func (s *Seat) Lock(on bool) error {
	if !s.person.Owner {
		return errors.New("only the person who made this board can lock or unlock it")
	}
	s.room.change(s, func() { s.room.locked = on })
	s.room.onLock()
	return nil
}
