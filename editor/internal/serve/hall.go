package serve

import (
	"cmp"
	"context"
	"errors"
	"sync"
)

// The hall knows who is on which board, and whether a teacher has called the class. It moves
// nobody: each visit hears that something has changed, and works out where to go.
type hall struct {
	mu     sync.Mutex
	visits map[*visit]chan struct{} // each holds a token after a change
	call   *call                    // nil unless the class is called
}

// A call lasts until its teacher dismisses the class or disconnects.
type call struct {
	board   *servedBoard
	teacher *session
}

func (h *hall) enter(v *visit) (changes <-chan struct{}, leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.visits[v] = make(chan struct{}, 1)
	return h.visits[v], func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.visits, v)
	}
}

func (h *hall) change(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	do()
	for _, changes := range h.visits {
		select {
		case changes <- struct{}{}:
		default:
		}
	}
}

func (h *hall) currentCall() *call {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.call
}

// endCallIf has every visit look about it, whether or not it ends a call.
func (h *hall) endCallIf(isOver func(*call) bool) (ended bool) {
	h.change(func() {
		ended = h.call != nil && isOver(h.call)
		if ended {
			h.call = nil
		}
	})
	return ended
}

// elsewhere returns, by key, the boards that people are on other than their own.
func (h *hall) elsewhere() map[string]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	places := map[string]string{}
	for v := range h.visits {
		places[v.person.Key] = max(places[v.person.Key], v.address)
	}
	return places
}

var errNotTeacher = errors.New("only a teacher can call the class, or dismiss it")

// Call brings every student to this board, and those who connect later too.
func (v *visit) Call() (students int, err error) {
	if !v.person.Teacher {
		return 0, errNotTeacher
	}
	h, keys := &v.server.hall, map[string]bool{}
	h.change(func() {
		h.call = &call{board: v.board, teacher: v.session}
		for other := range h.visits {
			if !other.person.Teacher {
				keys[other.person.Key] = true
			}
		}
	})
	return len(keys), nil
}

// Dismiss ends any teacher's call.
func (s *session) Dismiss() error {
	switch {
	case !s.person.Teacher:
		return errNotTeacher
	case !s.server.hall.endCallIf(func(*call) bool { return true }):
		return errors.New("nobody has been called; :call brings everyone here")
	}
	return nil
}

// Calling reports whether this person's call goes on.
func (s *session) Calling() bool {
	c := s.server.hall.currentCall()
	return c != nil && c.teacher == s
}

// heed takes the person to another board once they are called, dismissed, or left on one
// that is deleted. It returns then, or when ctx ends.
func (v *visit) heed(ctx context.Context, changes <-chan struct{}) {
	for {
		next, err := v.summons(v.server.hall.currentCall())
		if err != nil {
			v.end(err)
			return
		}
		if next != nil {
			_ = v.goOn(ctx, next) // if the person was leaving anyway, the next visit hears the same
			return
		}
		select {
		case <-changes:
		case <-ctx.Done():
			return
		}
	}
}

// summons opens the board that the person must go to, or returns nil if they may stay.
func (v *visit) summons(c *call) (*visit, error) {
	isNew := c != nil && c != v.answered.Load() && !v.person.Teacher
	deleter := v.board.deletedBy.Load()
	switch {
	case isNew && c.board != v.board:
		next, err := v.sendTo(v.seenAsGuest(c.board), c.teacher.label()+" has called everyone here; you will go back after")
		if err == nil {
			next.answered.Store(c)
			next.back = cmp.Or(v.back, &v.destination)
		}
		return next, err
	case isNew:
		v.answered.Store(c)
	case c == nil && v.back != nil:
		return v.sendTo(*v.back, "The class is dismissed, and you are back where you were")
	}
	if deleter == nil {
		return nil, nil //nolint:nilnil // no visit is an answer.
	}
	return v.sendTo(v.destination, *deleter+" has deleted the shared board "+v.board.name+"; this is your own")
}

// sendTo opens a board or, if that is gone, the person's own.
func (v *visit) sendTo(to destination, why string) (*visit, error) {
	next, err := v.arrive(to)
	if err != nil {
		if to.board != v.board {
			why = to.title() + ": " + err.Error() + "; this is your own board"
		}
		if to, err = v.own(); err == nil {
			next, err = v.arrive(to)
		}
	}
	if err != nil {
		return nil, err
	}
	next.greeting, next.wasSent = why, true
	next.answered.Store(v.answered.Load())
	return next, nil
}

// seenAsGuest returns the destination of a student who is called to any board.
func (s *session) seenAsGuest(b *servedBoard) destination {
	for _, own := range s.server.ownBoards() {
		switch {
		case own.board != b:
		case own.holder.Key == s.person.Key:
			return destination{board: b, holder: s.person.Key}
		default:
			return destination{board: b, address: classPrefix + own.name, holder: own.holder.Key}
		}
	}
	return sharedAt(b)
}
