package sim

import (
	"context"
	"fmt"
	"time"

	"vie/sim/rule"
)

const (
	// A long way back stops this far short to make a checkpoint, since one step
	// back is usually followed by more.
	stagingDistance = 256
	progressEvery   = 100 * time.Millisecond
)

// runner is the goroutine that steps.
func (s *State) runner() {
	lease := s.options.Budget.NewLease(s.Budget().Limit())
	lease.takes = undoClaim
	defer lease.Release()
	var reported time.Time
	lease.stepper.Progress = func(generation int64) {
		if time.Since(reported) > progressEvery {
			reported = time.Now()
			s.update(func() { s.run.reached = generation })
		}
	}
	for s.ctx.Err() == nil {
		next, wait := s.planStep()
		if next != nil {
			reported = time.Now()
			s.takeStep(next, lease)
			continue
		}
		var timer <-chan time.Time
		if wait > 0 {
			timer = time.After(wait)
		}
		select {
		case <-s.wake:
		case <-timer:
		case <-s.ctx.Done():
		}
	}
}

// planStep returns the step to take now, or else how long to wait; 0 is until woken.
func (s *State) planStep() (*step, time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, now := &s.run, s.history.current()
	next := &step{from: now.world, revision: s.revision, base: s.history.base(r.change), size: now.sizes.world, done: make(chan struct{})}
	switch {
	case r.edits > 0 || !r.running && !r.travelling || r.running && r.waiting:
		return nil, 0
	case r.travelling:
		back := r.target < now.world.Generation
		start := s.checkpoints.before(r.target)
		if back || start.Generation > now.world.Generation {
			next.from = start
		}
		next.n = min(r.target, min(0, next.from.Generation)+MaxGeneration) - next.from.Generation
		next.staging = back && next.n > 4*stagingDistance
		if next.staging {
			next.n -= stagingDistance
		}
	default:
		var wait time.Duration
		clock := time.Now()
		next.n, wait = r.due(clock)
		if next.n == 0 {
			return nil, max(wait, time.Microsecond)
		}
		next.relaxed = r.notBefore.After(clock)
		left := now.fate.Since - now.world.Generation
		if r.pauseOnSettle && now.fate.Outcome != "" && left > 0 {
			next.n = min(next.n, left)
		}
		if left := s.untilStop(); r.stopAfter > 0 && left > 0 {
			next.n = min(next.n, left)
		}
	}
	next.traced = (r.travelling || r.speed != FlatOut) && next.from.Generation >= now.world.Generation && worthTracing(next.from, next.n)
	next.ctx, next.cancel = context.WithCancel(s.ctx)
	r.step = next
	return next, 0
}

// worthTracing reports whether every one of n generations can be counted in about
// the time of a frame. Otherwise the step is a leap, and the chart gets its end.
func worthTracing(w World, n int64) bool {
	const sweptWork, steppedWork = 1 << 24, 1 << 20
	width, height := w.Grid.Size()
	work := float64(n)
	switch {
	case w.Rule.Family() == rule.Ant:
		return work*4096 < steppedWork
	case w.Grid.Topology() == rule.Infinite:
		return work*(w.Board.Occupied().Float()+1024) < sweptWork
	default:
		return width*height > 0 && work*(float64(width*height)+1024) < steppedWork
	}
}

// takeStep steps without the lock, so an edit may land first. The edit wins.
func (s *State) takeStep(st *step, lease *Lease) {
	defer close(st.done)
	defer st.cancel()
	var (
		result          checkpoint
		size            int64
		took, fixedCost time.Duration
	)
	// A step exports the board before its last generation, and after.
	err := lease.Use(st.ctx, 2*st.size, func(stepper *Stepper) (err error) {
		began := time.Now()
		result.world, err = guardedAdvance(st, stepper)
		took, fixedCost = time.Since(began), stepper.fixedCost
		if err == nil {
			result.weight, size = st.base.weigh(result.world.Board)
			err = s.mayGrow(st.from.Board, st.size, result.world.Board, size)
		}
		stepper.tidy(st.relaxed && time.Since(began) < frameTime)
		return err
	})
	s.update(func() {
		s.run.step = nil
		switch {
		case st.ctx.Err() != nil || s.revision != st.revision:
			s.run.stride = max(1, s.run.stride/2)
		case err != nil && s.run.running && st.n > s.run.stepSize: // get as near to the limit as can be
			s.run.stride = 1
		case err != nil:
			s.run.pause()
			s.announce(Notice{FromRun: true, Failed: true, Text: fmt.Sprintf("Stopped at generation %d: %v", s.history.current().world.Generation, err)})
		case st.staging:
			s.checkpoints.keep(result)
			s.claimMemory()
		default:
			s.checkpoints.offer(result, took)
			s.run.adapt(st.n, took-fixedCost, fixedCost, s.run.running && s.run.speed == FlatOut)
			s.commit(result, size, append(st.samples, result.world.Sample()))
		}
	})
}

// guardedAdvance turns a fault in an engine into an error, so that the board, which
// no engine can harm, is still there to save.
func guardedAdvance(st *step, stepper *Stepper) (w World, err error) {
	defer func() {
		fault := recover()
		if fault != nil {
			stepper.Close()
			err = fmt.Errorf("the engine failed: %v", fault)
		}
	}()
	if !st.traced {
		return stepper.Advance(st.ctx, st.from, st.n)
	}
	stepper.fixedCost = 0
	return stepper.Trace(st.ctx, st.from, st.n, func(s Sample) error {
		st.samples = append(st.samples, s)
		return nil
	})
}

func (s *State) commit(result checkpoint, size int64, samples []Sample) {
	m, r := *s.history.current(), &s.run
	before := m.world
	m.samples = withSample(m.samples, before.Sample())
	for _, sample := range samples {
		m.samples = withSample(m.samples, sample)
	}
	m.world, m.change, m.weight = result.world, r.change, result.weight+sampleBytes(m.samples)/8
	m.sizes.world, m.kind = size, Ran
	s.history.record(m)
	s.claimMemory()
	s.revision++
	if r.running {
		r.meter.add(time.Now(), m.world.Generation-before.Generation)
	}
	if r.running && r.stopAfter > 0 && s.untilStop() == 0 {
		r.pause()
		s.announce(Notice{FromRun: true, Text: fmt.Sprintf("Paused at generation %d, as the pattern's script asks", m.world.Generation)})
	}
	r.travelling = r.travelling && r.target != m.world.Generation
	s.watchForFate(before)
}
