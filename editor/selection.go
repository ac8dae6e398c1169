package editor

import (
	"errors"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// A selection is a rectangle of the board.
type selection struct {
	on        bool
	extending bool // whether its far corner follows the cursor
	anchor    board.Point
	area      board.Rect
}

// refresh stretches the selection to the cursor, in whole dots.
func (s *selection) refresh(c *canvas) {
	if s.extending {
		within := int64(1)<<c.port.Scale() - 1
		r := board.Span(s.anchor, c.cursor)
		s.area = board.Rect{
			Min: board.Point{X: r.Min.X &^ within, Y: r.Min.Y &^ within},
			Max: board.Point{X: r.Max.X | within, Y: r.Max.Y | within},
		}
	}
	if s.area = s.area.Intersect(c.e.world().Extent()); s.area.IsEmpty() {
		*s = selection{}
	}
}

func (s *selection) describe(w sim.World) string {
	w.Board = w.Board.Crop(s.area)
	return words.Size(s.area) + " selected, " + words.Cells(w.Sample().Population)
}

func (s *selection) fix(r board.Rect) { *s = selection{on: true, area: r} }

// selected adapts a method that needs a selection.
func selected(do func(*editor) error) runner {
	return func(e *editor, _ input) error {
		if err := withSelection.lacking(e); err != nil {
			return err
		}
		return do(e)
	}
}

var errEmptyBoard = errors.New("the board is empty")

// subject returns the selection, or else the bounds of the board.
func (e *editor) subject() (board.Rect, error) {
	if e.selection.on {
		return e.selection.area, nil
	}
	if r, occupied := e.world().Bounds(); occupied {
		return r, nil
	}
	return board.Rect{}, errEmptyBoard
}

func (e *editor) startSelection(at board.Point) {
	e.setAside()
	e.brush.penDown, e.brush.shape = false, noShape
	e.selection = selection{on: true, extending: true, anchor: at, area: board.Span(at, at)}
}

func (e *editor) toggleSelection() {
	if e.selection.extending {
		e.selection.extending = false
		e.status.say("The selection is fixed, and the cursor free")
		return
	}
	e.startSelection(e.canvas.cursor)
	e.status.say("Selecting: move to the other corner")
}

func (e *editor) selectAll() error {
	r, occupied := e.world().Bounds()
	if !occupied {
		return errEmptyBoard
	}
	e.startSelection(r.Min)
	e.selection.fix(r)
	e.status.say("%s", e.selection.describe(e.world()))
	return nil
}

func (e *editor) shrinkSelection() error {
	r, occupied := inside(e.world(), e.selection.area).Bounds()
	if !occupied {
		return errors.New("the selection holds no cells")
	}
	e.selection.fix(r)
	e.status.say("%s", e.selection.describe(e.world()))
	return nil
}
