package editor

import (
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/widget"
	"vie/sim/board"
)

// The mouse remembers what the button that is down began.
type mouse struct {
	drag        drag
	column, row int // on the canvas, at the last event
	last        board.Point
	state       uint8 // what the stroke draws, so that retracing does not erase
	places      bool  // whether letting go places the piece
}

type drag uint8

const (
	idle drag = iota
	drawing
	selecting
	panning
	carrying
	scrubbing
	spent // the press did all that there was to do
)

func (m *mouse) handle(e *editor, event *tcell.EventMouse) error {
	x, y := event.Position()
	c, inner := e.canvas, widget.Of(e.Screen, e.canvas).Inset(1, 1)
	column, row := x-inner.X, y-inner.Y
	cell := clamp(c.port.CellAt(column, row), e.world().Extent())
	switch wheel, buttons := widget.Wheel(event), event.Buttons(); {
	case wheel != 0 && widget.Of(e.Screen, e.browser).Holds(x, y):
		e.browser.move(wheel)
	case wheel != 0 && inner.Holds(x, y):
		e.steer()
		c.port.ZoomAbout(c.port.Zoom+wheel, cell)
		c.cursor = clamp(c.cursor, c.port.Visible())
	case buttons == tcell.ButtonNone:
		return m.release(e)
	case buttons&(tcell.ButtonPrimary|tcell.ButtonSecondary|tcell.ButtonMiddle) == 0:
	case m.drag != idle:
		return m.move(e, x, column, row, cell)
	case inner.Holds(x, y):
		*m = mouse{column: column, row: row, last: cell}
		m.press(e, event, cell)
		return m.move(e, x, column, row, cell)
	case widget.Of(e.Screen, e.chart).Holds(x, y):
		m.drag = scrubbing
		return e.chart.seekColumn(x)
	default:
		m.drag = spent
		return e.browser.click(x, y)
	}
	return nil
}

func (m *mouse) press(e *editor, event *tcell.EventMouse, cell board.Point) {
	buttons, held := event.Buttons(), event.Modifiers()
	leaving := e.browser.focused || e.selection.on
	e.browser.leave()
	switch {
	case buttons&tcell.ButtonMiddle != 0 || held&tcell.ModAlt != 0:
		m.drag = panning
	case buttons&tcell.ButtonSecondary != 0 || held&(tcell.ModShift|tcell.ModCtrl) != 0 || e.selection.extending:
		m.drag = selecting
		e.startSelection(cell)
	case e.piece != nil || e.brush.shape != noShape:
		column, row := e.canvas.port.Place(e.canvas.cursor)
		m.drag, m.places = carrying, e.piece != nil && e.canvas.port.CellAt(column, row) == cell
	case leaving: // the click that ends something else does not draw
		m.drag, e.selection, e.canvas.cursor = spent, selection{}, cell
	case e.canvas.port.Scale() > 0 || e.mayChange() != nil: // no one cell is under the pointer
		m.drag, e.canvas.cursor = panning, cell
	default:
		e.brush.stroke++
		m.drag, m.state = drawing, min(e.toggled(cell), e.brush.paint)
	}
}

func (m *mouse) move(e *editor, x, column, row int, cell board.Point) error {
	from, across, down := m.last, m.column-column, m.row-row
	m.last, m.column, m.row = cell, column, row
	switch m.drag {
	case scrubbing:
		return e.chart.seekColumn(x)
	case panning:
		if e.canvas.cellWidth() == 2 && across%2 != 0 { // half a square waits for the other half
			m.column, across = column+across%2, across-across%2
		}
		e.pan(across, down)
	case carrying:
		if m.places = m.places && cell == from; !m.places {
			return e.moveCursor(cell, false)
		}
	case selecting:
		return e.moveCursor(cell, false)
	case drawing:
		e.canvas.cursor = clamp(cell, e.canvas.port.Visible())
		return e.stroke(from, cell, m.state, e.brush.stroke) // terminals skip cells in a drag
	case idle, spent:
	}
	return nil
}

func (m *mouse) release(e *editor) error {
	ended := *m
	*m = mouse{}
	if ended.drag == selecting {
		e.selection.extending = false
	}
	if ended.places && e.piece != nil {
		return e.place()
	}
	return nil
}
