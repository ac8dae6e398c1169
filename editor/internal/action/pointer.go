package action

import (
	"fmt"
	"strings"

	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// pointerActions are what the mouse does on the board. None scrolls to the cursor,
// since the view must hold still under the pointer.
func pointerActions() Section {
	return Section{"With the mouse", OnBoard, []*Action{
		{Name: PointAt, Hidden: true, Help: "Put the cursor on a cell", Overtakes: Edit, Do: needing(pointParameter, pointAt)},
		{Name: DrawAt, Hidden: true, Help: "Start a stroke that draws, or erases from a live cell", Changes: true, Do: needing(pointParameter, drawAt)},
		{Name: DragTo, Hidden: true, Help: "Take that stroke further", Changes: true, Do: needing(pointParameter, dragTo)},
		{Name: SelectAt, Hidden: true, Help: "Start a selection at a cell", Overtakes: Travel, Do: needing(pointParameter, selectAt)},
		{Name: Pan, Hidden: true, Help: "Pan by so many columns and rows", Overtakes: Edit, Do: needing(pointParameter, pan)},
		{Name: CentreOn, Hidden: true, Help: "Bring a cell to the middle of the view", Overtakes: Edit, Do: needing(pointParameter, centreOn)},
		{Name: ZoomAt, Hidden: true, Help: "Zoom about a cell", Overtakes: Edit, Do: needing(zoomParameter, zoomAt)},
	}}
}

func pointAt(c *Call, cell Point) (Result, error) {
	cam := steer(c)
	shown, _ := cam.Widened()
	cam.Cursor = camera.Clamp(camera.Clamp(board.Point(cell), shown.Visible()), c.Tab.World().Extent())
	return Result{}, nil
}

func drawAt(c *Call, cell Point) (Result, error) {
	brush := c.Tab.Brush
	state := min(brush.Toggled(c.Tab.World().Board.Get(board.Point(cell))), brush.Paint)
	c.Tab.Drag = workspace.Drag{Stroke: c.Tab.NewStroke(), State: state}
	c.Tab.Camera.Cursor = board.Point(cell)
	return dragTo(c, cell)
}

// dragTo draws a line from the cursor, since terminals skip cells in a drag.
func dragTo(c *Call, cell Point) (Result, error) {
	from := c.Tab.Camera.Cursor
	result, _ := pointAt(c, cell)
	return result, drawLine(c, sim.Change{Label: "stroke", Stroke: c.Tab.Drag.Stroke}, from, c.Tab.Camera.Cursor, c.Tab.Drag.State)
}

func selectAt(c *Call, cell Point) (Result, error) {
	c.SetMode(tool.StartSelection(board.Point(cell)))
	return pointAt(c, cell)
}

func pan(c *Call, by Point) (Result, error) {
	steer(c).Scroll(int(by.X), int(by.Y), c.Tab.World().Extent())
	return Result{}, nil
}

func centreOn(c *Call, cell Point) (Result, error) {
	cam := steer(c)
	cam.Centre = camera.Clamp(board.Point(cell), c.Tab.World().Extent())
	cam.Cursor = cam.Centre
	cam.SetFollowing(false)
	return said("At %s", Point(cam.Cursor))
}

// A Zoom is a change of zoom that keeps one cell where it is on the screen.
type Zoom struct {
	By    int64 // levels out; less than 0 is in
	About board.Point
}

func (z Zoom) String() string { return fmt.Sprint(z.By, " ", Point(z.About)) }

var zoomParameter = parameter[Zoom]{usage: "N X,Y", parse: func(text string) (Zoom, error) {
	levels, place, _ := strings.Cut(text, " ")
	by, err := numberFrom(-camera.MaxZoom).parse(levels)
	if err != nil {
		return Zoom{}, err
	}
	about, err := pointParameter.parse(place)
	return Zoom{int64(by), board.Point(about)}, err
}}

func zoomAt(c *Call, z Zoom) (Result, error) { return zoomAbout(c, z.By, z.About) }
