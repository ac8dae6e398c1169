package editor

import (
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// These treat the cells and the ants of a world as one.

func inside(w sim.World, r board.Rect) sim.World {
	w.Board = w.Board.Crop(r)
	w.Ants = slices.DeleteFunc(slices.Clone(w.Ants), func(a board.Ant) bool { return !r.Contains(a.At) })
	return w
}

func outside(w sim.World, r board.Rect) sim.World {
	w.Board = w.Board.Clear(r)
	w.Ants = slices.DeleteFunc(slices.Clone(w.Ants), func(a board.Ant) bool { return r.Contains(a.At) })
	return w
}

// overlaid returns w with the cells and ants of top added.
func overlaid(w, top sim.World) sim.World {
	w.Board, w.Ants = w.Board.Or(top.Board), slices.Concat(w.Ants, top.Ants)
	return w
}

func shifted(w sim.World, by board.Point) (_ sim.World, err error) {
	w.Board, err = w.Board.Shift(by)
	w.Ants = slices.Clone(w.Ants)
	for i := range w.Ants {
		w.Ants[i].At = w.Ants[i].At.Add(by)
	}
	return w, err
}

// oriented turns or mirrors what is in a frame, which then has its corner at the
// given point, and returns that frame.
func oriented(w sim.World, o board.Orientation, frame board.Rect, corner board.Point) (_ sim.World, _ board.Rect, err error) {
	turned := board.Span(o.Apply(frame.Min), o.Apply(frame.Max))
	by := corner.Sub(turned.Min)
	w = inside(w, frame)
	w.Board, err = w.Board.Orient(o, frame, corner)
	for i, a := range w.Ants {
		ahead := o.Apply(a.At.Add(a.Heading.Step())).Sub(o.Apply(a.At))
		for a.Heading.Step() != ahead {
			a.Heading = (a.Heading + 1) % 4
		}
		w.Ants[i] = board.Ant{At: o.Apply(a.At).Add(by), Heading: a.Heading}
	}
	return w, turned.Shift(by), err
}

// underRule converts cells to another rule, and adds no ant.
func underRule(w sim.World, r rule.Rule) sim.World {
	hadAnts := len(w.Ants) > 0
	if w = w.WithRule(r); !hadAnts {
		w.Ants = nil
	}
	return w
}
