package identify

import (
	"context"
	"math"

	"vie/sim/board"
)

// Period returns the least number of generations after which o repeats.
func (o Object) Period() int64 { return o.period() }

// Drift returns how far o moves in one Period.
func (o Object) Drift() board.Point { return o.drift }

// Apgcode returns the code of o, as a Tally has it.
func (o Object) Apgcode(ctx context.Context) (string, error) { return o.apgcode(ctx) }

// At returns the cells that o has in any generation, past or future, if nothing
// disturbs it. It may fail with board.ErrRange.
func (o Object) At(generation int64) (board.Board, error) {
	phase, by := o.phase(generation)
	return phase.Shift(by)
}

// Near returns the first and last generations, from the given one on, in which o
// and other may be close enough to affect each other, and whether there are any.
// If they stay close for ever, their phases have all been met by the last.
func (o Object) Near(other Object, from int64) (first, last int64, near bool) {
	a, b := o.course(from, o.offset), other.course(from, o.offset)
	enter, leave := a.contact(b, touching)
	if enter > leave || enter > maxWait {
		return 0, 0, false
	}
	if math.IsInf(leave, 1) {
		return from, from + lcm(o.period(), other.period()), true
	}
	return from + int64(enter), from + int64(math.Ceil(min(leave, maxWait))), true
}

// maxWait is the most generations that a float counts one by one.
const maxWait = 1 << 52

// contact returns the times, from 0 on, between which the boxes are within a gap of
// each other. The first is above the second if they never are.
func (c course) contact(other course, gap float64) (enter, leave float64) {
	leave = math.Inf(1)
	for axis := range c.velocity {
		speed := c.velocity[axis] - other.velocity[axis]
		least := other.min[axis] - c.max[axis] - gap // the moves of c that bring it close
		most := other.max[axis] - c.min[axis] + gap
		switch {
		case speed != 0:
			enter = max(enter, min(least/speed, most/speed))
			leave = min(leave, max(least/speed, most/speed))
		case least > 0 || most < 0:
			return 1, 0
		}
	}
	return enter, leave
}

// CellsAt returns the cells that some objects have together in a generation.
func CellsAt(objects []Object, generation int64) (board.Board, error) {
	var all board.Board
	for _, o := range objects {
		cells, err := o.At(generation)
		if err != nil {
			return all, err
		}
		all = all.Or(cells)
	}
	return all, nil
}
