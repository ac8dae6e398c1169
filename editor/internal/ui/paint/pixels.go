package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/ui/theme"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
)

// Pixels draws a port in real pixels. It takes in the same cells as braille would, so the
// two can stand in for each other, but has as many dots as there are pixels to show them.
type Pixels struct {
	// Painter is where the cells are laid, between Begin and Draw.
	*Painter

	picture *image.Paletted
	ink     color.RGBA // of plain text
	colours map[tcell.Color]uint8
}

// NewPixels returns Pixels for a theme.
func NewPixels(t *theme.Theme) *Pixels { return &Pixels{Painter: NewPainter(t)} }

// Begin starts a picture of a world, for a port at Braille or beyond, on an area of the screen
// whose characters are of a size.
func (p *Pixels) Begin(port camera.Port, w sim.World, a Area, character image.Point, ink color.RGBA) {
	const finest = 3
	dot := min(float64(character.X)/2, float64(character.Y)/4)
	fine := port.Finer(min(int(math.Round(math.Log2(dot))), finest))
	p.begin(fine, w)
	place := image.Rect(a.X*character.X, a.Y*character.Y, (a.X+port.Columns)*character.X, (a.Y+port.Rows)*character.Y)
	p.picture, p.ink, p.colours = image.NewPaletted(place, color.Palette{color.RGBA{}}), ink, map[tcell.Color]uint8{}
}

// colourOf returns the picture's index for the foreground of a style.
func (p *Pixels) colourOf(style tcell.Style) uint8 {
	wanted := theme.Ink(style)
	if index, known := p.colours[wanted]; known {
		return index
	}
	c := p.ink
	if wanted != tcell.ColorDefault {
		r, g, b := wanted.RGB()
		c = color.RGBA{uint8(r), uint8(g), uint8(b), 0xff}
	}
	if len(p.picture.Palette) < 256 {
		p.picture.Palette = append(p.picture.Palette, c)
	}
	p.colours[wanted] = uint8(1 + p.picture.Palette[1:].Index(c))
	return p.colours[wanted]
}

// spans returns, for each of some pixels in a line, its first dot and the one after its last.
// Where there are more dots than pixels, a pixel has several.
func spans(pixels, dots int) [][2]int {
	all := make([][2]int, pixels)
	for i := range all {
		if dots > pixels {
			all[i] = [2]int{i * dots / pixels, (i + 1) * dots / pixels}
		} else {
			dot := ((i+1)*dots - 1) / pixels
			all[i] = [2]int{dot, dot + 1}
		}
	}
	return all
}

// Draw turns what has been laid into pixels, over those that are there. Each takes the
// highest ink of its dots.
func (p *Pixels) Draw() {
	size, width := p.picture.Rect.Size(), int(p.port.Dots().X)
	columns, merged := spans(size.X, width), make([]Ink, width)
	var colours [inkCount]uint8
	for y, rows := range spans(size.Y, int(p.port.Dots().Y)) {
		copy(merged, p.inks[rows[0]*width:])
		for row := rows[0] + 1; row < rows[1]; row++ {
			for x, ink := range p.inks[row*width:][:width] {
				merged[x] = max(merged[x], ink)
			}
		}
		line := p.picture.Pix[y*p.picture.Stride:]
		for x, dots := range columns {
			ink := max(merged[dots[0]], merged[dots[1]-1]) // there are two at most
			if ink == Blank {
				continue
			}
			if colours[ink] == 0 {
				colours[ink] = p.colourOf(p.swatches.all[ink].dotStyle)
			}
			line[x] = colours[ink]
		}
	}
}

// boxOf returns the pixels of some cells. What is out of view lies a little outside.
func (p *Pixels) boxOf(cells board.Rect) image.Rectangle {
	const outside = 256
	first, dots, size := p.port.FirstDot(), p.port.Dots(), p.picture.Rect.Size()
	corner := func(cell board.Point, after int64) image.Point {
		dot := p.port.DotOf(cell)
		x := max(first.X-outside, min(dot.X, first.X+dots.X+outside)) - first.X + after
		y := max(first.Y-outside, min(dot.Y, first.Y+dots.Y+outside)) - first.Y + after
		return image.Pt(int(x*int64(size.X)/dots.X), int(y*int64(size.Y)/dots.Y))
	}
	from, to := corner(cells.Min, 0), corner(cells.Max, 1)
	return image.Rect(from.X, from.Y, max(to.X, from.X+1), max(to.Y, from.Y+1)).Add(p.picture.Rect.Min)
}

func (p *Pixels) fill(box image.Rectangle, style tcell.Style) {
	box, colour := box.Intersect(p.picture.Rect), p.colourOf(style)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p.picture.SetColorIndex(x, y, colour)
		}
	}
}

// Outline draws a line around some cells, so many pixels from them and so many thick.
func (p *Pixels) Outline(cells board.Rect, gap, thickness int, style tcell.Style) {
	inner := p.boxOf(cells).Inset(-gap)
	outer := inner.Inset(-thickness)
	p.fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), style)
	p.fill(image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y), style)
	p.fill(image.Rect(outer.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), style)
	p.fill(image.Rect(inner.Max.X, inner.Min.Y, outer.Max.X, inner.Max.Y), style)
}

// DrawMark puts a ring around a cell, which leaves the cell itself to be seen.
func (p *Pixels) DrawMark(mark Mark, cell board.Point, occupied bool) {
	const gap, thickness = 3, 2
	style := mark.Style
	if occupied {
		style = mark.OnLive
	}
	p.Outline(board.Span(cell, cell), gap, thickness, style)
}

// Lines draws a line along every so many cells, both ways, within an area.
func (p *Pixels) Lines(spacing int64, area board.Rect, style tcell.Style) {
	area = area.Intersect(p.port.Visible())
	if area.IsEmpty() {
		return
	}
	all := p.boxOf(area)
	firstOf := func(from int64) int64 { return from + (spacing-from%spacing)%spacing }
	for x := firstOf(area.Min.X); x <= area.Max.X; x += spacing {
		at := p.boxOf(board.Span(board.Point{X: x}, board.Point{X: x})).Min.X
		p.fill(image.Rect(at, all.Min.Y, at+1, all.Max.Y), style)
	}
	for y := firstOf(area.Min.Y); y <= area.Max.Y; y += spacing {
		at := p.boxOf(board.Span(board.Point{Y: y}, board.Point{Y: y})).Min.Y
		p.fill(image.Rect(all.Min.X, at, all.Max.X, at+1), style)
	}
}

// Picture returns what has been drawn. Its Rect is its place on the screen.
func (p *Pixels) Picture() *image.Paletted { return p.picture }
