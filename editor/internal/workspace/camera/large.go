package camera

// The zooms that are closer than Squares draw a cell on several rows. A character is about
// twice as tall as it is wide, so a cell of three columns takes one row and a half, and
// shares the half with its neighbour.

// largeSides are the sides of a cell in columns, from the zoom just closer than Squares on.
var largeSides = [...]int{3, 4, 6}

// Closest is the zoom with the largest cells.
const Closest = Squares - len(largeSides)

// ShowsSquares reports whether each cell has characters of its own, to draw on and click.
func (p Port) ShowsSquares() bool { return p.Zoom <= Squares }

// DotWidth returns how many columns a mark needs to cover a dot. Where the port shows
// squares, that is also a square's height in half rows.
func (p Port) DotWidth() int {
	switch {
	case p.Zoom < Squares:
		return largeSides[Squares-p.Zoom-1]
	case p.Zoom == Squares:
		return 2
	}
	return 1
}

// WholeRows returns how many rows a dot has to itself, or 1 if it has less.
func (p Port) WholeRows() int { return max(1, p.DotWidth()/2) }

// PanSteps returns the fewest columns and rows that are a whole number of dots.
func (p Port) PanSteps() (columns, rows int) {
	side := p.DotWidth()
	if side%2 == 1 {
		return side, side
	}
	return side, side / 2
}

// closest returns the closest zoom that the port has. Hexagons come in one size.
func (p Port) closest() int {
	if p.Hexagonal {
		return Squares
	}
	return Closest
}

// floorDivide rounds down, where Go's division rounds towards zero.
func floorDivide(n, by int) int { return (n - (n%by+by)%by) / by }
