package canvas

import (
	"vie/editor/internal/ui/paint"
	"vie/sim/board"
)

// drawTemplateBox draws a line through the cells around the box, behind those that are alive.
func (c *Canvas) drawTemplateBox(area paint.Area) {
	if t := c.frame.Template; t != nil {
		left, top, right, bottom := c.port.Characters(t.Box)
		area.Outline(left-1, top-1, right+1, bottom+1, "╭╮╰╯─│", c.kit.Theme.Accent)
	}
}

// paintTemplate lays the unknown cells, those that the solver has found, and those that clash.
func (c *Canvas) paintTemplate(painter *paint.Painter) {
	if t := c.frame.Template; t != nil {
		painter.Lay(t.Open(), board.Point{}, paint.Over(paint.Unknown))
		painter.Lay(t.Found(), board.Point{}, paint.Over(paint.Piece))
		painter.Lay(t.Clashing(), board.Point{}, paint.Over(paint.Overlap))
	}
}
