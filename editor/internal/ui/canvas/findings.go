package canvas

import (
	"vie/editor/internal/ui/paint"
	"vie/sim/board"
)

// paintFindings lays what the open findings mark: a rotor and a stator, or what was found.
func (c *Canvas) paintFindings(painter *paint.Painter) {
	found, inPlace := &c.frame.Findings, board.Point{}
	if !found.Open {
		return
	}
	painter.Lay(found.Stator, inPlace, byOccupancy(paint.Blank, paint.Stator))
	painter.Lay(found.Rotor, inPlace, byOccupancy(paint.EmptyRotor, paint.Rotor))
	painter.Lay(found.MarksIn(c.frame.World.Generation), inPlace, byOccupancy(paint.EmptyMarked, paint.Marked))
}

// byOccupancy gives one ink to empty cells and another to the rest, so that a mark hides nothing.
func byOccupancy(empty, occupied paint.Ink) func(paint.Ink) paint.Ink {
	return func(under paint.Ink) paint.Ink {
		if under >= paint.Dying {
			return occupied
		}
		return empty
	}
}
