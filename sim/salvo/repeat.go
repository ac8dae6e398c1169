package salvo

import (
	"context"
	"errors"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	// A circuit is tried with so many inputs in a row. Two are not enough, since the
	// second may leave it less ready than the first did.
	trainLength = 3
	// No repeat time is sought above this.
	longestRepeat = 1 << 15
)

// A circuit is objects that take some ships, give others, and recover.
type circuit struct {
	rule            rule.Rule
	parts, in, out  []identify.Object
	start, finished int64 // generations before the first input arrives, and after its work is done
}

// repeatTime tries each interval from a safe one down, until one fails.
func (s Salvo) repeatTime(ctx context.Context, id *identify.Identifier, in []Signal, contact Contact) (int64, error) {
	if len(s.Rest) == 0 || len(in) == 0 {
		return 0, nil
	}
	c, recovers, err := s.circuit(ctx, id, inputOf(in), contact.Generation-1)
	if !recovers {
		return 0, err
	}
	period := commonPeriod(s.Rest)
	// By twice the time that one input takes, what it gave has cleared the way in.
	safe := (2*(c.finished-c.start)/max(period, 1) + 1) * period
	if period == 0 || safe > longestRepeat {
		return 0, errors.New("the reaction is too long for its repeat time to be sought")
	}
	stepper := sim.NewStepper(s.memory)
	defer stepper.Close()
	var least int64
	for interval := safe; interval > 0; interval -= period {
		works, err := c.worksAt(ctx, stepper, interval)
		if err != nil {
			return 0, err
		}
		if !works {
			break
		}
		least = interval
	}
	return least, nil
}

// inputOf returns the ships of one input. Ships that follow each other in one lane
// are taken for the same input, shown more than once.
func inputOf(in []Signal) []identify.Object {
	first := in[0]
	var ships []identify.Object
	oneLane := true
	for _, s := range in {
		ships = append(ships, s.Ship)
		oneLane = oneLane && s.Apgcode == first.Apgcode && s.Lane == first.Lane && s.Ship.Drift() == first.Ship.Drift()
	}
	if oneLane {
		return ships[:1]
	}
	return ships
}

// circuit runs the rest with one input, and reports whether the rest recovers.
func (s Salvo) circuit(ctx context.Context, id *identify.Identifier, in []identify.Object, start int64) (circuit, bool, error) {
	c := circuit{rule: s.world.Rule, parts: s.Rest, in: in, start: start}
	cells, err := identify.CellsAt(slices.Concat(s.Rest, in), start)
	if err != nil {
		return c, false, err
	}
	ending, err := id.Ending(ctx, sim.World{Board: cells, Rule: s.world.Rule, Generation: start})
	if err != nil || len(ending.Objects) == 0 {
		return c, false, err
	}
	c.finished = ending.World.Generation
	for _, o := range ending.Objects {
		if isShip(o) {
			c.out = append(c.out, o)
		}
	}
	recovered, err := identify.CellsAt(slices.Concat(s.Rest, c.out), c.finished)
	return c, err == nil && recovered.Equal(ending.World.Board), err
}

// commonPeriod returns the period of some oscillators together, or 0 if it is too long.
func commonPeriod(objects []identify.Object) int64 {
	common := int64(1)
	for _, o := range objects {
		common = common / gcd(common, o.Period()) * o.Period()
		if common > longestRepeat {
			return 0
		}
	}
	return common
}

// worksAt reports whether inputs at an interval each give their output, and leave the parts whole.
func (c circuit) worksAt(ctx context.Context, stepper *sim.Stepper, interval int64) (bool, error) {
	end := c.finished + (trainLength-1)*interval
	before, err := c.withTrain(c.in, c.start, interval)
	if err != nil {
		return false, err
	}
	want, err := c.withTrain(c.out, end, interval)
	if err != nil {
		return false, err
	}
	got, err := stepper.Advance(ctx, sim.World{Board: before, Rule: c.rule, Generation: c.start}, end-c.start)
	return err == nil && got.Board.Equal(want), err
}

// withTrain returns the parts in a generation, with some ships and the copies that follow them.
func (c circuit) withTrain(ships []identify.Object, generation, interval int64) (board.Board, error) {
	all, err := identify.CellsAt(c.parts, generation)
	for i := int64(0); i < trainLength && err == nil; i++ {
		var more board.Board
		more, err = identify.CellsAt(ships, generation-i*interval)
		all = all.Or(more)
	}
	return all, err
}
