package tiles

import (
	"context"
	"slices"

	"vie/sim/board"
)

// Load replaces the cells.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	e.generation = generation
	clear(e.tiles)
	clear(e.awake)
	clear(e.stillAwake)
	root := b.Crop(e.extent).Root()
	if root == nil {
		return nil
	}
	return e.load(ctx, root, rootCorner(root.Level()))
}

func rootCorner(level int) board.Point {
	return board.Point{X: -1 << (level - 1), Y: -1 << (level - 1)}
}

func childCorner(corner board.Point, level, q int) board.Point {
	return corner.Add(board.Point{X: int64(q&1) << (level - 1), Y: int64(q>>1) << (level - 1)})
}

func (e *Engine) load(ctx context.Context, n *board.Node, corner board.Point) error {
	if n.Level() == board.LeafLevel {
		return e.loadLeaf(ctx, n, squareAt(corner, board.LeafLevel))
	}
	for q, kid := range n.Children() {
		if kid == nil {
			continue
		}
		if err := e.load(ctx, kid, childCorner(corner, n.Level(), q)); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) loadLeaf(ctx context.Context, leaf *board.Node, square board.Rect) error {
	key := e.keyOf(square.Min)
	t := e.tiles[key]
	if t == nil && !e.fits(len(e.tiles)+1) {
		return board.ErrTooLarge
	}
	if t == nil {
		t = e.newTile(key)
	}
	within(t.Sheet, t.corner, square).Read(leaf.Layers(), 0, 0)
	*t.leafAt(square.Min) = leaf
	e.wake(square.Intersect(e.extent))
	return ctx.Err()
}

func (t *tile) leafAt(corner board.Point) **board.Node {
	d := corner.Sub(t.corner)
	return &t.leaves[(int(d.Y)*t.Width/board.LeafSize+int(d.X))/board.LeafSize]
}

// Board returns the cells.
func (e *Engine) Board(ctx context.Context) (board.Board, error) {
	level, layers := e.level+1, make([]board.Layer, e.layers)
	var all []*tile
	for _, t := range e.tiles {
		if err := ctx.Err(); err != nil {
			return board.Board{}, err
		}
		if t.node == nil {
			t.node, t.stale = t.export(t.corner, e.level, layers), nothing
		}
		for !squareAt(rootCorner(level), level).Contains(t.corner) {
			level++
		}
		all = append(all, t)
	}
	return board.FromRoot(e.assemble(all, rootCorner(level), level))
}

// export returns a square of the tile. It draws leaves in the given layers.
func (t *tile) export(corner board.Point, level int, layers []board.Layer) *board.Node {
	if level > board.LeafLevel {
		var kids [4]*board.Node
		for q := range kids {
			kids[q] = t.export(childCorner(corner, level, q), level-1, layers)
		}
		return board.Join(kids)
	}
	leaf, square := t.leafAt(corner), squareAt(corner, level)
	if square.Intersect(t.stale).IsEmpty() {
		return *leaf
	}
	clear(layers)
	within(t.Sheet, t.corner, square).Draw(layers, 0, 0)
	if !slices.Equal(layers, (*leaf).Layers()) {
		*leaf = board.Leaf(layers)
	}
	return *leaf
}

// assemble joins the tiles that lie in a square, and leaves the list in disorder.
func (e *Engine) assemble(tiles []*tile, corner board.Point, level int) *board.Node {
	switch {
	case len(tiles) == 0:
		return nil
	case level == e.level:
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
		kids[q], tiles = e.assemble(tiles[:inside], quarter.Min, level-1), tiles[inside:]
	}
	return board.Join(kids)
}
