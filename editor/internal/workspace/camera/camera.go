package camera

import (
	"vie/sim"
	"vie/sim/board"
)

// A Camera is a Port with a cursor, which it keeps in view.
type Camera struct {
	Port
	Cursor board.Point

	// Following keeps the pattern in view as it moves and grows.
	Following bool
	// zoomedByHand keeps following from undoing a zoom that the person chose.
	zoomedByHand bool
}

// Resize gives the camera its size in characters.
func (c *Camera) Resize(columns, rows int) {
	if columns != c.Columns || rows != c.Rows {
		c.Columns, c.Rows = columns, rows
		c.Reveal(c.Cursor)
	}
}

// Track keeps the cursor on the grid and, if Following, the pattern in view.
func (c *Camera) Track(w sim.World) {
	c.Hexagonal = w.Rule.IsHexagonal()
	c.Zoom = max(c.Zoom, c.closest())
	if c.Following && !w.IsEmpty() {
		c.follow(w)
		c.Cursor = Clamp(c.Cursor, c.Visible())
	}
	onGrid := Clamp(c.Cursor, w.Extent())
	if onGrid != c.Cursor {
		c.Cursor = onGrid
		c.Reveal(onGrid)
	}
}

func (c *Camera) follow(w sim.World) {
	bounds, _ := w.Bounds()
	switch {
	case len(w.Ants) > 0:
		c.Reveal(w.Ants[0].At)
	case c.Visible().Covers(bounds):
	case c.zoomedByHand:
		c.Reveal(bounds.Centre())
	default:
		c.Fit(bounds, c.Zoom)
	}
}

// SetFollowing starts or stops following. It starts free to zoom out.
func (c *Camera) SetFollowing(on bool) { c.Following, c.zoomedByHand = on, false }

// MoveCursor puts the cursor on a cell, and scrolls to it. Leaving the view ends following.
func (c *Camera) MoveCursor(to board.Point) {
	c.Cursor = to
	c.Following = c.Following && c.Visible().Contains(to)
	c.Reveal(to)
}

// Scroll moves the view over a grid, and the cursor only if it would be left behind.
func (c *Camera) Scroll(columns, rows int, extent board.Rect) {
	c.Following = false
	c.Pan(columns, rows)
	c.Centre = Clamp(c.Centre, extent)
	c.Cursor = Clamp(c.Cursor, c.Visible())
}

// ZoomByHand changes the zoom, and keeps a cell where it is on the screen. Coming from
// afar, it stops at Squares.
func (c *Camera) ZoomByHand(zoom int, about board.Point) {
	if !c.ShowsSquares() {
		zoom = max(zoom, Squares)
	}
	c.ZoomAbout(zoom, about)
	c.Cursor = Clamp(c.Cursor, c.Visible())
	c.zoomedByHand = true
}

// ZoomToCells zooms in at the cursor if a dot there is several cells.
func (c *Camera) ZoomToCells() {
	if c.Scale() > 0 {
		c.Zoom, c.Centre, c.Following = Squares, c.Cursor, false
	}
}

// FitPattern shows the whole pattern and any more areas, with the cursor at its centre. It
// shows the edge of the grid too, if every cell can still be told apart.
func (c *Camera) FitPattern(w sim.World, more ...board.Rect) {
	bounds, _ := w.Bounds()
	c.Cursor, c.zoomedByHand, c.Hexagonal = bounds.Centre(), false, w.Rule.IsHexagonal()
	for _, area := range more {
		if !area.IsEmpty() {
			bounds = bounds.Union(area)
		}
	}
	if !c.fitGrid(w, Braille) {
		c.Fit(bounds.Intersect(w.Extent()), Squares)
	}
}

// FitGrid shows all of a new grid, unless that would take squares away from someone who
// is drawing in them.
func (c *Camera) FitGrid(w sim.World) {
	farthest := Braille
	if c.ShowsSquares() {
		farthest = Squares
	}
	if !c.fitGrid(w, farthest) {
		c.Zoom = max(c.Zoom, Squares)
	}
}

// fitGrid shows a finite grid as large as it can be, and reports whether that could be done
// within some zoom. The edge shows too, unless squares have room only without it.
func (c *Camera) fitGrid(w sim.World, farthest int) bool {
	width, height := w.Grid.Size()
	if width == 0 || height == 0 {
		return false
	}
	port := Port{Columns: max(2, c.Columns-4), Rows: max(1, c.Rows-2), Hexagonal: w.Rule.IsHexagonal()}
	port.Fit(w.Extent(), Closest)
	edgeless := Port{Centre: port.Centre, Columns: c.Columns, Rows: c.Rows, Hexagonal: port.Hexagonal}
	if !port.ShowsSquares() && edgeless.shows(w.Extent()) {
		port = edgeless
	}
	if port.Zoom > farthest {
		return false
	}
	c.Zoom, c.Centre = port.Zoom, port.Centre
	return true
}

// Show brings r into view, zooming out only if it must.
func (c *Camera) Show(r board.Rect) {
	if !r.IsEmpty() && !c.Visible().Covers(r) {
		c.Fit(r, c.Zoom)
	}
}
