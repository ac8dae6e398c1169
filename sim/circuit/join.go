package circuit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A Joint is a part, set with its input on an output of a circuit.
type Joint struct {
	Cells  board.Board // the part as it is to be placed, with the ghosts of its outputs
	Erases board.Board // the ghost that it takes the place of
	On     Signal      // the circuit's output

	// Way is which of the orientations that fit it has. There are two for a glider or a pi.
	Way, Ways int

	// Fault says why the part does not carry the signal there, and is nil if it does.
	Fault error
	// Outputs are where the signal then leaves. With a Fault they are where it should.
	Outputs []Signal
	// Loop is the period with which the signal goes round, if the part closes a loop.
	Loop  int64
	IsGun bool // whether that loop fires ships
}

// A NoOutputError says that a circuit has no signal for a part.
type NoOutputError struct {
	Kind     string // that the part takes; "" for any ship
	cutShort bool
}

func (e *NoOutputError) Error() string { return e.Naming(e.Kind) }

// Naming is Error, with a name for the Kind.
func (e *NoOutputError) Naming(name string) string {
	text := "no free " + cmp.Or(name, "ship") + " was found on the board"
	if e.cutShort {
		text += " in the next " + humanize.Comma(longestWatch) + " generations"
	}
	return text
}

// Join sets a part on the output that is nearest to a cell, and runs the result. On a ship's
// lane it takes the nearest place ahead in which the part works. It tries the ways from the
// given one on.
func (c *Circuit) Join(ctx context.Context, p *Part, near board.Point, way int, memory int64) (Joint, error) {
	whole := c.World
	whole.Board = whole.Board.Or(p.Machine)
	l := newLab(ctx, whole, memory)
	defer l.close()
	l.mustBeNear(board.Span(near, near))
	on, found := c.nearest(near, func(s Signal) bool { return s.Kind == p.Input.Kind || p.Input.Kind == "" && s.IsShip() })
	if !found {
		return Joint{}, &NoOutputError{p.Input.Kind, c.cutShort}
	}
	if p.Input.Kind == "" {
		p = l.probe(p, on)
	}
	if l.err != nil {
		return Joint{}, l.err
	}
	moves := p.Input.movesOnto(on)
	if len(moves) == 0 {
		return Joint{}, errors.New("the part's input fits that signal in no orientation")
	}
	var first *Joint
	every := c.intervalOf(on)
	isTooSlow := every > 0 && !l.keepsUp(p, every)
	for i := range moves {
		way := (way + i) % len(moves)
		for _, m := range p.placesOn(on, moves[way], near) {
			j := l.try(c, p, on, m)
			j.Way, j.Ways = way, len(moves)
			if j.Fault == nil || l.err != nil {
				return j, l.err
			}
			if isTooSlow { // so no other place is better
				j.Fault = fmt.Errorf("it cannot take a signal every %s generations", humanize.Comma(every))
				return j, nil
			}
			if first == nil || errors.Is(first.Fault, errOverlaps) && !errors.Is(j.Fault, errOverlaps) {
				first = &j
			}
		}
	}
	return *first, l.err
}

// intervalOf returns how soon an output is followed by another like it, or 0 if it is not.
func (c *Circuit) intervalOf(on Signal) int64 {
	if i := slices.IndexFunc(c.Outputs, func(s Signal) bool { return on.leads(s) > 0 }); i >= 0 {
		return on.leads(c.Outputs[i])
	}
	return on.Every
}

// placesOn returns the moves to try, the nearest to a cell first. A reaction leaves no choice.
// Along a ship's lane, other cells or a ship of its stream may be in the way.
func (p *Part) placesOn(on Signal, m move, near board.Point) (moves []move) {
	if !on.IsShip() {
		return []move{m}
	}
	middle := m.point(boundsOf(p.Machine).Centre())
	earliest, _ := divide(on.Time-p.contact-m.lag+on.period()-1, on.period())
	nearest := max(earliest, on.lapsTo(near)-on.lapsTo(middle))
	for _, further := range [...]int64{0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8, -8, 12, 16, 24, 32, 48, 64} {
		if laps := nearest + further; laps >= earliest {
			moves = append(moves, move{m.orientation, m.by.Add(times(on.Heading, laps)), m.lag + laps*on.period()})
		}
	}
	return moves
}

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
