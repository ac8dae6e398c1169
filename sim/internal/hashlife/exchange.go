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
}

func (x *exchange) forget() { *x = exchange{} }

// Load replaces the cells.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	e.generation, e.tree = generation, tree{0, baseLevel}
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
		draft := e.draft()
		clear(draft[copy(draft, n.Layers()):])
		return e.internLeaf(draft)
	}
	made, known := seen[n]
	if !known {
		e.poll()
		kids, oldKids := e.nodes.Items[oldID].kids, old.Children()
		for q, kid := range n.Children() {
			kids[q] = e.importNode(kid, oldKids[q], kids[q], seen)
		}
		made = e.join(kids[0], kids[1], kids[2], kids[3])
		seen[n] = made
	}
	return made
}

// Board returns the cells.
func (e *Engine) Board(ctx context.Context) (board.Board, error) {
	// The map keeps old boards alive, so it may not grow far past the current one.
	if e.exported == nil || len(e.exported) > 3*e.fresh+4096 {
		e.exported, e.fresh = map[id]*board.Node{}, 0
	}
	if err := e.attempt(ctx, func() { e.previousRoot, e.previousID = e.export(e.tree.root), e.tree.root }); err != nil {
		return board.Board{}, err
	}
	if e.fresh == 0 {
		e.fresh = len(e.exported)
	}
	return board.FromRoot(e.previousRoot)
}

func (e *Engine) export(n id) *board.Node {
	if n == 0 {
		return nil
	}
	made, known := e.exported[n]
	switch {
	case known:
		return made
	case n&leafBit != 0:
		made = board.Leaf(e.leaf(n))
	default:
		e.poll()
		k := e.nodes.Items[n].kids
		made = board.Join([4]*board.Node{e.export(k[0]), e.export(k[1]), e.export(k[2]), e.export(k[3])})
	}
	e.exported[n] = made
	return made
}
