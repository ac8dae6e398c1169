package search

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
	"vie/sim/salvo"
)

// A Snapped is a reflector or an eater, set in the way of a ship.
type Snapped struct {
	Piece  *Piece // without any ship that it came with, turned and stepped
	At     board.Point
	Signal salvo.Signal // the ship or stream of the board
	Works  bool         // whether it was run there, and survived
}

// Snap moves a piece onto the lane that passes nearest to it, and turns and steps it
// so that it takes the ships there. If it does so where it is, it is given the other
// orientation that fits.
func Snap(ctx context.Context, w sim.World, piece *Piece, at board.Point, memory int64) (Snapped, error) {
	if w.Rule.Family() == rule.Ant {
		return Snapped{}, errors.New("an ant has no ships")
	}
	j := Query{World: w, Piece: piece}.newJudge(memory)
	defer j.close()
	c, err := j.circuitOf(ctx, piece, memory)
	if err != nil {
		return Snapped{}, err
	}
	bounds, _ := c.piece.First.Bounds()
	middle := bounds.Centre().Add(c.offset).Add(at)
	signal, err := j.nearestSignal(ctx, w, middle, memory)
	if err != nil {
		return Snapped{}, err
	}
	if c.input.IsEmpty() {
		c.input, err = c.findInput(ctx, w.WithRule(w.Rule.WithoutMarks()), signal, memory)
		if err != nil {
			return Snapped{}, err
		}
	}
	fits, err := j.fits(ctx, c, signal, middle)
	if err != nil {
		return Snapped{}, err
	}
	return j.choose(ctx, fits, piece, at)
}

// nearestSignal returns the ship or stream of w whose lane is nearest to a cell.
func (j *judge) nearestSignal(ctx context.Context, w sim.World, cell board.Point, memory int64) (salvo.Signal, error) {
	w = w.WithRule(w.Rule.WithoutMarks())
	w.Grid = rule.Grid{}
	ending, err := j.identifier.Ending(ctx, w)
	if err != nil {
		return salvo.Signal{}, err
	}
	traffic, err := salvo.Signals(ctx, w, ending, memory)
	if err != nil {
		return salvo.Signal{}, err
	}
	signals := slices.Concat(traffic.Out, traffic.In)
	if len(signals) == 0 {
		return salvo.Signal{}, errors.New("no ship or stream was found on the board")
	}
	distance := func(s salvo.Signal) float64 {
		ahead, aside := inLaneTerms(cell.Sub(StartOf(s, w.Generation, ending.World)), s.Ship.Drift())
		return math.Hypot(min(ahead, 0), aside)
	}
	return slices.MinFunc(signals, func(a, b salvo.Signal) int { return cmp.Compare(distance(a), distance(b)) }), nil
}

// StartOf returns where a signal's way begins: where its ship is now, or where the
// newest ship of its stream is on a later board.
func StartOf(s salvo.Signal, now int64, later sim.World) board.Point {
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

// inLaneTerms parts a move into the cells that it goes along a drift, and across it.
func inLaneTerms(move, drift board.Point) (ahead, aside float64) {
	x, y := float64(move.X), float64(move.Y)
	length := math.Hypot(float64(drift.X), float64(drift.Y))
	dx, dy := float64(drift.X)/length, float64(drift.Y)/length
	return x*dx + y*dy, x*dy - y*dx
}

// fits returns, for each orientation in which a circuit's input is a ship of the signal,
// some places along the lane. Those nearest to a cell come first. There are several,
// since at the nearest a ship of a stream may be in the way.
func (j *judge) fits(ctx context.Context, c circuit, signal salvo.Signal, near board.Point) ([][]Snapped, error) {
	ship, now := signal.Ship, j.world.Generation
	var all [][]Snapped
	for o := range board.Orientation(8) {
		turned, err := c.oriented(o)
		if err != nil {
			return nil, err
		}
		wait, corner, same := whenLike(ship, now, turned.input)
		if !same {
			continue
		}
		bounds, _ := turned.piece.First.Bounds()
		drift := ship.Drift()
		ahead, _ := inLaneTerms(near.Sub(corner.Add(bounds.Centre())), drift)
		nearest := int64(math.Round(ahead / math.Hypot(float64(drift.X), float64(drift.Y))))
		var places []Snapped
		for _, further := range [...]int64{0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8, -8} {
			laps := nearest + further
			arrival := wait + laps*ship.Period()
			piece, err := turned.piece.atPhase(ctx, j.stepper, j.world, (c.period-arrival%c.period)%c.period)
			if err != nil {
				return nil, err
			}
			places = append(places, Snapped{Piece: piece, At: corner.Add(board.Point{X: laps * drift.X, Y: laps * drift.Y}), Signal: signal})
		}
		all = append(all, places)
	}
	if all == nil {
		return nil, errors.New("the piece takes another sort of ship than the nearest")
	}
	return all, nil
}

// whenLike returns in how many generations a ship looks like some cells, and how far
// they must be moved to lie on it then.
func whenLike(ship identify.Object, now int64, cells board.Board) (wait int64, by board.Point, found bool) {
	for wait := range ship.Period() {
		then, _ := ship.At(now + wait) // it is empty beyond the limits, and then unlike
		by, same := shiftBetween(cells, then)
		if same {
			return wait, by, true
		}
	}
	return 0, board.Point{}, false
}

// choose returns the first fit in which the piece survives, or else the nearest.
func (j *judge) choose(ctx context.Context, fits [][]Snapped, current *Piece, at board.Point) (Snapped, error) {
	isCurrent := func(s Snapped) bool { return s.At == at && s.Piece.Now.Equal(current.Now) }
	if slices.ContainsFunc(fits[0], isCurrent) {
		fits = append(fits[1:], fits[0])
	}
	for _, s := range slices.Concat(fits...) {
		v, err := j.verdictOn(ctx, survives, s.Piece, s.At)
		if err != nil {
			return s, err
		}
		if v == hit {
			s.Works = true
			return s, nil
		}
	}
	return fits[0][0], nil
}
