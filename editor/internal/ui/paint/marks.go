package paint

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/workspace/camera"
	"vie/sim/board"
)

// A Mark points at one cell: a cursor, or an image of one.
type Mark struct {
	Brackets string // around a square
	Style    tcell.Style
	// OnLive is the style for an occupied cell that is one dot of braille.
	OnLive tcell.Style
}

// DrawMark marks exactly one cell of the picture that has been drawn, in a way that shows
// whether that cell is occupied.
func (p *Painter) DrawMark(a Area, mark Mark, cell board.Point, occupied bool) {
	column, row := p.port.Place(cell)
	if column < 0 || column >= p.port.Columns || row < 0 || row >= p.port.Rows {
		return
	}
	if p.port.ShowsSquares() {
		left, inside, right := mark.Brackets[:1], " ", mark.Brackets[1:]
		if occupied && p.theme.ASCII {
			inside, right = "#", "#"
		}
		for i := range p.port.WholeRows() {
			a.Write(column, row+i, left+strings.Repeat(inside, p.port.DotWidth()-2)+right, mark.Style.Bold(true).Reverse(occupied))
		}
		return
	}
	style := mark.Style
	if occupied {
		style = mark.OnLive
	}
	x, y := p.port.Within(cell)
	if p.port.Zoom == camera.HalfBlocks { // an arrow to its half, since a tinted half would read as a cell
		a.Set(column, row, rune("^v"[y]), mark.Style.Bold(true).Reverse(occupied))
		return
	}
	// Its one dot is cut out of the mark's colour.
	a.Set(column, row, Dots(DotAt(x, y), p.theme.ASCII), style.Reverse(true).Underline(p.theme.NoColor && occupied))
}
