package overlay

import (
	"context"
	"slices"
	"time"

	"vie/editor/internal/job"
	"vie/sim"
	"vie/sim/board"
)

const (
	oldAge = 16
	// A job replays for this long before it shows what it has.
	replaySlice = 40 * time.Millisecond
	// A replay that would take longer than this skips ahead.
	replayPatience = 3 * time.Second
)

// ageClasses are the ages, in generations, that are told apart after the first.
var ageClasses = [...]int{2, 4, oldAge}

// The past is what the envelope and the ages show.
type past struct {
	Envelope board.Board // every cell that lived before the latest generation
	Gaps     bool        // whether generations were skipped, so that it lacks some

	Living board.Board                  // in the latest generation
	Aged   [len(ageClasses)]board.Board // those of them that have reached each class
}

// A replay keeps the past. That needs every generation, which a run leaps over, so a
// job replays the run one generation at a time, behind it.
type replay struct {
	progress progress
	started  bool
	era      uint64 // of the board that the replay has reached

	users   int // how many overlays are drawn from it
	share   *share
	failure error
	busy    bool
	resets  int // counts the calls of forget, after which a job's result is of no use
}

// progress is a value, which a job takes further.
type progress struct {
	past
	at     sim.World
	recent []board.Board // the live cells of the generations before at, the latest last
	pace   time.Duration // of one generation
}

// newReplay returns a replay that has not started.
func newReplay(budget *sim.Budget) *replay { return &replay{share: newShare(budget)} }

// forget drops the past. The next refresh starts from the last edit.
func (r *replay) forget() {
	r.progress, r.started, r.failure = progress{}, false, nil
	r.share.free()
	r.resets++
}

// refresh takes the replay a slice further, if it is behind the board. It fails if the
// memory has no room for the past.
func (r *replay) refresh(jobs *job.Runner, snapshot sim.Snapshot) error {
	if r.busy || r.failure != nil {
		return r.failure
	}
	target, behind := r.nextTarget(snapshot)
	if !behind {
		return nil
	}
	r.busy = true
	p, resets := r.progress, r.resets
	jobs.Go(func(ctx context.Context) func() {
		err := p.advanceWithin(ctx, r.share, target)
		return func() {
			r.busy = false
			if r.resets == resets {
				r.progress, r.failure = p, err
			}
		}
	})
	return nil
}

// nextTarget returns the world to replay toward, and whether there is work to do. An
// edit keeps the past: the replay first goes on up to the edit, and then takes it in.
func (r *replay) nextTarget(snapshot sim.Snapshot) (sim.World, bool) {
	reached, edit := r.progress.at.Generation, snapshot.Origin.Generation
	edited := r.era != snapshot.Era
	switch {
	case !r.started, snapshot.World.Generation < reached, edited && edit < reached:
		r.progress = progress{at: snapshot.Origin}
	case edited && reached < edit:
		return snapshot.Origin, true
	case edited:
		r.progress.at = snapshot.Origin
	default:
		return snapshot.World, reached < snapshot.World.Generation
	}
	r.started, r.era = true, snapshot.Era
	return snapshot.World, true
}

// advanceWithin leaves at least half of the memory limit to the run.
func (p *progress) advanceWithin(ctx context.Context, memory *share, target sim.World) error {
	size := max(sizeOf(p.at.Board), sizeOf(target.Board))
	kept := size*int64(oldAge+len(ageClasses)+1) + sizeOf(p.Envelope)
	if kept > memory.budget.Limit()/2 {
		return board.ErrTooLarge
	}
	return memory.use(ctx, size*int64(len(ageClasses)+3), kept, func(stepper *sim.Stepper) error {
		p.advance(ctx, stepper, target)
		return nil
	})
}

func (p *progress) advance(ctx context.Context, stepper *sim.Stepper, target sim.World) {
	p.recent = slices.Clone(p.recent)
	began, steps := time.Now(), 0
	for p.at.Generation < target.Generation && time.Since(began) < replaySlice {
		p.remember(p.at.Living())
		generations := p.stride(target.Generation - p.at.Generation)
		next, err := stepper.Advance(ctx, p.at, generations)
		if err != nil {
			next = target
		}
		p.at = next
		steps++
		if err != nil || generations > 1 { // a skip says nothing of the pace
			p.Gaps, p.recent = true, nil
			began, steps = time.Now(), 0
		}
	}
	if p.at.Generation >= target.Generation {
		p.at = target
	} else if steps > 0 {
		p.pace = time.Since(began) / time.Duration(steps)
	}
	p.findAges()
}

func (p *progress) remember(living board.Board) {
	p.Envelope = p.Envelope.Or(living)
	p.recent = append(p.recent, living)
	if len(p.recent) >= oldAge {
		p.recent = p.recent[1:]
	}
}

// stride returns 1 or, if the rest would take too long, all but enough to find the ages.
func (p *progress) stride(left int64) int64 {
	if left > oldAge && p.pace > 0 && left > int64(replayPatience/p.pace) {
		return left - oldAge
	}
	return 1
}

func (p *progress) findAges() {
	p.Living = p.at.Living()
	clear(p.Aged[:])
	lasting, age := p.Living, 1
	for _, earlier := range slices.Backward(p.recent) {
		lasting = lasting.And(earlier)
		age++
		class := slices.Index(ageClasses[:], age)
		if class >= 0 {
			p.Aged[class] = lasting
		}
	}
}
