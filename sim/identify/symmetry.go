package identify

import (
	"fmt"
	"strings"

	"vie/sim/board"
)

// A symmetry makes a soup out of a random part and its images about a centre.
type symmetry struct {
	name   string
	images []board.Orientation
	// The centre is the top-left corner of cell 0,0, or in the middle of that cell
	// along each axis that is 1 here.
	odd  board.Point
	part func(width, height int64) board.Rect
}

// soupSymmetries returns Catagolue's square symmetries. In a name, C is for turns alone
// and D for mirrors too, the number after it counts the images, + and x show how the
// mirrors lie, and the last number is how many cells touch the centre.
func soupSymmetries() []symmetry {
	type images = []board.Orientation
	const antiDiagonal = board.Transpose | board.HalfTurn
	var (
		c2     = images{board.HalfTurn}
		c4     = images{board.Clockwise, board.HalfTurn, board.Anticlockwise}
		d4Plus = images{board.MirrorX, board.MirrorY, board.HalfTurn}
		d4X    = images{board.Transpose, antiDiagonal, board.HalfTurn}
		d8     = images{board.MirrorX, board.MirrorY, board.Transpose, antiDiagonal, board.Clockwise, board.HalfTurn, board.Anticlockwise}

		corner, edge, middle = board.Point{}, board.Point{Y: 1}, board.Point{X: 1, Y: 1}
	)
	southEast := func(w, h int64) board.Rect { return board.Rect{Max: board.Point{X: w - 1, Y: h - 1}} }
	south := func(w, h int64) board.Rect { return southEast(w, h).Shift(board.Point{X: -(w / 2)}) }
	// One quadrant lies on a diagonal mirror, and its images would leave two empty.
	southHalf := func(w, h int64) board.Rect { return south(2*w, h) }
	return []symmetry{
		{"C1", nil, corner, board.Centred},
		{"C2_1", c2, middle, south}, {"C2_2", c2, edge, south}, {"C2_4", c2, corner, south},
		{"C4_1", c4, middle, southEast}, {"C4_4", c4, corner, southEast},
		{"D2_+1", images{board.MirrorY}, edge, south}, {"D2_+2", images{board.MirrorY}, corner, south},
		{"D2_x", images{board.Transpose}, corner, board.Centred},
		{"D4_+1", d4Plus, middle, southEast}, {"D4_+2", d4Plus, edge, southEast}, {"D4_+4", d4Plus, corner, southEast},
		{"D4_x1", d4X, middle, southHalf}, {"D4_x4", d4X, corner, southHalf},
		{"D8_1", d8, middle, southEast}, {"D8_4", d8, corner, southEast},
	}
}

// Symmetries returns the names that Soups.Symmetry takes, in any case. They are
// Catagolue's. The first, C1, is no symmetry at all.
func Symmetries() []string {
	var names []string
	for _, s := range soupSymmetries() {
		names = append(names, s.name)
	}
	return names
}

func symmetryNamed(name string) (symmetry, error) {
	for _, s := range soupSymmetries() {
		if name == "" || strings.EqualFold(s.name, name) {
			return s, nil
		}
	}
	return symmetry{}, fmt.Errorf("there is no symmetry %q; give one of %s", name, strings.Join(Symmetries(), " "))
}

// image returns where a cell goes.
func (s symmetry) image(o board.Orientation, p board.Point) board.Point {
	p = o.Apply(p)
	if o&board.MirrorX != 0 {
		p.X += s.odd.X
	}
	if o&board.MirrorY != 0 {
		p.Y += s.odd.Y
	}
	return p
}

// soup returns the random part with its images. Where those overlap the part, the cell
// that comes first decides for all, so that the density is the same everywhere.
func (s symmetry) soup(width, height int64, density float64, seed uint64) (board.Board, error) {
	part := s.part(width, height)
	random, err := board.Random(part, density, seed)
	if err != nil || s.images == nil {
		return random, err
	}
	var whole board.Builder
	for p := range random.Cells() {
		if !s.comesFirst(p, part) {
			continue
		}
		whole.Set(p, 1)
		for _, o := range s.images {
			whole.Set(s.image(o, p), 1)
		}
	}
	return whole.Board()
}

// comesFirst reports whether no image of p lies in the part before it, in reading order.
func (s symmetry) comesFirst(p board.Point, part board.Rect) bool {
	for _, o := range s.images {
		q := s.image(o, p)
		if part.Contains(q) && (q.Y < p.Y || q.Y == p.Y && q.X < p.X) {
			return false
		}
	}
	return true
}
