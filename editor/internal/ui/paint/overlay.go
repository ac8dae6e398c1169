package paint

import (
	"vie/editor/internal/workspace/overlay"
	"vie/sim/board"
)

var lookInks = [...]Ink{
	overlay.Shade: Shade, overlay.Newborn: Newborn, overlay.Young: Young, overlay.Grown: Grown, overlay.Old: Old, overlay.Contrast: Contrast,
}

// InkOfLook returns the ink for an overlay's cells.
func InkOfLook(look overlay.Look) Ink { return lookInks[look] }

// LayOverlay lays the cells of an overlay on the picture.
func (p *Painter) LayOverlay(layer overlay.Layer) {
	ink := InkOfLook(layer.Look)
	mix := aged(ink)
	switch layer.Look {
	case overlay.Shade:
		mix = Under(ink)
	case overlay.Contrast:
		mix = Over(ink)
	}
	p.Lay(layer.Cells, board.Point{}, mix)
}

// aged gives an age's ink to live cells that have no higher one.
func aged(age Ink) func(Ink) Ink {
	return func(under Ink) Ink {
		if under >= Alive && under < age {
			return age
		}
		return under
	}
}
