package identify

import (
	"context"
	"encoding/binary"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A lab forgets its species when their keys come to this many bytes.
const mostRemembered = 1 << 18

// A lab runs clusters alone, under one rule. Ash is made of a few shapes over and
// over, so it remembers what each shape turned out to be.
type lab struct {
	stepper    *sim.Stepper
	known      map[string]*species
	remembered int
}

// A species is a pattern that repeats when it is left alone.
type species struct {
	phases []sim.World // one whole period
	drift  board.Point
	hull   box // holds every phase, seen from a point that moves with the pattern

	// These are worked out when first needed.
	parts []object // timed and placed as the phases are
	code  string
}

// An object is a species at a place and time: its phases are moved by offset, and
// are late by lag generations.
type object struct {
	*species
	offset board.Point
	lag    int64
}

func newLab(memory int64) *lab {
	return &lab{stepper: sim.NewStepper(memory), known: map[string]*species{}}
}

func (l *lab) close() { l.stepper.Close() }

// examine returns the object that the cells are on the infinite plane, under the
// rule and in the generation of w. Its species is nil if they do not repeat
// within limit generations.
func (l *lab) examine(ctx context.Context, cells []cell, w sim.World, limit int64) (object, error) {
	alone := sim.World{Rule: w.Rule}
	if w.Rule.Alternates() {
		alone.Generation = w.Generation & 1
	}
	o := object{offset: boundsOf(cells).Min, lag: w.Generation - alone.Generation}
	key := append(make([]byte, 0, 64), byte(alone.Generation))
	for _, c := range cells {
		at := c.at.Sub(o.offset)
		key = append(binary.AppendVarint(binary.AppendVarint(key, at.X), at.Y), c.state)
	}
	if o.species = l.known[string(key)]; o.species != nil {
		return o, nil
	}
	var err error
	if alone.Board, err = boardOf(cells, times(o.offset, -1)); err != nil {
		return o, err
	}
	if o.species, err = watch(ctx, l.stepper, alone, limit); o.species != nil {
		if l.remembered += len(key); l.remembered > mostRemembered {
			clear(l.known)
			l.remembered = len(key)
		}
		l.known[string(key)] = o.species
	}
	return o, err
}

// watch returns the species of w, or nil if w does not repeat within limit generations.
func watch(ctx context.Context, stepper *sim.Stepper, w sim.World, limit int64) (*species, error) {
	// A periodic pattern may swell, but what swells this much is not worth waiting for.
	largest := 16*w.Board.Occupied().Int64() + manyCells
	s := &species{}
	for now := w; s.period() < limit && !now.Board.IsEmpty() && now.Board.Occupied().Int64() <= largest; {
		s.phases = append(s.phases, now)
		var err error
		if now, err = stepper.Advance(ctx, now, 1); err != nil {
			return nil, err
		}
		if drift, same := translation(w, now); same {
			s.drift = drift
			s.hull = hullOf(s)
			return s, nil
		}
	}
	return nil, nil
}

func (s *species) period() int64 { return int64(len(s.phases)) }
func (s *species) moves() bool   { return s.drift != board.Point{} }

// isPinned reports whether s was seen on a grid, and not on the plane.
func (s *species) isPinned() bool { return s.phases[0].Grid != rule.Grid{} }

func (s *species) keepsPaceWith(other *species) bool {
	return times(s.drift, other.period()) == times(other.drift, s.period())
}

// phase returns the cells of o in any generation, and how far to move them.
func (o object) phase(generation int64) (board.Board, board.Point) {
	laps, n := divide(generation-o.lag-o.phases[0].Generation, o.period())
	return o.phases[n].Board, o.offset.Add(times(o.drift, laps))
}
