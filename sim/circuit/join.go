package circuit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim/board"
)

// A Joint is a part, set with its input on an output of a circuit.
type Joint struct {
	Cells  board.Board // the part as it is to be placed, with the ghosts of its outputs
	Erases board.Board // the ghost that it takes the place of
	On     Signal      // the circuit's output

	// Way is which of the orientations that fit it has. There are two for a glider or a pi.
	Way, Ways int

	// Fault says why the part does not carry the signal there, and is nil if it does.
	Fault error
	// Outputs are where the signal then leaves. With a Fault they are where it should.
	Outputs []Signal
	// Loop is the period with which the signal goes round, if the part closes a loop.
	Loop  int64
	IsGun bool // whether that loop fires ships
}

// A NoOutputError says that a circuit has no signal for a part.
type NoOutputError struct {
	Kind     string // that the part takes; "" for any ship
	cutShort bool
}

func (e *NoOutputError) Error() string { return e.Naming(e.Kind) }

// Naming is Error, with a name for the Kind.
func (e *NoOutputError) Naming(name string) string {
	text := "no free " + cmp.Or(name, "ship") + " was found on the board"
	if e.cutShort {
		text += " in the next " + humanize.Comma(longestWatch) + " generations"
	}
	return text
}

// Join sets a part on the output that is nearest to a cell, and runs the result. On a ship's
// lane it takes the nearest place ahead in which the part works. It tries the ways from the
// given one on.
func (c *Circuit) Join(ctx context.Context, p *Part, near board.Point, way int, memory int64) (Joint, error) {
	whole := c.World
	whole.Board = whole.Board.Or(p.Machine)
	l := newLab(ctx, whole, memory)
	defer l.close()
	l.mustBeNear(board.Span(near, near))
	on, found := c.nearest(near, func(s Signal) bool { return s.Kind == p.Input.Kind || p.Input.Kind == "" && s.IsShip() })
	if !found {
		return Joint{}, &NoOutputError{p.Input.Kind, c.cutShort}
	}
	if p.Input.Kind == "" {
		p = l.probe(p, on)
	}
	if l.err != nil {
		return Joint{}, l.err
	}
	moves := p.Input.movesOnto(on)
	if len(moves) == 0 {
		return Joint{}, errors.New("the part's input fits that signal in no orientation")
	}
	var first *Joint
	every := c.intervalOf(on)
	for i := range moves {
		way := (way + i) % len(moves)
		for _, m := range p.placesOn(on, moves[way], near) {
			j := l.try(c, p, on, m)
			j.Way, j.Ways = way, len(moves)
			if j.Fault == nil || l.err != nil {
				return j, l.err
			}
			if first == nil && every > 0 && !l.keepsUp(p, every) { // so no other place is better
				j.Fault = fmt.Errorf("it cannot take a signal every %s generations", humanize.Comma(every))
				return j, nil
			}
			if first == nil || errors.Is(first.Fault, errOverlaps) && !errors.Is(j.Fault, errOverlaps) {
				first = &j
			}
		}
	}
	return *first, l.err
}

// intervalOf returns how soon an output is followed by another like it, or 0 if it is not.
func (c *Circuit) intervalOf(on Signal) int64 {
	if i := slices.IndexFunc(c.Outputs, func(s Signal) bool { return on.leads(s) > 0 }); i >= 0 {
		return on.leads(c.Outputs[i])
	}
	return on.Every
}

// placesOn returns the moves to try, the nearest to a cell first. A reaction leaves no choice.
// Along a ship's lane, other cells or a ship of its stream may be in the way.
func (p *Part) placesOn(on Signal, m move, near board.Point) (moves []move) {
	if !on.IsShip() {
		return []move{m}
	}
	middle := m.point(boundsOf(p.Machine).Centre())
	earliest, _ := divide(on.Time-p.contact-m.lag+on.period()-1, on.period())
	nearest := max(earliest, on.lapsTo(near)-on.lapsTo(middle))
	for _, further := range [...]int64{0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 8, -8, 12, 16, 24, 32, 48, 64} {
		if laps := nearest + further; laps >= earliest {
			moves = append(moves, move{m.orientation, m.by.Add(times(on.Heading, laps)), m.lag + laps*on.period()})
		}
	}
	return moves
}
