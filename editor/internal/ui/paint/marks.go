package paint

import (
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/workspace/camera"
	"vie/sim/board"
)

// A Mark points at one cell: a cursor, or an image of one.
type Mark struct {
	Brackets string // around a square
	Style    tcell.Style
	// OnLive is the style for an occupied cell that is too small for brackets.
	OnLive tcell.Style
}

// DrawMark marks exactly one cell of the picture that has been drawn, in a way that shows
// whether that cell is occupied.
func (p *Painter) DrawMark(a Area, mark Mark, cell board.Point, occupied bool) {
	column, row := p.port.Place(cell)
	if column < 0 || column >= p.port.Columns || row < 0 || row >= p.port.Rows {
		return
	}
	if p.port.Zoom == camera.Squares {
		if occupied && p.theme.ASCII {
			mark.Brackets = mark.Brackets[:1] + "#"
		}
		a.Write(column, row, mark.Brackets, mark.Style.Bold(true).Reverse(occupied))
		return
	}
	style := mark.Style
	if occupied {
		style = mark.OnLive
	}
	x, y := p.port.Within(cell)
	switch {
	case p.port.Zoom > camera.HalfBlocks: // its one dot, cut out of the mark's colour
		a.Set(column, row, Dots(DotAt(x, y), p.theme.ASCII), style.Reverse(true).Underline(p.theme.NoColor && occupied))
	case p.theme.NoColor || p.theme.ASCII: // an arrow to its half
		a.Set(column, row, rune("^v"[y]), style.Bold(true).Reverse(occupied))
	case y == 0:
		below := p.inks[(2*row+1)*p.port.Columns+column]
		a.Set(column, row, lowerHalf, twoTone(&style, p.halfStyle(below)))
	default:
		above := p.inks[2*row*p.port.Columns+column]
		a.Set(column, row, lowerHalf, twoTone(p.halfStyle(above), &style))
	}
}
