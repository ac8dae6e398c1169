package board

import "math/bits"

// An Orientation is one of the eight ways to turn and mirror a square, from 0,
// which changes nothing, to 7. Transpose applies before the mirrors.
type Orientation uint8

// The orientations with names.
const (
	MirrorX   Orientation = 1 << iota // left to right
	MirrorY                           // top to bottom
	Transpose                         // about the diagonal through the top-left corner

	Clockwise     = Transpose | MirrorX
	Anticlockwise = Transpose | MirrorY
	HalfTurn      = MirrorX | MirrorY
)

// Apply returns where p goes. The fixed point is the top-left corner of cell
// 0,0, so MirrorX takes x to -1-x.
func (o Orientation) Apply(p Point) Point {
	if o&Transpose != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if o&MirrorX != 0 {
		p.X = ^p.X
	}
	if o&MirrorY != 0 {
		p.Y = ^p.Y
	}
	return p
}

// Orient returns the cells of b inside area, turned or mirrored, with the
// area's new top-left corner at the given point. It may fail with ErrRange.
func (b Board) Orient(o Orientation, area Rect, corner Point) (Board, error) {
	memo := map[Hash]*Node{}
	var turn func(n *Node) *Node
	turn = func(n *Node) *Node {
		out, known := memo[n.Hash()]
		switch {
		case n == nil || known:
			return out
		case n.level == LeafLevel:
			var layers layerSet
			for i := range n.layers {
				layers[i] = o.layer(n.layers[i])
			}
			out = Leaf(layers[:len(n.layers)])
		default:
			var kids [4]*Node
			for q, kid := range n.kids {
				to := o.Apply(Point{int64(q & 1), int64(q >> 1)})
				kids[to.Y&1<<1|to.X&1] = turn(kid)
			}
			out = Join(kids)
		}
		memo[n.hash] = out
		return out
	}
	if !Plane().Contains(corner) {
		return b, ErrRange
	}
	turned := Board{turn(b.Crop(area).root)}
	return turned.Shift(corner.Sub(Span(o.Apply(area.Min), o.Apply(area.Max)).Min))
}

func (o Orientation) layer(l Layer) Layer {
	if o&Transpose != 0 {
		// Swap the off-diagonal blocks, then those within each block, down to bits.
		for size, low := 16, uint32(0xffff); size > 0; size, low = size/2, low^low<<(size/2) {
			for y := 0; y < LeafSize; y = (y + size + 1) &^ size {
				swap := (l[y]>>size ^ l[y+size]) & low
				l[y] ^= swap << size
				l[y+size] ^= swap
			}
		}
	}
	var out Layer
	for y, row := range l {
		if o&MirrorX != 0 {
			row = bits.Reverse32(row)
		}
		if o&MirrorY != 0 {
			y = leafMask - y
		}
		out[y] = row
	}
	return out
}
