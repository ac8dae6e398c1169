// Package circuit sees a pattern as parts that pass signals on. It finds the input and the
// outputs of a part, joins a part to a board, and routes a glider through stable reflectors.
// Every answer is proven by running it. It knows nothing of files, or of the library.
//
// A signal is a ship, or one of Life's small moving reactions, such as the Herschel. A
// reaction that nothing takes on goes on burning, and wrecks the part that made it. So to
// run an unfinished circuit, such an output is lifted off the board, as a perfect next part
// would take it. An output is free if the circuit recovers only when that is done.
package circuit

import (
	"math"

	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/salvo"
)

// Glider is the Kind of a glider.
const Glider = "xq4_153"

// A Signal is a ship or a reaction, with its place, its orientation and its time.
type Signal struct {
	Kind    string      // a ship's apgcode, or the name of a reaction
	Cells   board.Board // as it is at its Time
	Time    int64       // the generation in which it is there
	Heading board.Point // a ship's drift in one period; for a reaction, one step forward
	Every   int64       // the generations between those of a stream, or 0 for a single one
	Idle    bool        // its place is marked, but no signal comes there

	phases []board.Board // of a ship, from its Time on

	// Of a reaction:
	ripe, lifted stage       // what it grows into, if it is left alone
	mark         board.Board // the cells that mark its place, if any do
}

// A stage is what a reaction has become, so many generations after its Time.
type stage struct {
	cells board.Board
	after int64
}

// IsShip reports whether s flies by itself.
func (s Signal) IsShip() bool { return s.phases != nil }

// Place returns the middle of the signal's cells.
func (s Signal) Place() board.Point { return boundsOf(s.Cells).Centre() }

// LaneAndTiming measures a ship as package salvo does.
func (s Signal) LaneAndTiming() (lane, timing int64) {
	lane, timing = salvo.LaneAndTiming(s.phases, s.Heading, s.Time)
	if s.Every > 0 {
		_, timing = divide(timing, s.Every)
	}
	return lane, timing
}

func (s Signal) period() int64 { return int64(len(s.phases)) }

// at returns the cells that a ship has in any generation, if it is left alone.
func (s Signal) at(generation int64) board.Board {
	laps, phase := divide(generation-s.Time, s.period())
	return shifted(s.phases[phase], times(s.Heading, laps))
}

// dated returns the same ship, with another generation as its Time.
func (s Signal) dated(generation int64) Signal {
	phases := make([]board.Board, s.period())
	for i := range phases {
		phases[i] = s.at(generation + int64(i))
	}
	s.Cells, s.Time, s.phases = phases[0], generation, phases
	return s
}

// later returns the signal that follows s by so many generations.
func (s Signal) later(generations int64) Signal {
	s.Time += generations
	return s
}

// leads returns by how many generations a ship is ahead of another in its lane, or else 0.
func (s Signal) leads(other Signal) int64 {
	if !s.IsShip() || s.Kind != other.Kind || s.Heading != other.Heading {
		return 0
	}
	lane, timing := s.LaneAndTiming()
	if otherLane, otherTiming := other.LaneAndTiming(); otherLane == lane && s.Every == 0 {
		return max(0, otherTiming-timing)
	}
	return 0
}

// distanceTo returns how far a cell is from s or, for a ship, from its way ahead.
func (s Signal) distanceTo(cell board.Point) float64 {
	laps := int64(0)
	if s.IsShip() {
		laps = max(0, s.lapsTo(cell))
	}
	d := cell.Sub(s.Place().Add(times(s.Heading, laps)))
	return math.Hypot(float64(d.X), float64(d.Y))
}

// lapsTo returns after how many periods a ship is nearest to a cell.
func (s Signal) lapsTo(cell board.Point) int64 {
	d, x, y := cell.Sub(s.Place()), float64(s.Heading.X), float64(s.Heading.Y)
	return int64(math.Round((float64(d.X)*x + float64(d.Y)*y) / (x*x + y*y)))
}

// A move turns things about the corner of cell 0,0, then shifts them, and delays them.
type move struct {
	orientation board.Orientation
	by          board.Point
	lag         int64
}

func (m move) point(p board.Point) board.Point { return m.orientation.Apply(p).Add(m.by) }

func (m move) step(d board.Point) board.Point { return m.point(d).Sub(m.point(board.Point{})) }

func (m move) cells(b board.Board) board.Board {
	r := boundsOf(b)
	moved, _ := b.Orient(m.orientation, r, board.Span(m.point(r.Min), m.point(r.Max)).Min) // see farthest
	return moved
}

func (m move) signal(s Signal) Signal {
	s.Cells, s.Time, s.Heading = m.cells(s.Cells), s.Time+m.lag, m.step(s.Heading)
	s.ripe.cells, s.lifted.cells, s.mark = m.cells(s.ripe.cells), m.cells(s.lifted.cells), m.cells(s.mark)
	phases := s.phases
	s.phases = nil
	for _, phase := range phases {
		s.phases = append(s.phases, m.cells(phase))
	}
	return s
}

// movesOnto returns the moves that make s the same signal as another, one for each
// orientation that can. A ship is not brought there before the other's Time.
func (s Signal) movesOnto(other Signal) (moves []move) {
	if s.Kind != other.Kind {
		return nil
	}
	from, onto, lag := s.Cells, other.phases, other.Time-s.Time
	if !s.IsShip() { // several forms grow into the same reaction, so they are compared when ripe
		from, onto, lag = s.ripe.cells, []board.Board{other.ripe.cells}, lag+other.ripe.after-s.ripe.after
	}
	for o := range board.Orientation(8) {
		turned := move{orientation: o}.cells(from)
		for wait, cells := range onto {
			if by, same := find.Moved(turned, cells); same {
				moves = append(moves, move{o, by, lag + int64(wait)})
			}
		}
	}
	return moves
}

// No cell may lie further out than this, which leaves room for every move to be made unchecked.
const farthest = 1 << 56

func shifted(b board.Board, by board.Point) board.Board {
	moved, _ := b.Shift(by) // see farthest
	return moved
}

func boundsOf(b board.Board) board.Rect {
	bounds, _ := b.Bounds()
	return bounds
}

func holds(b, part board.Board) bool { return b.And(part).Equal(part) }

func times(p board.Point, n int64) board.Point { return board.Point{X: p.X * n, Y: p.Y * n} }

// divide rounds down, so the remainder is never negative.
func divide(n, by int64) (quotient, remainder int64) {
	remainder = (n%by + by) % by
	return (n - remainder) / by, remainder
}
