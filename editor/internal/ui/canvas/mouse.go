package canvas

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
)

// A gesture is what the button that is down began.
type gesture struct {
	drag        drag
	column, row int  // where the pointer was at the last event
	moved       bool // whether it has left the character that it went down on
	onClick     func()
	grabbed     board.Point // the cell by which a selection is moved
}

// A drag is what moving the pointer does while the button is down.
type drag uint8

const (
	buttonUp drag = iota
	nothing
	drawing
	selecting
	panning
	carrying
	moving // the selection
)

// MouseHandler turns the mouse's events into invocations.
func (c *Canvas) MouseHandler() widget.MouseHandler {
	return func(kind tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		left, top, _, _ := c.GetInnerRect()
		column, row := x-left, y-top
		switch {
		case c.side == otherSide:
			return c.takeMouseBeside(kind, event), nil
		case c.gesture.drag != buttonUp && event.Buttons() == tcell.ButtonNone:
			c.moveTo(column, row)
			c.release()
		case c.gesture.drag != buttonUp:
			c.moveTo(column, row)
		case !c.InInnerRect(x, y):
			return c.labels.Click(kind, event), nil
		case c.welcome.at(event) != nil && widget.Wheel(kind) == 0:
			return c.welcome.at(event).MouseHandler()(kind, event, setFocus)
		case kind == tview.MouseLeftDown || kind == tview.MouseMiddleDown || kind == tview.MouseRightDown:
			c.press(event, column, row)
		case widget.Wheel(kind) != 0:
			c.kit.Do(builtin.ZoomAt, builtin.Zoom{By: int64(widget.Wheel(kind)), About: c.cellAt(column, row)})
		case kind == tview.MouseMove && event.Buttons() == tcell.ButtonNone && c.carries():
			c.kit.Do(builtin.PointAt, argument.Point(c.cellAt(column, row)))
		default:
			return false, nil
		}
		if c.gesture.drag != buttonUp {
			return true, c // so that a drag can leave the canvas
		}
		return true, nil
	}
}

func (c *Canvas) cellAt(column, row int) board.Point {
	return camera.Clamp(c.frame.Camera.CellUnder(column, row), c.frame.World.Extent())
}

// carries reports whether something follows the pointer.
func (c *Canvas) carries() bool { return FollowsPointer(c.frame.Mode) && !c.libraryFocused }

// FollowsPointer reports whether a mode needs to hear of the pointer's every move.
func FollowsPointer(mode tool.Mode) bool {
	switch mode.(type) {
	case *tool.Piece, tool.Shape:
		return true
	}
	return false
}

func (c *Canvas) press(event *tcell.EventMouse, column, row int) {
	cell, buttons, held := c.cellAt(column, row), event.Buttons(), event.Modifiers()
	selection, selected := c.frame.Selection()
	c.gesture = gesture{drag: nothing, column: column, row: row}
	switch {
	case c.libraryFocused: // the click that ends something else does not draw
		c.kit.Do(builtin.LeaveLibrary, nil)
	case buttons&tcell.ButtonMiddle != 0 || held&tcell.ModAlt != 0:
		c.gesture.drag = panning
	case buttons&tcell.ButtonSecondary != 0 || held&(tcell.ModShift|tcell.ModCtrl) != 0 || selection.Stretching:
		c.gesture.drag = selecting
		c.kit.Do(builtin.SelectAt, argument.Point(cell))
	case c.carries():
		c.pressWithLoad(cell)
	case selected && selection.Area.Contains(cell) && c.frame.MayChange:
		c.gesture.drag, c.gesture.grabbed = moving, cell
		c.gesture.onClick = func() { c.deselectAt(cell) }
	case selected:
		c.deselectAt(cell)
	case !c.frame.Camera.ShowsSquares(): // no one cell is under the pointer
		c.gesture.drag = panning
		c.gesture.onClick = func() { c.zoomInOn(cell) }
	case !c.frame.MayChange:
		c.gesture.drag = panning
		c.kit.Do(builtin.PointAt, argument.Point(cell))
	default:
		c.gesture.drag = drawing
		c.kit.Do(builtin.DrawAt, argument.Point(cell))
	}
}

func (c *Canvas) deselectAt(cell board.Point) {
	c.kit.Do(builtin.Deselect, nil)
	c.kit.Do(builtin.PointAt, argument.Point(cell))
}

// pressWithLoad places the piece, or draws the shape, if it is under the pointer already.
// On a terminal that does not report every move, a first click brings it there.
func (c *Canvas) pressWithLoad(cell board.Point) {
	c.gesture.drag = carrying
	switch {
	case !c.frame.Camera.SameCharacter(c.frame.Camera.Cursor, cell):
		c.kit.Do(builtin.PointAt, argument.Point(cell))
	case c.frame.Piece() != nil:
		c.gesture.onClick = c.kit.Doing(builtin.Place)
	default:
		c.gesture.onClick = c.kit.Doing(builtin.DrawShape)
	}
}

func (c *Canvas) zoomInOn(cell board.Point) {
	c.kit.Do(builtin.PointAt, argument.Point(cell))
	c.kit.Do(builtin.ZoomAt, builtin.Zoom{By: -camera.MaxZoom, About: cell})
}

func (c *Canvas) moveTo(column, row int) {
	g := &c.gesture
	across, down := g.column-column, g.row-row
	columns, rows := c.frame.Camera.PanSteps()
	across, down = across-across%columns, down-down%rows // half a square waits for the other half
	if column == g.column && row == g.row || g.drag == panning && across == 0 && down == 0 {
		return
	}
	if g.drag == moving && !g.moved {
		c.kit.Do(builtin.Grab, nil)
	}
	g.moved = true
	cell := argument.Point(c.cellAt(column, row))
	switch g.drag {
	case panning:
		column, row = g.column-across, g.row-down
		c.kit.Do(builtin.Pan, argument.Point{X: int64(across), Y: int64(down)})
	case carrying, selecting:
		c.kit.Do(builtin.PointAt, cell)
	case moving:
		c.kit.Do(builtin.CarryBy, argument.Point(board.Point(cell).Sub(g.grabbed)))
	case drawing:
		c.kit.Do(builtin.DragTo, cell)
	case buttonUp, nothing:
	}
	g.column, g.row = column, row
}

func (c *Canvas) release() {
	ended := c.gesture
	c.gesture = gesture{}
	if ended.drag == selecting {
		c.kit.Do(builtin.Select, nil) // which fixes its corner
	}
	if ended.drag == moving && ended.moved {
		c.kit.Do(builtin.PutDown, nil)
	}
	if ended.onClick != nil && !ended.moved {
		ended.onClick()
	}
}
