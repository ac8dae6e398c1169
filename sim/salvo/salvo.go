// Package salvo sees a board as ships in flight and a rest that repeats. From that
// it finds when they first touch, runs the board backward, and measures the signals
// that go in and out. It knows nothing of files, or of the names of patterns.
//
// Life cannot be run backward in general, but an object that repeats has a past as
// plain as its future. That past is true only while the objects keep apart, so each
// answer is proven by running it forward.
package salvo

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// ErrActive is wrapped by the error for a board that is not just ships and things that repeat.
var ErrActive = errors.New("neither ships nor anything that repeats")

// A Salvo is a board taken apart. Its objects lie on the plane, whatever the grid, and
// have none of the marks of History or Super.
type Salvo struct {
	Ships []identify.Object // the free ships, which no gun or loop on the board holds
	Rest  []identify.Object // the still lifes and oscillators; none if there is a gun

	world  sim.World
	gun    *identify.Ending // all but the Ships, if that is a gun
	memory int64
}

// Of takes w apart, in about so many bytes, or sim.DefaultMemory for 0.
func Of(ctx context.Context, w sim.World, memory int64) (Salvo, error) {
	splitter, err := newSplitter(ctx, w, memory)
	if err != nil {
		return Salvo{}, err
	}
	defer splitter.id.Close()
	return splitter.first(ctx)
}

// A splitter tries the ways to part a board into free ships and a rest.
type splitter struct {
	id     *identify.Identifier
	world  sim.World
	memory int64
	// The ships that may be the free ones: first those that come from open space, since
	// one that comes from an object may be part of it, and then all.
	choices [][]identify.Object
}

func newIdentifier(w sim.World, memory int64) *identify.Identifier {
	const generations, spareCells = 1 << 20, 10_000
	cells := min(w.Board.Occupied().Int64(), 1<<40)
	return identify.NewIdentifier(identify.Budget{Generations: generations, Cells: 4*cells + spareCells, Memory: memory})
}

func newSplitter(ctx context.Context, w sim.World, memory int64) (*splitter, error) {
	if w.Rule.Family() == rule.Ant {
		return nil, errors.New("an ant has no ships")
	}
	w = identify.WithoutMarks(w)
	s := &splitter{id: newIdentifier(w, memory), world: w, memory: memory}
	if err := s.findShips(ctx); err != nil {
		s.id.Close()
		return nil, err
	}
	return s, nil
}

func (s *splitter) findShips(ctx context.Context) error {
	ships, err := s.id.Ships(ctx, s.world)
	if err != nil {
		return err
	}
	shipCells, err := identify.CellsAt(ships, s.world.Generation)
	if err != nil {
		return err
	}
	others := s.world.Board.Minus(shipCells)
	free := slices.DeleteFunc(slices.Clone(ships), func(ship identify.Object) bool {
		return ctx.Err() == nil && comesFrom(ship, others, s.world.Generation)
	})
	s.choices = [][]identify.Object{free}
	if len(free) < len(ships) {
		s.choices = append(s.choices, ships)
	}
	return ctx.Err()
}

// comesFrom reports whether the way that a ship has come passes close to some cells.
func comesFrom(ship identify.Object, cells board.Board, generation int64) bool {
	const margin, mostStrides = 6, 1 << 12
	all, _ := cells.Bounds()
	now, _ := ship.At(generation)
	area, _ := now.Bounds()
	area = area.Grow(margin)
	drift := ship.Drift()
	laps := max(1, margin/max(abs(drift.X), abs(drift.Y)))
	for range mostStrides {
		if !cells.Crop(area).IsEmpty() {
			return true
		}
		if isPast(area, all, drift) {
			break
		}
		area = area.Shift(times(drift, -laps))
	}
	return false
}

// isPast reports whether an area that moves against a drift has left a rectangle for good.
func isPast(area, r board.Rect, drift board.Point) bool {
	return drift.X >= 0 && area.Max.X < r.Min.X || drift.X <= 0 && area.Min.X > r.Max.X ||
		drift.Y >= 0 && area.Max.Y < r.Min.Y || drift.Y <= 0 && area.Min.Y > r.Max.Y
}

// first returns the salvo of the first choice that leaves a rest which repeats.
func (s *splitter) first(ctx context.Context) (found Salvo, err error) {
	for _, ships := range s.choices {
		found, err = s.split(ctx, ships)
		if !errors.Is(err, ErrActive) {
			break
		}
	}
	return found, err
}

// split returns the salvo with these free ships, if the rest repeats without them.
func (s *splitter) split(ctx context.Context, ships []identify.Object) (Salvo, error) {
	now := s.world.Generation
	shipCells, err := identify.CellsAt(ships, now)
	if err != nil {
		return Salvo{}, err
	}
	rest := onPlane(s.world, s.world.Board.Minus(shipCells))
	ending, err := s.id.Ending(ctx, rest)
	if err != nil {
		return Salvo{}, err
	}
	found := Salvo{Ships: slices.Clone(ships), world: s.world, memory: s.memory}
	if ending.Kind == identify.Gun {
		found.gun = &ending
	}
	for _, o := range ending.Objects {
		if isShip(o) {
			found.Ships = append(found.Ships, o)
		} else {
			found.Rest = append(found.Rest, o)
		}
	}
	rebuilt, err := found.at(ctx, now)
	if err != nil && !errors.Is(err, errNeverFired) {
		return Salvo{}, err
	}
	if !rebuilt.Equal(s.world.Board) {
		return Salvo{}, fmt.Errorf("the cells near %s are %w", firstCell(rest.Board.Minus(rebuilt), rest.Board), ErrActive)
	}
	return found, nil
}

// at returns the cells that the parts have in any generation, if each is left alone.
func (s Salvo) at(ctx context.Context, generation int64) (board.Board, error) {
	cells, err := identify.CellsAt(slices.Concat(s.Ships, s.Rest), generation)
	if s.gun == nil || err != nil {
		return cells, err
	}
	gun, err := gunAt(ctx, *s.gun, generation, s.memory)
	return cells.Or(gun), err
}

var errNeverFired = errors.New("the gun would have fired ships that are not on the board")

// gunAt returns a gun as it was before its Ending: in the same phase, but without the
// ships that it has fired since. Those lead the streams.
func gunAt(ctx context.Context, gun identify.Ending, generation, memory int64) (board.Board, error) {
	age := gun.World.Generation - generation
	laps := (age + gun.Period - 1) / gun.Period
	stepper := sim.NewStepper(memory)
	defer stepper.Close()
	later, err := stepper.Advance(ctx, gun.World, laps*gun.Period-age)
	if err != nil {
		return board.Board{}, err
	}
	cells := later.Board
	for lap := range laps {
		ships, err := identify.CellsAt(gun.Streams, later.Generation-lap*gun.Period)
		if err != nil {
			return board.Board{}, err
		}
		if !cells.And(ships).Equal(ships) {
			return board.Board{}, errNeverFired
		}
		cells = cells.Minus(ships)
	}
	return cells, nil
}

// onPlane returns some cells on the infinite plane, under the rule and in the generation of w.
func onPlane(w sim.World, cells board.Board) sim.World {
	return sim.World{Board: cells, Rule: w.Rule, Grid: rule.Grid{}, Generation: w.Generation}
}
