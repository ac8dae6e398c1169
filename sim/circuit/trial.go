package circuit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A trial is a circuit with a part set on it.
type trial struct {
	*lab
	circuit *Circuit
	part    *Part
	move    move
	joint   Joint
	joined  drawing
	start   run
}

var (
	errOverlaps  = errors.New("it lies on other cells there")
	errBlocked   = errors.New("no signal gets through it there")
	errStopped   = errors.New("the ship that it sends is stopped by what is on the board")
	errWrecks    = errors.New("the signal gets through, but does damage")
	errNotEaten  = errors.New("it does not survive there")
	errUndecided = fmt.Errorf("the board has not settled after %s generations, so it is not proven", humanize.Comma(longestRun))
)

func (l *lab) try(c *Circuit, p *Part, on Signal, m move) Joint {
	t := trial{lab: l, circuit: c, part: p, move: m, joined: c.drawing}
	t.joined.Board = c.Board.Minus(on.mark.And(c.ghosts))
	if on.Idle { // so the part brings a signal of its own, now
		t.move.lag = c.Generation
		input := t.move.signal(p.Input)
		t.joined.Board, t.joined.reactions = t.joined.Board.Or(input.Cells), append(slices.Clone(c.reactions), input)
	}
	machine, beneath := t.placed(p.Machine, c.Generation), t.joined.Board
	t.joint = Joint{Cells: machine, Erases: on.mark, On: on}
	t.joined.Board = beneath.Or(machine)
	t.start = run{t.joined.World, slices.DeleteFunc(slices.Clone(c.lifts), on.isAt)}
	for _, s := range p.Outputs {
		s = t.move.signal(s)
		s.Every, s.mark = on.Every*p.Divides, board.Board{}
		t.joint.Outputs = append(t.joint.Outputs, s)
		closesLoop := slices.ContainsFunc(c.reactions, s.isAt)
		if !s.IsShip() && !closesLoop {
			t.start.lifts = append(t.start.lifts, s)
			t.addGhost(s)
		}
	}
	t.joint.Fault = t.verdict()
	if t.joint.Fault != nil && !machine.And(beneath).IsEmpty() {
		t.joint.Fault = errOverlaps
	}
	return t.joint
}

// placed returns the machine, fresh or spent, where it is set and as it is in a generation.
func (t *trial) placed(machine board.Board, generation int64) board.Board {
	return t.move.cells(t.machineAt(t.part, machine, generation-t.move.lag))
}

// addGhost marks an output. One of live cells is left out unless it fades without a trace.
func (t *trial) addGhost(s Signal) {
	ghost := ghostOf(s, t.circuit.rule).Minus(t.joined.Board)
	if t.circuit.rule.Family() != rule.Marked {
		haunted := t.joined.World
		haunted.Board = haunted.Board.Or(ghost)
		if !t.advance(haunted, fading).Board.Equal(t.advance(t.joined.World, fading).Board) {
			return
		}
	}
	t.joint.Cells = t.joint.Cells.Or(ghost)
}

// verdict runs the trial. If the part works, it keeps only the outputs that get away.
func (t *trial) verdict() error {
	through := t.outputsThatShow(0)
	isReaction := func(s Signal) bool { return !s.IsShip() }
	if len(through) == 0 && len(t.joint.Outputs) > 0 || slices.ContainsFunc(t.joint.Outputs, isReaction) && !slices.ContainsFunc(through, isReaction) {
		return errBlocked
	}
	if t.joint.On.Every > 0 || t.start.liftsStreams() {
		return t.verdictOnStream(through)
	}
	now := t.circuit.Generation
	e := t.endOf(t.start, now)
	switch {
	case t.goesRound(e, through):
		t.joint.Loop, t.joint.IsGun, t.joint.Outputs = e.Period, e.Kind == identify.Gun, nil
		return nil
	case t.isUnharmed(e):
	case t.leadsOn():
		return nil
	case e.Kind == identify.Unknown && e.World.Generation-now >= longestRun:
		return errUndecided
	case len(through) == 0:
		return errNotEaten
	default:
		return errWrecks
	}
	free := slices.DeleteFunc(through, func(s Signal) bool { return s.IsShip() && !holds(e.World.Board, s.at(e.World.Generation)) })
	if len(free) == 0 && len(t.joint.Outputs) > 0 {
		return errStopped
	}
	t.joint.Outputs = free
	return nil
}

// outputsThatShow returns those that are there so many generations after they are first due.
func (t *trial) outputsThatShow(lag int64) (through []Signal) {
	r := t.start
	for _, s := range t.joint.Outputs {
		if r = t.to(r, s.Time+lag); t.shows(r, s.later(lag)) {
			through = append(through, s)
		}
	}
	return through
}

// goesRound reports whether the signal comes through the part again in each period of the end.
func (t *trial) goesRound(e end, through []Signal) bool {
	if e.Kind != identify.Gun && e.Kind != identify.Oscillator || len(through) == 0 {
		return false
	}
	laps := max(0, e.World.Generation-through[0].Time)/e.Period + 1
	return t.shows(t.start, through[0].later(laps*e.Period))
}

// isUnharmed reports whether the part is whole, and the rest as it began or would have ended.
func (t *trial) isUnharmed(e end) bool {
	c := t.circuit
	if e.Kind == identify.Gun {
		return c.end.Kind == identify.Gun && holds(e.World.Board, t.placed(t.part.spent, e.World.Generation))
	}
	spent := t.placed(t.part.spent, c.Generation)
	expected := t.joined
	expected.Board = expected.Board.Minus(t.placed(t.part.Machine, c.Generation)).Or(spent)
	return t.restores(e, expected) && holds(e.rest, spent) || e.settles && c.end.settles && e.rest.Equal(c.end.rest.Or(spent))
}

// leadsOn reports whether the part fills a gap, so that the signal goes on to an idle mark.
func (t *trial) leadsOn() bool {
	t.joined.marks = slices.DeleteFunc(slices.Clone(t.circuit.marks), t.joint.On.isAt)
	if len(t.joined.marks) < len(t.start.lifts) || len(t.joined.marks) == 0 {
		return false
	}
	c := t.follow(t.joined, false)
	if len(c.lifts) == 0 || !t.restores(c.end, c.drawing) {
		return false
	}
	t.joint.Outputs = c.lifts
	return true
}

// A stream is proven by so many of its signals in a row. Two are not enough, since the second
// may leave a part less ready than the first did.
const trainLength = 3

func (t *trial) verdictOnStream(through []Signal) error {
	every := t.joint.On.Every * t.part.Divides
	for i := range int64(trainLength) {
		if len(t.outputsThatShow((i+1)*every)) != len(through) {
			return errBlocked
		}
	}
	if !t.start.liftsStreams() {
		e := t.endOf(t.start, t.circuit.Generation)
		if e.Kind != identify.Gun && !e.settles {
			return errWrecks
		}
		t.start.World = e.World
	}
	if len(through) > 0 {
		t.joint.Outputs = through
		return nil
	}
	// An eater is whole only between meals.
	r := t.to(t.start, t.move.lag+t.part.contact+trainLength*every)
	for range min(max(every, 1), longestWatch) {
		if r = t.to(r, r.Generation+1); holds(r.Board, t.placed(t.part.Machine, r.Generation)) {
			return nil
		}
	}
	return errNotEaten
}

// keepsUp reports whether a part, alone, recovers from a train of signals at an interval.
func (l *lab) keepsUp(p *Part, every int64) bool {
	r := run{World: l.world(p.Machine, 0)}
	for i := range trainLength * p.Divides {
		if p.Input.IsShip() {
			r.Board = r.Board.Or(p.Input.at(-i * every))
		} else {
			r = l.to(r, i*every)
			r.Board = r.Board.Or(p.Input.Cells)
		}
		for _, s := range p.Outputs {
			if !s.IsShip() {
				r.lifts = append(r.lifts, s.later(i*every))
			}
		}
	}
	return l.endOf(r, 0).rest.Equal(p.Machine)
}
