package sim

import (
	"testing"
	"time"
)

// paceFor runs a pace on a clock of its own, with a price for each leap. It returns the
// generation that it reaches, and the share of the time that went on steps of over 100 ms.
func paceFor(span time.Duration, flatOut bool, price func(generation, n int64) time.Duration) (generation int64, jerky float64) {
	const fixed = 2 * time.Millisecond
	p := pace{stride: 1}
	for clock := time.Duration(0); clock < span; {
		n := p.stride
		leaping := price(generation, n)
		generation, clock = generation+n, clock+leaping+fixed
		if leaping > 100*time.Millisecond {
			jerky += leaping.Seconds() / span.Seconds()
		}
		p.adapt(n, leaping, fixed, flatOut)
	}
	return generation, jerky
}

// machine is slow to learn, dearer for each generation in leaps of middling length than in
// short ones, and then almost free.
func machine(generation, n int64) time.Duration {
	switch {
	case n <= 1<<12:
		return time.Duration(n) * 3 * time.Microsecond
	case n <= 1<<14:
		return time.Duration(n) * 5 * time.Microsecond
	case generation < 1<<24:
		return 80*time.Millisecond + time.Duration(n)*100
	}
	return 10 * time.Millisecond
}

func TestFlatOutLeapsFurtherWhenThatPays(t *testing.T) {
	generation, _ := paceFor(10*time.Second, true, machine)
	if generation < 1<<32 {
		t.Errorf("reached only generation %d", generation)
	}
}

func TestASetSpeedKeepsItsStepsBrisk(t *testing.T) {
	_, jerky := paceFor(10*time.Second, false, machine)
	if jerky > 0 {
		t.Errorf("%.0f%% of the time went on long steps", 100*jerky)
	}
}

func TestChaosKeepsMovingOnTheScreen(t *testing.T) {
	const each = 20 * time.Microsecond
	generation, jerky := paceFor(time.Minute, true, func(_, n int64) time.Duration { return time.Duration(n) * each })
	if jerky > 0.03 || generation < int64(time.Minute/each)*3/4 {
		t.Errorf("reached generation %d, with %.1f%% of the time on long steps", generation, 100*jerky)
	}
}

func TestAMachineThatBreaksIsSteppedBrisklyAgain(t *testing.T) {
	p := pace{stride: 1 << 20, briskStride: 1 << 10, briskSpeed: 1e6}
	p.adapt(1<<20, 2*time.Second, time.Millisecond, true)
	if p.stride != 1<<10 {
		t.Errorf("the stride is %d", p.stride)
	}
}
