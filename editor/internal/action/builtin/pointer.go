package builtin

import (
	"fmt"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// pointerActions are what the mouse does on the board. None scrolls to the cursor,
// since the view must hold still under the pointer.
func pointerActions() action.Section {
	return action.Section{Title: "With the mouse", In: action.OnBoard, Actions: []*action.Action{
		{Name: PointAt, Hidden: true, Help: "Put the cursor on a cell", Overtakes: action.Edit, InMacro: action.LastInARow, Do: action.Needing(argument.AnyPoint, pointAt)},
		{Name: DrawAt, Hidden: true, Help: "Start a stroke that draws, or erases from a live cell", Changes: true, Do: action.Needing(argument.AnyPoint, drawAt)},
		{Name: DragTo, Hidden: true, Help: "Take that stroke further", Changes: true, Do: action.Needing(argument.AnyPoint, dragTo)},
		{Name: SelectAt, Hidden: true, Help: "Start a selection at a cell", Overtakes: action.Travel, Do: action.Needing(argument.AnyPoint, selectAt)},
		{Name: Pan, Hidden: true, Help: "Pan by so many columns and rows", Overtakes: action.Edit, Do: action.Needing(argument.AnyPoint, pan)},
		{Name: CentreOn, Hidden: true, Help: "Bring a cell to the middle of the view", Overtakes: action.Edit, Do: action.Needing(argument.AnyPoint, centreOn)},
		{Name: ZoomAt, Hidden: true, Help: "Zoom about a cell", Overtakes: action.Edit, Do: action.Needing(zoomParameter, zoomAt)},
	}}
}

func pointAt(c *action.Call, cell argument.Point) (action.Result, error) {
	cam := steer(c)
	shown, _ := cam.Widened()
	cam.Cursor = camera.Clamp(camera.Clamp(board.Point(cell), shown.Visible()), c.Tab.World().Extent())
	return action.Result{}, nil
}

func drawAt(c *action.Call, cell argument.Point) (action.Result, error) {
	brush := c.Tab.Brush
	state := min(brush.Toggled(c.Tab.World().Board.Get(board.Point(cell))), brush.Paint)
	if t := c.Tab.Template; t != nil {
		state = t.Toggled(board.Point(cell))
	}
	c.Tab.Drag = workspace.Drag{Stroke: c.Tab.NewStroke(), State: state}
	c.Tab.Camera.Cursor = board.Point(cell)
	return dragTo(c, cell)
}

// dragTo draws a line from the cursor, since terminals skip cells in a drag.
func dragTo(c *action.Call, cell argument.Point) (action.Result, error) {
	from := c.Tab.Camera.Cursor
	result, _ := pointAt(c, cell)
	return result, drawLine(c, sim.Change{Label: "stroke", Stroke: c.Tab.Drag.Stroke}, from, c.Tab.Camera.Cursor, c.Tab.Drag.State)
}

func selectAt(c *action.Call, cell argument.Point) (action.Result, error) {
	c.SetMode(tool.StartSelection(board.Point(cell)))
	return pointAt(c, cell)
}

func pan(c *action.Call, by argument.Point) (action.Result, error) {
	steer(c).Scroll(int(by.X), int(by.Y), c.Tab.World().Extent())
	return action.Result{}, nil
}

func centreOn(c *action.Call, cell argument.Point) (action.Result, error) {
	cam := steer(c)
	cam.Centre = camera.Clamp(board.Point(cell), c.Tab.World().Extent())
	cam.Cursor = cam.Centre
	cam.SetFollowing(false)
	return action.Said("At %s", argument.Point(cam.Cursor))
}

// A Zoom is a change of zoom that keeps one cell where it is on the screen.
type Zoom struct {
	By    int64 // levels out; less than 0 is in
	About board.Point
}

func (z Zoom) String() string { return fmt.Sprint(z.By, " ", argument.Point(z.About)) }

var zoomParameter = argument.Parameter[Zoom]{Usage: "N X,Y", Parse: func(text string) (Zoom, error) {
	levels, place, _ := strings.Cut(text, " ")
	by, err := argument.NumberFrom(-camera.MaxZoom).Parse(levels)
	if err != nil {
		return Zoom{}, err
	}
	about, err := argument.AnyPoint.Parse(place)
	return Zoom{int64(by), board.Point(about)}, err
}}

func zoomAt(c *action.Call, z Zoom) (action.Result, error) { return zoomAbout(c, z.By, z.About) }
