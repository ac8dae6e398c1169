package canvas

import (
	"strings"

	"vie/editor/internal/ui/paint"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/sim/board"
	"vie/sim/rule"
)

// This file draws what lies behind the cells.

// drawLattice puts a dot on each square, so that cells can be counted.
func (c *Canvas) drawLattice(area paint.Area) {
	port := c.port
	cells := port.Visible().Intersect(c.frame.World.Extent())
	if !port.ShowsSquares() || cells.IsEmpty() {
		return
	}
	left, _, right, _ := port.Characters(cells)
	for i := range cells.Height() {
		_, row := port.Place(cells.Min.Add(board.Point{Y: i}))
		for column := left + (port.DotWidth()-1)/2; column < right; column += port.DotWidth() {
			area.Set(column, row+(port.WholeRows()-1)/2, latticeDot, c.kit.Theme.Border)
		}
	}
}

const latticeDot = '·'

// drawEdge draws a wall as a solid line, and edges that join as a dashed one.
func (c *Canvas) drawEdge(area paint.Area) {
	w, strokes := c.frame.World, "┌┐└┘╌╎"
	switch w.Grid.Topology() {
	case rule.Infinite:
		return
	case rule.Bounded:
		strokes = "┏┓┗┛━┃"
	default:
	}
	left, top, right, bottom := c.port.Characters(w.Extent())
	area.Outline(left-1, top-1, right+1, bottom+1, strokes, c.kit.Theme.Faint)
}

// drawGridLines draws a line through every tenth cell or, where that would be too close,
// through every hundredth, and so on.
func (c *Canvas) drawGridLines(area paint.Area) {
	if !c.frame.Overlays.Has(overlay.GridLines) {
		return
	}
	port, extent, style := c.port, c.frame.World.Extent(), c.kit.Theme.Border
	spacing := gridSpacing(port)
	hasLine := func(from, to int64) bool { return to > from && (spacing-from%spacing)%spacing < to-from }
	width := port.DotWidth()
	for row := range port.Rows {
		for column := 0; column < port.Columns; column += width {
			from, to := port.CellAt(column, row), port.CellAt(column+width, row+1)
			upright, level := hasLine(from.X, to.X), hasLine(from.Y, to.Y)
			if port.Zoom < camera.Squares {
				_, first := port.Place(from)
				level = from.Y%spacing == 0 && row == first+(port.WholeRows()-1)/2
			}
			switch {
			case !extent.Contains(from):
			case upright && level:
				area.Write(column, row, strings.Repeat("─", width), style)
				area.Set(column+(width-1)/2, row, '┼', style)
			case level:
				area.Write(column, row, strings.Repeat("─", width), style)
			case upright:
				area.Set(column+(width-1)/2, row, '│', style)
			}
		}
	}
}

func gridSpacing(port camera.Port) int64 {
	spacing := int64(10)
	for spacing>>port.Scale() < 10 && spacing < board.Limit/10 {
		spacing *= 10
	}
	return spacing
}
