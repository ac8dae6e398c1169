package tiles

import (
	"bytes"
	"context"
	"iter"
	"maps"
	"slices"

	"vie/sim/board"
	"vie/sim/internal/kernel/bytecells"
)

const (
	tileLevel    = 7
	tileSide     = 1 << tileLevel
	leavesAcross = tileSide / board.LeafSize
)

// A store holds cells in tiles, and turns them into a board.
type store struct {
	tiles   map[board.Point]*tile // by their places, counted in tiles
	layers  []board.Layer         // in which a leaf is drawn
	checked int                   // how many tiles there were when empty ones were last dropped
}

type tile struct {
	cells  *[tileSide * tileSide]uint8
	corner board.Point

	leaves [leavesAcross][leavesAcross]*board.Node // as they were last exchanged
	stale  board.Rect                              // around what has changed since
	node   *board.Node                             // of all the leaves, or nil until it is next needed
}

var (
	emptyTile [tileSide * tileSide]uint8
	nothing   = board.Rect{Min: board.Plane().Max, Max: board.Plane().Min}
)

func newStore(states int) store {
	return store{tiles: map[board.Point]*tile{}, layers: make([]board.Layer, bytecells.LayersOf(states))}
}

// bytes counts each tile twice, for the boards that are made of it.
func (s *store) bytes() int64 { return 2 * int64(len(s.tiles)) * int64(len(emptyTile)) }

// part returns the cells of a rectangle that lies in the tile.
func (t *tile) part(r board.Rect) bytecells.Sheet {
	return within(bytecells.Sheet{Cells: t.cells[:], Stride: tileSide}, t.corner, r)
}

// within returns the cells of r from a sheet whose corner is at the given place.
func within(s bytecells.Sheet, corner board.Point, r board.Rect) bytecells.Sheet {
	return s.Part(int(r.Min.X-corner.X), int(r.Min.Y-corner.Y), int(r.Width()), int(r.Height()))
}

func (s *store) tileAt(key board.Point) *tile {
	t := s.tiles[key]
	if t == nil {
		t = &tile{cells: new([len(emptyTile)]uint8), corner: board.Point{X: key.X << tileLevel, Y: key.Y << tileLevel}, stale: nothing}
		s.tiles[key] = t
	}
	return t
}

// read copies the cells of r to a sheet of its size.
func (s *store) read(to bytecells.Sheet, r board.Rect) {
	for key, share := range shares(r, tileLevel) {
		from := bytecells.Sheet{Cells: emptyTile[:]}
		t, ok := s.tiles[key]
		if ok {
			from = t.part(share)
		}
		within(to, r.Min, share).CopyFrom(from)
	}
}

// write is the inverse of read.
func (s *store) write(from bytecells.Sheet, r board.Rect) {
	for key, share := range shares(r, tileLevel) {
		t := s.tileAt(key)
		t.part(share).CopyFrom(within(from, r.Min, share))
		t.stale, t.node = t.stale.Union(share), nil
	}
}

// dropEmptyTiles looks for them once the tiles have doubled, or take half of the memory.
func (s *store) dropEmptyTiles(limit int64) {
	if len(s.tiles) <= s.checked || len(s.tiles) < 2*s.checked && s.bytes() < limit/2 {
		return
	}
	maps.DeleteFunc(s.tiles, func(_ board.Point, t *tile) bool { return bytes.Equal(t.cells[:], emptyTile[:]) })
	s.checked = len(s.tiles)
}

func (t *tile) leafAt(corner board.Point) **board.Node {
	d := corner.Sub(t.corner)
	return &t.leaves[d.Y/board.LeafSize][d.X/board.LeafSize]
}

func (s *store) putLeaf(square board.Rect, leaf *board.Node) {
	t := s.tileAt(board.Point{X: square.Min.X >> tileLevel, Y: square.Min.Y >> tileLevel})
	t.part(square).Read(leaf.Layers(), 0, 0)
	*t.leafAt(square.Min) = leaf
}

func rootCorner(level int) board.Point {
	return board.Point{X: -1 << (level - 1), Y: -1 << (level - 1)}
}

func childCorner(corner board.Point, level, q int) board.Point {
	return corner.Add(board.Point{X: int64(q&1) << (level - 1), Y: int64(q>>1) << (level - 1)})
}

// leavesOf yields each leaf of a board with its square, as often as it occurs.
func leavesOf(b board.Board) iter.Seq2[board.Rect, *board.Node] {
	return func(yield func(board.Rect, *board.Node) bool) {
		var visit func(n *board.Node, corner board.Point) bool
		visit = func(n *board.Node, corner board.Point) bool {
			if n.Level() == board.LeafLevel {
				return yield(squareAt(corner, board.LeafLevel), n)
			}
			for q, kid := range n.Children() {
				if kid != nil && !visit(kid, childCorner(corner, n.Level(), q)) {
					return false
				}
			}
			return true
		}
		if !b.IsEmpty() {
			visit(b.Root(), rootCorner(b.Root().Level()))
		}
	}
}

// Board returns the cells.
func (s *store) Board(ctx context.Context) (board.Board, error) {
	level := tileLevel + 1
	var all []*tile
	for _, t := range s.tiles {
		if err := ctx.Err(); err != nil {
			return board.Board{}, err
		}
		if t.node == nil {
			t.node, t.stale = s.export(t, t.corner, tileLevel), nothing
		}
		for !squareAt(rootCorner(level), level).Contains(t.corner) {
			level++
		}
		all = append(all, t)
	}
	return board.FromRoot(assemble(all, rootCorner(level), level))
}

// export returns a square of a tile.
func (s *store) export(t *tile, corner board.Point, level int) *board.Node {
	if level > board.LeafLevel {
		var kids [4]*board.Node
		for q := range kids {
			kids[q] = s.export(t, childCorner(corner, level, q), level-1)
		}
		return board.Join(kids)
	}
	leaf, square := t.leafAt(corner), squareAt(corner, level)
	if square.Intersect(t.stale).IsEmpty() {
		return *leaf
	}
	clear(s.layers)
	t.part(square).Draw(s.layers, 0, 0)
	if !slices.Equal(s.layers, (*leaf).Layers()) {
		*leaf = board.Leaf(s.layers)
	}
	return *leaf
}

// assemble joins the tiles that lie in a square, and leaves the list in disorder.
func assemble(tiles []*tile, corner board.Point, level int) *board.Node {
	switch {
	case len(tiles) == 0:
		return nil
	case level == tileLevel:
		return tiles[0].node
	}
	var kids [4]*board.Node
	for q := range kids {
		quarter, inside := squareAt(childCorner(corner, level, q), level-1), 0
		for i, t := range tiles {
			if quarter.Contains(t.corner) {
				tiles[i], tiles[inside] = tiles[inside], t
				inside++
			}
		}
		kids[q], tiles = assemble(tiles[:inside], quarter.Min, level-1), tiles[inside:]
	}
	return board.Join(kids)
}
