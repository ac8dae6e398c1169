package sim

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"vie/sim/board"
	"vie/sim/internal/engine"
	"vie/sim/internal/engine/firststep"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/memory"
	"vie/sim/rule"
)

// ErrGeneration reports a run that would pass MaxGeneration.
var ErrGeneration = errors.New("the run would pass the last generation, 2^62")

// DefaultMemory returns the memory limit that applies where none is given: the
// lesser of 2 GiB and a quarter of the machine's memory.
func DefaultMemory() int64 { return memory.DefaultLimit() }

// Advance returns w after n generations, within the default memory limit.
func Advance(ctx context.Context, w World, n int64) (World, error) {
	s := NewStepper(0)
	defer s.Close()
	return s.Advance(ctx, w, n)
}

// A Stepper advances worlds, and keeps its engine's cache from one call to the
// next. It serves one goroutine at a time, and must be closed.
type Stepper struct {
	// Progress, if set, is told the generations that a call passes through.
	Progress func(generation int64)
	// Salvage makes a call that fails or is cancelled return the last generation
	// that it reached, which takes a moment. Otherwise it returns its argument.
	Salvage bool

	memory int64
	set    bitcells.Set
	used   bool // whether it has been asked to advance, and so is likely to be asked again
	choice engine.Choice
	engine engine.Engine
	// An engine's memory may lie outside Go's heap. This frees it if Close is forgotten.
	cleanup runtime.Cleanup

	at      World // the engine's generation, and its last export
	current bool  // whether the engine still holds at.Board

	fixedCost time.Duration // what the last call spent on its last generation and on exports
}

// Memory returns about how many bytes the Stepper may take.
func (s *Stepper) Memory() int64 { return s.memory }

// NewStepper returns a Stepper that takes about so many bytes, or DefaultMemory for 0.
func NewStepper(memory int64) *Stepper {
	if memory <= 0 {
		memory = DefaultMemory()
	}
	return &Stepper{memory: memory, set: bitcells.Best()}
}

// Close drops the cache, and gives its large tables back to the system at once. The
// Stepper can be used again.
func (s *Stepper) Close() {
	s.closeEngine()
	s.current, s.at = false, World{}
}

func (s *Stepper) closeEngine() {
	if s.engine != nil {
		s.cleanup.Stop()
		s.engine.Close()
	}
	s.engine = nil
}

// tidy keeps the cache small while the steps are easy.
func (s *Stepper) tidy(easy bool) {
	if s.engine != nil {
		s.engine.Tidy(easy)
	}
}

// Advance returns w after n generations. It fails with the context's error,
// ErrGeneration, board.ErrRange or board.ErrTooLarge, or if the rule cannot run on
// the grid.
func (s *Stepper) Advance(ctx context.Context, w World, n int64) (World, error) {
	err := checkRun(w, n)
	if err != nil || n == 0 {
		return w, err
	}
	first := !s.used
	s.used = true
	if first && n == 1 {
		if b, taken := firststep.Take(ctx, w.Rule, w.Grid, w.Board, s.set, s.memory); taken {
			next := w
			next.Board, next.Generation = b, w.Generation+1
			next.countChanges(w.Board)
			return next, nil
		}
	}
	if err := s.load(ctx, w); err != nil {
		return w, err
	}
	err = s.runTo(ctx, w.Generation+n-1)
	if err == nil {
		began := time.Now()
		err = s.countedStep(ctx)
		s.fixedCost = time.Since(began)
	}
	switch {
	case err == nil:
		return s.at, nil
	case s.Salvage && s.at.Generation > w.Generation:
		return s.salvage(context.WithoutCancel(ctx), w), err
	}
	return w, err
}

func checkRun(w World, n int64) error {
	switch {
	case n < 0:
		return fmt.Errorf("cannot advance by %d generations", n)
	case n > MaxGeneration || w.Generation > MaxGeneration-n:
		return ErrGeneration
	}
	_, err := w.Rule.FitGrid(w.Grid)
	return err
}

// salvage takes one more step if it can, since only that gives births and deaths.
func (s *Stepper) salvage(ctx context.Context, fallback World) World {
	if s.export(ctx) != nil {
		return fallback
	}
	reached := s.at
	if s.countedStep(ctx) == nil {
		return s.at
	}
	reached.Births, reached.Deaths = board.Count{}, board.Count{}
	return reached
}

func (s *Stepper) load(ctx context.Context, w World) error {
	choice := engine.Choose(w.Rule, w.Grid, w.Board)
	if s.engine == nil || choice != s.choice {
		s.Close()
		s.choice, s.engine = choice, choice.Build(s.set, s.memory)
		s.cleanup = runtime.AddCleanup(s, engine.Engine.Close, s.engine)
	}
	if s.current && s.at.Generation == w.Generation && s.at.SameCells(w) {
		s.at = w
		return nil
	}
	s.engine.Place(w.Ants)
	err := s.engine.Load(ctx, w.Board, w.Generation)
	s.at, s.current = w, err == nil
	return err
}

func (s *Stepper) export(ctx context.Context) error {
	if s.current {
		return nil
	}
	b, err := s.engine.Board(ctx)
	if err != nil {
		return err
	}
	s.at.Board, s.at.Ants, s.current = b, s.engine.Ants(), true
	return nil
}

// runTo brings the engine to a generation.
func (s *Stepper) runTo(ctx context.Context, target int64) error {
	var cycle cycleFinder
	for s.at.Generation < target {
		left := target - s.at.Generation
		done, err := s.engine.Advance(ctx, left)
		if err != nil {
			return err
		}
		s.at.Generation, s.current = s.at.Generation+done, false
		if s.Progress != nil {
			s.Progress(s.at.Generation)
		}
		if !s.choice.Leaps() && cycle.due(done, left) {
			if err := s.review(ctx, &cycle, target); err != nil {
				return err
			}
		}
	}
	return nil
}

// review examines the board in the middle of a long run. It skips whole cycles.
func (s *Stepper) review(ctx context.Context, cycle *cycleFinder, target int64) error {
	if err := s.export(ctx); err != nil {
		return err
	}
	w := s.at
	period := cycle.period(w)
	if period > 0 {
		w.Generation += (target - w.Generation) / period * period
	}
	err := s.load(ctx, w)
	if err != nil {
		s.at, s.current = w, true // for salvage; the next call finds no engine
		s.closeEngine()
	}
	return err
}

// countedStep takes one step, and counts its births and deaths.
func (s *Stepper) countedStep(ctx context.Context) error {
	if s.engine == nil {
		return board.ErrTooLarge
	}
	if s.at.Rule.Family() == rule.Ant {
		if err := s.runTo(ctx, s.at.Generation+1); err != nil {
			return err
		}
		return s.export(ctx)
	}
	if err := s.export(ctx); err != nil {
		return err
	}
	before := s.at.Board
	if err := s.runTo(ctx, s.at.Generation+1); err != nil {
		return err
	}
	if err := s.export(ctx); err != nil {
		return err
	}
	s.at.countChanges(before)
	return nil
}

// countChanges sets the births and deaths, from the generation before.
func (w *World) countChanges(before board.Board) {
	live := liveClass(w.Rule)
	w.Births = w.Board.Gained(before, live)
	w.Deaths = before.Count(live).Add(w.Births).Sub(w.Board.Count(live))
}

// Highway reports whether the lone ant of w repeats its steps from now on for ever.
func (s *Stepper) Highway(ctx context.Context, w World) (Fate, bool) {
	if w.Rule.Family() != rule.Ant || s.load(ctx, w) != nil {
		return Fate{}, false
	}
	period, drift, found := s.engine.Highway(ctx)
	if !found {
		return Fate{}, false
	}
	return Fate{Outcome: Highway, Since: w.Generation, Rough: true, Period: period, Drift: drift}, true
}
