package sim

import (
	"context"
	"sync"

	"vie/sim/board"
)

// A Document is a world with all that is saved beside it.
type Document struct {
	World   World
	Start   *World // the world before it first ran, which Reset goes back to; nil if it has not run
	Info    Info
	Speed   Speed
	History []Sample // of the run so far, by rising generation, and thinned if it is long
	Fate    Fate
	Source  string // where it came from, so that undoing a load shows as a change of file
}

// Options configure a State. The zero Options are good.
type Options struct {
	// Budget may be shared with others. Without one, the State has DefaultMemory to itself.
	Budget *Budget
	// MayGrow, if set, is asked before the board comes to have more cells or bytes than it has,
	// and its error refuses that. Any goroutine may call it, as often as the board steps.
	MayGrow func(next board.Board, bytes int64) error
	// Settle, if set, looks for the fate of a world in a quarter of the memory limit.
	// Without it a State notices only a board that is empty or repeats exactly.
	Settle func(context.Context, World) Fate
}

// A Notice is the last event that every viewer should hear of.
type Notice struct {
	Serial  uint64 // rises with each Notice
	Who     string
	Text    string // what Who did, or a whole sentence if it is FromRun
	FromRun bool
	Failed  bool
}

// A Snapshot is a State at one instant. A frame is drawn from one, so that its
// panels agree. Its Fate is set only once the world has met it.
type Snapshot struct {
	Document
	Revision uint64 // rises with each change of the world, steps included
	Era      uint64 // rises with each change that is not the passing of time
	Edit     uint64 // names the last such change; unlike Era, undo takes it back
	Origin   World  // the world at the last such change: the earliest that GoTo reaches

	LastChange Change // what Undo would take back; the zero Change if nothing

	Running       bool
	Achieved      float64 // generations a second
	PauseOnSettle bool
	StepSize      int64 // the generations in each step of a run

	Travelling      bool // whether a GoTo is under way
	Target, Reached int64

	Notice Notice
}

// A State is one world that any number of goroutines view, edit and run. Its
// mutex is the only one, and is never held over a step, I/O or a callback.
type State struct {
	options Options
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	wake    chan struct{} // tells the runner to plan again
	turn    chan struct{} // holds a token during an Edit

	mu          sync.Mutex
	history     history
	checkpoints checkpoints
	revision    uint64
	era         uint64
	notice      Notice
	viewers     map[chan struct{}]bool
	run         run
	fateWatch   fateWatch
	needed      claim // for the present board, and those that it can be reset to
	spare       claim // for the undo history of large boards
}

// NewState returns a paused State, which must be closed.
func NewState(d Document, o Options) *State {
	if o.Budget == nil {
		o.Budget = NewBudget(0)
	}
	limit := o.Budget.Limit()
	s := &State{options: o, wake: make(chan struct{}, 1), turn: make(chan struct{}, 1), viewers: map[chan struct{}]bool{}}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.history = history{budget: limit / 8, most: limit + limit/8, moments: []moment{momentOf(d)}, serial: 1}
	s.needed, s.spare = claim{kind: firmClaim}, claim{kind: undoClaim, giveUp: s.shedHistory}
	s.checkpoints.budget = limit / 8
	s.run.stepSize = 1
	s.run.setSpeed(d.Speed)
	s.newEra()
	s.workers.Go(s.runner)
	return s
}

// Budget returns the Budget that the State lives within.
func (s *State) Budget() *Budget { return s.options.Budget }

// Close stops the State's goroutines, and leaves its Budget. The present world can still be
// read, but not the undo history.
func (s *State) Close() {
	s.mu.Lock()
	s.stop()
	s.claimMemory()
	s.mu.Unlock()
	s.workers.Wait()
	s.update(func() {
		s.history.forgetAllButNow()
		s.checkpoints.restart(s.history.current().origin)
	})
}

// Snapshot returns the State as it is now.
func (s *State) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := s.history.current()
	snapshot := Snapshot{
		Document: Document{World: now.world, Info: now.info, Speed: s.run.speed, History: now.samples[:len(now.samples):len(now.samples)], Source: now.source},
		Revision: s.revision, Era: s.era, Edit: now.edit, Origin: now.origin, LastChange: now.change,
		Running: s.run.running, Achieved: s.run.meter.rate, PauseOnSettle: s.run.pauseOnSettle, StepSize: s.run.stepSize,
		Travelling: s.run.travelling, Target: s.run.target, Reached: s.run.reached,
		Notice: s.notice,
	}
	start := now.start
	if start.Generation < now.world.Generation {
		snapshot.Start = &start
	}
	if now.world.Generation >= now.fate.Since {
		snapshot.Fate = now.fate
	}
	return snapshot
}

// Watch returns a channel that holds a token whenever the State has changed since
// the last was taken, and a function that ends the watch. Nothing waits for it.
func (s *State) Watch() (changes <-chan struct{}, stop func()) {
	viewer := make(chan struct{}, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.viewers[viewer] = true
	return viewer, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.viewers, viewer)
	}
}

// update changes the State under its lock, and tells the viewers and the runner.
func (s *State) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	signal(s.wake)
	for viewer := range s.viewers {
		signal(viewer)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *State) announce(n Notice) {
	n.Serial = s.notice.Serial + 1
	s.notice = n
}

// newEra forgets what was known of the future, after a change that is not a step.
func (s *State) newEra() {
	s.revision++
	s.era++
	s.checkpoints.restart(s.history.current().origin)
	s.fateWatch.restart()
	s.run.interrupt()
	s.run.travelling, s.run.stride = false, 1
	s.claimMemory()
}

// claimMemory tells the Budget what the boards take now. The usual share of the history
// is never taken back.
func (s *State) claimMemory() {
	var needed, all int64
	if s.ctx.Err() == nil {
		all = s.history.size() + s.checkpoints.weight()
		needed = min(all, s.history.current().size()+s.options.Budget.Allowance())
	}
	s.options.Budget.set(&s.needed, needed)
	s.options.Budget.set(&s.spare, all-needed)
}

// shedHistory makes room in the Budget.
func (s *State) shedHistory() {
	s.update(func() {
		now := s.history.current()
		s.checkpoints.restart(now.origin)
		s.history.shed(now.size()+s.options.Budget.Allowance(), 1)
		s.claimMemory()
	})
}
