package dense

import (
	"slices"

	"vie/sim/board"
)

// A bitmap is the grid in plain rows, aligned with the board's leaves. Cells pass
// through it on their way between the tree and the sheets.
type bitmap struct {
	area   board.Rect
	stride int // words in a row
	layers [][]uint64
}

func newBitmap(extent board.Rect, layers int) *bitmap {
	m := &bitmap{area: board.Rect{
		Min: board.Point{X: extent.Min.X &^ 63, Y: extent.Min.Y &^ 63},
		Max: board.Point{X: extent.Max.X | 63, Y: extent.Max.Y | 63},
	}}
	m.stride = int(m.area.Width() / 64)
	for range layers {
		m.layers = append(m.layers, make([]uint64, m.stride*int(m.area.Height())))
	}
	return m
}

// leafAt returns the first word of the leaf at a corner, and its place in the word.
func (m *bitmap) leafAt(corner board.Point) (word int, shift int64) {
	d := corner.Sub(m.area.Min)
	return int(d.Y)*m.stride + int(d.X/64), d.X % 64
}

func childCorner(corner board.Point, level, q int) board.Point {
	return corner.Add(board.Point{X: int64(q&1) << (level - 1), Y: int64(q>>1) << (level - 1)})
}

func rootCorner(level int) board.Point {
	return board.Point{X: -1 << (level - 1), Y: -1 << (level - 1)}
}

// read takes the cells of a board that lies within the grid.
func (m *bitmap) read(b board.Board) {
	for _, layer := range m.layers {
		clear(layer)
	}
	var visit func(n *board.Node, corner board.Point)
	visit = func(n *board.Node, corner board.Point) {
		for q, kid := range n.Children() {
			if kid != nil {
				visit(kid, childCorner(corner, n.Level(), q))
			}
		}
		word, shift := m.leafAt(corner)
		for i, layer := range n.Layers()[:min(len(n.Layers()), len(m.layers))] {
			for y, row := range layer {
				m.layers[i][word+y*m.stride] |= uint64(row) << shift
			}
		}
	}
	root := b.Root()
	if root != nil {
		visit(root, rootCorner(root.Level()))
	}
}

// tree returns the cells as a root that shares its unchanged parts with old, the
// previous result.
func (m *bitmap) tree(old *board.Node) *board.Node {
	layers := make([]board.Layer, len(m.layers))
	var build func(old *board.Node, corner board.Point, level int) *board.Node
	build = func(old *board.Node, corner board.Point, level int) *board.Node {
		square := board.Rect{Min: corner, Max: corner.Add(board.Point{X: 1<<level - 1, Y: 1<<level - 1})}
		if square.Intersect(m.area).IsEmpty() {
			return nil
		}
		if level == board.LeafLevel {
			word, shift := m.leafAt(corner)
			for i, from := range m.layers {
				for y := range layers[i] {
					layers[i][y] = uint32(from[word+y*m.stride] >> shift)
				}
			}
			if slices.Equal(layers, old.Layers()) {
				return old
			}
			return board.Leaf(layers)
		}
		kids := old.Children()
		for q, kid := range kids {
			kids[q] = build(kid, childCorner(corner, level, q), level-1)
		}
		if kids == old.Children() {
			return old
		}
		return board.Join(kids)
	}
	level := board.LeafLevel + 1
	for !board.Centred(1<<level, 1<<level).Covers(m.area) {
		level++
	}
	return build(old, rootCorner(level), level)
}
