package neumann

import "vie/sim/internal/ruledef/tree"

// Hutton returns Hutton32. There a new wire's direction is counted from that of the
// wire that builds it, and the tip of an ordinary wire can withdraw as it finishes.
// While it builds, the tip shows a 0 by becoming a special pulse, so that the
// sensitised cell always knows which neighbour builds it.
func Hutton() *tree.Tree {
	return tree.FromSummary(32, order, surroundings.see, func(s surroundings) uint8 { return uint8(s.next()) })
}

// surroundings is what a cell of Hutton32 needs to know of its neighbours.
type surroundings struct {
	cell    state
	ahead   state // what a wire points at
	builder state // for an empty or sensitised cell, the first pulse that points at it

	// A wire takes none of these from an opponent of its own kind, head to head.
	pulses       uint8 // the axes along which ordinary pulses arrive
	specialPulse bool
	gateFires    bool // a confluent cell fires at it

	ordinaryInput, idleInput bool // an ordinary wire points at it, and one with no pulse
	inputs, outputs          uint8
}

func (s surroundings) see(from tree.Place, number uint8) surroundings {
	neighbour := state(number)
	if from == tree.Centre {
		return surroundings{cell: neighbour}
	}
	in := inward(from)
	facing := s.cell.points(in.opposite())
	arrives := neighbour.points(in) && neighbour.hasPulse()
	opposed := facing && s.cell.isOrdinary() == neighbour.isOrdinary()
	switch {
	case arrives && !opposed && neighbour.isOrdinary():
		s.pulses |= in.axis()
	case arrives && !opposed:
		s.specialPulse = true
	}
	ordinaryInput := neighbour.points(in) && neighbour.isOrdinary()
	switch {
	case s.cell <= lastSensitised:
		if arrives && s.builder == 0 {
			s.builder = neighbour
		}
	case s.cell.isWire():
		s.ordinaryInput = s.ordinaryInput || ordinaryInput
		s.gateFires = s.gateFires || !facing && neighbour.fires(in)
		if facing {
			s.ahead = simplified(neighbour)
		}
	case neighbour.points(in):
		s.inputs++
		s.idleInput = s.idleInput || ordinaryInput && !arrives
	case neighbour.isWire():
		s.outputs++
	}
	return s
}

// simplified keeps all that a wire asks of the cell ahead.
func simplified(ahead state) state {
	switch {
	case ahead <= lastSensitised:
		return ahead
	case ahead.isSpecial() && !ahead.hasPulse():
		return special
	}
	return confluent
}

func (s surroundings) next() state {
	switch {
	case s.cell <= lastSensitised:
		return s.nextSensitised()
	case s.cell.isSpecial():
		return s.nextSpecial()
	case s.specialPulse:
		return 0
	case s.cell.isOrdinary():
		return s.nextOrdinary()
	case s.cell >= crossingAcross, s.cell == confluent && s.inputs == 2 && s.outputs == 2:
		return crossing(s.pulses)
	}
	return s.cell.gate(s.pulses != 0 && !s.idleInput)
}

func (s surroundings) nextOrdinary() state {
	fed, pulse := s.pulses != 0 || s.gateFires, s.cell.hasPulse()
	code := s.ahead.spell(pulse)
	finishesWire := code == 0b1001 || code == 0b1010 || s.ahead == lastSensitised
	finishesGate := code == 0b1111
	switch {
	case fed && (finishesWire || s.ahead == special):
		return 0
	case fed && finishesGate:
		return 1 // it withdraws, and the pulse that has just come sensitises its place
	case finishesGate:
		return 0
	case !fed && pulse && s.ahead <= 0b11:
		return s.cell - ordinary + special
	}
	return s.cell.withPulse(fed)
}

func (s surroundings) nextSpecial() state {
	pulse, asOrdinary := s.cell.hasPulse(), s.cell-special+ordinary
	isTip := pulse && s.ahead.isSensitised() && s.ordinaryInput
	goesOn := s.ahead <= 0b100 // the 0 that the tip shows does not end a code
	switch {
	case isTip && goesOn && s.pulses != 0:
		return asOrdinary
	case isTip && goesOn:
		return s.cell
	case isTip && s.pulses == 0:
		return asOrdinary.withPulse(false)
	case pulse && s.ahead == 0:
		return s.cell.withPulse(s.specialPulse)
	case s.pulses != 0:
		return 0
	}
	return s.cell.withPulse(s.specialPulse || s.gateFires)
}

func (s surroundings) nextSensitised() state {
	code := s.cell.spell(s.pulses != 0)
	switch {
	case code == 0 && s.specialPulse:
		return ordinary + state(s.builder.direction())
	case code <= lastSensitised:
		return code
	case code == 0b1111:
		return confluent
	case s.builder == 0:
		return unguided[code]
	}
	recipe := recipes[code]
	made := recipe.kind + state(s.builder.direction().turn(recipe.turn))
	if code == 0b1011 && s.builder.isSpecial() { // two builders at once, and the first is special
		return made - special + confluent
	}
	return made
}

// recipes has the wire that each code builds, and its turn from the builder.
var recipes = map[state]struct {
	kind state
	turn direction
}{
	0b10000: {ordinary, 0}, 0b10001: {ordinary, 1}, 0b1001: {ordinary, 2}, 0b1010: {ordinary, 3},
	0b1011: {special, 0}, 0b1100: {special, 1}, 0b1101: {special, 2}, 0b1110: {special, 3},
}

// unguided has what Golly makes of a code that ends after its builder has gone.
var unguided = map[state]state{0b10000: 8, 0b1010: 7, 0b1100: 17, 0b1110: 15}
