package sim

import (
	"fmt"
	"time"
)

// A beforeOriginError reports a GoTo that would pass the last edit.
type beforeOriginError struct{ origin int64 }

func (e beforeOriginError) Error() string {
	return fmt.Sprintf("time goes back only to generation %d, the last edit or load", e.origin)
}

// Run starts or pauses the run. Pausing cancels the step in progress, and a GoTo.
func (s *State) Run(who string, on bool) {
	s.update(func() {
		s.run.pause()
		if on {
			s.run.start(who)
		}
	})
}

// SetSpeed sets the speed that the run asks for.
func (s *State) SetSpeed(speed Speed) { s.update(func() { s.run.setSpeed(speed) }) }

// MaxStepSize is the most that SetStepSize takes.
const MaxStepSize = 1 << 30

// SetStepSize makes a run go so many generations at a time, and show none between. Its
// Speed then counts those steps.
func (s *State) SetStepSize(generations int64) {
	s.update(func() { s.run.stepSize = max(1, min(generations, MaxStepSize)) })
}

// SetWaiting holds a run back, or lets it go on. It still counts as running meanwhile.
func (s *State) SetWaiting(on bool) { s.update(func() { s.run.waiting = on }) }

// SetPauseOnSettle says whether a run pauses at the generation of its Fate.
func (s *State) SetPauseOnSettle(on bool) { s.update(func() { s.run.pauseOnSettle = on }) }

// SetStop makes a run pause each time that it comes to so many generations after the
// board's start. 0 is never.
func (s *State) SetStop(generations int64) { s.update(func() { s.run.stopAfter = generations }) }

// untilStop returns the generations from now to the stop, which is not ahead unless they
// are more than 0.
func (s *State) untilStop() int64 {
	now := s.history.current()
	return s.run.stopAfter - (now.world.Generation - now.start.Generation)
}

// Step pauses, and goes so many generations on or back from where the last GoTo
// is heading. It returns as GoTo does.
func (s *State) Step(who string, by int64) error {
	return s.travel(who, func(from int64) (int64, error) {
		if by > MaxGeneration || by > 0 && from > MaxGeneration-by {
			return 0, ErrGeneration
		}
		return from + max(by, -MaxGeneration), nil
	})
}

// GoTo pauses, and heads for any generation since the last edit. It returns once
// it is there, or after a moment if the way is long; a Snapshot then shows how far
// it has come.
func (s *State) GoTo(who string, generation int64) error {
	return s.travel(who, func(int64) (int64, error) {
		if generation > MaxGeneration {
			return 0, ErrGeneration
		}
		return generation, nil
	})
}

func (s *State) travel(who string, destination func(from int64) (int64, error)) (err error) {
	changes, stop := s.Watch()
	defer stop()
	s.update(func() {
		now := s.history.current()
		target := now.world.Generation
		if s.run.travelling {
			target = s.run.target
		} else {
			s.run.pause()
		}
		target, err = destination(target)
		if err == nil && target < now.origin.Generation {
			err = beforeOriginError{now.origin.Generation}
		}
		if err == nil {
			s.run.goTo(who, target, now.world.Generation)
		}
	})
	for timeout := time.After(shortStep); err == nil && s.Snapshot().Travelling; {
		select {
		case <-changes:
		case <-timeout:
			return nil
		}
	}
	return err
}
