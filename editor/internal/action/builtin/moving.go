package builtin

import (
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/rule"
)

func movingActions() action.Section {
	return action.Section{Title: "Moving", In: action.OnBoard, Actions: []*action.Action{
		{Name: "left", Keys: keys("h", "Left"), Help: "Move left; a count repeats it, as in 12h", Overtakes: action.Edit, Do: action.Counted(moveAcross, -1)},
		{Name: "down", Keys: keys("j", "Down"), Help: "Move down", Overtakes: action.Edit, Do: action.Counted(moveDown, 1)},
		{Name: "up", Keys: keys("k", "Up"), Help: "Move up", Overtakes: action.Edit, Do: action.Counted(moveDown, -1)},
		{Name: "right", Keys: keys("l", "Right"), Help: "Move right", Overtakes: action.Edit, Do: action.Counted(moveAcross, 1)},
		{Name: "far-left", Keys: keys("H", "Shift-Left"), Help: "Move left by 8", Overtakes: action.Edit, Do: action.Counted(moveAcross, -8)},
		{Name: "far-down", Keys: keys("J", "Shift-Down"), Help: "Move down by 8", Overtakes: action.Edit, Do: action.Counted(moveDown, 8)},
		{Name: "far-up", Keys: keys("K", "Shift-Up"), Help: "Move up by 8", Overtakes: action.Edit, Do: action.Counted(moveDown, -8)},
		{Name: "far-right", Keys: keys("L", "Shift-Right"), Help: "Move right by 8", Overtakes: action.Edit, Do: action.Counted(moveAcross, 8)},
		{Name: "up-left", Keys: keys("Alt-Left"), Menu: menu("g y", "up and left"), Help: "Move diagonally, up and left", Overtakes: action.Edit, Do: moveDiagonally(-1, -1)},
		{Name: "up-right", Keys: keys("Alt-Up"), Menu: menu("g u", "up and right"), Help: "Move up and right", Overtakes: action.Edit, Do: moveDiagonally(1, -1)},
		{Name: "down-left", Keys: keys("Alt-Down"), Menu: menu("g b", "down and left"), Help: "Move down and left", Overtakes: action.Edit, Do: moveDiagonally(-1, 1)},
		{Name: "down-right", Keys: keys("Alt-Right"), Menu: menu("g n", "down and right"), Help: "Move down and right", Overtakes: action.Edit, Do: moveDiagonally(1, 1)},
		{Name: "by", Help: "Move by so many cells across and down", Overtakes: action.Edit, Do: action.Needing(argument.AnyPoint, moveBy)},
		{Name: "pan-left", Keys: keys("Ctrl-Left"), Menu: menu("g h", "pan left"), Help: "Pan left by half a screen", Overtakes: action.Edit, Do: panByHalf(-1, 0)},
		{Name: "pan-right", Keys: keys("Ctrl-Right"), Menu: menu("g l", "pan right"), Help: "Pan right", Overtakes: action.Edit, Do: panByHalf(1, 0)},
		{Name: "pan-up", Keys: keys("PgUp", "Ctrl-Up"), Menu: menu("g k", "pan up"), Help: "Pan up", Overtakes: action.Edit, Do: panByHalf(0, -1)},
		{Name: "pan-down", Keys: keys("PgDn", "Ctrl-Down"), Menu: menu("g j", "pan down"), Help: "Pan down", Overtakes: action.Edit, Do: panByHalf(0, 1)},
		{Name: Jump, Menu: menu("g g", "to a cell…"), Help: "Jump to a coordinate", Overtakes: action.Edit, Do: action.Needing(argument.AnyPoint, jump)},
		{Name: "origin", Keys: keys("Home"), Menu: menu("g o", "to 0,0"), Help: "Jump to 0,0", Overtakes: action.Edit, Do: action.Plain(jumpToOrigin)},
		{Name: ZoomIn, Keys: keys("z"), Menu: menu("v i", "zoom in"), Help: "Zoom in", Overtakes: action.Edit, Do: action.Counted(zoom, -1)},
		{Name: ZoomOut, Keys: keys("Z"), Menu: menu("v o", "zoom out"), Help: "Zoom out", Overtakes: action.Edit, Do: action.Counted(zoom, 1)},
		{Name: Fit, Keys: keys("f"), Menu: menu("v z", "zoom to fit"), Help: "Zoom to fit the pattern", Do: action.Plain(fit)},
		{Name: "follow", Menu: menu("v f", "follow the pattern"), Help: "Keep the pattern or the ant in view", Overtakes: action.Edit, Do: action.Plain(toggleFollow)},
	}}
}

// steer returns the camera, which the person has now taken into their own hands.
func steer(c *action.Call) *camera.Camera {
	c.Tab.Peers.Watching = ""
	return &c.Tab.Camera
}

// putCursor takes the cursor straight to a cell, or to the nearest on the grid.
func putCursor(c *action.Call, to board.Point) error {
	to = camera.Clamp(to, c.Tab.World().Extent())
	steer(c).MoveCursor(to)
	return drawWithPen(c, to, to)
}

// walkCursor is putCursor for a move by keys: the pen draws all the way, and the view
// keeps up with the far corner of a piece too.
func walkCursor(c *action.Call, to board.Point) error {
	cam, extent := steer(c), c.Tab.World().Extent()
	from := cam.Cursor
	to = camera.Clamp(to, extent)
	piece := c.Tab.Piece()
	if piece != nil {
		cam.Reveal(camera.Clamp(to.Add(piece.Box.Max), extent))
	}
	cam.MoveCursor(to)
	return drawWithPen(c, from, to)
}

func moveAcross(c *action.Call, dots int64) (action.Result, error) {
	return action.Result{}, move(c, board.Point{X: dots})
}
func moveDown(c *action.Call, dots int64) (action.Result, error) {
	return action.Result{}, move(c, board.Point{Y: dots})
}

func moveDiagonally(across, down int64) action.Body {
	return action.Counted(func(c *action.Call, dots int64) (action.Result, error) {
		return action.Result{}, move(c, board.Point{X: across * dots, Y: down * dots})
	}, 1)
}

// move stops at an edge. From there it goes across, if the edges join.
func move(c *action.Call, dots board.Point) error {
	w, cam := c.Tab.World(), &c.Tab.Camera
	_, drawing := c.Tab.Mode.(tool.Pen)
	if drawing {
		cam.ZoomToCells()
	}
	recordMove(c, dots)
	to := cam.Moved(cam.Cursor, dots)
	if c.Tab.MoveScale() < cam.Scale() {
		oneCellADot := camera.Port{}
		to = oneCellADot.Moved(cam.Cursor, dots)
	}
	selection, _ := c.Tab.Mode.(tool.Selection)
	atEdge := camera.Clamp(to, w.Extent()) == cam.Cursor && w.Grid.Topology() != rule.Infinite
	if atEdge && !selection.Stretching {
		beyond := camera.Clamp(to, w.Extent().Grow(1))
		x, y, joined := w.Grid.Wrap(beyond.X, beyond.Y)
		if joined {
			return putCursor(c, board.Point{X: x, Y: y})
		}
	}
	return walkCursor(c, to)
}

func moveBy(c *action.Call, cells argument.Point) (action.Result, error) {
	oneCellADot := camera.Port{}
	err := walkCursor(c, oneCellADot.Moved(c.Tab.Camera.Cursor, board.Point(cells)))
	return action.Result{Text: "At " + words.Point(c.Tab.Camera.Cursor)}, err
}

func jump(c *action.Call, to argument.Point) (action.Result, error) {
	extent := c.Tab.World().Extent()
	if !extent.Contains(board.Point(to)) {
		return action.Result{}, fmt.Errorf("%s is off the grid, which spans %s to %s", to, words.Point(extent.Min), words.Point(extent.Max))
	}
	return action.Result{Text: "At " + to.String()}, putCursor(c, board.Point(to))
}

func jumpToOrigin(c *action.Call) (action.Result, error) { return jump(c, argument.Point{}) }

func panByHalf(across, down int) action.Body {
	return action.Plain(func(c *action.Call) (action.Result, error) {
		cam := steer(c)
		cam.Scroll(across*cam.Columns/2, down*cam.Rows/2, c.Tab.World().Extent())
		return action.Result{}, nil
	})
}

func zoom(c *action.Call, by int64) (action.Result, error) {
	return zoomAbout(c, by, c.Tab.Camera.Cursor)
}

func zoomAbout(c *action.Call, by int64, cell board.Point) (action.Result, error) {
	cam := steer(c)
	before := cam.Zoom
	cam.ZoomByHand(before+int(max(-camera.MaxZoom, min(by, camera.MaxZoom))), cell)
	switch {
	case cam.Zoom == before:
		return action.Said("The zoom goes no further")
	case cam.Scale() > 0:
		return action.Said("Zoom %s: a dot is %s cells a side", cam.Port, words.Int(1<<cam.Scale()))
	}
	return action.Said("Zoom: %s", cam.Port)
}

func fit(c *action.Call) (action.Result, error) {
	cam := steer(c)
	cam.FitPattern(c.Tab.World())
	return action.Said("Zoom to fit: %s", cam.Port)
}

func toggleFollow(c *action.Call) (action.Result, error) {
	cam := steer(c)
	cam.SetFollowing(!cam.Following)
	return action.Said("Following the pattern is %s", onOff(cam.Following))
}

// recordMove holds a move by its cells if a dot is several, since the zoom may be another
// next time.
func recordMove(c *action.Call, dots board.Point) {
	cam := c.Tab.Camera
	if cam.Scale() > 0 {
		to := camera.Clamp(cam.Moved(cam.Cursor, dots), c.Tab.World().Extent())
		c.RecordAs(action.Invoke("by").With(argument.Point(to.Sub(cam.Cursor))))
	}
}
