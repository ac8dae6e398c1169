package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/salvo"
)

// A circuit is a piece that takes a ship and recovers, such as a reflector or an eater.
type circuit struct {
	piece  *Piece      // with no ship
	offset board.Point // of its box, in that of the piece that it was taken from
	period int64
	input  board.Board // a ship on its way in at phase 0, if one is known
}

// circuitOf parts a piece into what stays, and the first ship that it shows coming in.
func (j *judge) circuitOf(ctx context.Context, piece *Piece, memory int64) (circuit, error) {
	w := identify.WithoutMarks(alone(piece.First, j.world))
	parts, err := salvo.Of(ctx, w, memory)
	if err != nil {
		return circuit{}, fmt.Errorf("the piece is no reflector or eater: %w", err)
	}
	bare := w
	bare.Board, err = identify.CellsAt(parts.Rest, w.Generation)
	if err != nil {
		return circuit{}, err
	}
	bounds, occupied := bare.Board.Bounds()
	if !occupied {
		return circuit{}, errors.New("the piece is no reflector or eater: it has nothing that stays in place")
	}
	c := circuit{piece: piece}
	if len(parts.Ships) > 0 {
		c.piece = NewPiece(bare.Board)
		c.offset = bounds.Min
	}
	p, err := j.periodOf(ctx, bare)
	c.period = max(p.repeat, 1)
	if err != nil || len(parts.Ships) == 0 {
		return c, err
	}
	ending, err := j.identifier.Ending(ctx, w)
	if err != nil {
		return c, err
	}
	traffic, err := salvo.Signals(ctx, w, ending, memory)
	if err != nil || len(traffic.In) == 0 {
		return c, err
	}
	ship, err := traffic.In[0].Ship.At(w.Generation)
	if err != nil {
		return c, err
	}
	c.input, err = ship.Shift(board.Point{}.Sub(c.offset))
	return c, err
}

// oriented turns a circuit together with its input.
func (c circuit) oriented(o board.Orientation) (circuit, error) {
	turned := func(r board.Rect) board.Point { return board.Span(o.Apply(r.Min), o.Apply(r.Max)).Min }
	reach, _ := c.input.Bounds()
	var err error
	c.input, err = c.input.Orient(o, reach, turned(reach).Sub(turned(c.piece.Box)))
	if err == nil {
		c.piece, err = c.piece.oriented(o)
	}
	return c, err
}

// findInput fires a signal's ship at a circuit, from each side, in every lane and phase.
// It returns one that the circuit sends on, or failing that one that it eats.
func (c circuit) findInput(ctx context.Context, w sim.World, signal salvo.Signal, memory int64) (board.Board, error) {
	target := alone(c.piece.First, w)
	cells, err := signal.Ship.At(w.Generation)
	if err != nil {
		return board.Board{}, err
	}
	ship := NewPiece(cells)
	for _, goal := range []recovers{{sendsOn: true}, {sendsOn: false}} {
		for o := range board.Orientation(8) {
			turned, err := ship.oriented(o)
			if err != nil {
				return board.Board{}, err
			}
			drift := o.Apply(signal.Ship.Drift()).Sub(o.Apply(board.Point{}))
			area := startingLine(c.piece.Box, turned.Box, drift, c.period)
			r, err := Query{World: target, Piece: turned, Area: area, Phases: c.period, test: goal.isMet, Memory: memory}.Run(ctx)
			if err != nil {
				return board.Board{}, err
			}
			if len(r.Hits) > 0 {
				return r.Hits[0].Piece.Now.Shift(r.Hits[0].At)
			}
		}
	}
	return board.Board{}, errors.New("the piece neither turns nor eats that ship, in any lane")
}

// startingLine returns the corners from which a ship can reach a box in every lane. They
// are far enough back for the ship to be stepped through the phases.
func startingLine(box, ship board.Rect, drift board.Point, phases int64) board.Rect {
	const sparks = 8
	distance := sparks + phases + max(ship.Width(), ship.Height())
	around := box.Grow(distance)
	if drift.Y == 0 {
		x := around.Min.X
		if drift.X < 0 {
			x = around.Max.X
		}
		return board.Span(board.Point{X: x, Y: box.Min.Y - sparks - ship.Height()}, board.Point{X: x, Y: box.Max.Y + sparks})
	}
	y := around.Min.Y
	if drift.Y < 0 {
		y = around.Max.Y
	}
	// Trace the rows at the top and bottom of the box back to the line.
	top, bottom := (y-box.Min.Y)*drift.X/drift.Y, (y-box.Max.Y)*drift.X/drift.Y
	left, right := box.Min.X+min(top, bottom), box.Max.X+max(top, bottom)
	return board.Span(board.Point{X: left - sparks - ship.Width(), Y: y}, board.Point{X: right + sparks, Y: y})
}

// recovers is the goal of a board that stops the piece, a ship, and is as it would have been.
type recovers struct{ sendsOn bool }

func (g recovers) isMet(ctx context.Context, j *judge, t try) (bool, error) {
	end := t.ending.World
	age := end.Generation - j.world.Generation
	ships, err := identify.CellsAt(shipsAmong(t.ending.Objects), end.Generation)
	if err != nil || ships.IsEmpty() == g.sendsOn {
		return false, err
	}
	alone, err := j.stepper.Advance(ctx, j.world, age)
	if err != nil || !end.Board.Minus(ships).Equal(alone.Board) {
		return false, err
	}
	piece := t.placed
	piece.Board = piece.Board.Minus(j.world.Board)
	missed, err := j.stepper.Advance(ctx, piece, age)
	return !missed.Board.Equal(ships), err
}

func shipsAmong(objects []identify.Object) []identify.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o identify.Object) bool { return o.Drift() == board.Point{} })
}
