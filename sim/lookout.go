package sim

import (
	"context"
	"fmt"
	"slices"
	"time"

	"vie/sim/board"
)

// A lookout watches the current era for its fate. The State's mutex guards it.
type lookout struct {
	seen    map[board.Hash]sighting
	cancel  context.CancelFunc // of the search in progress
	nextTry time.Time          // zero until a search has ended
	waiting bool               // whether the run has yet to pause for the fate
}

type sighting struct {
	generation int64
	ants       []board.Ant
}

const (
	maxSightings = 4096
	// pinpointBudget bounds the replay that finds exactly when a cycle began.
	pinpointBudget = 10 * time.Second
	// searchRest is how many times as long as a fruitless search the lookout rests.
	searchRest = 10
)

func (l *lookout) restart() {
	if l.cancel != nil {
		l.cancel()
	}
	*l = lookout{}
}

// repeats returns how long ago the same cells were seen, or 0.
func (l *lookout) repeats(w World) int64 {
	if old, known := l.seen[w.Board.Hash()]; known && slices.Equal(old.ants, w.Ants) {
		if span := w.Generation - old.generation; span%2 == 0 || !w.Rule.Alternates() {
			return max(span, 0)
		}
	}
	if len(l.seen) >= maxSightings || l.seen == nil {
		l.seen = map[board.Hash]sighting{}
	}
	l.seen[w.Board.Hash()] = sighting{w.Generation, w.Ants}
	return 0
}

// look follows each step.
func (s *State) look(before World) {
	now, l := s.history.current(), &s.lookout
	if now.origin.IsEmpty() {
		return
	}
	if now.fate.Outcome != "" {
		l.waiting = l.waiting || before.Generation < now.fate.Since
		s.pauseAtFate()
		return
	}
	l.waiting = true
	l.repeats(before)
	w := now.world
	switch span := l.repeats(w); {
	case w.IsEmpty() && w.Generation == before.Generation+1:
		s.meetFate(Fate{Outcome: Died, Since: w.Generation})
	case w.IsEmpty():
		s.startPinpoint(Fate{Outcome: Died, Since: w.Generation, Rough: true})
	case span > 0:
		s.startPinpoint(Fate{Outcome: Cycle, Since: w.Generation - span, Period: span, Rough: true})
	case s.options.Settle != nil && l.cancel == nil && l.nextTry.IsZero():
		origin := now.origin
		s.search(func(ctx context.Context) Fate { return s.options.Settle(ctx, origin) })
	case s.options.Settle != nil && l.cancel == nil && time.Now().After(l.nextTry):
		s.search(func(ctx context.Context) Fate {
			fate := s.options.Settle(ctx, w)
			fate.Rough = fate.Rough || fate.Since == w.Generation
			return fate
		})
	}
}

func (s *State) startPinpoint(rough Fate) {
	s.history.current().fate = rough
	points := s.trail.worlds()
	s.search(func(ctx context.Context) Fate {
		ctx, cancel := context.WithTimeout(ctx, pinpointBudget)
		defer cancel()
		return pinpoint(ctx, s.options.Memory/4, points, rough)
	})
}

// search replaces the search in progress.
func (s *State) search(find func(context.Context) Fate) {
	if s.lookout.cancel != nil {
		s.lookout.cancel()
	}
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.lookout.cancel = cancel
	s.workers.Go(func() {
		defer cancel()
		began := time.Now()
		fate, err := guardedSearch(ctx, find)
		s.update(func() {
			if ctx.Err() != nil {
				return
			}
			s.lookout.cancel, s.lookout.nextTry = nil, time.Now().Add(time.Second+searchRest*time.Since(began))
			if err != nil {
				s.announce(Notice{FromRun: true, Failed: true, Text: err.Error()})
			} else if fate.Outcome != "" {
				s.meetFate(fate)
			}
		})
	})
}

func guardedSearch(ctx context.Context, find func(context.Context) Fate) (fate Fate, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("looking for the board's fate failed: %v", fault)
		}
	}()
	return find(ctx), nil
}

func (s *State) meetFate(fate Fate) {
	if s.lookout.cancel != nil {
		s.lookout.cancel()
		s.lookout.cancel = nil
	}
	s.history.current().fate = fate
	s.pauseAtFate()
}

// pauseAtFate stops a run that has just met its fate, going back if it overshot.
func (s *State) pauseAtFate() {
	now, r := s.history.current(), &s.run
	if !s.lookout.waiting || s.lookout.cancel != nil || now.world.Generation < now.fate.Since {
		return
	}
	s.lookout.waiting = false
	if r.running && r.pauseOnSettle && now.fate.Since > now.origin.Generation {
		r.pause()
		r.travelling, r.target = now.fate.Since != now.world.Generation, now.fate.Since
		s.announce(Notice{FromRun: true, Text: fmt.Sprintf("Paused where the board settled, at generation %d", now.fate.Since)})
	}
}
