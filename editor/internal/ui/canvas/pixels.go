package canvas

import (
	"image"
	"image/color"

	"vie/editor/internal/term"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/sim/rule"
)

// A linkScreen is a screen at the far end of a link, which may be able to show pictures.
type linkScreen interface {
	Pixels(moving bool) (cell image.Point, ink color.RGBA, shown bool)
	Cover(term.Picture)
	Favour(y int)
}

// coverWithPixels lays a picture over the braille, where the terminal can show one. The
// braille stays beneath, for the screen to fall back on.
func (c *Canvas) coverWithPixels(area paint.Area) {
	f, t := &c.frame, c.kit.Theme
	screen, isLink := area.Screen.(linkScreen)
	if !isLink {
		return
	}
	if _, row := c.port.Place(f.Camera.Cursor); c.side != otherSide {
		screen.Favour(area.Y + row)
	}
	port := c.port
	if port.Zoom < camera.Braille || port.Columns < 1 || port.Rows < 1 {
		return
	}
	moving := f.Running || f.Travelling || c.linkedRuns
	character, ink, shown := screen.Pixels(moving)
	if !shown {
		return
	}
	p := c.pixels
	p.Begin(port, f.Beneath(), area, character, ink)
	if f.Overlays.Has(overlay.GridLines) {
		p.Lines(gridSpacing(port), f.World.Extent(), t.Border)
	}
	switch f.World.Grid.Topology() {
	case rule.Infinite:
	case rule.Bounded: // a wall is thicker than edges that join
		p.Outline(f.World.Extent(), 1, 3, t.Faint)
	default:
		p.Outline(f.World.Extent(), 1, 1, t.Faint)
	}
	if f.Template != nil {
		p.Outline(f.Template.Box, 1, 1, t.Accent)
	}
	c.layOver(p.Painter)
	p.Draw()
	if selection, selected := f.Selection(); selected {
		p.Outline(selection.Area, 0, 1, t.Accent)
	}
	c.drawCursors(p.DrawMark)

	// A long message may have taken rows from the canvas.
	inside := image.Rect(area.X*character.X, area.Y*character.Y, (area.X+area.Width)*character.X, (area.Y+area.Height)*character.Y)
	picture, _ := p.Picture().SubImage(inside).(*image.Paletted)
	screen.Cover(term.Picture{Pixels: picture, Paper: t.Text, Moving: moving})
}
