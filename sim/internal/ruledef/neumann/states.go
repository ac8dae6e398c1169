// Package neumann defines John von Neumann's automaton of 29 states, Renato Nobili's
// of 32, whose signals can cross, and Tim Hutton's, in which one wire can build. The
// states are numbered as Golly numbers them. It knows nothing of boards.
//
// A wire is an arrow, ordinary or special, and is idle or carries a pulse. A
// confluent cell is an AND gate and a splitter that delays a pulse by one generation.
// A pulse into an empty cell sensitises it, and the pulses that follow spell what
// the cell becomes.
package neumann

import (
	"fmt"

	"vie/sim/internal/ruledef/tree"
)

// A state is that of one cell.
type state uint8

const (
	// A sensitised state is the pulses so far as a binary number, from 1 to 1000.
	lastSensitised state = 8

	ordinary state = 9  // four directions idle, and then four with a pulse
	special  state = 17 // likewise
	pulsed   state = 4  // what a pulse adds to a wire's state

	confluent state = 25
	loaded    state = 1 // added to confluent: it fires in the next generation
	firing    state = 2

	// A crossing is a confluent cell that fires along one axis, or both.
	crossingAcross state = 29
	crossingUpDown state = 30
	crossingBoth   state = 31
)

// A direction counts quarter turns to the left, from east.
type direction uint8

func (d direction) turn(quarters direction) direction { return (d + quarters) % 4 }
func (d direction) opposite() direction               { return d.turn(2) }

// axis returns a bit: 1 for east and west, and 2 for north and south.
func (d direction) axis() uint8 { return 1 << (d % 2) }

// order has the centre, and then the neighbours. Where several pulses could give a
// new wire its direction, the earliest here does.
var order = []tree.Place{tree.Centre, tree.West, tree.South, tree.East, tree.North}

// inward returns the direction from a neighbour to the centre.
func inward(from tree.Place) direction {
	switch from {
	case tree.West:
		return 0
	case tree.South:
		return 1
	case tree.East:
		return 2
	}
	return 3
}

func (s state) isSensitised() bool   { return 1 <= s && s <= lastSensitised }
func (s state) isOrdinary() bool     { return ordinary <= s && s < special }
func (s state) isSpecial() bool      { return special <= s && s < confluent }
func (s state) isWire() bool         { return ordinary <= s && s < confluent }
func (s state) hasPulse() bool       { return s.isWire() && (s-ordinary)&pulsed != 0 }
func (s state) direction() direction { return direction(s-ordinary) % 4 }

func (s state) points(d direction) bool { return s.isWire() && s.direction() == d }

// withPulse returns a wire with a pulse, or without.
func (s state) withPulse(pulse bool) state {
	idle := ordinary + (s-ordinary)&^pulsed
	if pulse {
		return idle + pulsed
	}
	return idle
}

// fires reports whether s is a confluent cell that sends a pulse in a direction.
func (s state) fires(d direction) bool {
	if s >= crossingAcross {
		return uint8(s-crossingAcross+1)&d.axis() != 0
	}
	return s >= confluent+firing
}

// gate returns the next state of a confluent cell that is not a crossing.
func (s state) gate(allInputsPulse bool) state {
	next := confluent
	if s < crossingAcross && (s-confluent)&loaded != 0 {
		next += firing
	}
	if allInputsPulse {
		next += loaded
	}
	return next
}

// crossing returns the state that passes pulses along the given axes.
func crossing(axes uint8) state {
	if axes == 0 {
		return confluent
	}
	return crossingAcross - 1 + state(axes)
}

// spell gives a sensitised or empty cell one more signal. It returns the pulses so
// far, which are a whole code if they are more than lastSensitised.
func (s state) spell(pulse bool) state {
	if pulse {
		return 2*s + 1
	}
	return 2 * s
}

// Look returns the name of a state, and its colour as 0xRRGGBB.
func Look(number uint8) (name string, colour uint32) {
	s := state(number)
	heading := [...]string{"east", "north", "west", "south"}[s.direction()]
	shade := 0x10 * uint32(s.direction())
	switch {
	case s == 0:
		return "empty", 0x303030
	case s.isSensitised():
		return fmt.Sprintf("sensitised %b", s), 0xff0000 + 0x1f00*uint32(s)
	case s.isOrdinary() && s.hasPulse():
		return "pulse " + heading, 0x20b020 + shade<<8
	case s.isOrdinary():
		return "wire " + heading, 0x5858ff + shade<<16 + shade<<8
	case s.isSpecial() && s.hasPulse():
		return "special pulse " + heading, 0xb840ff + shade<<16
	case s.isSpecial():
		return "special wire " + heading, 0xff3838 + shade<<8 + shade
	}
	i := s - confluent
	return [...]string{"confluent", "confluent loaded", "confluent firing", "confluent loaded and firing", "crossing across", "crossing up and down", "crossing both ways"}[i],
		[...]uint32{0x00ff80, 0xff8040, 0xffff80, 0x21d7d7, 0x1bb0b0, 0x189c9c, 0x158989}[i]
}
