package tool

import (
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// maxWholeFill is the most cells that a grid may have and be filled whole unasked.
const maxWholeFill = 1 << 26

// FillArea returns where a random fill goes when nothing is selected: a box of the
// size that is set around the cursor, else all of a finite grid, else what is in view.
func FillArea(settings formats.Fill, w sim.World, cursor board.Point, visible board.Rect) board.Rect {
	extent := w.Extent()
	switch {
	case settings.Width > 0:
		return board.Centred(settings.Width, settings.Height).Shift(cursor).Intersect(extent)
	case extent.Area().Int64() <= maxWholeFill:
		return extent
	}
	return visible.Intersect(extent)
}
