package room

import (
	"errors"
	"slices"
)

// A Seat is one connection's place in a Room.
type Seat struct {
	Arrival
	room    *Room
	person  Person // only its Gaze changes
	changes chan struct{}
	heard   uint64 // the serial of the last announcement
}

// Leave gives up the seat.
func (s *Seat) Leave() {
	s.StopPresenting()
	s.room.change(s, func() {
		s.room.seats = slices.DeleteFunc(s.room.seats, func(other *Seat) bool { return other == s })
	})
}

// Name returns the person's name, which is unique in the Room.
func (s *Seat) Name() string { return s.person.Name }

// IsTeacher reports whether the person is one.
func (s *Seat) IsTeacher() bool { return s.person.Teacher }

// IsOwnBoard reports whether the board belongs to this person's key.
func (s *Seat) IsOwnBoard() bool { return s.Address == "" }

// Changes holds a token when anything in the Room has changed.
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

// Announce tells the others what this person has done, such as "paused the run".
func (s *Seat) Announce(text string) {
	s.room.change(s, func() {
		s.room.announcement = announcement{serial: s.room.announcement.serial + 1, by: s, text: s.person.Name + " " + text}
	})
}

// Hear returns the latest announcement, once, if it is someone else's.
func (s *Seat) Hear() (text string, isNew bool) {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	latest := s.room.announcement
	isNew = latest.serial != s.heard && latest.by != s
	s.heard = latest.serial
	return latest.text, isNew
}

// Trouble returns why the board cannot be saved, if it cannot.
func (s *Seat) Trouble() error {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	return s.room.trouble
}

func (s *Seat) lock() Lock {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	return s.room.lock
}

// Locked reports whether the Room is locked.
func (s *Seat) Locked() bool { return s.lock() != Unlocked }

// MayChange fails if this person can only watch.
func (s *Seat) MayChange() error {
	if err := s.MayAct(); err != nil {
		return err
	}
	lock := s.lock()
	switch {
	case s.person.Guest:
		return errors.New("this is somebody's own board: you can only watch, and :watch follows the teacher")
	case lock == Unlocked, s.person.Teacher, s.person.Owner && lock == LockedByOwner:
		return nil
	case lock == LockedByTeacher:
		return errors.New("a teacher has locked the board: you can only watch, and :watch follows them")
	}
	return errors.New("the board is locked: you can only watch, and :watch follows its owner")
}

// Lock locks or unlocks the Room.
func (s *Seat) Lock(on bool) error {
	s.room.locking.Lock()
	defer s.room.locking.Unlock()
	lock := Unlocked
	switch {
	case !s.person.Teacher && !s.person.Owner:
		return errors.New("only the person who made this board, or a teacher, can lock or unlock it")
	case !s.person.Teacher && s.lock() == LockedByTeacher:
		return errors.New("a teacher has locked this board, so only a teacher can unlock it")
	case on && s.person.Teacher:
		lock = LockedByTeacher
	case on:
		lock = LockedByOwner
	}
	s.room.change(s, func() { s.room.lock = lock })
	s.room.onLock(lock)
	return nil
}
