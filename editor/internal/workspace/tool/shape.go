package tool

import (
	"fmt"
	"math"

	"vie/editor/internal/words"
	"vie/sim/board"
)

// A ShapeKind is something that is drawn between two cells.
type ShapeKind string

// The kinds of shape.
const (
	Line      ShapeKind = "line"
	Rectangle ShapeKind = "rectangle"
	Filled    ShapeKind = "filled rectangle"
)

// A Shape is a line or a rectangle whose first end has been chosen.
type Shape struct {
	Kind ShapeKind
	From board.Point
}

// maxSlant bounds a slanting line, which is drawn cell by cell on every frame.
const maxSlant = 1 << 14

// Marks returns the cells of the shape, with its other end at the given cell.
func (s Shape) Marks(to board.Point) (board.Board, error) {
	box := board.Span(s.From, to)
	switch {
	case s.Kind == Rectangle:
		return board.Solid(box, 1).Clear(box.Grow(-1)), nil
	case s.Kind == Filled || box.Width() == 1 || box.Height() == 1:
		return board.Solid(box, 1), nil
	}
	steps := max(box.Width(), box.Height()) - 1
	if steps >= maxSlant {
		return board.Board{}, fmt.Errorf("a slanting line is at most %s cells long", words.Int(maxSlant))
	}
	nearest := func(distance, step int64) int64 {
		return int64(math.Round(float64(distance*step) / float64(steps)))
	}
	distance := to.Sub(s.From)
	var cells board.Builder
	for step := range steps + 1 {
		cells.Set(s.From.Add(board.Point{X: nearest(distance.X, step), Y: nearest(distance.Y, step)}), 1)
	}
	return cells.Board()
}
