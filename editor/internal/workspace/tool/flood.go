package tool

import (
	"errors"
	"fmt"

	"vie/editor/internal/words"
	"vie/sim/board"
)

// floodReach is how far a flood goes from where it starts.
const floodReach = 2048

// ErrOpenRegion means that a flood would go on for ever.
var ErrOpenRegion = errors.New("this region is not closed; close it, or select an area to fill within")

// Flood returns the cells that are in the state of the one at a place, and joined to it
// side by side, within some walls.
func Flood(b board.Board, at board.Point, walls board.Rect) (board.Board, error) {
	window := board.Span(at, at).Grow(floodReach).Intersect(walls)
	bounds, _ := b.Bounds()
	if walls == board.Plane() { // what gets around the pattern is loose on the plane
		window = window.Intersect(bounds.Grow(1))
	}
	if !window.Contains(at) {
		return board.Board{}, ErrOpenRegion
	}
	region, err := floodWithin(b, at, window)
	reached, _ := region.Bounds()
	switch {
	case err != nil || window.Covers(reached.Grow(1).Intersect(walls)):
		return region, err
	case walls == board.Plane() && !bounds.Covers(reached):
		return board.Board{}, ErrOpenRegion
	}
	return board.Board{}, fmt.Errorf("a flood goes at most %s cells from the cursor", words.Int(floodReach))
}

// floodWithin fills a row at a time, and looks for more above and below each.
func floodWithin(b board.Board, at board.Point, window board.Rect) (board.Board, error) {
	width, height := window.Width(), window.Height()
	states := make([]uint8, width*height)
	b.Raster(states, int(width), window.Min, 0)
	flooded := b.Get(at)
	isOpen := func(x, y int64) bool {
		return x >= 0 && x < width && y >= 0 && y < height && states[y*width+x] == flooded
	}
	var region board.Builder
	for waiting := []board.Point{at.Sub(window.Min)}; len(waiting) > 0; {
		x, y := waiting[len(waiting)-1].X, waiting[len(waiting)-1].Y
		waiting = waiting[:len(waiting)-1]
		if !isOpen(x, y) {
			continue
		}
		for isOpen(x-1, y) {
			x--
		}
		first := x
		for ; isOpen(x, y); x++ {
			states[y*width+x] = flooded + 1
			for _, row := range [...]int64{y - 1, y + 1} {
				if isOpen(x, row) && (x == first || !isOpen(x-1, row)) {
					waiting = append(waiting, board.Point{X: x, Y: row})
				}
			}
		}
		region.Run(board.Run{Start: window.Min.Add(board.Point{X: first, Y: y}), Length: x - first, State: 1})
	}
	return region.Board()
}
