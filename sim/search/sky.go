package search

import (
	"cmp"
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/salvo"
)

// A ship's way in is followed back for at most so many generations.
const longestApproach = 1 << 14

// A sky is a board in any generation, past or future, as a ship that flies in would find
// it. It serves one goroutine.
//
// The past is known where the board is ships and things that repeat. Any other board is
// taken to have always been as it is now.
type sky struct {
	world   sim.World // with no marks
	stepper *sim.Stepper

	hasPast bool
	still   board.Board       // the part of the past that never changes
	moving  []identify.Object // the rest of it
	period  int64             // of a board that repeats in place, or else 0

	future []board.Board // from the present generation on
	room   int64         // the bytes that are left for it
}

func newSky(ctx context.Context, j *judge, memory int64) (*sky, error) {
	w := identify.WithoutMarks(j.world)
	s := &sky{world: w, stepper: j.stepper, still: w.Board, future: []board.Board{w.Board}, room: cmp.Or(memory, sim.DefaultMemory()) / 2}
	parts, err := salvo.Of(ctx, w, memory)
	if err != nil { // it is active, or too large to take apart
		return s, ctx.Err()
	}
	objects := slices.Concat(parts.Ships, parts.Rest)
	all, err := identify.CellsAt(objects, w.Generation)
	if err != nil || !all.Equal(w.Board) { // it has a gun
		return s, err
	}
	s.hasPast = true
	s.moving = slices.DeleteFunc(objects, func(o identify.Object) bool { return o.Period() == 1 && o.Drift() == board.Point{} })
	moving, err := identify.CellsAt(s.moving, w.Generation)
	s.still = w.Board.Minus(moving)
	if err != nil || len(parts.Ships) > 0 {
		return s, err
	}
	p, err := j.periodOf(ctx, w)
	s.period = p.repeat
	return s, err
}

// at returns the board in a generation.
func (s *sky) at(ctx context.Context, generation int64) (sim.World, error) {
	w, age := s.world, generation-s.world.Generation
	if age < 0 {
		moving, err := identify.CellsAt(s.moving, generation)
		w.Board, w.Generation = s.still.Or(moving), generation
		return w, err
	}
	for known := int64(len(s.future)); known <= age; known++ {
		w.Board, w.Generation = s.future[known-1], s.world.Generation+known-1
		next, err := s.stepper.Advance(ctx, w, 1)
		if err != nil {
			return w, err
		}
		if s.room -= next.Board.Weight(w.Board); s.room < 0 {
			return w, board.ErrTooLarge
		}
		s.future = append(s.future, next.Board)
	}
	w.Board, w.Generation = s.future[age], generation
	return w, nil
}

// touches reports whether one step of a board and a ship together differs from a step of each.
func (s *sky) touches(ctx context.Context, w sim.World, f flight) (bool, error) {
	w.Board = w.Board.Crop(f.box(w.Generation).Grow(2 * int64(w.Rule.Reach())))
	if w.Board.IsEmpty() {
		return false, nil
	}
	ship, err := f.at(w.Generation)
	if err != nil || !w.Board.And(ship).IsEmpty() {
		return true, err
	}
	apart, err := s.stepper.Advance(ctx, w, 1)
	if err != nil {
		return false, err
	}
	w.Board = w.Board.Or(ship)
	together, err := s.stepper.Advance(ctx, w, 1)
	if err != nil {
		return false, err
	}
	ship, err = f.at(together.Generation)
	return !together.Board.Equal(apart.Board.Or(ship)), err
}

// arrives reports whether a ship can have flown in from afar, untouched, to where it is
// in a generation.
func (s *sky) arrives(ctx context.Context, f flight, generation int64) (bool, error) {
	const stride = 8 // generations that are skipped where nothing is near
	bounds, _ := s.world.Board.Bounds()
	bounds = bounds.Union(f.box(generation)).Grow(stride)
	// Twice the time to cross the board allows for ships of the board that fly the same way.
	laps := 2 * min(max(bounds.Width(), bounds.Height()), longestApproach) / max(f.drift.X, -f.drift.X, f.drift.Y, -f.drift.Y)
	first := min(generation, s.world.Generation) - min(laps*int64(len(f.phases)), longestApproach)
	for t := generation - 1; t >= first; t-- {
		w, err := s.at(ctx, t)
		if err != nil {
			return false, err
		}
		if w.Board.Crop(f.box(t).Grow(2 * (1 + stride) * int64(w.Rule.Reach()))).IsEmpty() {
			t -= stride
			continue
		}
		touched, err := s.touches(ctx, w, f)
		if touched || err != nil {
			return false, err
		}
	}
	return true, ctx.Err()
}
