package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
)

// A conduit is drawn with a Herschel at its input, and a ghost at its output: a Herschel
// that lacks one cell, and so fades.
var (
	ghost    = cellsAt([]board.Point{{X: 0, Y: 0}, {X: 0, Y: 1}, {X: 0, Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 3}})
	herschel = ghost.Or(cellsAt([]board.Point{{X: 2, Y: 1}}))
)

func cellsAt(points []board.Point) board.Board {
	var b board.Builder
	for _, p := range points {
		b.Set(p, 1)
	}
	cells, _ := b.Board() // it has no limit to pass
	return cells
}

// longestTrack is how many generations a signal is followed for.
const longestTrack = 1 << 12

// A Joined is a conduit, set at the output of another.
type Joined struct {
	Piece *Piece // turned, and with a ghost for its Herschel, to erase that of the board
	At    board.Point

	Collides bool  // it lies on other cells of the board
	HasGhost bool  // its own output is marked
	Delay    int64 // the generations until a Herschel is at that mark; 0 if none comes
}

// Join turns and moves a piece so that its Herschel lies on the ghost that is nearest.
// It reports whether there is one of each.
func Join(ctx context.Context, w sim.World, piece *Piece, at board.Point, memory int64) (Joined, bool, error) {
	inputs, err := copiesOf(ctx, herschel, alone(piece.First, w), memory)
	if err != nil || len(inputs) != 1 {
		return Joined{}, false, err
	}
	outputs, err := copiesOf(ctx, ghost, w, memory)
	if err != nil || len(outputs) == 0 {
		return Joined{}, false, err
	}
	distance := func(m find.Match) float64 {
		d := m.Bounds.Centre().Sub(at.Add(inputs[0].Bounds.Centre()))
		return math.Hypot(float64(d.X), float64(d.Y))
	}
	output := slices.MinFunc(outputs, func(a, b find.Match) int { return cmp.Compare(distance(a), distance(b)) })
	joined, err := fitTo(piece, completed(inputs[0]), output)
	if err != nil {
		return Joined{}, false, err
	}
	err = joined.try(ctx, w, memory)
	return joined, err == nil, err
}

// copiesOf finds some cells as they are, in any orientation.
func copiesOf(ctx context.Context, cells board.Board, w sim.World, memory int64) ([]find.Match, error) {
	matches, err := find.All(ctx, w, cells, memory, nil)
	return slices.DeleteFunc(matches, func(m find.Match) bool { return m.Phase != 0 }), err
}

// completed returns the Herschel in the place of a match, whether that is one or a ghost.
func completed(m find.Match) board.Board {
	box, _ := herschel.Bounds()
	cells, _ := herschel.Orient(m.Orientation, box, m.Bounds.Min) // no further out than the match
	return cells
}

// fitTo finds the orientation in which a piece's input is the Herschel of a ghost.
func fitTo(piece *Piece, input board.Board, output find.Match) (Joined, error) {
	for o := range board.Orientation(8) {
		turnedInput, err := input.Orient(o, piece.Box, board.Point{})
		if err != nil {
			return Joined{}, err
		}
		at, fits := shiftBetween(turnedInput, completed(output))
		if !fits {
			continue
		}
		turned, err := piece.oriented(o)
		if err != nil {
			return Joined{}, err
		}
		eraser, err := output.Cells.Shift(output.Bounds.Min.Sub(at))
		turned.First = turned.First.Minus(turnedInput).Or(eraser)
		turned.Now = turned.First
		return Joined{Piece: turned, At: at}, err
	}
	return Joined{}, errors.New("the piece's Herschel fits the ghost in no orientation")
}

// try places the piece on a copy of the board, and follows the signal.
func (j *Joined) try(ctx context.Context, w sim.World, memory int64) error {
	cells, err := j.Piece.Now.Shift(j.At)
	landed := alone(cells, w)
	if err != nil {
		return err
	}
	beneath := find.Visible(w)
	j.Collides = beneath.And(landed.Board).Occupied() != ghost.Occupied()
	landed.Board = landed.Board.Minus(beneath)
	marks, err := copiesOf(ctx, ghost, landed, memory)
	if err != nil || len(marks) == 0 {
		return err
	}
	j.HasGhost = true
	w.Board = w.Board.Xor(cells)
	stepper := sim.NewStepper(memory)
	defer stepper.Close()
	wanted := completed(marks[0])
	for delay := int64(1); delay <= longestTrack; delay++ {
		w, err = stepper.Advance(ctx, w, 1)
		if err != nil {
			return err
		}
		if find.Visible(w).Crop(marks[0].Bounds).Equal(wanted) {
			j.Delay = delay
			break
		}
	}
	return nil
}
