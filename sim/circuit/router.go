package circuit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"vie/sim/board"
)

// The search is bounded by counts, never by time, so that it finds the same track on every machine.
const (
	mostPlans   = 256     // of each number of turns
	mostLayouts = 48      // of a plan, with each amount of slack
	mostInAll   = 1 << 15 // layouts of each number of turns
	mostProofs  = 64      // that fail
)

// A router looks for a track from one glider to the place of another.
type router struct {
	*lab
	*Kit
	random *rand.Rand

	from     glider // at the earliest that a turn may take it
	target   glider // whose time is that of the goal's phase, counted back from 0
	goal     board.Board
	terminus *terminus // that takes the glider from there, or nil
	every    int64     // the interval of a stream of gliders, or 0
	isLoop   bool
	comesIn  bool // the glider is in flight now, so others might follow it
	isFree   bool // nothing is ahead of the glider, so that the first leg needs no check

	start             run     // the board, on which the track must work
	obstacles         []patch // its cells over time, for turns and legs to keep clear of
	ways              []hull  // of its ships, for turns to keep clear of
	failures, layouts int
}

// delayOf returns the generations from now until the goal is there, given when it is in phase 0.
func (r *router) delayOf(arrival int64) int64 { return arrival - r.target.time - r.start.Generation }

// search returns a track of some delay, or of the least for 0, or nil. It keeps the parts off
// the whole way by which the glider has come, and that by which it leaves. Where those ways run
// along each other that cannot be, so it then keeps only their nearest stretch clear.
func (r router) search(delay int64) (t *Track) {
	const nearestStretch = 64
	others := slices.Clip(r.ways)
	for _, laps := range []int64{longestDelay, nearestStretch} {
		if r.ways, r.failures = others, 0; !r.isLoop && r.terminus == nil {
			r.ways = append(r.ways, r.target.lane(0, laps))
		}
		if r.comesIn {
			r.ways = append(r.ways, r.from.lane(-laps, -1))
		}
		if delay == 0 {
			t = r.quickest()
		} else {
			t = r.exactly(delay)
		}
		if t != nil || r.isLoop || r.every > 0 {
			break
		}
	}
	return t
}

// exactly returns a track of the fewest turns that has a delay, or nil.
func (r *router) exactly(delay int64) *Track {
	for count := range mostTurns + 1 {
		plans := r.best(count, func(p *plan) (int64, bool) {
			spare := delay - r.delayOf(p.arrival)
			if spare < 0 || spare%8 != 0 || spare > 0 && len(slackAxes(p.legs(r.from.direction))) == 0 {
				return 0, false
			}
			return p.repeatTime(), r.isReady(p, delay)
		})
		for _, p := range plans {
			if t := r.lay(p, (delay-r.delayOf(p.arrival))/8); t != nil {
				return t
			}
		}
	}
	return nil
}

// isReady reports whether the turns of a plan recover before the next glider comes.
func (r *router) isReady(p *plan, delay int64) bool {
	if r.isLoop {
		return p.repeatTime() <= delay && (len(p.turns) > 0 || !r.isFree || r.from.time > r.start.Generation+3)
	}
	return r.every == 0 || p.repeatTime() <= r.every
}

// quickest returns the track of the least delay that it finds, or nil.
func (r *router) quickest() (best *Track) {
	const usualTurns = 5 // more are seldom quicker
	for count := 0; count <= usualTurns || best == nil && count <= mostTurns; count++ {
		for _, p := range r.best(count, func(p *plan) (int64, bool) { return p.arrival, r.isReady(p, math.MaxInt64) }) {
			hasSlack := len(slackAxes(p.legs(r.from.direction))) > 0
			for slack := int64(0); slack == 0 || hasSlack && slack < 1<<12; slack += 1 + slack/3 {
				delay := r.delayOf(p.arrival) + 8*slack
				if best != nil && delay >= best.Delay {
					break
				}
				if r.isReady(&p, delay) {
					best = cmp.Or(r.lay(p, slack), best)
				}
			}
		}
	}
	return best
}

// best returns the plans of so many turns that cost least, of those that are wanted.
func (r *router) best(count int, costOf func(*plan) (cost int64, wanted bool)) (plans []plan) {
	var costs []int64
	r.layouts = 0
	r.fail(r.ctx.Err())
	if r.err != nil {
		return nil
	}
	r.plans(r.from, r.target, count, func(p *plan) {
		cost, wanted := costOf(p)
		if rank, _ := slices.BinarySearch(costs, cost+1); wanted && rank < mostPlans {
			kept := min(len(plans)+1, mostPlans)
			costs, plans = slices.Insert(costs, rank, cost)[:kept], slices.Insert(plans, rank, p.clone())[:kept]
		}
	})
	return plans
}

// lay tries layouts of a plan, and returns the first that works, or nil.
func (r *router) lay(p plan, slack int64) *Track {
	legs := p.legs(r.from.direction)
	var tried [][]int64
	for range mostLayouts {
		lengths := p.lengths(legs, slack, r.random)
		if r.fail(r.ctx.Err()); r.err != nil || r.failures == mostProofs || r.layouts == mostInAll {
			break
		}
		if slices.ContainsFunc(tried, func(earlier []int64) bool { return slices.Equal(earlier, lengths) }) {
			continue
		}
		tried, r.layouts = append(tried, lengths), r.layouts+1
		lay := p.layout(r.from, lengths)
		if !lay.isClear(r.isLoop) || !r.avoidsTheBoard(lay, lengths) {
			continue
		}
		t := r.trackOf(lay, p.repeatTime())
		if r.proves(lay, t) {
			return t
		}
		r.failures++
	}
	return nil
}

func (r *router) avoidsTheBoard(lay layout, lengths []int64) bool {
	// The glider may begin and end close to what gives it and takes it. The proof decides that.
	const closeBy = 6
	last := len(lay.lanes) - 1
	var lanes []hull
	if last > 0 {
		lanes = slices.Clone(lay.lanes[1:last])
		if !r.isFree && lengths[0] > closeBy {
			lanes = append(lanes, r.from.lane(closeBy, lengths[0]))
		}
		if lengths[last] > closeBy {
			lanes = append(lanes, lay.exit.lane(0, lengths[last]-closeBy))
		}
	}
	for i, t := range lay.turns {
		at := lay.entries[i].nose
		if slices.ContainsFunc(r.ways, func(way hull) bool { return t.envelope.isNear(at, way) }) ||
			slices.ContainsFunc(r.obstacles, func(p patch) bool { return t.isNear(p, times(at, -1)) }) {
			return false
		}
	}
	return !slices.ContainsFunc(r.obstacles, func(p patch) bool {
		return slices.ContainsFunc(lanes, func(lane hull) bool { return p.isNear(board.Point{}, lane) })
	})
}

func (r *router) trackOf(lay layout, repeatTime int64) *Track {
	t := &Track{Cells: lay.machine(), Delay: r.delayOf(lay.arrival.time), RepeatTime: repeatTime}
	for i, turn := range lay.turns {
		t.Parts = append(t.Parts, Placed{turn.ID, boundsOf(turn.machine).Min.Add(lay.entries[i].nose), turn.orientation})
		t.Obstructs = t.Obstructs || !r.isLoop && r.terminus == nil && turn.envelope.isNear(lay.entries[i].nose, r.target.lane(0, longestDelay))
	}
	return t
}

// proves runs a track on the board, and then alone, with gliders as close as it claims to allow.
func (r *router) proves(lay layout, t *Track) bool {
	onBoard, laps, every := r.start, int64(1), r.every
	if r.isLoop {
		every = t.Delay
	}
	if every > 0 {
		laps = trainLength
	}
	onBoard.Board = onBoard.Board.Or(t.Cells)
	for lap := range laps {
		if onBoard = r.to(onBoard, r.start.Generation+t.Delay+lap*every); !holds(onBoard.Board, r.goal) {
			return false
		}
	}
	if r.terminus != nil && !r.recovers(r.terminus, onBoard, every) {
		return false
	}
	if r.isLoop || len(lay.turns) == 0 {
		return true
	}
	done := lay.arrival.time + trainLength*t.RepeatTime
	for i, turn := range lay.turns {
		done = max(done, lay.entries[i].time+turn.recovered+trainLength*t.RepeatTime)
	}
	before, after := t.Cells, t.Cells
	for i := range int64(trainLength) {
		before = before.Or(r.from.signal().at(r.from.time - i*t.RepeatTime))
		after = after.Or(lay.arrival.signal().at(done - i*t.RepeatTime))
	}
	return r.advance(r.world(before, r.from.time), done-r.from.time).Board.Equal(after)
}
