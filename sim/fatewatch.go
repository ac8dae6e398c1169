package sim

import (
	"context"
	"fmt"
	"slices"
	"time"

	"vie/sim/board"
)

// A fateWatch finds out what becomes of the board in the current era. The State's mutex guards it.
type fateWatch struct {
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
	// searchRest is how many times as long as a fruitless search the watch waits before the next.
	searchRest = 10
)

func (l *fateWatch) restart() {
	if l.cancel != nil {
		l.cancel()
	}
	*l = fateWatch{}
}

// repeats returns how long ago the same cells were seen, or 0.
func (l *fateWatch) repeats(w World) int64 {
	old, known := l.seen[w.Board.Hash()]
	if known && slices.Equal(old.ants, w.Ants) {
		span := w.Generation - old.generation
		if span%2 == 0 || !w.Rule.Alternates() {
			return max(span, 0)
		}
	}
	if len(l.seen) >= maxSightings || l.seen == nil {
		l.seen = map[board.Hash]sighting{}
	}
	l.seen[w.Board.Hash()] = sighting{w.Generation, w.Ants}
	return 0
}

// watchForFate follows each step. It notices a board that is empty or has been seen
// before, and otherwise lets Options.Settle search now and then.
func (s *State) watchForFate(before World) {
	now, l := s.history.current(), &s.fateWatch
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
	span := l.repeats(w)
	switch {
	case w.IsEmpty() && w.Generation == before.Generation+1:
		s.recordFate(Fate{Outcome: Died, Since: w.Generation})
	case w.IsEmpty():
		s.startPinpoint(Fate{Outcome: Died, Since: w.Generation, Rough: true})
	case span > 0:
		s.startPinpoint(Fate{Outcome: Cycle, Since: w.Generation - span, Period: span, Rough: true})
	case s.options.Settle != nil && l.cancel == nil && l.nextTry.IsZero():
		origin := now.origin
		s.startSearch(func(ctx context.Context) Fate { return s.options.Settle(ctx, origin) })
	case s.options.Settle != nil && l.cancel == nil && time.Now().After(l.nextTry):
		s.startSearch(func(ctx context.Context) Fate {
			fate := s.options.Settle(ctx, w)
			fate.Rough = fate.Rough || fate.Since == w.Generation
			return fate
		})
	}
}

func (s *State) startPinpoint(rough Fate) {
	s.history.current().fate = rough
	points := s.checkpoints.worlds()
	s.startSearch(func(ctx context.Context) Fate {
		ctx, cancel := context.WithTimeout(ctx, pinpointBudget)
		defer cancel()
		return pinpoint(ctx, s.Budget().Limit()/4, points, rough)
	})
}

// startSearch replaces the search in progress.
func (s *State) startSearch(find func(context.Context) Fate) {
	if s.fateWatch.cancel != nil {
		s.fateWatch.cancel()
	}
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	s.fateWatch.cancel = cancel
	memory := s.Budget().Limit()/4 + 3*s.history.current().sizes.world
	s.workers.Go(func() {
		defer cancel()
		began := time.Now()
		fate, err := s.searchWithin(ctx, memory, find)
		s.update(func() {
			if ctx.Err() != nil {
				return
			}
			s.fateWatch.cancel, s.fateWatch.nextTry = nil, time.Now().Add(time.Second+searchRest*time.Since(began))
			if err != nil {
				s.announce(Notice{FromRun: true, Failed: true, Text: err.Error()})
			} else if fate.Outcome != "" {
				s.recordFate(fate)
			}
		})
	})
}

// searchWithin searches only in memory that nothing else wants.
func (s *State) searchWithin(ctx context.Context, memory int64, find func(context.Context) Fate) (Fate, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &claim{kind: cacheClaim, giveUp: cancel}
	if !s.options.Budget.admit(c, memory, cacheClaim) {
		return Fate{}, nil
	}
	defer s.options.Budget.set(c, 0)
	return guardedSearch(ctx, find)
}

func guardedSearch(ctx context.Context, find func(context.Context) Fate) (fate Fate, err error) {
	defer func() {
		fault := recover()
		if fault != nil {
			err = fmt.Errorf("looking for the board's fate failed: %v", fault)
		}
	}()
	return find(ctx), nil
}

func (s *State) recordFate(fate Fate) {
	if s.fateWatch.cancel != nil {
		s.fateWatch.cancel()
		s.fateWatch.cancel = nil
	}
	s.history.current().fate = fate
	s.pauseAtFate()
}

// pauseAtFate stops a run that has just met its fate, going back if it overshot.
func (s *State) pauseAtFate() {
	now, r := s.history.current(), &s.run
	if !s.fateWatch.waiting || s.fateWatch.cancel != nil || now.world.Generation < now.fate.Since {
		return
	}
	s.fateWatch.waiting = false
	if r.running && r.pauseOnSettle && now.fate.Since > now.origin.Generation {
		r.pause()
		r.travelling, r.target = now.fate.Since != now.world.Generation, now.fate.Since
		s.announce(Notice{FromRun: true, Text: fmt.Sprintf("Paused where the board settled, at generation %d", now.fate.Since)})
	}
}
