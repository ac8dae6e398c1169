package find

import "vie/sim/board"

// Moved reports whether one board is the other moved, and how far.
func Moved(from, to board.Board) (board.Point, bool) {
	if from.Occupied() != to.Occupied() {
		return board.Point{}, false
	}
	a, _ := from.Bounds()
	b, _ := to.Bounds()
	by := b.Min.Sub(a.Min)
	moved, err := from.Shift(by)
	return by, err == nil && moved.Equal(to)
}

// StandsAlone reports whether b has the cells, and no other beside them.
func StandsAlone(cells, b board.Board) bool {
	if cells.IsEmpty() || !b.And(cells).Equal(cells) {
		return false
	}
	bounds, _ := cells.Bounds()
	others := b.Crop(bounds.Grow(1)).Minus(cells)
	for i := int64(0); i < 9 && !others.IsEmpty(); i++ {
		by := board.Point{X: i%3 - 1, Y: i/3 - 1}
		staying := cells.Crop(board.Plane().Shift(board.Point{}.Sub(by)))
		beside, _ := staying.Shift(by) // these stay on the plane
		if !others.And(beside).IsEmpty() {
			return false
		}
	}
	return true
}
