package solve

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A gate is one use of the rule. Its pins are the nine cells of a block, in reading order, and
// then whether the middle one is born or survives.
type gate [pins]literal

const (
	pins       = 10
	middlePin  = 4
	outputPin  = 9
	blocks     = 1 << outputPin
	allPins    = 1<<pins - 1
	situations = 59049 // 3 to the power of pins
)

// offset returns where a pin's cell lies from the middle one.
func offset(pin int) board.Point { return board.Point{X: int64(pin%3 - 1), Y: int64(pin/3 - 1)} }

// A situation is what is known of a gate: a number in base 3, with a digit for each pin that is
// 0 for unknown, 1 for false and 2 for true.
type situation = uint16

// placeValues holds the worth of each pin's digit.
var placeValues = [pins]situation{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683}

// A consequence is what follows from a situation: the unknown pins that must be true, one bit
// each, and above them those that must be false.
type consequence uint32

const impossible consequence = 1 << 31

// A pinClause holds if one of the pins in isTrue is true, or one of those in isFalse is false.
type pinClause struct{ isTrue, isFalse uint16 }

// A law is a rule in the forms that the methods need.
type law struct {
	lives        [blocks]bool // by the pins that are true
	delay        int
	consequences [situations]consequence // for the backtracker
	clauses      []pinClause             // for gini: together they say the same
}

func newLaw(ctx context.Context, p Problem, engine *sim.Stepper) (*law, error) {
	r := p.World.Rule
	lives, err := observe(ctx, r, engine, 0)
	if err != nil {
		return nil, err
	}
	if r.Family() == rule.Larger {
		beside, err := observe(ctx, r, engine, 1)
		if err != nil {
			return nil, err
		}
		if beside != lives {
			return nil, unfitRule(r, "is on triangles")
		}
	}
	l := &law{lives: lives, delay: r.Delay()}
	if !l.allowsAll(p.Symmetry) {
		return nil, errors.New(r.String() + " does not have that symmetry, so no pattern keeps it")
	}
	if p.isStill() {
		l.delay = 0
	}
	l.tabulate(p.isStill())
	l.cover()
	return l, nil
}

// observe learns a rule by running every block once, so that it is read in one way whether it was
// spelt as B/S, as a table or as Larger than Life. The blocks are moved right by shift.
func observe(ctx context.Context, r rule.Rule, engine *sim.Stepper, shift int64) (lives [blocks]bool, err error) {
	middle := func(block int) board.Point {
		return board.Point{X: int64(block%32*4) + shift, Y: int64(block / 32 * 4)}
	}
	var all board.Builder
	for block := range blocks {
		for pin := range outputPin {
			if block>>pin&1 != 0 {
				all.Set(middle(block).Add(offset(pin)), 1)
			}
		}
	}
	w := sim.World{Rule: r}
	if w.Board, err = all.Board(); err != nil {
		return lives, err
	}
	w, err = engine.Advance(ctx, w, 1)
	for block := range blocks {
		lives[block] = w.Board.Get(middle(block)) != 0
	}
	return lives, err
}

// turnedPin returns where a pin of the block goes.
func turnedPin(o board.Orientation, pin int) int {
	to := turned(o, offset(pin))
	return int(3*to.Y+to.X) + middlePin
}

// allows reports whether a pattern that is turned or mirrored runs as it did before.
func (l *law) allows(o board.Orientation) bool {
	for block := range blocks {
		image := 0
		for pin := range outputPin {
			image |= block >> pin & 1 << turnedPin(o, pin)
		}
		if l.lives[image] != l.lives[block] {
			return false
		}
	}
	return true
}

func (l *law) allowsAll(symmetry []board.Orientation) bool {
	return !slices.ContainsFunc(symmetry, func(o board.Orientation) bool { return !l.allows(o) })
}

// split returns the pins that are true in a situation, and those that are false.
func split(s int) (isTrue, isFalse uint16) {
	for pin := range pins {
		switch s % 3 {
		case 1:
			isFalse |= 1 << pin
		case 2:
			isTrue |= 1 << pin
		}
		s /= 3
	}
	return isTrue, isFalse
}

// tabulate works out each situation from the two that settle its first unknown pin. In a still
// life, the output is also the middle cell.
func (l *law) tabulate(still bool) {
	type possible struct{ asTrue, asFalse uint16 }
	can := make([]possible, situations)
	for s := situations - 1; s >= 0; s-- {
		isTrue, isFalse := split(s)
		unknown := allPins &^ (isTrue | isFalse)
		output := isTrue>>outputPin != 0
		if unknown != 0 {
			place := int(placeValues[bits.TrailingZeros16(unknown)])
			a, b := can[s+place], can[s+2*place]
			can[s] = possible{a.asTrue | b.asTrue, a.asFalse | b.asFalse}
		} else if l.lives[isTrue%blocks] == output && (!still || output == (isTrue>>middlePin&1 != 0)) {
			can[s] = possible{isTrue, isFalse}
		}
		l.consequences[s] = consequence(unknown&^can[s].asFalse) | consequence(unknown&^can[s].asTrue)<<pins
		if can[s] == (possible{}) {
			l.consequences[s] = impossible
		}
	}
}

// cover makes a clause against each impossible situation in which every known pin matters. It
// takes the shortest first, and leaves out any that forbids nothing new.
func (l *law) cover() {
	var clauses []pinClause
	for s, c := range l.consequences {
		if c == impossible && l.everyPinMatters(s) {
			isTrue, isFalse := split(s)
			clauses = append(clauses, pinClause{isTrue: isFalse, isFalse: isTrue})
		}
	}
	slices.SortStableFunc(clauses, func(a, b pinClause) int {
		return bits.OnesCount16(a.isTrue|a.isFalse) - bits.OnesCount16(b.isTrue|b.isFalse)
	})
	var forbidden [allPins + 1]bool
	for _, c := range clauses {
		isNew := false
		for values := range uint16(allPins + 1) {
			if values&c.isTrue == 0 && values&c.isFalse == c.isFalse && !forbidden[values] {
				forbidden[values], isNew = true, true
			}
		}
		if isNew {
			l.clauses = append(l.clauses, c)
		}
	}
}

func (l *law) everyPinMatters(s int) bool {
	for _, place := range placeValues {
		digit := s / int(place) % 3
		if digit != 0 && l.consequences[s-digit*int(place)] == impossible {
			return false
		}
	}
	return true
}
