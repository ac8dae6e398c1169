package camera

import "vie/sim/board"

// Under a hexagonal rule a cell touches six others: all but those to its north-east and
// south-west. In squares each row is drawn half a cell to the left of the one
// above, which puts just those six around it.

// Slanted reports whether rows are drawn offset.
func (p Port) Slanted() bool { return p.Hexagonal && p.Zoom == Squares }

// Slant returns how many columns to the right a row is drawn.
func (p Port) Slant(row int) int {
	if !p.Slanted() {
		return 0
	}
	return p.Rows/2 - row
}

// Widened returns a port that is not slanted, and holds every cell that p shows. It has
// so many more columns on each side.
func (p Port) Widened() (wide Port, margin int) {
	if p.Slanted() {
		margin = (p.Rows/4 + 1) * 2
	}
	p.Columns, p.Hexagonal = p.Columns+2*margin, false
	return p, margin
}

// CellUnder returns the cell that is drawn at a column and row.
func (p Port) CellUnder(column, row int) board.Point {
	wide, margin := p.Widened()
	return wide.CellAt(column+margin-p.Slant(row), row)
}

// overhang returns by how many columns the slant pushes a cell off the left (less than 0)
// or the right of the port.
func (p Port) overhang(cell board.Point) int {
	if !p.Slanted() {
		return 0
	}
	column, row := p.Place(cell)
	column += p.Slant(row)
	return min(0, column) + max(0, column+2-p.Columns)
}

// shows reports whether all of r is in view.
func (p Port) shows(r board.Rect) bool {
	topRight, bottomLeft := board.Point{X: r.Max.X, Y: r.Min.Y}, board.Point{X: r.Min.X, Y: r.Max.Y}
	return p.Visible().Covers(r) && p.overhang(topRight) == 0 && p.overhang(bottomLeft) == 0
}
