package editor

import (
	"fmt"

	"vie/editor/internal/view"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func clamp(p board.Point, r board.Rect) board.Point {
	return board.Point{X: max(r.Min.X, min(p.X, r.Max.X)), Y: max(r.Min.Y, min(p.Y, r.Max.Y))}
}

// refresh keeps the cursor on the grid, and the pattern in frame if that is asked.
func (c *canvas) refresh() {
	w := c.e.world()
	if c.following && !w.IsEmpty() {
		if len(w.Ants) > 0 {
			c.port.Reveal(w.Ants[0].At)
		} else if target, _ := w.Bounds(); !c.port.Visible().Covers(target) {
			c.port.Fit(target, c.port.Zoom)
		}
		c.cursor = clamp(c.cursor, c.port.Visible())
	}
	if onGrid := clamp(c.cursor, w.Extent()); onGrid != c.cursor {
		c.cursor = onGrid
		c.port.Reveal(onGrid)
	}
}

// steer notes that the person has taken the view into their own hands.
func (e *editor) steer() { e.company.watching = "" }

// moveCursor draws on the way if the pen is down.
func (e *editor) moveCursor(to board.Point, drawing bool) error {
	c := e.canvas
	from := c.cursor
	e.steer()
	c.cursor = clamp(to, e.world().Extent())
	c.following = c.following && c.port.Visible().Contains(c.cursor)
	if e.piece != nil && drawing { // by keys; under the mouse the view must hold still
		c.port.Reveal(clamp(c.cursor.Add(e.piece.frame.Max), e.world().Extent()))
	}
	c.port.Reveal(c.cursor)
	if !e.brush.penDown || e.piece != nil {
		return nil
	}
	if !drawing {
		from = c.cursor
	}
	return e.stroke(from, c.cursor, e.brush.paint, e.brush.stroke)
}

func (e *editor) moveAcross(dots int64) error { return e.move(board.Point{X: dots}) }
func (e *editor) moveDown(dots int64) error   { return e.move(board.Point{Y: dots}) }

// move stops at an edge. From there it goes across, if the edges join.
func (e *editor) move(dots board.Point) error {
	w, c := e.world(), e.canvas
	if e.brush.penDown {
		c.zoomToCells()
	}
	to := c.port.Moved(c.cursor, dots)
	if clamp(to, w.Extent()) == c.cursor && w.Grid.Topology() != rule.Infinite && !e.selection.extending {
		beyond := clamp(to, w.Extent().Grow(1))
		if x, y, joined := w.Grid.Wrap(beyond.X, beyond.Y); joined {
			return e.moveCursor(board.Point{X: x, Y: y}, false)
		}
	}
	return e.moveCursor(to, true)
}

func (e *editor) jump(place string) error {
	to, err := words.ParsePoint(place)
	if err != nil {
		return err
	}
	if extent := e.world().Extent(); !extent.Contains(to) {
		return fmt.Errorf("%s is off the grid, which spans %s to %s", words.Point(to), words.Point(extent.Min), words.Point(extent.Max))
	}
	e.status.say("At %s", words.Point(to))
	return e.moveCursor(to, false)
}

func pan(across, down int) runner {
	return always(func(e *editor) { e.pan(across*e.canvas.port.Columns/2, down*e.canvas.port.Rows/2) })
}

// pan moves the view, and the cursor only if it would be left behind.
func (e *editor) pan(columns, rows int) {
	c := e.canvas
	e.steer()
	c.following = false
	c.port.Pan(columns, rows)
	c.port.Centre = clamp(c.port.Centre, e.world().Extent())
	c.cursor = clamp(c.cursor, c.port.Visible())
}

func (e *editor) zoom(by int64) error {
	c := e.canvas
	e.steer()
	before := c.port.Zoom
	c.port.ZoomAbout(before+int(max(-view.MaxZoom, min(by, view.MaxZoom))), c.cursor)
	switch {
	case c.port.Zoom == before:
		e.status.say("The zoom goes no further")
	case c.port.Scale() > 0:
		e.status.say("Zoom %s: a dot is %s cells a side", c.port, words.Int(1<<c.port.Scale()))
	default:
		e.status.say("Zoom: %s", c.port)
	}
	return nil
}

// zoomToCells zooms in at the cursor if a dot there is several cells.
func (c *canvas) zoomToCells() {
	if c.port.Scale() > 0 {
		c.port.Zoom, c.port.Centre, c.following = view.Squares, c.cursor, false
	}
}

func (e *editor) fit() {
	e.steer()
	e.canvas.fit(e.world())
	e.status.say("Zoom to fit: %s", e.canvas.port)
}

// fit shows the whole pattern, with the cursor at its centre. It shows the edge of
// the grid too, if every cell can still be told apart.
func (c *canvas) fit(w sim.World) {
	target, _ := w.Bounds()
	c.cursor = target.Centre()
	if !c.fitGrid(w) {
		c.port.Fit(target, view.Squares)
	}
}

func (c *canvas) fitGrid(w sim.World) bool {
	width, height := w.Grid.Size()
	if width == 0 || height == 0 {
		return false
	}
	inner := c.port
	inner.Columns, inner.Rows = max(2, inner.Columns-4), max(1, inner.Rows-2)
	if inner.Fit(w.Extent(), view.Squares); inner.Scale() > 0 {
		return false
	}
	c.port.Zoom, c.port.Centre = inner.Zoom, inner.Centre
	return true
}

// show brings r into view, zooming out only if it must.
func (c *canvas) show(r board.Rect) {
	if r = r.Intersect(c.e.world().Extent()); !r.IsEmpty() && !c.port.Visible().Covers(r) {
		c.port.Fit(r, c.port.Zoom)
	}
}

func (e *editor) toggleFollow() {
	e.steer()
	e.canvas.following = !e.canvas.following
	e.status.say("Following the pattern is %s", onOff(e.canvas.following))
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
