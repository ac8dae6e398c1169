package ant

import "vie/sim/board"

// A nodeCache holds the nodes that recent leaps have laid. Each leap builds its stretch of
// the highway afresh, so without it a board would grow with the number of leaps.
type nodeCache map[board.Hash]*board.Node

// maxCached is enough nodes for some hundreds of leaps.
const maxCached = 1 << 14

// share returns b with nodes from the nodeCache wherever it differs from old.
func (s nodeCache) share(b, old board.Board) (board.Board, error) {
	if len(s) > maxCached {
		clear(s)
	}
	return board.FromRoot(s.node(b.Root(), old.Root()))
}

func (s nodeCache) node(n, old *board.Node) *board.Node {
	if n == nil || n == old {
		return n
	}
	known := s[n.Hash()]
	if known != nil {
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
