package hashlife

import (
	"context"
	"errors"

	"vie/sim/board"
)

// The engine remembers what it has exchanged with the outside, so that importing
// an edit, or exporting a frame, costs only what has changed.
type exchange struct {
	exported map[id]*board.Node
	fresh    int // how many nodes the first export since forget made

	previousRoot *board.Node
	previousID   id

	layers [9]board.Layer // the leaf that is being exported
}

func (x *exchange) forget() { *x = exchange{} }

// Load replaces the cells.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	e.generation, e.tree = generation, tree{0, minRootLevel}
	if !e.walls.outside.IsEmpty() {
		b = b.Crop(e.walls.extent)
	}
	root := b.Root()
	if root == nil {
		return nil
	}
	load := func() {
		if e.previousRoot != nil && e.previousRoot.Level() != root.Level() {
			e.previousRoot, e.previousID = nil, 0
		}
		e.tree = tree{e.importNode(root, e.previousRoot, e.previousID, map[*board.Node]id{}), root.Level()}
		e.previousRoot, e.previousID = root, e.tree.root
	}
	err := e.attempt(ctx, load)
	if errors.Is(err, board.ErrTooLarge) {
		e.collect(false)
		err = e.attempt(ctx, load)
	}
	return err
}

// importNode imports n, which stands where old, known as oldID, stood.
func (e *Engine) importNode(n, old *board.Node, oldID id, seen map[*board.Node]id) id {
	switch {
	case n == nil:
		return 0
	case n.Hash() == old.Hash():
		return oldID
	case n.Level() == board.LeafLevel:
		e.work.Exchanged++
		return e.importCells(n.Layers(), 0, 0, board.LeafLevel)
	}
	made, known := seen[n]
	if !known {
		e.poll()
		e.work.Exchanged++
		kids, oldKids := e.nodes.Items[oldID].kids, old.Children()
		for q, kid := range n.Children() {
			kids[q] = e.importNode(kid, oldKids[q], kids[q], seen)
		}
		made = e.join(kids[0], kids[1], kids[2], kids[3])
		seen[n] = made
	}
	return made
}

// importCells imports the square of a board's leaf that has its corner at x, y.
func (e *Engine) importCells(layers []board.Layer, x, y, level int) id {
	if level < e.baseLevel {
		draft := e.draft()
		e.kernel.Import(&draft[0], layers, x, y)
		return e.internLeaf(draft)
	}
	var kids quad
	for q := range kids {
		kids[q] = e.importCells(layers, x+q&1<<(level-1), y+q>>1<<(level-1), level-1)
	}
	return e.join(kids[0], kids[1], kids[2], kids[3])
}

// Board returns the cells.
func (e *Engine) Board(ctx context.Context) (board.Board, error) {
	// The map keeps old boards alive, so it may not grow far past the current one.
	if e.exported == nil || len(e.exported) > 3*e.fresh+4096 {
		e.exported, e.fresh = map[id]*board.Node{}, 0
	}
	err := e.attempt(ctx, func() { e.previousRoot, e.previousID = e.export(e.tree.root, e.tree.level), e.tree.root })
	if err != nil {
		return board.Board{}, err
	}
	if e.fresh == 0 {
		e.fresh = len(e.exported)
	}
	return board.FromRoot(e.previousRoot)
}

func (e *Engine) export(n id, level int) *board.Node {
	if n == 0 {
		return nil
	}
	made, known := e.exported[n]
	switch {
	case known:
		return made
	case level == board.LeafLevel:
		layers := e.layers[:e.kernel.Layers()]
		clear(layers)
		e.exportCells(layers, n, 0, 0, level)
		made = board.Leaf(layers)
	default:
		e.poll()
		var kids [4]*board.Node
		for q, kid := range e.nodes.Items[n].kids {
			kids[q] = e.export(kid, level-1)
		}
		made = board.Join(kids)
	}
	e.work.Exchanged++
	e.exported[n] = made
	return made
}

// exportCells draws n into a board's leaf, with its corner at x, y.
func (e *Engine) exportCells(layers []board.Layer, n id, x, y, level int) {
	switch {
	case n == 0:
	case n&leafBit != 0:
		e.kernel.Export(layers, &e.leaf(n)[0], x, y)
	default:
		for q, kid := range e.nodes.Items[n].kids {
			e.exportCells(layers, kid, x+q&1<<(level-1), y+q>>1<<(level-1), level-1)
		}
	}
}
