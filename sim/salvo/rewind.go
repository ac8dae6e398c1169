package salvo

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A TooFarError says that a board can be rewound, but not as far as was asked.
type TooFarError struct {
	Most int64 // the generations by which it can be; perhaps 0
	why  error
}

func (e *TooFarError) Error() string {
	if e.Most == 0 {
		return fmt.Sprintf("it cannot go back, since %v", e.why)
	}
	return fmt.Sprintf("it can go back only by %s; before that %v", humanize.Comma(e.Most), e.why)
}

var errDisturbed = errors.New("a ship would have touched something")

// Rewind returns a world that becomes w in n generations: each free ship is moved
// back, and the rest is put in the phase that it had then. The error wraps ErrActive,
// or is a *TooFarError, if there is no such world. Unless progress is nil, that hears how
// many of the generations have been proven.
func Rewind(ctx context.Context, w sim.World, n, memory int64, progress func(done, total int64)) (sim.World, error) {
	switch {
	case n < 0:
		return w, fmt.Errorf("cannot rewind by %d generations", n)
	case n > sim.MaxGeneration || w.Generation < n-sim.MaxGeneration:
		return w, errors.New("that is before the first generation, -2^62")
	}
	earlier, err := rewindCells(ctx, identify.WithoutMarks(w), n, memory, progress)
	if err != nil {
		return w, err
	}
	if w.Rule.Family() == rule.Marked {
		earlier.Board, earlier.Rule = withMarksOf(w, earlier.Living()), w.Rule
	}
	return earlier, nil
}

// withMarksOf lays some live cells among the marks of w, which stay where they are.
func withMarksOf(w sim.World, living board.Board) board.Board {
	const markedOn, markedOff, startOn = 3, 4, 5 // states of History
	allOff := w.Board.Recolour(func(state uint8) uint8 {
		switch {
		case state == markedOn || state == startOn:
			return markedOff
		case w.Rule.State(state).Alive:
			return 0
		}
		return state
	})
	stillAlive := w.Board.And(w.Living()).And(living)
	return allOff.Or(living).Or(stillAlive)
}

func rewindCells(ctx context.Context, w sim.World, n, memory int64, progress func(done, total int64)) (sim.World, error) {
	if progress != nil {
		progress(0, n)
	}
	splitter, err := newSplitter(ctx, w, memory)
	if err != nil {
		return w, err
	}
	defer splitter.id.Close()
	stepper := sim.NewStepper(memory)
	defer stepper.Close()
	if progress != nil { // the proof runs ever earlier pasts
		stepper.Progress = func(generation int64) { progress(min(max(0, w.Generation-generation), n), n) }
	}

	var failure error
	for _, ships := range splitter.choices {
		earlier, err := splitter.rewind(ctx, stepper, ships, n)
		if err == nil || ctx.Err() != nil {
			return earlier, err
		}
		if howFar(err) >= howFar(failure) {
			failure = err
		}
	}
	if w.Grid != (rule.Grid{}) {
		earlier, found := rewindCycle(ctx, splitter.id, stepper, w, n)
		if found {
			return earlier, nil
		}
	}
	return w, failure
}

// howFar returns how far back a failed attempt could have gone, or -1.
func howFar(err error) int64 {
	tooFar, ok := errors.AsType[*TooFarError](err)
	if ok {
		return tooFar.Most
	}
	return -1
}

func (s *splitter) rewind(ctx context.Context, stepper *sim.Stepper, ships []identify.Object, n int64) (sim.World, error) {
	salvo, err := s.split(ctx, ships)
	if err != nil {
		return s.world, err
	}
	earlier, err := salvo.provenPast(ctx, stepper, n)
	if !isDisproof(err) {
		return earlier, err
	}
	// It doubles before it halves, so that it seldom has to run a long crash.
	good, bad := int64(0), n
	for bad-good > 1 {
		middle := good + min(good+1, (bad-good)/2)
		_, err := salvo.provenPast(ctx, stepper, middle)
		switch {
		case err == nil:
			good = middle
		case isDisproof(err):
			bad = middle
		default:
			return s.world, err
		}
	}
	// One step on from the first past that fails shows where it does.
	why := salvo.checkStride(ctx, stepper, s.world.Generation-bad, 1)
	if !isDisproof(why) {
		why = errDisturbed
	}
	return s.world, &TooFarError{good, why}
}

func isDisproof(err error) bool { return errors.Is(err, errDisturbed) || errors.Is(err, errNeverFired) }

// provenPast moves each part back by n, and checks that the result runs into the world
// of s. It checks ever earlier pasts, each against the one before, and so stops near
// the latest crash without running what comes of it.
func (s Salvo) provenPast(ctx context.Context, stepper *sim.Stepper, n int64) (sim.World, error) {
	for back := int64(0); back < n; {
		const firstStride = 64
		stride := min(max(back, firstStride), n-back)
		back += stride
		if err := s.checkStride(ctx, stepper, s.world.Generation-back, stride); err != nil {
			return s.world, err
		}
	}
	return s.worldAt(ctx, s.world.Generation-n)
}

// checkStride runs the parts together from a generation, and fails unless they then
// are as they would be apart.
func (s Salvo) checkStride(ctx context.Context, stepper *sim.Stepper, from, generations int64) error {
	earlier, err := s.worldAt(ctx, from)
	if err != nil {
		return err
	}
	apart, err := s.worldAt(ctx, from+generations)
	if err != nil {
		return err
	}
	together, err := stepper.Advance(ctx, earlier, generations)
	if err != nil {
		return err
	}
	changed := together.Board.Diff(apart.Board)
	if !changed.IsEmpty() {
		return fmt.Errorf("%w near %s", errDisturbed, firstCell(changed))
	}
	return nil
}

// worldAt returns the parts on their grid, as each would be in a generation if left alone.
func (s Salvo) worldAt(ctx context.Context, generation int64) (sim.World, error) {
	w := sim.World{Rule: s.world.Rule, Grid: s.world.Grid, Generation: generation}
	cells, err := s.at(ctx, generation)
	w.Board = onGrid(cells, w)
	return w, err
}

// rewindCycle goes back by going forward, on a grid whose whole board repeats.
func rewindCycle(ctx context.Context, id *identify.Identifier, stepper *sim.Stepper, w sim.World, n int64) (sim.World, bool) {
	ending, err := id.Ending(ctx, w)
	if err != nil || ending.Kind != identify.StillLife && ending.Kind != identify.Oscillator {
		return w, false
	}
	earlier, err := stepper.Advance(ctx, w, modulo(-n, ending.Period))
	if err != nil {
		return w, false
	}
	earlier.Generation, earlier.Births, earlier.Deaths = w.Generation-n, board.Count{}, board.Count{}
	// A whole period proves that w is in the cycle, and not just on its way there.
	again, err := stepper.Advance(ctx, w, ending.Period)
	return earlier, err == nil && again.SameCells(w)
}
