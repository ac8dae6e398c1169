package room

import (
	"errors"
	"fmt"
)

// A Slide is what a presenter's editor shows beside the cells. Only editors look
// inside one, and none changes it once it has been shown.
type Slide interface{ IsSlide() }

// Present makes everyone else an audience, which sees this person's slides and cannot
// change the board. A teacher can take over from anyone.
func (s *Seat) Present() error {
	var refusal error
	s.room.change(s, func() {
		current := s.room.presenter
		switch {
		case !s.person.Teacher && !s.person.Owner:
			refusal = errors.New("only a teacher, or the person who made this board, can present")
		case !s.person.Teacher && s.room.lock == LockedByTeacher:
			refusal = errors.New("a teacher has locked this board, so only a teacher can present")
		case !s.person.Teacher && current != nil && current != s:
			refusal = errAudience(current)
		default:
			s.room.presenter, s.room.slide = s, nil
		}
	})
	return refusal
}

func errAudience(presenter *Seat) error {
	return fmt.Errorf("while %s presents you can only watch; your view and keys come back after", presenter.person.Name)
}

// StopPresenting does nothing unless this person is presenting.
func (s *Seat) StopPresenting() {
	s.room.change(s, func() {
		if s.room.presenter == s {
			s.room.presenter, s.room.slide = nil, nil
		}
	})
}

// Presenting reports whether this person is presenting.
func (s *Seat) Presenting() bool {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	return s.room.presenter == s
}

// Show gives the audience a new slide, if this person is presenting.
func (s *Seat) Show(slide Slide) {
	s.room.change(s, func() {
		if s.room.presenter == s {
			s.room.slide = slide
		}
	})
}

// Presentation returns who else is presenting and their latest slide, or a nil Slide.
func (s *Seat) Presentation() (presenter string, slide Slide) {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if s.room.slide == nil || s.room.presenter == s {
		return "", nil
	}
	return s.room.presenter.person.Name, s.room.slide
}

// MayAct fails while this person is in an audience.
func (s *Seat) MayAct() error {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if s.room.presenter == nil || s.room.presenter == s {
		return nil
	}
	return errAudience(s.room.presenter)
}
