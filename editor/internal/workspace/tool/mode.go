// Package tool holds what a person edits with, as values: the mode, the brush and its
// symmetry, selections, pieces and random fills. Each takes a world and returns a new
// one. The package knows nothing of screens, keys or the undo history.
package tool

import (
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// A Mode is what moving the cursor does. It is one of Pen, Selection, Shape and Piece,
// or nil when moving only moves. Since it is one value, two can never be on at once.
type Mode interface{ isMode() }

func (Pen) isMode()       {}
func (Selection) isMode() {}
func (Shape) isMode()     {}
func (*Piece) isMode()    {}

// Pen is the mode in which moving draws.
type Pen struct {
	Stroke uint64 // all that one stroke draws is undone at once
}

// A Selection is a rectangle of the board.
type Selection struct {
	Area       board.Rect
	Stretching bool // whether its far corner follows the cursor
	anchor     board.Point
}

// StartSelection returns a selection of one cell, which stretches from there.
func StartSelection(at board.Point) Selection {
	return Selection{Area: board.Span(at, at), Stretching: true, anchor: at}
}

// StretchedTo returns the selection with its far corner at the cursor. It covers
// whole dots, where a dot is 2^scale cells a side.
func (s Selection) StretchedTo(cursor board.Point, scale int) Selection {
	if !s.Stretching {
		return s
	}
	withinDot := int64(1)<<scale - 1
	span := board.Span(s.anchor, cursor)
	s.Area = board.Rect{
		Min: board.Point{X: span.Min.X &^ withinDot, Y: span.Min.Y &^ withinDot},
		Max: board.Point{X: span.Max.X | withinDot, Y: span.Max.Y | withinDot},
	}
	return s
}

// Describe gives the size of the selection, and its population on w.
func (s Selection) Describe(w sim.World) string {
	return words.Size(s.Area) + " selected, " + words.Cells(Inside(w, s.Area).Sample().Population)
}

// Carried returns a piece, a shape or a selection as it would be with the cursor moved. A
// piece is then a copy. It returns nil for any other mode.
func Carried(mode Mode, by board.Point) Mode {
	switch mode := mode.(type) {
	case *Piece:
		return mode.Copy()
	case Shape:
		mode.From = mode.From.Add(by)
		return mode
	case Selection:
		return Selection{Area: mode.Area.Shift(by)}
	}
	return nil
}
