package neumann

import "vie/sim/internal/ruledef/tree"

// Original returns von Neumann's own rule, JvN29.
func Original() *tree.Tree {
	return tree.FromSummary(29, order, signals.see, func(s signals) uint8 { return uint8(s.next(false)) })
}

// Nobili returns Nobili32. There a confluent cell with a way in and a way out along
// both axes is a crossing, and one with no way out keeps what it holds.
func Nobili() *tree.Tree {
	return tree.FromSummary(32, order, signals.see, func(s signals) uint8 { return uint8(s.next(true)) })
}

// signals is what reaches a cell from its neighbours.
type signals struct {
	cell state

	// These are sets of axes.
	inputs, pulses uint8 // ordinary wires that point at the cell, and those with a pulse
	outputs        uint8 // wires of either kind that do not point at it

	idleInput    bool // an ordinary wire with no pulse points at it
	specialPulse bool
	fed          bool // a pulse of any kind arrives from a side that the cell does not point at
}

func (s signals) see(from tree.Place, number uint8) signals {
	neighbour := state(number)
	if from == tree.Centre {
		return signals{cell: neighbour}
	}
	in := inward(from)
	arrives := neighbour.points(in) && neighbour.hasPulse()
	if s.cell.isWire() && !s.cell.points(in.opposite()) {
		s.fed = s.fed || arrives || neighbour.fires(in)
	}
	switch {
	case !neighbour.isWire():
	case !neighbour.points(in):
		s.outputs |= in.axis()
	case neighbour.isSpecial():
		s.specialPulse = s.specialPulse || arrives
	case arrives:
		s.inputs |= in.axis()
		s.pulses |= in.axis()
	default:
		s.inputs |= in.axis()
		s.idleInput = true
	}
	if s.cell < confluent { // nothing else asks, and forgetting makes the tree quicker to build
		s.inputs, s.outputs, s.idleInput = 0, 0, false
	}
	return s
}

func (s signals) next(nobili bool) state {
	const bothAxes = 3
	open := s.pulses != 0 && !s.idleInput
	switch {
	case s.cell <= lastSensitised:
		return built(s.cell.spell(s.pulses != 0 || s.specialPulse))
	case s.cell.isSpecial() && s.pulses != 0, !s.cell.isSpecial() && s.specialPulse:
		return 0
	case s.cell.isWire():
		return s.cell.withPulse(s.fed)
	case nobili && s.inputs == bothAxes && s.outputs == bothAxes:
		return crossing(s.pulses)
	case nobili && !open && s.outputs == 0 && s.cell < crossingAcross:
		return s.cell
	}
	return s.cell.gate(open)
}

// built returns what a code of pulses stands for.
func built(code state) state {
	switch {
	case code <= lastSensitised:
		return code
	case code >= 0b10000:
		return ordinary + code - 0b10000 // east and north
	case code <= 0b1010:
		return ordinary + 2 + code - 0b1001 // west and south
	case code <= 0b1110:
		return special + code - 0b1011
	}
	return confluent
}
