package canvas

import (
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/workspace/camera"
	"vie/sim/board"
	"vie/sim/rule"
)

// This file draws what lies in front of the cells.

// drawSelection shades the blanks of the selection: all of them in squares, and else its rim.
func (c *Canvas) drawSelection(area paint.Area) {
	selection, selected := c.frame.Selection()
	if !selected {
		return
	}
	accent := c.kit.Theme.Accent
	left, top, right, bottom := c.port.Characters(selection.Area)
	for row := max(0, top); row <= min(bottom, area.Height-1); row++ {
		for column := max(0, left); column <= min(right, area.Width-1); column++ {
			glyph, style := area.Get(column, row)
			_, _, attributes := style.Decompose()
			blank := glyph == latticeDot || glyph == ' ' && attributes&tcell.AttrReverse == 0
			onRim := row == top || row == bottom || column == left || column == right
			if blank && (onRim || c.port.ShowsSquares()) {
				area.Set(column, row, '░', style.Foreground(theme.Ink(accent)).Dim(false))
			}
		}
	}
}

// occupied reports whether a cell shows anything, of the board or of the piece.
func (c *Canvas) occupied(cell board.Point) bool {
	piece := c.frame.Piece()
	if piece != nil && piece.Now.Board.Get(cell.Sub(c.frame.Camera.Cursor)) != 0 {
		return true
	}
	state, r := c.frame.Beneath().Board.Get(cell), c.frame.World.Rule
	isMark := r.Family() == rule.Marked && !r.State(state).Alive
	return state != 0 && !isMark
}

// drawCursors draws other people's cursors, then the person's own and its images under the symmetry.
func (c *Canvas) drawCursors(draw func(mark paint.Mark, cell board.Point, occupied bool)) {
	t, cursor := c.kit.Theme, c.frame.Camera.Cursor
	for _, person := range c.peers() {
		draw(paint.Mark{Brackets: "()", Style: t.Other, OnLive: t.Warning}, person.Cursor, c.occupied(person.Cursor))
	}
	if c.side == otherSide && !c.frame.Linked {
		return
	}
	for _, image := range c.frame.Brush.Symmetry.ImagesOf(cursor) {
		if c.frame.World.Extent().Contains(image) {
			draw(paint.Mark{Brackets: "{}", Style: t.Blue, OnLive: t.Other}, image, c.occupied(image))
		}
	}
	draw(paint.Mark{Brackets: "[]", Style: t.Accent, OnLive: t.Error}, cursor, c.occupied(cursor))
}

func (c *Canvas) drawAnts(area paint.Area) {
	for _, ant := range c.frame.Beneath().Ants {
		column, row := c.port.Place(ant.At)
		style := c.kit.Theme.Error.Bold(true).Reverse(c.frame.World.Board.Get(ant.At) != 0)
		if c.port.Zoom < camera.Squares {
			column, row = column+c.port.DotWidth()/2, row+c.port.WholeRows()/2
		}
		area.Set(column, row, []rune("↑→↓←")[ant.Heading], style)
		if c.port.Zoom == camera.Squares && ant.At != c.frame.Camera.Cursor {
			area.Set(column+1, row, ' ', style)
		}
	}
}
