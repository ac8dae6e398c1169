package sim

import "time"

const (
	// maxStride lets a flat-out run go on for months before the last generation.
	maxStride = 1 << 32
	// A long step pays if it goes this many times as fast as brisk ones.
	payingGain = 2
	// longStep is how long a step that pays may take and still be doubled.
	longStep = time.Second
	// A trial ends when a step that does not pay takes this many times as long as it should.
	trialLength = 16
	// Each trial that fails doubles the rest before the next, this many times at most.
	maxFailures = 7
)

// A pace chooses how many generations a run takes in one step.
//
// Brisk steps, of about a frame each, keep the picture moving, and chaos goes no faster in
// longer ones. Machinery does, by thousands of times, but its first long leaps are slow,
// since HashLife has yet to learn them. So a flat-out run makes trials: it doubles its
// stride for a while whatever that costs, and keeps on only if the speed has risen.
type pace struct {
	stride int64 // a power of two, which HashLife leaps quickest

	briskStride int64
	briskSpeed  float64 // generations a second: about the best of the last few brisk steps
	failures    int
	rest        time.Duration // of stepping, before the next trial
}

// adapt fits the stride to a step of n generations that spent so long leaping, and so long
// on its last generation and its export, which no stride makes cheaper.
func (p *pace) adapt(n int64, leaping, fixed time.Duration, flatOut bool) {
	aim, took := max(frameTime/2, 2*fixed), max(leaping+fixed, time.Microsecond)
	speed, isBrisk := float64(n)/took.Seconds(), leaping <= 2*aim
	if p.stride == 1 { // it is a new board
		*p = pace{stride: 1, briskStride: 1, briskSpeed: speed}
	}
	if isBrisk {
		p.briskStride, p.briskSpeed = p.stride, max(speed, p.briskSpeed*3/4)
	}
	p.rest -= took
	mayTry := flatOut && p.rest <= 0 && n >= p.stride
	switch {
	case !mayTry && !isBrisk, took > 4*longStep:
		p.stride = max(1, p.stride/2)
	case !mayTry && (leaping >= aim || n < p.stride):
	case leaping > trialLength*aim && speed < payingGain*p.briskSpeed:
		p.failures = min(p.failures+1, maxFailures)
		p.stride, p.rest = max(2, p.briskStride), took<<p.failures
	case isBrisk && mayTry: // each length of leap is learned anew, so it skips every other
		p.stride = min(4*p.stride, maxStride)
	case isBrisk || took < longStep:
		p.stride = min(2*p.stride, maxStride)
	}
}

// beBrisk ends a trial, or a run of long steps.
func (p *pace) beBrisk() { p.stride = max(1, min(p.stride, p.briskStride)) }
