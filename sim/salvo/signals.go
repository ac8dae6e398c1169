package salvo

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A Signal is a ship, or a stream of them, on its way in or out.
type Signal struct {
	Ship    identify.Object // the first, in a stream
	Apgcode string
	// Lane tells parallel ways apart. It is the least that any cell of the ship ever
	// has of: y going east or west, x going north or south, x-y going south-east or
	// north-west, and x+y on the other diagonal.
	Lane int64
	// Timing is the first generation in which the ship, left alone, has reached the
	// line across its way through 0,0. For a stream it is modulo Every.
	Timing int64
	// Every is the generations between the ships of a stream, or 0 for a single ship.
	Every int64
}

// Traffic is what goes in and out of a board.
type Traffic struct {
	In  []Signal // the free ships that something stops or turns
	Out []Signal // the ships and streams that fly away for ever

	// Contact is the first one, or nil if there is none or the board is no Salvo.
	Contact *Contact
	// RepeatTime is how soon the ships that come in may follow each other, at that
	// interval and any longer, with the same effect each time. It is 0 unless they
	// leave the rest of the board as they found it.
	RepeatTime int64
}

// Signals returns the traffic of w, given its ending. It is empty on a grid with
// edges, from which nothing flies away. After an error it holds what was found so far.
// The error wraps ErrActive if ships are there, but cannot be told from a reaction.
func Signals(ctx context.Context, w sim.World, ending identify.Ending, memory int64) (t Traffic, err error) {
	if w.Grid != (rule.Grid{}) || w.Rule.Family() == rule.Ant || ending.Kind == identify.Unknown {
		return t, nil
	}
	splitter, err := newSplitter(ctx, w, memory)
	if err != nil {
		return t, err
	}
	defer splitter.id.Close()
	t.Out, err = outgoing(ctx, splitter.id, ending)
	if err != nil {
		return t, err
	}
	hasShips := slices.ContainsFunc(splitter.choices, func(ships []identify.Object) bool { return len(ships) > 0 })
	if !hasShips {
		return t, nil
	}
	s, err := splitter.first(ctx)
	if err != nil {
		return t, err
	}
	contact, err := s.FirstContact(ctx)
	if errors.Is(err, ErrNoContact) && len(stopped(s.Ships, ending.World)) == 0 {
		return t, nil
	}
	if err != nil {
		return t, err
	}
	t.Contact = &contact
	t.In, err = signalsOf(ctx, stopped(s.Ships, ending.World), w.Generation, 0)
	if err != nil {
		return t, err
	}
	t.RepeatTime, err = s.repeatTime(ctx, splitter.id, t.In, contact)
	return t, err
}

// stopped returns the ships that are not where they would be by a later time.
func stopped(ships []identify.Object, later sim.World) []identify.Object {
	return slices.DeleteFunc(slices.Clone(ships), func(ship identify.Object) bool {
		cells, err := ship.At(later.Generation)
		return err == nil && later.Board.And(cells).Equal(cells)
	})
}

func outgoing(ctx context.Context, id *identify.Identifier, e identify.Ending) ([]Signal, error) {
	if e.Kind == identify.Gun {
		return signalsOf(ctx, e.Streams, e.World.Generation, e.Period)
	}
	var ships []identify.Object
	for _, o := range e.Objects {
		if !isShip(o) {
			continue
		}
		cells, err := o.At(e.World.Generation)
		if err != nil {
			return nil, err
		}
		parts, err := id.Ships(ctx, onPlane(e.World, cells))
		if err != nil {
			return nil, err
		}
		if len(parts) < 2 {
			parts = []identify.Object{o}
		}
		ships = append(ships, parts...)
	}
	return signalsOf(ctx, ships, e.World.Generation, 0)
}

// signalsOf measures ships from near the given generation, and sorts them.
func signalsOf(ctx context.Context, ships []identify.Object, generation, every int64) ([]Signal, error) {
	var signals []Signal
	for _, ship := range ships {
		s, err := signalOf(ctx, ship, generation)
		if err != nil {
			return nil, err
		}
		if every > 0 {
			s.Every, s.Timing = every, modulo(s.Timing, every)
		}
		signals = append(signals, s)
	}
	slices.SortFunc(signals, func(a, b Signal) int {
		u, v := a.Ship.Drift(), b.Ship.Drift()
		return cmp.Or(cmp.Compare(u.Y, v.Y), cmp.Compare(u.X, v.X), cmp.Compare(a.Lane, b.Lane), cmp.Compare(a.Timing, b.Timing))
	})
	return signals, nil
}

func signalOf(ctx context.Context, ship identify.Object, generation int64) (s Signal, err error) {
	s.Ship = ship
	if s.Apgcode, err = ship.Apgcode(ctx); err != nil {
		return s, err
	}
	phases := make([]board.Board, ship.Period())
	for i := range phases {
		if phases[i], err = ship.At(generation + int64(i)); err != nil {
			return s, err
		}
	}
	s.Lane, s.Timing = LaneAndTiming(phases, ship.Drift(), generation)
	return s, nil
}

// LaneAndTiming measures a ship as a Signal does, given its phases from a generation on.
func LaneAndTiming(phases []board.Board, drift board.Point, generation int64) (lane, timing int64) {
	lane, timing = math.MaxInt64, math.MaxInt64
	ahead, across := axes(drift)
	gain := dot(drift, ahead)
	for i, cells := range phases {
		front := int64(math.MinInt64)
		for at := range cells.Cells() {
			lane = min(lane, dot(at, across))
			front = max(front, dot(at, ahead))
		}
		lapsPast := (front - modulo(front, gain)) / gain
		timing = min(timing, generation+int64(i)-lapsPast*int64(len(phases)))
	}
	return lane, timing
}

// Start returns where a signal's way begins: where its ship is now, or where the newest
// ship of its stream is on a later board.
func (s Signal) Start(now int64, later sim.World) board.Point {
	start, _ := s.Ship.At(now) // beyond the limits it is empty, which does no harm here
	for when := later.Generation; s.Every > 0; when -= s.Every {
		ship, err := s.Ship.At(when)
		if err != nil || !later.Board.And(ship).Equal(ship) {
			break
		}
		start = ship
	}
	bounds, _ := start.Bounds()
	return bounds.Centre()
}

// axes returns the shortest steps along a drift and across it. The step across is
// the same for the opposite drift.
func axes(drift board.Point) (ahead, across board.Point) {
	common := gcd(abs(drift.X), abs(drift.Y))
	ahead = board.Point{X: drift.X / common, Y: drift.Y / common}
	switch {
	case ahead.Y > 0:
		return ahead, board.Point{X: ahead.Y, Y: -ahead.X}
	case ahead.Y < 0:
		return ahead, board.Point{X: -ahead.Y, Y: ahead.X}
	}
	return ahead, board.Point{Y: 1}
}

func dot(p, q board.Point) int64 { return p.X*q.X + p.Y*q.Y }
