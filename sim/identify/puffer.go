package identify

import (
	"context"
	"math"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A puffer's period is sought up to this multiple of its population's.
const mostPufferMultiple = 8

// What a puffer leaves is taken for settled if it repeats within so many generations.
const longestDebrisPeriod = 30

// A survey parts a growing board into what has settled and what is still active.
type survey struct {
	world  sim.World
	active []cell
	ships  []Object
}

// puffer gives the period and drift to the result of a board that grows steadily,
// if its active cells move along and repeat.
func (id *Identifier) puffer(ctx context.Context, w sim.World, r *Result) error {
	if w.Grid != (rule.Grid{}) || !isSeparable(w.Rule) || w.Board.Occupied().Int64() > id.mostApart {
		return nil
	}
	unit, err := id.growthPeriod(ctx, w)
	if unit == 0 {
		return err
	}
	before, err := id.survey(ctx, w)
	if err != nil || len(before.active) == 0 {
		return err
	}
	later := w
	for range mostPufferMultiple {
		later, err = id.stepper.Advance(ctx, later, unit)
		if err != nil {
			return err
		}
		after, err := id.survey(ctx, later)
		if err != nil {
			return err
		}
		drift, moves := before.driftTo(after)
		if !moves {
			continue
		}
		period := later.Generation - w.Generation
		front := before.front(drift, period, w.Generation-id.rounds[0].Generation)
		if !repeatsIn(front, w, later, drift) {
			continue
		}
		r.Rake = after.leftBehind(drift, period) > before.leftBehind(drift, period)
		r.Period, r.Drift, err = id.leastPeriod(ctx, w, front, period, drift)
		return err
	}
	return nil
}

// growthPeriod returns the period in which the population of w gains, or 0. A dirty
// puffer is called an explosion before any window has been long enough to show one.
func (id *Identifier) growthPeriod(ctx context.Context, w sim.World) (int64, error) {
	const window, fastestLinear = 1 << 11, 2.5 // a gain of more in a round is not a puffer's
	last := len(id.rounds) - 1
	if id.trend.period == 0 && id.cellsAt(last) < fastestLinear*id.cellsAt(last-1) {
		_, samples, err := id.trace(ctx, w, window)
		if err != nil {
			return 0, err
		}
		id.trend = trendOf(ctx, samples)
	}
	return inRulePeriods(w.Rule, id.trend.period), nil
}

func (id *Identifier) survey(ctx context.Context, w sim.World) (survey, error) {
	s := survey{world: w}
	cells, err := cellsOf(ctx, w.Board)
	if err != nil {
		return s, err
	}
	for _, group := range groupsOf(cells, spacing{reach: 2 * int64(w.Rule.Reach())}) {
		o, err := id.species.examine(ctx, group, w, longestDebrisPeriod)
		switch {
		case err != nil:
			return s, err
		case o.species == nil:
			s.active = append(s.active, group...)
		case o.moves():
			s.ships = append(s.ships, o)
		}
	}
	return s, nil
}

// driftTo returns how far the active cells have moved. Their rear may stay behind,
// as the end of a wick does, but it may not go its own way.
func (s survey) driftTo(later survey) (board.Point, bool) {
	if len(later.active) == 0 {
		return board.Point{}, false
	}
	from, to := boundsOf(s.active), boundsOf(later.active)
	x, agreeX := commonMove(to.Min.X-from.Min.X, to.Max.X-from.Max.X)
	y, agreeY := commonMove(to.Min.Y-from.Min.Y, to.Max.Y-from.Max.Y)
	return board.Point{X: x, Y: y}, agreeX && agreeY && (x != 0 || y != 0)
}

// commonMove returns the move of two edges, and whether those that move agree.
func commonMove(a, b int64) (int64, bool) {
	if a == 0 {
		return b, true
	}
	return a, b == 0 || b == a
}

// front returns the area around the foremost active cell. It reaches a quarter of
// the way back to the start, so it holds nothing that the start threw off.
func (s survey) front(drift board.Point, period, age int64) board.Rect {
	origin, way := s.active[0].at, vectorOf(drift)
	foremost, furthest := origin, math.Inf(-1)
	for _, c := range s.active {
		along := vectorOf(c.at.Sub(origin)).dot(way)
		if along > furthest {
			foremost, furthest = c.at, along
		}
	}
	travelled := max(abs(drift.X), abs(drift.Y)) * (age / period)
	return board.Span(foremost, foremost).Grow(travelled / 4)
}

// leftBehind counts the ships that do not fly along with a puffer.
func (s survey) leftBehind(drift board.Point, period int64) int {
	count := 0
	for _, ship := range s.ships {
		if times(ship.drift, period) != times(drift, ship.period()) {
			count++
		}
	}
	return count
}

// repeatsIn reports whether later has the cells of an area of w, moved by drift.
func repeatsIn(area board.Rect, w, later sim.World, drift board.Point) bool {
	moved, err := w.Board.Crop(area).Shift(drift)
	return err == nil && moved.Equal(later.Board.Crop(area.Shift(drift)))
}

// leastPeriod shortens a period in which the front of w repeats. The population's
// period is longer than a puffer's if what it leaves oscillates.
func (id *Identifier) leastPeriod(ctx context.Context, w sim.World, front board.Rect, period int64, drift board.Point) (int64, board.Point, error) {
	common := gcd(period, gcd(abs(drift.X), abs(drift.Y)))
	for parts := common; parts > 1; parts-- {
		if common%parts != 0 || inRulePeriods(w.Rule, period/parts) != period/parts {
			continue
		}
		later, err := id.stepper.Advance(ctx, w, period/parts)
		if err != nil {
			return 0, board.Point{}, err
		}
		part := board.Point{X: drift.X / parts, Y: drift.Y / parts}
		if repeatsIn(front, w, later, part) {
			return period / parts, part, nil
		}
	}
	return period, drift, nil
}
