package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/salvo"
)

// A circuit is a piece that takes a ship and recovers, such as a reflector or an eater.
type circuit struct {
	piece  *tool.Piece // with no ship
	offset board.Point // of its box, in that of the piece that it was taken from
	period int64
	input  board.Board // a ship on its way in at phase 0, if one is known
}

// circuitOf parts a piece into what stays, and the first ship that it shows coming in.
func (j *judge) circuitOf(ctx context.Context, piece *tool.Piece, memory int64) (circuit, error) {
	w := tool.UnderRule(piece.First, j.world.Rule.WithoutMarks())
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
		c.piece, err = withCells(piece, bare, bounds)
		if err != nil {
			return circuit{}, err
		}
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

// withCells returns a piece that has other cells, and is the same in all else.
func withCells(piece *tool.Piece, w sim.World, box board.Rect) (*tool.Piece, error) {
	cells, err := tool.NewPiece(piece.Name, w, box)
	changed := *piece
	changed.Box, changed.First, changed.Now, changed.Phase = cells.Box, cells.First, cells.Now, 0
	return &changed, err
}

// oriented turns a circuit together with its input.
func (c circuit) oriented(o board.Orientation) (circuit, error) {
	withInput := *c.piece
	withInput.Now.Board = c.input // a piece turns its present cells about its box, wherever they lie
	turned, err := withInput.Oriented(o)
	if err != nil {
		return c, err
	}
	c.input = turned.Now.Board
	c.piece, err = c.piece.Oriented(o)
	return c, err
}

// findInput fires a signal's ship at a circuit, from each side, in every lane and phase.
// It returns one that the circuit sends on, or failing that one that it eats.
func (c circuit) findInput(ctx context.Context, w sim.World, signal salvo.Signal, memory int64) (board.Board, error) {
	target := tool.UnderRule(c.piece.First, w.Rule)
	cells, err := signal.Ship.At(w.Generation)
	if err != nil {
		return board.Board{}, err
	}
	bounds, _ := cells.Bounds()
	ship, err := tool.NewPiece("", sim.World{Board: cells, Rule: w.Rule, Generation: w.Generation}, bounds)
	if err != nil {
		return board.Board{}, err
	}
	for _, goal := range []recovers{{sendsOn: true}, {sendsOn: false}} {
		for o := range board.Orientation(8) {
			turned, err := ship.Oriented(o)
			if err != nil {
				return board.Board{}, err
			}
			drift := o.Apply(signal.Ship.Drift()).Sub(o.Apply(board.Point{}))
			area := startingLine(c.piece.Box, turned.Box, drift, c.period)
			r, err := Query{World: target, Piece: turned, Area: area, Phases: c.period, Goal: goal, Memory: memory}.Run(ctx)
			if err != nil {
				return board.Board{}, err
			}
			if len(r.Hits) > 0 {
				return r.Hits[0].Piece.Now.Board.Shift(r.Hits[0].At)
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

func (recovers) String() string { return "the board recovers" }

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
