package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

const (
	longestDelay = 1000
	trainLength  = 3
	// A Herschel sheds a glider at this age, and that flies back at the conduit.
	sheddingAge = 21
)

// A track is a conduit taken apart, with what one signal does in it.
//
// An output that is no ship would wreck the conduit if nothing took it on. So it is
// lifted off the board, as a perfect next conduit would take it.
type track struct {
	lab
	machine board.Board // without the input
	period  int64
	input   placed
	inbound *flight // if the input is a ship

	output   placed // if it is no ship
	delay    int64
	lifted   board.Board // what the output has become when it is lifted
	liftedAt int64
	outbound []flight
	spent    board.Board // the machine after one signal
	divides  int64       // the signals after which it is as it began
	clearAt  int64       // when the machine is at rest, and every ship has left it
}

func proveConduit(ctx context.Context, l *Library, e Entry, w sim.World) error {
	got, period, err := measureConduit(ctx, l, e, w.Board)
	switch {
	case err != nil:
		return err
	case !reflect.DeepEqual(got, e.Conduit) || period != max(1, e.Period):
		return fmt.Errorf("the file says\n%+v at period %d, but it runs as\n%+v at period %d", e.Conduit, e.Period, got, period)
	case e.role == reflector && !slices.Equal(got.Outputs, []string{got.Input}):
		return errors.New("what goes in is not what comes out")
	}
	return nil
}

// measureConduit takes from e only the name of its input and of its first output.
func measureConduit(ctx context.Context, l *Library, e Entry, start board.Board) (got Conduit, period int64, err error) {
	if !e.isConduit() || len(e.Conduit.Outputs) == 0 {
		return got, 0, errors.New("it names no input and output")
	}
	bench := lab{ctx, l, sim.NewStepper(64 << 20)}
	defer bench.stepper.Close()
	in, err1 := bench.signal(e.Conduit.Input)
	out, err2 := bench.signal(e.Conduit.Outputs[0])
	if err := cmp.Or(err1, err2); err != nil {
		return got, 0, err
	}
	// A reflector may be drawn with more gliders, on their way in or out.
	inputs := in.findIn(start)
	for _, input := range inputs {
		start = start.Minus(input.cells)
	}
	err = errors.New("it holds no " + in.name)
	for _, input := range nearestFirst(inputs, start) {
		c := track{lab: bench, input: input}
		got, err = c.measure(start.Or(input.cells), in, out)
		if err == nil {
			return got, c.period, nil
		}
	}
	return got, 0, err
}

func nearestFirst(signals []placed, machine board.Board) []placed {
	middle, _ := machine.Bounds()
	distance := func(p placed) int64 {
		bounds, _ := p.cells.Bounds()
		d := bounds.Centre().Sub(middle.Centre())
		return d.X*d.X + d.Y*d.Y
	}
	slices.SortFunc(signals, func(a, b placed) int { return cmp.Compare(distance(a), distance(b)) })
	return signals
}

func (c *track) measure(start board.Board, in, out signal) (got Conduit, err error) {
	if err := c.takeApart(start, in); err != nil {
		return got, err
	}
	got.Input = in.name
	if out.isShip {
		got.Divides = c.division()
		err = c.followShips(start)
		for _, ship := range c.outbound {
			got.Outputs = append(got.Outputs, ship.name)
		}
		slices.Sort(got.Outputs)
	} else {
		err = c.followReaction(start, out)
		got.Outputs, got.spareGliders = []string{out.name}, len(c.outbound)
	}
	if err != nil {
		return got, err
	}
	if in.name == "Herschel" && out.name == "Herschel" {
		got.turn, got.offset = passage(c.input, c.output)
	}
	got.Delay = c.delay
	got.RepeatTime, err = c.repeatTime()
	return got, err
}

// takeApart finds the machine: all but the input, once any marker has faded.
func (c *track) takeApart(start board.Board, in signal) error {
	if in.isShip {
		inbound := must(c.flight(c.input.cells, 0))
		c.inbound = &inbound
	}
	rest := start.Minus(c.input.cells)
	r := must(identify.Identify(c.ctx, c.world(rest), identify.Budget{Time: patient().Time, Generations: 1 << 12}))
	c.period = max(1, r.Period)
	c.machine = c.advance(rest, c.wholePeriods(r.SettlesAt))
	c.spent, c.divides = c.machine, 1
	if !r.Settled || !c.machine.Minus(rest).IsEmpty() {
		return errors.New("it is not at rest without its input")
	}
	return nil
}

// division sends one ship after another, until the machine is as it began. It returns how
// many that takes, if it takes several.
func (c *track) division() int64 {
	const mostSignals = 4
	bounds, _ := c.machine.Bounds()
	var first board.Board
	b := c.machine
	for n := int64(1); n <= mostSignals; n++ {
		b = c.advance(b.Or(c.input.cells), c.wholePeriods(longestDelay)).Crop(bounds.Grow(8))
		if n == 1 {
			first = b
		}
		if b.Equal(c.machine) && n == 1 {
			break
		} else if b.Equal(c.machine) {
			c.spent, c.divides = first, n
			return n
		}
	}
	return 0
}

// wholePeriods rounds a generation up to one in which the machine is as it began.
func (c *track) wholePeriods(generation int64) int64 {
	return (generation + c.period - 1) / c.period * c.period
}

// followShips dates the output from when every ship is whole, and stays so.
func (c *track) followShips(start board.Board) error {
	if err := c.recovers(start, 0); err != nil {
		return err
	}
	if len(c.outbound) == 0 {
		return errors.New("nothing comes out")
	}
	b := start
	for generation := range c.clearAt {
		isMissing := func(ship flight) bool { return !standsClear(ship.at(generation), b) }
		if slices.ContainsFunc(c.outbound, isMissing) {
			c.delay = generation + 1
		}
		b = c.advance(b, 1)
	}
	if c.delay == 0 {
		return errors.New("the input passes untouched")
	}
	return nil
}

// followReaction looks for the first output that can be lifted off, and leave the
// machine to recover.
func (c *track) followReaction(start board.Board, out signal) error {
	var age int64
	if out.name == "Herschel" {
		age = sheddingAge
	}
	failure := errors.New("no " + out.name + " comes out")
	b := start
	for c.delay = 1; c.delay <= longestDelay; c.delay++ {
		b = c.advance(b, 1)
		for _, c.output = range out.findIn(b) {
			c.lifted, c.liftedAt = c.advance(c.output.cells, age), c.delay+age
			for _, shed := range must(c.signal("glider")).findIn(c.lifted) {
				c.lifted = c.lifted.Minus(shed.cells)
			}
			later := c.advance(b, age)
			if !c.lifted.Minus(later).IsEmpty() {
				continue
			}
			failure = c.recovers(later.Minus(c.lifted), c.liftedAt)
			if failure == nil {
				return nil
			}
		}
	}
	return failure
}

// recovers checks that a board ends as the machine and ships, and notes the ships.
func (c *track) recovers(b board.Board, generation int64) error {
	r := must(identify.Identify(c.ctx, c.world(b), identify.Budget{Time: patient().Time, Generations: 1 << 12}))
	const apart = 64 // generations for ships to draw away from what they graze
	end := c.wholePeriods(generation + r.SettlesAt + apart)
	final := c.advance(b, end-generation)
	if !r.Settled || !c.spent.Minus(final).IsEmpty() {
		return errors.New("it does not recover")
	}
	bounds, _ := c.machine.Or(c.input.cells).Or(c.lifted).Bounds()
	c.outbound, c.clearAt = nil, generation+r.SettlesAt
	for _, group := range groups(final.Minus(c.spent)) {
		ship, err := c.flight(group, end)
		if err != nil {
			return err
		}
		c.outbound = append(c.outbound, ship)
		for !ship.at(c.clearAt).Crop(bounds.Grow(8)).IsEmpty() {
			c.clearAt += shipPeriod
		}
	}
	return nil
}

// repeatTime tries every interval, from one at which signals cannot meet down to the
// first that fails.
func (c *track) repeatTime() (int64, error) {
	interval := c.wholePeriods(c.divides * c.clearAt)
	if !c.carries(interval) {
		return 0, fmt.Errorf("it fails with signals as far apart as %d", interval)
	}
	for interval > c.period && c.carries(interval-c.period) {
		interval -= c.period
	}
	return interval, nil
}

// carries sends a train of signals, and checks that each comes out as a lone one does.
func (c *track) carries(interval int64) bool {
	type event struct {
		generation int64
		isLift     bool
	}
	var events []event
	end := c.wholePeriods((trainLength*c.divides-1)*interval + c.divides*c.clearAt)
	b, want := c.machine, c.machine
	for i := range trainLength * c.divides {
		lag := i * interval
		if c.inbound != nil {
			b = b.Or(c.inbound.at(-lag))
		} else {
			events = append(events, event{lag, false})
		}
		if !c.lifted.IsEmpty() {
			events = append(events, event{lag + c.liftedAt, true})
		}
		for _, ship := range c.outbound {
			if i%c.divides == 0 {
				want = want.Or(ship.at(end - lag))
			}
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.generation, b.generation) })
	var now int64
	for _, e := range events {
		b = c.advance(b, e.generation-now)
		now = e.generation
		switch {
		case !e.isLift:
			b = b.Or(c.input.cells)
		case c.lifted.Minus(b).IsEmpty():
			b = b.Minus(c.lifted)
		default:
			return false
		}
	}
	return c.advance(b, end-now).Equal(want)
}
