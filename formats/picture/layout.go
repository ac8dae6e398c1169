package picture

import (
	"cmp"
	"fmt"

	"vie/sim"
	"vie/sim/board"
)

const (
	// The longest side of each kind of picture, in pixels.
	stillSide = 2048
	svgSide   = 1024
	gifSide   = 1024

	pleasantSide     = 800 // in pixels
	pleasantCellSize = 20
	margin           = 2   // the cells around a pattern
	wholeGridSide    = 256 // on a larger grid, a small pattern would be lost
	smallestDetailed = 6   // the cell size from which there are grid lines and shapes
)

// region returns the cells to show of a world whose cells stay within bounds.
func (o Options) region(w sim.World, bounds board.Rect, occupied bool) board.Rect {
	width, height := w.Grid.Size()
	switch {
	case o.Region != nil:
		return o.Region.Intersect(board.Plane())
	case min(width, height) > 0 && max(width, height) <= wholeGridSide:
		return w.Extent()
	case !occupied:
		bounds = board.Rect{}
	}
	return bounds.Grow(margin).Intersect(w.Extent())
}

// A layout maps cells to dots, and dots to pixels.
type layout struct {
	region        board.Rect
	scale         int // a dot is 2^scale cells a side
	width, height int // in dots
	dot           int // the side of a dot in pixels
}

// fit lays out a region in at most side pixels each way, or four times as many
// where a cell size is asked for.
func fit(region board.Rect, cellSize, side int) layout {
	if cellSize > 0 {
		side *= 4
	}
	l := layout{region: region}
	dots := func() (int64, int64) {
		return region.Max.X>>l.scale - region.Min.X>>l.scale + 1, region.Max.Y>>l.scale - region.Min.Y>>l.scale + 1
	}
	width, height := dots()
	for ; max(width, height) > int64(side); width, height = dots() {
		l.scale++
	}
	l.width, l.height = int(width), int(height)
	longest := max(l.width, l.height)
	l.dot = min(cellSize, side/longest)
	if cellSize == 0 {
		l.dot = min(max(pleasantSide/longest, 1), pleasantCellSize)
	}
	return l
}

// checkMemory fails if the dots, and so many images of the pixels, need more than a memory
// limit. A picture of the usual size fits beside any limit.
func (l layout) checkMemory(images int, limit int64) error {
	const usual = 3 * stillSide * stillSide
	if int64(l.width*l.height*(1+images*l.dot*l.dot)) > cmp.Or(limit, sim.DefaultMemory())+usual {
		return fmt.Errorf("a picture of %dx%d pixels: %w; give a smaller cell size, or none", l.width*l.dot, l.height*l.dot, board.ErrTooLarge)
	}
	return nil
}

// dotOf returns the dot that holds a cell.
func (l layout) dotOf(cell board.Point) board.Point {
	return board.Point{X: cell.X >> l.scale, Y: cell.Y >> l.scale}
}

func (l layout) isDetailed() bool { return l.scale == 0 && l.dot >= smallestDetailed }
