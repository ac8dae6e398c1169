package board

import "math/bits"

// Bounds returns the smallest Rect around the cells that are not empty, and
// whether there are any.
func (b Board) Bounds() (Rect, bool) {
	if b.root == nil {
		return Rect{}, false
	}
	const across, down = 1, 2 // the bit of a quadrant's number that each axis sets
	return Rect{
		Point{b.edge(across, false), b.edge(down, false)},
		Point{b.edge(across, true), b.edge(down, true)},
	}, true
}

// edge finds the first or last occupied column or row. It descends a level at a
// time, keeping the distinct nodes of the outermost strip that is not empty.
func (b Board) edge(axis int, last bool) int64 {
	at := rootSquare(b.level()).corner.X
	strip, next := append(make([]*Node, 0, 16), b.root), make([]*Node, 0, 16)
	for level := b.level(); level > LeafLevel; level-- {
		far := last
		next = half(next[:0], strip, axis, far)
		if len(next) == 0 {
			far = !far
			next = half(next, strip, axis, far)
		}
		if far {
			at += 1 << (level - 1)
		}
		strip, next = distinct(next), strip
	}
	var marks uint32
	for _, leaf := range strip {
		for y, row := range occupancy(leaf.layers) {
			if axis == 1 {
				marks |= row
			} else if row != 0 {
				marks |= 1 << y
			}
		}
	}
	if last {
		return at + int64(bits.Len32(marks)-1)
	}
	return at + int64(bits.TrailingZeros32(marks))
}

// half appends the children on one side of each node.
func half(kids, nodes []*Node, axis int, far bool) []*Node {
	for _, n := range nodes {
		for q, kid := range n.kids {
			if kid != nil && (q&axis != 0) == far {
				kids = append(kids, kid)
			}
		}
	}
	return kids
}

// distinct drops repeated nodes, where there are enough for that to pay.
func distinct(nodes []*Node) []*Node {
	if len(nodes) <= 1024 {
		return nodes
	}
	seen := make(map[Hash]bool, len(nodes))
	kept := nodes[:0]
	for _, n := range nodes {
		if !seen[n.hash] {
			seen[n.hash] = true
			kept = append(kept, n)
		}
	}
	return kept
}
