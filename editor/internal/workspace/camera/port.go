// Package camera maps the plane to the characters of a terminal, at any zoom. It draws
// nothing, and knows nothing of keys.
//
// A dot is the smallest thing that a zoom shows: a square, half a
// character, or one of a braille character's eight. Beyond braille, one dot stands
// for several cells.
package camera

import (
	"fmt"

	"vie/sim/board"
)

// The zoom levels. Each after Braille doubles the cells in a dot, and those before Squares
// are in large.go.
const (
	Squares    = 0 // a cell is two columns wide
	HalfBlocks = 1
	Braille    = 2
	MaxZoom    = Braille + 62
)

// A Port is the part of the plane that is on the screen.
type Port struct {
	Centre        board.Point
	Zoom          int
	Columns, Rows int
	Hexagonal     bool // see hexagons.go
}

// Scale returns k, where a dot is 2^k cells a side.
func (p Port) Scale() int { return max(0, p.Zoom-Braille) }

// String names the zoom.
func (p Port) String() string {
	scale := p.Scale()
	switch {
	case p.Zoom < Squares:
		return fmt.Sprintf("squares x%g", float64(p.DotWidth())/2)
	case scale > 10:
		return fmt.Sprintf("1:2^%d", scale)
	case scale > 0:
		return fmt.Sprintf("1:%d", 1<<scale)
	}
	return [...]string{"squares", "half blocks", "dots"}[p.Zoom]
}

// dotsIn returns how many dots so many columns and rows hold.
func (p Port) dotsIn(columns, rows int) board.Point {
	if side := p.DotWidth(); p.ShowsSquares() {
		return board.Point{X: int64(floorDivide(columns, side)), Y: int64(floorDivide(2*rows, side))}
	}
	level := min(p.Zoom, Braille)
	return board.Point{X: int64(columns) << level >> 1, Y: int64(rows) << level}
}

// Dots returns the size of the port in dots.
func (p Port) Dots() board.Point { return p.dotsIn(p.Columns, p.Rows) }

// DotOf returns the dot that a cell is in, counted from the dot of cell 0,0.
func (p Port) DotOf(cell board.Point) board.Point {
	return board.Point{X: cell.X >> p.Scale(), Y: cell.Y >> p.Scale()}
}

// cellOf returns the first cell of a dot, or the nearest on the plane.
func (p Port) cellOf(dot board.Point) board.Point {
	limit := int64(board.Limit) >> p.Scale()
	along := func(v int64) int64 {
		if v > limit {
			return board.Limit
		}
		return max(max(v, -limit-1)<<p.Scale(), -board.Limit)
	}
	return board.Point{X: along(dot.X), Y: along(dot.Y)}
}

// FirstDot returns the dot at the top left.
func (p Port) FirstDot() board.Point {
	size := p.Dots()
	return p.DotOf(p.Centre).Sub(board.Point{X: size.X / 2, Y: size.Y / 2})
}

// Moved returns a cell so many dots away, or as far as the plane goes.
func (p Port) Moved(cell, dots board.Point) board.Point {
	reach := 2 * (int64(board.Limit) >> p.Scale())
	along := func(v, dots int64) int64 {
		by := max(-reach-1, min(dots, reach+1)) << p.Scale()
		if by > 0 {
			return v + min(by, board.Limit-v)
		}
		return v + max(by, -board.Limit-v)
	}
	return board.Point{X: along(cell.X, dots.X), Y: along(cell.Y, dots.Y)}
}

// Visible returns the cells in view.
func (p Port) Visible() board.Rect {
	end := p.cellOf(p.FirstDot().Add(p.Dots()))
	for _, v := range []*int64{&end.X, &end.Y} {
		if *v < board.Limit {
			*v--
		}
	}
	return board.Span(p.cellOf(p.FirstDot()), end)
}

// CellAt returns the cell at a column and row.
func (p Port) CellAt(column, row int) board.Point {
	return p.cellOf(p.FirstDot().Add(p.dotsIn(column, row)))
}

// Place returns the column and row of a cell. One that is out of view gets a place
// a little outside, on the right side. For a square, that is the first row that it has to itself.
func (p Port) Place(cell board.Point) (column, row int) {
	const outside = 16
	dot, origin, size, level := p.DotOf(cell), p.FirstDot(), p.Dots(), min(p.Zoom, Braille)
	x := max(origin.X-outside, min(dot.X, origin.X+size.X+outside)) - origin.X
	y := max(origin.Y-outside, min(dot.Y, origin.Y+size.Y+outside)) - origin.Y
	if side := p.DotWidth(); p.ShowsSquares() {
		return int(x) * side, floorDivide(int(y)*side+1, 2)
	}
	return int(x << 1 >> level), int(y >> level)
}

// Reveal brings a cell into view. It scrolls by a quarter of the port at a time,
// since on a slow link each scroll costs a whole screen.
func (p *Port) Reveal(cell board.Point) {
	dot, origin, size := p.DotOf(cell), p.FirstDot(), p.Dots()
	along := func(centre *int64, cell, dot, origin, size int64, inward func(int64) int64) {
		switch {
		case dot < origin-size || dot >= origin+2*size:
			*centre = cell
		case dot < origin:
			*centre = inward(size / 4)
		case dot >= origin+size:
			*centre = inward(-size / 4)
		}
	}
	along(&p.Centre.X, cell.X, dot.X, origin.X, size.X, func(by int64) int64 { return p.Moved(cell, board.Point{X: by}).X })
	along(&p.Centre.Y, cell.Y, dot.Y, origin.Y, size.Y, func(by int64) int64 { return p.Moved(cell, board.Point{Y: by}).Y })
	p.Pan(2*p.overhang(cell), 0)
}

// Fit centres r, at the closest zoom from the given one on that shows all of it.
func (p *Port) Fit(r board.Rect, closest int) {
	p.Centre = r.Centre()
	for p.Zoom = max(closest, p.closest()); p.Zoom < MaxZoom && !p.shows(r); {
		p.Zoom++
	}
}

// ZoomAbout changes the zoom, and keeps a cell where it is on the screen.
func (p *Port) ZoomAbout(zoom int, cell board.Point) {
	column, row := p.Place(cell)
	p.Zoom = max(p.closest(), min(zoom, MaxZoom))
	size := p.Dots()
	p.Centre = p.Moved(cell, board.Point{X: size.X / 2, Y: size.Y / 2}.Sub(p.dotsIn(column, row)))
}

// Pan moves the port by so many columns and rows.
func (p *Port) Pan(columns, rows int) { p.Centre = p.Moved(p.Centre, p.dotsIn(columns, rows)) }

// Within returns which dot of its character a cell is in: x from 0 to 1, and y from
// 0 to 3.
func (p Port) Within(cell board.Point) (x, y int) {
	column, row := p.Place(cell)
	dot := p.DotOf(cell).Sub(p.FirstDot()).Sub(p.dotsIn(column, row))
	return int(dot.X & 1), int(dot.Y & 3)
}

// SameCharacter reports whether two cells are drawn in one place.
func (p Port) SameCharacter(a, b board.Point) bool {
	columnA, rowA := p.Place(a)
	columnB, rowB := p.Place(b)
	return columnA == columnB && rowA == rowB
}

// Characters returns the first and last column and row of some cells.
func (p Port) Characters(r board.Rect) (left, top, right, bottom int) {
	left, top = p.Place(r.Min)
	right, bottom = p.Place(r.Max)
	right, bottom = right+p.DotWidth()-1, bottom+p.WholeRows()-1
	if p.Zoom < Squares { // a row that is half theirs counts too
		if p.DotWidth()%2 == 1 && (r.Min.Y-p.FirstDot().Y)&1 == 1 {
			top--
		}
		if p.CellAt(0, bottom+1).Y == r.Max.Y {
			bottom++
		}
	}
	return left, top, right, bottom
}

// Clamp returns the cell of r that is nearest to p.
func Clamp(p board.Point, r board.Rect) board.Point {
	return board.Point{X: max(r.Min.X, min(p.X, r.Max.X)), Y: max(r.Min.Y, min(p.Y, r.Max.Y))}
}
