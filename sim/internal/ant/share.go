package ant

import "vie/sim/board"

// A stock holds the nodes that recent leaps have laid. Each leap builds its stretch of
// the highway afresh, so without it a board would grow with the number of leaps.
type stock map[board.Hash]*board.Node

// maxStock is enough nodes for some hundreds of leaps.
const maxStock = 1 << 14

// share returns b with nodes from the stock wherever it differs from old.
func (s stock) share(b, old board.Board) (board.Board, error) {
	if len(s) > maxStock {
		clear(s)
	}
	return board.FromRoot(s.node(b.Root(), old.Root()))
}

func (s stock) node(n, old *board.Node) *board.Node {
	if n == nil || n == old {
		return n
	}
	if known := s[n.Hash()]; known != nil {
		return known
	}
	kids := n.Children()
	for q, kid := range kids {
		kids[q] = s.node(kid, old.Children()[q])
	}
	if kids != n.Children() {
		n = board.Join(kids)
	}
	s[n.Hash()] = n
	return n
}
