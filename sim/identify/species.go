package identify

import (
	"context"
	"encoding/binary"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A speciesCache forgets its species when their keys come to this many bytes.
const mostRemembered = 1 << 18

// A speciesCache runs clusters alone, under one rule. Ash is made of a few shapes over and
// over, so it remembers what each shape turned out to be.
type speciesCache struct {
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
	parts []Object // timed and placed as the phases are
	code  string
}

// An Object is a pattern that repeats when it is left alone, at a place and time.
// It shares a cache with others, so all those of one Identifier serve one goroutine.
type Object struct {
	*species
	offset board.Point // how far the phases of the species are moved
	lag    int64       // and by how many generations they are late
}

func newSpeciesCache(memory int64) *speciesCache {
	return &speciesCache{stepper: sim.NewStepper(memory), known: map[string]*species{}}
}

func (sc *speciesCache) close() { sc.stepper.Close() }

// examine returns the object that the cells are on the infinite plane, under the
// rule and in the generation of w. Its species is nil if they do not repeat
// within limit generations.
func (sc *speciesCache) examine(ctx context.Context, cells []cell, w sim.World, limit int64) (Object, error) {
	alone := sim.World{Rule: w.Rule}
	if w.Rule.Alternates() {
		alone.Generation = w.Generation & 1
	}
	o := Object{offset: boundsOf(cells).Min, lag: w.Generation - alone.Generation}
	key := append(make([]byte, 0, 64), byte(alone.Generation))
	for _, c := range cells {
		at := c.at.Sub(o.offset)
		key = append(binary.AppendVarint(binary.AppendVarint(key, at.X), at.Y), c.state)
	}
	o.species = sc.known[string(key)]
	if o.species != nil {
		return o, nil
	}
	var err error
	alone.Board, err = boardOf(cells, times(o.offset, -1))
	if err != nil {
		return o, err
	}
	o.species, err = speciesOf(ctx, sc.stepper, alone, limit)
	if o.species != nil {
		sc.remember(string(key), o.species)
	}
	return o, err
}

func (sc *speciesCache) remember(key string, s *species) {
	sc.remembered += len(key)
	if sc.remembered > mostRemembered {
		clear(sc.known)
		sc.remembered = len(key)
	}
	sc.known[key] = s
}

// speciesOf returns the species of w, or nil if w does not repeat within limit generations.
func speciesOf(ctx context.Context, stepper *sim.Stepper, w sim.World, limit int64) (*species, error) {
	// A periodic pattern may swell, but what swells this much is not worth waiting for.
	largest := 16*w.Board.Occupied().Int64() + manyCells
	s := &species{}
	now := w
	for s.period() < limit && !now.Board.IsEmpty() && now.Board.Occupied().Int64() <= largest {
		s.phases = append(s.phases, now)
		var err error
		now, err = stepper.Advance(ctx, now, 1)
		if err != nil {
			return nil, err
		}
		drift, same := translation(w, now)
		if same {
			s.drift = drift
			s.hull = hullOf(s)
			return s, nil
		}
		if s.endsInLoop(now) {
			break
		}
	}
	return nil, nil
}

// endsInLoop reports whether the next phase is one that s has had since its first,
// to which it will then never return. It looks only at the phase halfway back.
func (s *species) endsInLoop(next sim.World) bool {
	halfway := s.phases[len(s.phases)/2]
	sameTable := !next.Rule.Alternates() || (next.Generation-halfway.Generation)%2 == 0
	return sameTable && halfway.SameCells(next)
}

func (s *species) period() int64 { return int64(len(s.phases)) }
func (s *species) moves() bool   { return s.drift != board.Point{} }

// needsGrid reports whether s was seen on a grid, and not on the plane.
func (s *species) needsGrid() bool { return s.phases[0].Grid != rule.Grid{} }

func (s *species) hasVelocityOf(other *species) bool {
	return times(s.drift, other.period()) == times(other.drift, s.period())
}

// phase returns the cells of o in any generation, and how far to move them.
func (o Object) phase(generation int64) (board.Board, board.Point) {
	laps, n := divide(generation-o.lag-o.phases[0].Generation, o.period())
	return o.phases[n].Board, o.offset.Add(times(o.drift, laps))
}
