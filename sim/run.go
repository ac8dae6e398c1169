package sim

import (
	"context"
	"fmt"
	"time"
)

// A run commits at most once a frame unless it is flat out.
const frameTime = time.Second / 60

// A run is what the runner has been asked to do. The State's mutex guards it.
type run struct {
	running       bool
	speed         Speed
	stepSize      int64
	waiting       bool // whether it is being held back
	pauseOnSettle bool
	stopAfter     int64  // generations from the start to a pause, or 0
	change        Change // the undo entry that its steps go into

	travelling      bool
	target, reached int64

	doneUntil time.Time // the generations that were due by this time are done, or were skipped
	notBefore time.Time
	meter     meter
	pace

	edits int   // edits that are waiting or under way
	step  *step // in progress
}

// A step is one call of the engine.
type step struct {
	ctx      context.Context
	cancel   context.CancelFunc
	done     chan struct{}
	revision uint64
	from     World
	base     moment // what the result is weighed against
	size     int64  // of the present board
	n        int64
	staging  bool // whether it only makes a checkpoint on the way back
	traced   bool // whether each of its generations goes into the history
	relaxed  bool // whether the run is keeping up, and will rest after it
	samples  []Sample
}

func (r *run) interrupt() {
	if r.step != nil {
		r.step.cancel()
	}
}

func (r *run) pause() {
	r.running, r.travelling, r.meter = false, false, meter{}
	r.interrupt()
}

func (r *run) begin(label, who string) {
	r.change = Change{Label: label, Who: who, Stroke: r.change.Stroke + 1}
}

func (r *run) start(who string) {
	r.begin("run", who)
	r.running = true
	r.setSpeed(r.speed)
}

func (r *run) goTo(who string, target, present int64) {
	if !r.travelling {
		r.begin(fmt.Sprint("the move to generation ", target), who)
		r.reached = present
	} else if target < r.target {
		r.interrupt()
	}
	r.running, r.travelling, r.target = false, target != present, target
}

// setSpeed makes the first generation at the new speed due at once.
func (r *run) setSpeed(speed Speed) {
	switch {
	case speed < 0:
		speed = FlatOut
	case !(speed > 0):
		speed = DefaultSpeed
	default:
		speed = min(max(speed, Speed(0).Slower()), 1e9)
	}
	if r.running && r.speed == FlatOut && speed != FlatOut { // its step may be a long one
		r.interrupt()
		r.beBrisk()
	}
	r.speed, r.meter, r.notBefore = speed, meter{}, time.Time{}
	r.doneUntil = time.Now().Add(-r.timeFor(1))
}

func (r *run) timeFor(steps int64) time.Duration {
	return time.Duration(float64(steps) / float64(r.speed) * float64(time.Second))
}

// due returns how many generations to step now, or else how long to wait.
func (r *run) due(now time.Time) (n int64, wait time.Duration) {
	wait = r.notBefore.Sub(now)
	if wait > 0 {
		return 0, wait
	}
	most := (r.stride + r.stepSize - 1) / r.stepSize
	if r.speed == FlatOut {
		if r.stride == maxStride {
			r.notBefore = now.Add(frameTime)
		}
		return most * r.stepSize, 0
	}
	n = int64(now.Sub(r.doneUntil).Seconds()*float64(r.speed) + 1e-6)
	if n == 0 {
		return 0, r.doneUntil.Add(r.timeFor(1)).Sub(now)
	}
	r.notBefore, r.doneUntil = now.Add(frameTime*9/10), r.doneUntil.Add(r.timeFor(n))
	if n > most {
		r.notBefore = now
	}
	return min(n, most) * r.stepSize, 0
}

// A meter measures the achieved speed.
type meter struct {
	since       time.Time
	generations int64
	rate        float64
}

func (m *meter) add(now time.Time, generations int64) {
	if m.since.IsZero() {
		m.since = now
		return
	}
	m.generations += generations
	span := now.Sub(m.since)
	if span >= 450*time.Millisecond {
		*m = meter{since: now, rate: float64(m.generations) / span.Seconds()}
	}
}
