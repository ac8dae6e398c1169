package search

import (
	"context"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
)

// A way is the piece, if that is a ship, flying in one of its directions. A ship that is
// its own mirror image in another phase, as a glider is, has one way for each direction.
type way struct {
	orientation board.Orientation
	phases      []board.Board // measured from the corner of the piece, with no marks
	boxes       []board.Rect  // around each phase
	drift       board.Point
}

// A flight is the whole path of a ship, both past and future.
type flight struct {
	*way
	corner board.Point // of the piece, when it is at phase 0
	time   int64       // the generation in which it is so
}

// place returns the ship's phase in a generation, and by how much to move that phase.
func (f flight) place(generation int64) (phase int64, by board.Point) {
	laps, phase := divide(generation-f.time, int64(len(f.phases)))
	return phase, f.corner.Add(board.Point{X: laps * f.drift.X, Y: laps * f.drift.Y})
}

func (f flight) box(generation int64) board.Rect {
	phase, by := f.place(generation)
	return f.boxes[phase].Shift(by)
}

func (f flight) at(generation int64) (board.Board, error) {
	phase, by := f.place(generation)
	return f.phases[phase].Shift(by)
}

// laneAndTiming returns the same flight, measured where it crosses an axis. Two flights
// are one exactly when these are equal.
func (f flight) laneAndTiming() flight {
	along, step := f.corner.X, f.drift.X
	if step == 0 {
		along, step = f.corner.Y, f.drift.Y
	}
	if step < 0 {
		along, step = -along, -step
	}
	laps, _ := divide(along, step)
	time := f.time - laps*int64(len(f.phases))
	_, corner := f.place(time)
	return flight{f.way, corner, time}
}

// divide rounds down, so the remainder is never negative.
func divide(n, by int64) (quotient, remainder int64) {
	remainder = (n%by + by) % by
	return (n - remainder) / by, remainder
}

// waysOf returns the ways of a piece that flies with some period. Under a rule that
// treats directions differently, it has fewer.
func waysOf(ctx context.Context, stepper *sim.Stepper, piece *Piece, w sim.World, period int64) ([]*way, error) {
	var ways []*way
	for o := range board.Orientation(8) {
		turned, err := piece.oriented(o)
		if err != nil {
			return nil, err
		}
		ship := identify.WithoutMarks(alone(turned.First, w))
		if _, known := flightOf(ways, ship); known {
			continue
		}
		next := &way{orientation: o}
		for range period {
			box, _ := ship.Board.Bounds()
			next.phases, next.boxes = append(next.phases, ship.Board), append(next.boxes, box)
			ship, err = stepper.Advance(ctx, ship, 1)
			if err != nil {
				return nil, err
			}
		}
		drift, repeats := find.Moved(next.phases[0], ship.Board)
		if repeats && drift != (board.Point{}) {
			next.drift = drift
			ways = append(ways, next)
		}
	}
	return ways, nil
}

// flightOf returns the flight of a ship that is alone in a world, if it has one of the ways.
func flightOf(ways []*way, ship sim.World) (flight, bool) {
	for _, w := range ways {
		for phase, cells := range w.phases {
			if by, same := find.Moved(cells, ship.Board); same {
				return flight{w, by, ship.Generation - int64(phase)}, true
			}
		}
	}
	return flight{}, false
}
