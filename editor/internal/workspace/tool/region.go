package tool

import (
	"errors"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// The functions here treat the cells and the ants of a world as one.

// Inside returns what w has in r.
func Inside(w sim.World, r board.Rect) sim.World {
	w.Board = w.Board.Crop(r)
	w.Ants = slices.DeleteFunc(slices.Clone(w.Ants), func(a board.Ant) bool { return !r.Contains(a.At) })
	return w
}

// Outside returns w without what it has in r.
func Outside(w sim.World, r board.Rect) sim.World {
	w.Board = w.Board.Clear(r)
	w.Ants = slices.DeleteFunc(slices.Clone(w.Ants), func(a board.Ant) bool { return r.Contains(a.At) })
	return w
}

// Inverted returns w with the empty cells of r alive, and the others empty.
func Inverted(w sim.World, r board.Rect) sim.World {
	w.Board = w.Board.Xor(board.Solid(r, 1))
	return w
}

// Overlaid returns w with the cells and ants of top added.
func Overlaid(w, top sim.World) sim.World {
	w.Board = w.Board.Or(top.Board)
	w.Ants = slices.Concat(w.Ants, top.Ants)
	return w
}

// Shifted returns w with everything moved.
func Shifted(w sim.World, by board.Point) (sim.World, error) {
	var err error
	w.Board, err = w.Board.Shift(by)
	w.Ants = slices.Clone(w.Ants)
	for i := range w.Ants {
		w.Ants[i].At = w.Ants[i].At.Add(by)
	}
	return w, err
}

// turnedBox returns where a rectangle goes under an orientation.
func turnedBox(o board.Orientation, r board.Rect) board.Rect {
	return board.Span(o.Apply(r.Min), o.Apply(r.Max))
}

// Oriented turns or mirrors what w has in a box, and puts the box's new top-left
// corner at the given point. It returns that alone, and the new box.
func Oriented(w sim.World, o board.Orientation, box board.Rect, corner board.Point) (sim.World, board.Rect, error) {
	turned := turnedBox(o, box)
	by := corner.Sub(turned.Min)
	w = Inside(w, box)
	var err error
	w.Board, err = w.Board.Orient(o, box, corner)
	for i, ant := range w.Ants {
		w.Ants[i] = board.Ant{At: o.Apply(ant.At).Add(by), Heading: orientedHeading(o, ant.Heading)}
	}
	return w, turned.Shift(by), err
}

func orientedHeading(o board.Orientation, heading board.Heading) board.Heading {
	ahead := o.Apply(heading.Step()).Sub(o.Apply(board.Point{}))
	for heading.Step() != ahead {
		heading = (heading + 1) % 4
	}
	return heading
}

// ErrOffGrid means that turned cells would not fit on the grid.
var ErrOffGrid = errors.New("turned, it would not fit on the grid")

// OrientedInPlace turns or mirrors a box of w about its middle, rounding so that four
// turns come back. It returns all of w, and the new box.
func OrientedInPlace(w sim.World, o board.Orientation, box board.Rect) (sim.World, board.Rect, error) {
	corner := box.Min
	if o&board.Transpose != 0 {
		corner = corner.Add(board.Point{X: (box.Width() - box.Height()) / 2, Y: (box.Height() - box.Width()) / 2})
	}
	turned, newBox, err := Oriented(w, o, box, corner)
	if err != nil {
		return w, box, err
	}
	bounds, occupied := turned.Bounds()
	if occupied && !w.Extent().Covers(bounds) {
		return w, box, ErrOffGrid
	}
	return Overlaid(Outside(w, box), turned), newBox, nil
}
