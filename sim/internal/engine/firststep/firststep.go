// Package firststep takes one generation straight on a board's tree, with no engine.
//
// Every engine begins by copying the board into a form of its own, which costs several
// times as much as a generation. That is wasted if one generation is all that is wanted.
package firststep

import (
	"context"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// Take returns the next generation of b. It reports false if it was cancelled, or if that
// needs an engine: under any but a two-state rule on the plane, or for a board that is too
// large for the memory or that repeats itself.
func Take(ctx context.Context, r rule.Rule, g rule.Grid, b board.Board, set bitcells.Set, memory int64) (board.Board, bool) {
	// A node of 16 leaves and all that can grow beside it take about this much.
	const bytesPerNode = 8 << 10
	root := b.Root()
	if r.Family() != rule.LifeLike || r.States() != 2 || r.Alternates() || g.Topology() != rule.Infinite ||
		root == nil || root.Level() > 60 || !isPlain(root, map[*board.Node]bool{}, int(memory/bytesPerNode)) {
		return board.Board{}, false
	}
	const padding = 8 // a vector, which keeps the rows aligned
	s := stepper{ctx, bitcells.Compile(r, set), bitcells.Words(2*padding + board.LeafSize)[padding-1:], bitcells.Words(board.LeafSize)}
	var padded [4]*board.Node // cells may be born outside the root
	for q, kid := range root.Children() {
		var kids [4]*board.Node
		kids[3-q] = kid
		padded[q] = board.Join(kids)
	}
	next, err := board.FromRoot(s.step(&block{1: {1: board.Join(padded)}}, root.Level()+1))
	return next, err == nil && ctx.Err() == nil
}

// isPlain reports whether a tree has at most so many nodes of 16 leaves or more, and uses
// each only once. Stepping it then takes time in proportion to its memory.
func isPlain(n *board.Node, seen map[*board.Node]bool, most int) bool {
	if n == nil || n.Level() < board.LeafLevel+2 {
		return true
	}
	if seen[n] || len(seen) >= most {
		return false
	}
	seen[n] = true
	for _, kid := range n.Children() {
		if !isPlain(kid, seen, most) {
			return false
		}
	}
	return true
}

// A block is a square and its eight neighbours, by row and column.
type block [3][3]*board.Node

type stepper struct {
	ctx           context.Context
	program       *bitcells.Program
	before, after []uint64 // the rows of a leaf; before has one more above and below
}

// step returns the next generation of the middle square.
func (s *stepper) step(around *block, level int) *board.Node {
	switch {
	case around[1][1] == nil && *around == block{}:
		return nil
	case level == board.LeafLevel:
		return s.stepLeaf(around)
	case level == board.LeafLevel+3 && s.ctx.Err() != nil:
		return nil
	}
	var halves [6][6]*board.Node
	for y, row := range around {
		for x, n := range row {
			kids := n.Children()
			halves[2*y][2*x], halves[2*y][2*x+1], halves[2*y+1][2*x], halves[2*y+1][2*x+1] = kids[0], kids[1], kids[2], kids[3]
		}
	}
	var kids [4]*board.Node
	for q := range kids {
		x, rows := 1+q%2, halves[1+q/2:]
		part := block{
			{rows[0][x], rows[0][x+1], rows[0][x+2]},
			{rows[1][x], rows[1][x+1], rows[1][x+2]},
			{rows[2][x], rows[2][x+1], rows[2][x+2]},
		}
		kids[q] = s.step(&part, level-1)
	}
	return board.Join(kids)
}

func (s *stepper) stepLeaf(around *block) *board.Node {
	const last, margin = board.LeafSize - 1, board.LeafSize / 2
	// A word is a row of the leaf, with half of that of each neighbour beside it.
	word := func(west, here, east *board.Layer, y int) uint64 {
		return uint64(west[y]>>margin) | uint64(here[y])<<margin | uint64(east[y])<<(3*margin)
	}
	rows := (*[board.LeafSize + 2]uint64)(s.before)
	rows[0] = word(cells(around[0][0]), cells(around[0][1]), cells(around[0][2]), last)
	rows[last+2] = word(cells(around[2][0]), cells(around[2][1]), cells(around[2][2]), 0)
	west, here, east := cells(around[1][0]), cells(around[1][1]), cells(around[1][2])
	for y := range board.LeafSize {
		rows[1+y] = word(west, here, east, y)
	}
	s.program.Column(s.after, s.before)
	var next [1]board.Layer
	var alive uint32
	for y, row := range (*[board.LeafSize]uint64)(s.after) {
		next[0][y] = uint32(row >> margin)
		alive |= next[0][y]
	}
	if alive == 0 {
		return nil
	}
	return board.Leaf(next[:])
}

var noCells board.Layer

func cells(leaf *board.Node) *board.Layer {
	if leaf == nil {
		return &noCells
	}
	return &leaf.Layers()[0]
}
