package solve

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// A layer is one generation: some cells that have variables, on a board that gives the rest.
type layer struct {
	cells map[board.Point]cell
	given board.Board
}

// A builder makes the network of a problem.
type builder struct {
	*network
	problem   Problem
	zone      zone
	layers    []layer
	constants []cell // by state
	built     map[gate]bool
}

func newBuilder(p Problem, l *law) *builder {
	b := &builder{network: &network{law: l, variables: 1}, problem: p, built: map[gate]bool{}}
	for state := range l.delay + 2 {
		c := make(cell, l.delay+1)
		if state > 0 {
			c[state-1] = always
		}
		b.constants = append(b.constants, c)
	}
	return b
}

func newNetwork(ctx context.Context, p Problem, l *law, engine *sim.Stepper) (*network, error) {
	b := newBuilder(p, l)
	build := b.buildCycle
	if p.Question == Parent {
		build = b.buildAncestry
	}
	if err := build(ctx, engine); err != nil {
		return nil, err
	}
	for _, at := range b.zone.within(0) {
		b.first = append(b.first, placed{at, b.cellAt(0, at)})
	}
	b.orderChoices()
	b.addShortcuts()
	return b.network, b.excludeEarlierAnswers(ctx, engine)
}

// cellAt returns a cell of generation t.
func (b *builder) cellAt(t int, at board.Point) cell {
	if c, varies := b.layers[t].cells[at]; varies {
		return c
	}
	state := int(b.layers[t].given.Get(at))
	if state >= len(b.constants) { // nascent, beside a still life: no one's neighbour
		state = 0
	}
	return b.constants[state]
}

func (b *builder) newChoice(at board.Point) literal {
	l := b.newVariable()
	b.choices = append(b.choices, choice{at, l})
	return l
}

// newCell returns a cell of generation t that has variables of its own.
func (b *builder) newCell(t int, at board.Point) cell {
	c := make(cell, b.law.delay+1)
	for state := range c {
		if t > 0 && state > 0 && state < b.law.delay { // the countdown goes on
			c[state] = b.cellAt(t-1, at)[state+1]
		} else {
			c[state] = b.newChoice(at)
		}
	}
	if t == 0 {
		b.requireOneState(c)
	}
	return c
}

// addLayer adds a generation in which some cells vary. The images of a cell under the symmetry
// share its variables.
func (b *builder) addLayer(given board.Board, varying []board.Point, symmetry []board.Orientation) {
	t, cells := len(b.layers), map[board.Point]cell{}
	b.layers = append(b.layers, layer{cells, given})
	for _, at := range varying {
		for _, o := range symmetry {
			if c := cells[b.problem.image(o, at)]; c != nil {
				cells[at] = c
			}
		}
		if cells[at] == nil {
			cells[at] = b.newCell(t, at)
		}
	}
}

// addStep ties a cell of generation t, with its neighbours, to what it becomes.
func (b *builder) addStep(t int, at board.Point, next cell) {
	var g gate
	for pin := range outputPin {
		if near, exists := neighbour(b.problem.World.Grid, at, pin); exists {
			g[pin] = b.cellAt(t, near)[0]
		}
	}
	g[outputPin] = next[0]
	if b.law.delay > 0 {
		g[outputPin] = b.newVariable()
		b.requireDelayedStep(b.cellAt(t, at), next, g[outputPin])
	}
	if b.built[g] {
		return
	}
	b.gates, b.built[g] = append(b.gates, g), true
	for _, o := range b.problem.Symmetry { // its images would say the same
		image := g
		for pin := range outputPin {
			image[turnedPin(o, pin)] = g[pin]
		}
		b.built[image] = true
	}
}

// buildCycle builds the network of a still life, an oscillator or a ship.
func (b *builder) buildCycle(ctx context.Context, _ *sim.Stepper) error {
	p, period := b.problem, b.problem.generations()
	b.zone = newZone(p.World.Grid, p.Box, 2)
	box, around := b.zone.within(0), p.World.Board.And(b.zone.mask(2)).Clear(p.Box)
	unknown := slices.DeleteFunc(slices.Clone(box), func(at board.Point) bool { return p.Unknown.Get(at) == 0 })
	b.addLayer(p.World.Board.Crop(p.Box).Minus(p.Unknown).Or(around), unknown, p.Symmetry)
	for _, at := range box {
		for _, o := range p.Symmetry { // a known cell decides its images
			for state, l := range b.cellAt(0, at) {
				b.requireSame(l, b.cellAt(0, p.image(o, at))[state])
			}
		}
	}
	if p.isStill() && b.layers[0].given.And(b.zone.mask(1)).Highest() > 1 {
		b.require() // a nascent cell is never still
	}
	for t := range period {
		if t < period-1 {
			b.addLayer(around, box, p.Symmetry)
		}
		for _, at := range b.zone.within(1) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if t < period-1 {
				b.addStep(t, at, b.cellAt(t+1, at))
			} else {
				b.addStep(t, at, b.cellAt(0, at.Sub(p.move())))
			}
		}
	}
	var occupied []literal
	for _, at := range box {
		occupied = append(occupied, b.cellAt(0, at)...)
		if to := at.Add(p.move()); !b.zone.reaches(to, 1) { // too far for the last step to reach
			b.addStep(period-1, to, b.cellAt(0, at))
		}
	}
	if around.IsEmpty() {
		b.require(occupied...)
	}
	for _, shorter := range p.shorterCycles() {
		b.excludeCycle(shorter)
	}
	return nil
}

// A cycle is a period, and how far a pattern moves in it.
type cycle struct {
	period int
	move   board.Point
}

// shorterCycles returns the cycles that would make up the wanted one by being repeated.
func (p Problem) shorterCycles() []cycle {
	var cycles []cycle
	move := p.move()
	for times, left := int64(2), int64(p.generations()); left > 1; times++ {
		if left%times == 0 && move.X%times == 0 && move.Y%times == 0 {
			cycles = append(cycles, cycle{p.generations() / int(times), board.Point{X: move.X / times, Y: move.Y / times}})
		}
		for left%times == 0 { // so only primes count, and their multiples follow from them
			left /= times
		}
	}
	return cycles
}

func (b *builder) excludeCycle(c cycle) {
	var changes []literal
	compare := func(at board.Point) {
		for state, l := range b.cellAt(0, at) {
			changes = append(changes, b.differs(l, b.cellAt(c.period, at.Add(c.move))[state]))
		}
	}
	for _, at := range b.zone.within(0) {
		compare(at)
		if from := at.Sub(c.move); !b.problem.Box.Contains(from) {
			compare(from)
		}
	}
	b.require(changes...)
}

// buildAncestry builds the network of a parent. In each generation the cells that vary reach one
// further, and beyond them the cells around the box run by themselves.
func (b *builder) buildAncestry(ctx context.Context, engine *sim.Stepper) error {
	p, last := b.problem, b.problem.Generations
	b.zone = newZone(p.World.Grid, p.Box, 2*last)
	matters := func(t int) []board.Point { return b.zone.within(t) }
	if p.Open {
		matched := newZone(p.World.Grid, p.matched(), last)
		matters = func(t int) []board.Point {
			return slices.DeleteFunc(slices.Clone(b.zone.within(t)), func(at board.Point) bool {
				return !matched.reaches(at, last-t) && (t > 0 || p.Symmetry == nil)
			})
		}
	}
	around := p.World
	around.Board = around.Board.And(b.zone.mask(2 * last)).Clear(p.Box)
	b.addLayer(around.Board, matters(0), p.Symmetry)
	for t := 1; t <= last; t++ {
		var err error
		if around, err = engine.Advance(ctx, around, 1); err != nil {
			return err
		}
		if t < last {
			b.addLayer(around.Board, matters(t), nil)
		} else {
			b.addLayer(p.World.Board, nil, nil)
		}
		for _, at := range matters(t) {
			if err := ctx.Err(); err != nil {
				return err
			}
			b.addStep(t-1, at, b.cellAt(t, at))
		}
	}
	return nil
}
