package picture

import (
	"image"

	"vie/sim"
	"vie/sim/board"
)

// An offset is how far the camera has moved: whole cells, and then a part of one.
type offset struct {
	cells board.Point
	x, y  float64 // from 0 up to 1
}

// A canvas draws worlds into one image, which each drawing overwrites.
type canvas struct {
	layout
	*palette
	image *image.Paletted
	dots  []uint8 // with one more row and column, for when the camera is between cells
}

func newCanvas(l layout, p *palette) *canvas {
	return &canvas{l, p, image.NewPaletted(image.Rect(0, 0, l.width*l.dot, l.height*l.dot), p.colours), make([]uint8, (l.width+1)*(l.height+1))}
}

func (c *canvas) draw(w sim.World, camera offset) *image.Paletted {
	var slide image.Point
	if c.scale == 0 {
		slide = image.Pt(int(camera.x*float64(c.dot)), int(camera.y*float64(c.dot)))
	}
	square := func(x, y int) image.Rectangle {
		side := c.dot
		if c.isDetailed() {
			side--
		}
		return image.Rect(0, 0, side, side).Add(image.Pt(x, y).Mul(c.dot).Sub(slide))
	}
	c.drawGrid(slide)
	origin := c.dotOf(c.region.Min.Add(camera.cells))
	c.visible(w, camera).Raster(c.dots, c.width+1, origin, c.scale)
	for i, state := range c.dots {
		if state != 0 {
			c.drawCell(square(i%(c.width+1), i/(c.width+1)), state)
		}
	}
	view := board.Span(origin, origin.Add(board.Point{X: int64(c.width), Y: int64(c.height)}))
	for _, ant := range w.Ants {
		at := c.dotOf(ant.At)
		if view.Contains(at) {
			c.drawAnt(square(int(at.X-origin.X), int(at.Y-origin.Y)), ant.Heading)
		}
	}
	return c.image
}

// visible drops the cells that are outside the region but share a dot with it.
func (l layout) visible(w sim.World, camera offset) sim.World {
	if l.scale > 0 {
		w.Board = w.Board.Crop(l.region.Shift(camera.cells))
	}
	return w
}

func (c *canvas) fill(r image.Rectangle, colour uint8) {
	r = r.Intersect(c.image.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.image.Pix[c.image.PixOffset(r.Min.X, y):][:r.Dx()]
		for x := range row {
			row[x] = colour
		}
	}
}

func (c *canvas) drawGrid(slide image.Point) {
	clear(c.image.Pix)
	if !c.isDetailed() {
		return
	}
	size := c.image.Rect.Max
	for x := c.dot - 1 - slide.X; x < size.X; x += c.dot {
		c.fill(image.Rect(x, 0, x+1, size.Y), gridLine)
	}
	for y := c.dot - 1 - slide.Y; y < size.Y; y += c.dot {
		c.fill(image.Rect(0, y, size.X, y+1), gridLine)
	}
}

func (c *canvas) drawCell(r image.Rectangle, state uint8) {
	if state > 1 && c.nascent && c.isDetailed() {
		r = r.Inset(c.dot / 5)
	}
	c.fill(r, c.ofState[state])
}

// drawAnt draws a triangle that points the way the ant faces, or a square that is
// large enough to find.
func (c *canvas) drawAnt(r image.Rectangle, heading board.Heading) {
	if !c.isDetailed() {
		c.fill(r.Inset(min(0, (c.dot-4)/2)), antBody)
		return
	}
	for along := range r.Dx() {
		narrowing := (r.Dx() - 1 - along) / 2
		if heading == board.South || heading == board.East {
			narrowing = along / 2
		}
		strip := image.Rect(narrowing, along, r.Dx()-narrowing, along+1)
		if heading == board.East || heading == board.West {
			strip = image.Rect(strip.Min.Y, strip.Min.X, strip.Max.Y, strip.Max.X)
		}
		c.fill(strip.Add(r.Min), antBody)
	}
}
