package circuit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/search"
)

// A part may take so many signals before it is as it began.
const mostDivided = 4

var (
	errNoPart    = errors.New("the piece is no part")
	errTakesNone = errors.New("the piece neither turns nor eats that ship, in any lane")
)

// A Part takes a signal, gives any others, and recovers: a reflector, a conduit or an eater.
// Its times count from the generation in which it is drawn, which is 0.
type Part struct {
	// Input is as it is drawn. It has no Kind if none is, and Join then finds where a ship goes in.
	Input   Signal
	Outputs []Signal
	Machine board.Board // the cells that stay
	Period  int64       // of those
	// Divides is how many signals it takes to be as it began. Only the first gives the Outputs.
	Divides int64

	spent   board.Board // the Machine after one signal
	contact int64       // the last generation in which an Input that is a ship stands alone
	marks   []Signal
}

// PartOf takes a pattern apart. Its input is a ship or a reaction that is drawn alive, or in
// the marks of History or Super. Its outputs are found by running it.
func PartOf(ctx context.Context, w sim.World, memory int64) (*Part, error) {
	l := newLab(ctx, w, memory)
	defer l.close()
	p := l.partOf(w)
	return p, l.err
}

func (l *lab) partOf(w sim.World) *Part {
	w.Generation = 0
	d := l.draw(w)
	bare := d.Board.Minus(d.ghosts)
	for _, ship := range d.ships {
		bare = bare.Minus(ship.Cells)
	}
	if bare.IsEmpty() {
		l.fail(fmt.Errorf("%w: it has nothing that stays in place", errNoPart))
	}
	// Several ships may be drawn, on their way in or out.
	ships, middle := slices.Concat(d.ships, l.ships(l.world(markedCells(w), 0))), boundsOf(bare).Centre()
	distance := func(s Signal) float64 { return Signal{Cells: s.Cells}.distanceTo(middle) }
	slices.SortStableFunc(ships, func(a, b Signal) int { return cmp.Compare(distance(a), distance(b)) })
	for _, input := range slices.Concat(ships, d.reactions, d.marks) {
		if e, isAtRest := l.atRest(bare.Minus(input.Cells)); isAtRest {
			if p := l.feed(e.rest, input, d.marks, true); p != nil {
				return p
			}
		}
	}
	e, isAtRest := l.atRest(bare)
	if !isAtRest {
		l.fail(fmt.Errorf("%w: it does not recover from a signal that is drawn on it, nor is it at rest", errNoPart))
	}
	return &Part{Machine: e.rest, Period: e.period, marks: d.marks}
}

// atRest runs some cells, and reports whether they repeat in place, but for any that fade.
func (l *lab) atRest(cells board.Board) (end, bool) {
	d := drawing{World: l.world(cells, 0)}
	e := l.end(d.World, 0)
	return e, l.restores(e, d) && !e.rest.IsEmpty()
}

// feed returns the part that some cells are with an input, or nil if they are none.
func (l *lab) feed(machine board.Board, input Signal, marks []Signal, thorough bool) *Part {
	input.mark = board.Board{}
	d := drawing{World: l.world(machine.Or(input.Cells), 0), reactions: []Signal{input}, marks: slices.DeleteFunc(slices.Clone(marks), input.isAt)}
	c := l.follow(d, thorough)
	p := &Part{Input: input, Machine: machine, Period: c.end.period, Divides: 1, spent: c.end.rest}
	p.Outputs = slices.DeleteFunc(c.Outputs, func(s Signal) bool { return s.Idle })
	passesUntouched := slices.ContainsFunc(p.Outputs, func(s Signal) bool { return s.Time == 0 })
	if !c.end.settles || passesUntouched {
		return nil
	}
	for rest := p.spent; !rest.Equal(machine); p.Divides++ {
		// What is left of a wreck is not worth another try.
		changed := rest.Xor(machine).Occupied().Int64()
		if !input.IsShip() || p.Divides == mostDivided || 2*changed > machine.Occupied().Int64() {
			return nil
		}
		const runUp = 16 // in periods, since what is left may reach to where the ship is drawn
		e := l.end(l.world(rest.Or(input.at(-runUp*input.period()*p.Period)), 0), 0)
		if rest = e.rest; !e.settles {
			return nil
		}
	}
	if input.IsShip() {
		p.contact = l.turningPoint(c.start(), input, c.end.World.Generation) - 1
	}
	return p
}

// probe fires a ship at a part that is drawn with no input, in every way. It returns the part
// with an input that it sends on, or failing that with one that it eats.
func (l *lab) probe(bare *Part, ship Signal) *Part {
	q := search.Query{World: l.world(bare.Machine, 0), Piece: search.NewPiece(ship.Cells), Area: board.Plane(), Memory: l.memory}
	hits, err := q.Collisions(l.ctx)
	l.fail(err)
	var eater *Part
	for _, hit := range hits {
		for _, input := range l.ships(l.world(shifted(hit.Piece.Now, hit.At), 0)) {
			p := l.feed(bare.Machine, input, bare.marks, false)
			if p != nil && len(p.Outputs) > 0 {
				return p
			}
			eater = cmp.Or(eater, p)
		}
	}
	if eater == nil {
		l.fail(errTakesNone)
	}
	return eater
}

// machineAt returns some cells that have the part's period, as they are in one of its generations.
func (l *lab) machineAt(p *Part, cells board.Board, generation int64) board.Board {
	_, phase := divide(generation, p.Period)
	return l.advance(l.world(cells, 0), phase).Board
}

// envelopeOf runs a stable part whose signals are all ships. It returns every cell that is ever
// alive but for those, and the generation from which nothing else is left beside the Machine.
func (l *lab) envelopeOf(p *Part) (envelope board.Board, recovered int64) {
	ships := append([]Signal{p.Input}, p.Outputs...)
	for w := l.world(p.Machine.Or(p.Input.Cells), 0); ; w = l.advance(w, 1) {
		burning := w.Board
		for _, ship := range ships {
			if cells := ship.at(w.Generation); find.StandsAlone(cells, w.Board) {
				burning = burning.Minus(cells)
			}
		}
		if envelope = envelope.Or(burning); l.err != nil || w.Generation > p.contact && burning.Equal(p.Machine) {
			return envelope, w.Generation
		}
	}
}
