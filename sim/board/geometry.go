package board

import "math/bits"

// A Point is the place of a cell. X grows to the right and Y downward.
type Point struct{ X, Y int64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// A Rect is the cells from Min to Max, both included.
type Rect struct{ Min, Max Point }

// Plane returns every cell that a board can hold.
func Plane() Rect { return Rect{Point{-Limit, -Limit}, Point{Limit, Limit}} }

// Span returns the smallest Rect that holds both points.
func Span(p, q Point) Rect { return Rect{p, p}.Union(Rect{q, q}) }

// Centred returns the Rect of this size that has 0,0 at its centre, as a finite
// grid does. A side of 0 is endless.
func Centred(width, height int64) Rect {
	r := Plane()
	if width > 0 {
		r.Min.X, r.Max.X = -(width / 2), width-1-width/2
	}
	if height > 0 {
		r.Min.Y, r.Max.Y = -(height / 2), height-1-height/2
	}
	return r
}

// Width returns the number of columns.
func (r Rect) Width() int64 { return r.Max.X - r.Min.X + 1 }

// Height returns the number of rows.
func (r Rect) Height() int64 { return r.Max.Y - r.Min.Y + 1 }

// IsEmpty reports whether r holds no cell.
func (r Rect) IsEmpty() bool { return r.Min.X > r.Max.X || r.Min.Y > r.Max.Y }

// Area returns the number of cells.
func (r Rect) Area() Count {
	if r.IsEmpty() {
		return Count{}
	}
	hi, lo := bits.Mul64(uint64(r.Width()), uint64(r.Height()))
	return Count{hi, lo}
}

// Centre returns the middle cell, or the one after the middle of an even side.
func (r Rect) Centre() Point { return Point{r.Min.X + r.Width()/2, r.Min.Y + r.Height()/2} }

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Covers reports whether all of s is in r.
func (r Rect) Covers(s Rect) bool { return r.Contains(s.Min) && r.Contains(s.Max) }

// Intersect returns the cells in both, which may be none.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{
		Point{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)},
		Point{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)},
	}
}

// Union returns the smallest Rect that covers both.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Shift returns r moved by d.
func (r Rect) Shift(d Point) Rect { return Rect{r.Min.Add(d), r.Max.Add(d)} }

// Grow returns r with a margin of n cells on every side.
func (r Rect) Grow(n int64) Rect { return Rect{r.Min.Sub(Point{n, n}), r.Max.Add(Point{n, n})} }

// A square is the place of a node.
type square struct {
	corner Point
	level  int
}

func rootSquare(level int) square {
	half := int64(1) << (level - 1)
	return square{Point{-half, -half}, level}
}

func (s square) rect() Rect {
	last := int64(uint64(1)<<s.level - 1)
	return Rect{s.corner, s.corner.Add(Point{last, last})}
}

func (s square) child(q int) square {
	half := int64(1) << (s.level - 1)
	return square{s.corner.Add(Point{half * int64(q&1), half * int64(q>>1)}), s.level - 1}
}

func (s square) quadrantOf(p Point) int {
	d := p.Sub(s.corner)
	return int(d.X>>(s.level-1)&1 | d.Y>>(s.level-1)&1<<1)
}

// levelCovering returns the level of the smallest root that covers r.
func levelCovering(r Rect) int {
	reach := max(^r.Min.X, ^r.Min.Y, r.Max.X, r.Max.Y, 0)
	return max(minRootLevel, bits.Len64(uint64(reach))+1)
}
