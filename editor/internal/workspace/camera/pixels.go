package camera

import (
	"math"

	"vie/sim/board"
)

// PixelsPerCell returns about how large a cell is on a screen, which is how LifeViewer
// gives a zoom.
func (p Port) PixelsPerCell() float64 {
	const square = 16
	return math.Ldexp(square, -max(p.Zoom, Squares))
}

// Finer returns the port that shows the same cells with up to 2^most times as many dots
// along each side. It has a dot for each cell at the finest. The port
// must be at Braille or beyond.
func (p Port) Finer(most int) Port {
	by := min(most, p.Scale())
	p.Centre = board.Point{X: p.Centre.X >> p.Scale() << p.Scale(), Y: p.Centre.Y >> p.Scale() << p.Scale()}
	p.Zoom, p.Columns, p.Rows = p.Zoom-by, p.Columns<<by, p.Rows<<by
	return p
}
