package circuit

import (
	"math/rand/v2"
	"slices"

	"vie/sim/board"
)

// A track has at most so many turns, and so many of them that are not the kit's plain one.
const (
	mostTurns    = 7
	mostSpecials = 2
)

// A plan is some turns in order, before the lengths of the legs between them are chosen. Leg
// i leads to turn i, and the last leg to the goal. A length is in periods of the glider.
//
// The legs must add up to the way to the goal. That fixes, on each of the two diagonals, by
// how much those that go one way exceed those that go the other. Any slack beyond that is
// flown out and back, so each period of it adds 8 generations. A plan therefore has one
// colour, and one delay modulo 8.
type plan struct {
	turns   []*turn
	least   []int64  // the length that each leg needs
	owed    [4]int64 // what the legs of each direction must add to that
	arrival int64    // at the goal, with no slack
}

// plans yields each plan of so many turns that leads from one glider to the place and the
// direction of another. It is good only during the call.
func (k *Kit) plans(from, to glider, count int, yield func(*plan)) {
	p := &plan{}
	var extend func(g glider, has [4]bool, specials int)
	extend = func(g glider, has [4]bool, specials int) {
		has[g.direction] = true
		if len(p.turns) == count {
			if g.direction == to.direction && p.finish(g, to, has) {
				p.least = append(p.least, 0)
				yield(p)
				p.least = p.least[:count]
			}
			return
		}
		for _, t := range k.turns[g.direction] {
			used, gap := specials, int64(0)
			if t.ID != k.plain {
				used++
			}
			if used > mostSpecials {
				continue
			}
			if len(p.turns) > 0 {
				gap = p.turns[len(p.turns)-1].gapTo(t)
			}
			p.turns, p.least = append(p.turns, t), append(p.least, gap)
			extend(t.pass(g.after(gap)), has, used)
			p.turns, p.least = p.turns[:len(p.turns)-1], p.least[:len(p.least)-1]
		}
	}
	extend(from, [4]bool{}, 0)
}

// pass returns what comes out for a glider that goes in.
func (t *turn) pass(g glider) glider {
	return glider{t.out.direction, g.nose.Add(t.out.nose), g.time + t.out.time}
}

// finish works out what is owed, given where the shortest legs lead, and the directions that
// there are legs in. It reports whether that can be flown.
func (p *plan) finish(g, to glider, has [4]bool) bool {
	d := to.nose.Sub(g.nose)
	if (d.X+d.Y)%2 != 0 { // the colour is wrong
		return false
	}
	southEast, southWest := (d.X+d.Y)/2, (d.Y-d.X)/2
	p.owed, p.arrival = [4]int64{max(southEast, 0), max(southWest, 0), max(-southEast, 0), max(-southWest, 0)}, g.time
	for direction, owed := range p.owed {
		if owed > 0 && !has[direction] {
			return false
		}
		p.arrival += 4 * owed
	}
	return true
}

func (p plan) clone() plan {
	p.turns, p.least = slices.Clone(p.turns), slices.Clone(p.least)
	return p
}

func (p plan) repeatTime() (slowest int64) {
	for _, t := range p.turns {
		slowest = max(slowest, t.RepeatTime)
	}
	return slowest
}

// legs returns the numbers of those that go in each direction.
func (p plan) legs(first direction) (legs [4][]int) {
	legs[first] = []int{0}
	for i, t := range p.turns {
		legs[t.out.direction] = append(legs[t.out.direction], i+1)
	}
	return legs
}

// slackAxes returns the diagonals, 0 and 1, on which the plan has legs both ways.
func slackAxes(legs [4][]int) (axes []int) {
	for axis := range 2 {
		if len(legs[axis]) > 0 && len(legs[axis+2]) > 0 {
			axes = append(axes, axis)
		}
	}
	return axes
}

// lengths shares out what is owed, and some slack, among the legs at random.
func (p plan) lengths(legs [4][]int, slack int64, random *rand.Rand) []int64 {
	lengths, axes := slices.Clone(p.least), slackAxes(legs)
	for i, share := range shares(slack, len(axes), random) {
		p.owed[axes[i]] += share
		p.owed[axes[i]+2] += share
	}
	for direction, numbers := range legs {
		for i, share := range shares(p.owed[direction], len(numbers), random) {
			lengths[numbers[i]] += share
		}
	}
	return lengths
}

// shares cuts a total into so many, at random places.
func shares(total int64, count int, random *rand.Rand) []int64 {
	cuts := make([]int64, count)
	for i := range cuts {
		if cuts[i] = total; i > 0 {
			cuts[i] = random.Int64N(total + 1)
		}
	}
	slices.Sort(cuts)
	for i := count - 1; i > 0; i-- {
		cuts[i] -= cuts[i-1]
	}
	return cuts
}

// A layout is a plan with the length of each leg.
type layout struct {
	turns   []*turn
	entries []glider // into each turn
	lanes   []hull   // of each leg
	exit    glider   // out of the last turn
	arrival glider   // at the goal
}

func (p plan) layout(from glider, lengths []int64) layout {
	lay := layout{turns: p.turns, exit: from, entries: make([]glider, 0, len(p.turns)), lanes: make([]hull, 0, len(lengths))}
	for i, length := range lengths {
		lay.lanes, lay.arrival = append(lay.lanes, lay.exit.lane(0, length)), lay.exit.after(length)
		if i < len(p.turns) {
			lay.entries, lay.exit = append(lay.entries, lay.arrival), p.turns[i].pass(lay.arrival)
		}
	}
	return lay
}

// isClear reports whether the turns and the legs keep clear of each other. No legs cross, so
// that gliders may follow each other at any interval that the turns allow. In a loop the first
// leg and the last are one.
func (lay layout) isClear(isLoop bool) bool {
	last := len(lay.lanes) - 1
	for i, lane := range lay.lanes {
		for j := range max(0, i-1) {
			meetInALoop := isLoop && (j == 0 && i >= last-1 || j == 1 && i == last)
			if !meetInALoop && lane.isNear(lay.lanes[j]) {
				return false
			}
		}
	}
	for i, t := range lay.turns {
		at := lay.entries[i].nose
		for j, lane := range lay.lanes {
			isOwn := j == i || j == i+1 || isLoop && (i == 0 && j == last || i == last-1 && j == 0)
			if !isOwn && t.envelope.isNear(at, lane) {
				return false
			}
		}
		for j, other := range lay.turns[:i] {
			if t.isNear(other.envelope, lay.entries[j].nose.Sub(at)) {
				return false
			}
		}
	}
	return true
}

func (lay layout) machine() (cells board.Board) {
	for i, t := range lay.turns {
		cells = cells.Or(shifted(t.machine, lay.entries[i].nose))
	}
	return cells
}
