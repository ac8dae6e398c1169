package board

import (
	"iter"

	"vie/sim/internal/layer"
)

// Recolour returns b with the state of each occupied cell replaced by to(state).
func (b Board) Recolour(to func(state uint8) uint8) Board {
	return b.mapLeaves(func(layers []Layer) *Node {
		var out layerSet
		for state, marked := range byState(layers) {
			newState := to(state)
			for y, row := range marked {
				if row != 0 {
					out.paint(y, row, newState)
				}
			}
		}
		return Leaf(out[:])
	})
}

// Living returns the cells of b that are in state 1.
func (b Board) Living() Board {
	if b.Alive() == b.Occupied() {
		return b
	}
	return b.mapLeaves(func(layers []Layer) *Node { return Leaf(layers[:1]) })
}

func (b Board) mapLeaves(change func([]Layer) *Node) Board {
	memo := map[Hash]*Node{}
	var visit func(n *Node) *Node
	visit = func(n *Node) *Node {
		out, known := memo[n.Hash()]
		switch {
		case n == nil || known:
			return out
		case n.level == LeafLevel:
			out = change(n.layers)
		default:
			out = Join([4]*Node{visit(n.kids[0]), visit(n.kids[1]), visit(n.kids[2]), visit(n.kids[3])})
		}
		if out.Hash() == n.hash {
			out = n
		}
		memo[n.hash] = out
		return out
	}
	return trimmed(visit(b.root))
}

// Histogram returns how many cells are in each state, up to the highest one on
// the board. The count for state 0 is 0.
func (b Board) Histogram() []Count {
	memo := map[Hash][]Count{}
	var visit func(n *Node) []Count
	visit = func(n *Node) []Count {
		switch {
		case n == nil:
			return nil
		case n.alive == n.occupied:
			return []Count{{}, n.alive}
		}
		counts, known := memo[n.hash]
		if known {
			return counts
		}
		add := func(state int, c Count) {
			counts = append(counts, make([]Count, max(0, state+1-len(counts)))...)
			counts[state] = counts[state].Add(c)
		}
		for state, marked := range byState(n.layers) {
			add(int(state), marked.count())
		}
		for _, kid := range n.kids {
			for state, c := range visit(kid) {
				add(state, c)
			}
		}
		memo[n.hash] = counts
		return counts
	}
	return visit(b.root)
}

// byState yields each state that occurs in a leaf, but 0, with its cells.
func byState(layers []Layer) iter.Seq2[uint8, *Layer] {
	return func(yield func(uint8, *Layer) bool) {
		left := occupancy(layers)
		for y := range left {
			for x := 0; left[y] != 0; x++ {
				if left[y]>>x&1 == 0 {
					continue
				}
				state, marked := layer.StateAt(layers, x, y), left
				for i := range layers {
					flip := uint32(layerBits(state)>>i&1) - 1
					for row := range marked {
						marked[row] &= layers[i][row] ^ flip
					}
				}
				for row := range left {
					left[row] &^= marked[row]
				}
				if !yield(state, &marked) {
					return
				}
			}
		}
	}
}
