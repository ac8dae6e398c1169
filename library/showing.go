package library

import (
	"context"
	"math"

	"vie/library/internal/index"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// How many seconds a person will gladly wait.
const (
	patienceForPeriod   = 4
	patienceForSignal   = 15
	patienceForLifespan = 40
)

// speed returns how fast to run e, or 0 if the default will do.
func (e *Entry) speed() sim.Speed {
	var least sim.Speed
	switch {
	case e.role == gate: // its electrons are to be followed by eye
	case e.isConduit():
		least = sim.Speed(e.Conduit.Delay) / patienceForSignal
	case e.Lifespan > 0:
		least = sim.Speed(e.Lifespan) / patienceForLifespan
	case e.Period > 0:
		least = sim.Speed(e.Period) / patienceForPeriod
	case e.Rule.Family() == rule.Ant:
		least = 1000
	case e.Kind == identify.Grows:
		least = 60
	}
	if least <= sim.DefaultSpeed {
		return 0
	}
	speed := sim.DefaultSpeed
	for speed < least && speed != sim.FlatOut {
		speed = speed.Faster()
	}
	return speed
}

// Reach returns what to show of w, the entry as it is opened, so that what it goes on
// to do is in view. For a user's file that is just its cells.
func (e Entry) Reach(ctx context.Context, w sim.World) board.Rect {
	bounds, _ := w.Bounds()
	reach := bounds.Grow(e.margin())
	if !e.isBuiltIn() || e.Kind != identify.Oscillator || w.Rule != e.Rule {
		return reach
	}
	stepper := sim.NewStepper(index.Memory)
	defer stepper.Close()
	for range e.Period {
		var err error
		w, err = stepper.Advance(ctx, w, 1)
		if err != nil {
			break
		}
		bounds, occupied := w.Bounds()
		if occupied {
			reach = reach.Union(bounds)
		}
	}
	return reach
}

// margin returns how many cells to show on every side of the pattern.
func (e *Entry) margin() int64 {
	// Chaos spreads about as far as the square root of its age.
	spread := int64(math.Sqrt(float64(e.Lifespan)))
	switch {
	case !e.isBuiltIn() || e.Kind == identify.StillLife:
		return 0
	case e.Rule.Family() == rule.Ant && e.Kind == identify.Oscillator:
		return 8
	case e.Rule.Family() == rule.Ant:
		return max(36, spread/3)
	case e.Kind == identify.Grows || e.Kind == identify.Unknown:
		return 30
	case e.Kind == identify.Oscillator || e.role != "":
		return 3
	case e.Kind == identify.Gun || e.Kind == identify.Spaceship:
		return 6
	}
	return 3 * spread / 2
}
