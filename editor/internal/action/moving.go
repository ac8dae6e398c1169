package action

import (
	"fmt"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/rule"
)

func movingActions() Section {
	return Section{"Moving", OnBoard, []*Action{
		{Name: "left", Keys: keys("h", "Left"), Help: "Move left; a count repeats it, as in 12h", Overtakes: Edit, Do: counted(moveAcross, -1)},
		{Name: "down", Keys: keys("j", "Down"), Help: "Move down", Overtakes: Edit, Do: counted(moveDown, 1)},
		{Name: "up", Keys: keys("k", "Up"), Help: "Move up", Overtakes: Edit, Do: counted(moveDown, -1)},
		{Name: "right", Keys: keys("l", "Right"), Help: "Move right", Overtakes: Edit, Do: counted(moveAcross, 1)},
		{Name: "far-left", Keys: keys("H", "Shift-Left"), Help: "Move left by 8", Overtakes: Edit, Do: counted(moveAcross, -8)},
		{Name: "far-down", Keys: keys("J", "Shift-Down"), Help: "Move down by 8", Overtakes: Edit, Do: counted(moveDown, 8)},
		{Name: "far-up", Keys: keys("K", "Shift-Up"), Help: "Move up by 8", Overtakes: Edit, Do: counted(moveDown, -8)},
		{Name: "far-right", Keys: keys("L", "Shift-Right"), Help: "Move right by 8", Overtakes: Edit, Do: counted(moveAcross, 8)},
		{Name: "by", Help: "Move by so many cells across and down", Overtakes: Edit, Do: needing(pointParameter, moveBy)},
		{Name: "pan-left", Keys: keys("(", "Ctrl-Left"), Help: "Pan left by half a screen", Overtakes: Edit, Do: panByHalf(-1, 0)},
		{Name: "pan-right", Keys: keys(")", "Ctrl-Right"), Help: "Pan right", Overtakes: Edit, Do: panByHalf(1, 0)},
		{Name: "pan-up", Keys: keys("PgUp", "Ctrl-Up"), Help: "Pan up", Overtakes: Edit, Do: panByHalf(0, -1)},
		{Name: "pan-down", Keys: keys("PgDn", "Ctrl-Down"), Help: "Pan down", Overtakes: Edit, Do: panByHalf(0, 1)},
		{Name: Jump, Keys: keys("G"), Help: "Jump to a coordinate", Overtakes: Edit, Do: needing(pointParameter, jump)},
		{Name: "origin", Keys: keys("Home"), Help: "Jump to 0,0", Overtakes: Edit, Do: plain(jumpToOrigin)},
		{Name: ZoomIn, Keys: keys("z"), Help: "Zoom in", Overtakes: Edit, Do: counted(zoom, -1)},
		{Name: ZoomOut, Keys: keys("Z"), Help: "Zoom out", Overtakes: Edit, Do: counted(zoom, 1)},
		{Name: Fit, Keys: keys("f"), Help: "Zoom to fit the pattern", Do: plain(fit)},
		{Name: "follow", Keys: keys("F"), Help: "Keep the pattern or the ant in view", Overtakes: Edit, Do: plain(toggleFollow)},
	}}
}

// steer returns the camera, which the person has now taken into their own hands.
func steer(c *Call) *camera.Camera {
	c.Tab.Peers.Watching = ""
	return &c.Tab.Camera
}

// putCursor takes the cursor straight to a cell, or to the nearest on the grid.
func putCursor(c *Call, to board.Point) error {
	to = camera.Clamp(to, c.Tab.World().Extent())
	steer(c).MoveCursor(to)
	return drawWithPen(c, to, to)
}

// walkCursor is putCursor for a move by keys: the pen draws all the way, and the view
// keeps up with the far corner of a piece too.
func walkCursor(c *Call, to board.Point) error {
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

func moveAcross(c *Call, dots int64) (Result, error) { return Result{}, move(c, board.Point{X: dots}) }
func moveDown(c *Call, dots int64) (Result, error)   { return Result{}, move(c, board.Point{Y: dots}) }

// move stops at an edge. From there it goes across, if the edges join.
func move(c *Call, dots board.Point) error {
	w, cam := c.Tab.World(), &c.Tab.Camera
	_, drawing := c.Tab.Mode.(tool.Pen)
	if drawing {
		cam.ZoomToCells()
	}
	c.recordMove(dots)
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

func moveBy(c *Call, cells Point) (Result, error) {
	oneCellADot := camera.Port{}
	err := walkCursor(c, oneCellADot.Moved(c.Tab.Camera.Cursor, board.Point(cells)))
	return Result{Text: "At " + words.Point(c.Tab.Camera.Cursor)}, err
}

func jump(c *Call, to Point) (Result, error) {
	extent := c.Tab.World().Extent()
	if !extent.Contains(board.Point(to)) {
		return Result{}, fmt.Errorf("%s is off the grid, which spans %s to %s", to, words.Point(extent.Min), words.Point(extent.Max))
	}
	return Result{Text: "At " + to.String()}, putCursor(c, board.Point(to))
}

func jumpToOrigin(c *Call) (Result, error) { return jump(c, Point{}) }

func panByHalf(across, down int) Body {
	return plain(func(c *Call) (Result, error) {
		cam := steer(c)
		cam.Scroll(across*cam.Columns/2, down*cam.Rows/2, c.Tab.World().Extent())
		return Result{}, nil
	})
}

func zoom(c *Call, by int64) (Result, error) { return zoomAbout(c, by, c.Tab.Camera.Cursor) }

func zoomAbout(c *Call, by int64, cell board.Point) (Result, error) {
	cam := steer(c)
	before := cam.Zoom
	cam.ZoomByHand(before+int(max(-camera.MaxZoom, min(by, camera.MaxZoom))), cell)
	switch {
	case cam.Zoom == before:
		return said("The zoom goes no further")
	case cam.Scale() > 0:
		return said("Zoom %s: a dot is %s cells a side", cam.Port, words.Int(1<<cam.Scale()))
	}
	return said("Zoom: %s", cam.Port)
}

func fit(c *Call) (Result, error) {
	cam := steer(c)
	cam.FitPattern(c.Tab.World())
	return said("Zoom to fit: %s", cam.Port)
}

func toggleFollow(c *Call) (Result, error) {
	cam := steer(c)
	cam.SetFollowing(!cam.Following)
	return said("Following the pattern is %s", onOff(cam.Following))
}
