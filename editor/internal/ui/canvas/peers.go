package canvas

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"vie/editor/internal/ui/paint"
	"vie/editor/internal/workspace/room"
)

// peers returns the people whose cursors show. During a presentation there is only one cursor.
func (c *Canvas) peers() []room.Person {
	if c.frame.Presenting || c.frame.Presenter != "" {
		return nil
	}
	return c.frame.Others
}

// drawNameTags puts each name beside its cursor, where it covers nothing but the backdrop,
// and so comes last. A name that fits nowhere is left out; the figures list everyone.
func (c *Canvas) drawNameTags(cells, area paint.Area) {
	tagged := map[[2]int]bool{} // by column and row
	for _, person := range c.peers() {
		column, row := c.port.Place(person.Cursor)
		onScreen, shows := cells.ScreenColumn(column, row) // rows of hexagons are offset
		if !shows {
			continue
		}
		column = onScreen - area.X
		width, cursorWidth := uniseg.StringWidth(person.Name), c.frame.Camera.DotWidth()
		endingAtCursor := column + cursorWidth - width
		for _, at := range [][2]int{
			{column, row - 1}, {column, row + 1}, {column + cursorWidth, row}, {column - width, row},
			{endingAtCursor, row - 1}, {endingAtCursor, row + 1}, {column, row - 2}, {column, row + 2},
		} {
			x, y := at[0], at[1]
			touchesTag := tagged[[2]int{x - 1, y}] || tagged[[2]int{x + width, y}]
			if !touchesTag && showsOnlyBackdrop(area, x, y, width) {
				area.Screen.PutStrStyled(area.X+x, area.Y+y, person.Name, c.kit.Theme.Other)
				tagged[[2]int{x, y}], tagged[[2]int{x + width - 1, y}] = true, true
				break
			}
		}
	}
}

// backdropGlyphs are those of the lattice, the grid lines and a selection's shading.
const backdropGlyphs = " " + string(latticeDot) + "─│┼░"

func showsOnlyBackdrop(area paint.Area, left, row, width int) bool {
	for column := left; column < left+width; column++ {
		if !area.Holds(column, row) {
			return false
		}
		glyph, style := area.Get(column, row)
		_, _, attributes := style.Decompose()
		if !strings.ContainsRune(backdropGlyphs, glyph) || attributes&tcell.AttrReverse != 0 { // a live cell is a space in reverse
			return false
		}
	}
	return true
}
