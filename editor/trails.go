package editor

import (
	"context"
	"slices"
	"time"

	"vie/editor/internal/view"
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

// trails keeps the envelope and the cells' ages. Both need every generation, which
// a run leaps over, so a job replays the run one generation at a time behind it.
type trails struct {
	replay
	stepper *sim.Stepper
	era     uint64 // 0 when there is no replay
	busy    bool
}

// A replay is a value, which a job takes further.
type replay struct {
	at       sim.World
	envelope board.Board   // of the generations before at
	recent   []board.Board // the live cells of those, the latest last
	aged     [3]board.Board
	gaps     bool
	pace     time.Duration // of one generation
}

func (t *trails) forget() { t.replay, t.era = replay{}, 0 }

func (t *trails) refresh(e *editor) {
	shot := e.shot
	switch {
	case e.canvas.overlays&(envelope|cellAge) == 0:
		t.forget()
		return
	case t.busy:
		return
	case t.era == 0 || shot.World.Generation < t.at.Generation || t.era != shot.Era && shot.Origin.Generation < t.at.Generation:
		t.replay = replay{at: shot.Origin}
	case t.era != shot.Era && t.at.Generation == shot.Origin.Generation: // an edit keeps the trails
		t.at = shot.Origin
	case t.at.Generation == shot.World.Generation:
		return
	}
	// After an edit the old era is first replayed up to it.
	target, era, r := shot.World, shot.Era, t.replay
	if t.era != 0 && t.era != era && r.at.Generation < shot.Origin.Generation {
		target = shot.Origin
	}
	t.busy, t.era = true, max(t.era, 1)
	before := t.era
	e.jobs.spawn(func(ctx context.Context) func() {
		r.catchUp(ctx, t.stepper, target)
		return func() {
			if t.busy = false; t.era == before {
				t.replay = r
				if r.at.Generation >= shot.Origin.Generation {
					t.era = era
				}
			}
		}
	})
}

func (r *replay) catchUp(ctx context.Context, stepper *sim.Stepper, target sim.World) {
	r.recent = slices.Clone(r.recent)
	began, steps := time.Now(), 0
	for r.at.Generation < target.Generation && time.Since(began) < replaySlice {
		living := r.at.Board.Living()
		r.envelope, r.recent = r.envelope.Or(living), append(r.recent[max(0, len(r.recent)+2-oldAge):], living)
		left, n := target.Generation-r.at.Generation, int64(1)
		if left > oldAge && r.pace > 0 && left > int64(replayPatience/r.pace) {
			n, r.gaps, r.recent = left-oldAge, true, nil
		}
		next, err := stepper.Advance(ctx, r.at, n)
		if err != nil {
			next, r.gaps, r.recent = target, true, nil
		}
		if r.at, steps = next, steps+1; n > 1 {
			began, steps = time.Now(), 0
		}
	}
	if r.at.Generation >= target.Generation {
		r.at = target
	} else if steps > 0 {
		r.pace = time.Since(began) / time.Duration(steps)
	}
	lasting := r.at.Board.Living()
	r.aged = [3]board.Board{}
	for i, earlier := range slices.Backward(r.recent) {
		lasting = lasting.And(earlier)
		if class := slices.Index([]int{2, 4, oldAge}, len(r.recent)-i+1); class >= 0 {
			r.aged[class] = lasting
		}
	}
}

func (t *trails) paintAges(p *view.Painter) {
	raise := func(to view.Ink) func(uint8, view.Ink) view.Ink {
		return func(_ uint8, under view.Ink) view.Ink {
			if under >= view.Alive && under < to {
				return to
			}
			return under
		}
	}
	p.Lay(t.at.Board, board.Point{}, raise(view.Newborn))
	for i, cells := range t.aged {
		p.Lay(cells, board.Point{}, raise(view.Young+view.Ink(i)))
	}
}
