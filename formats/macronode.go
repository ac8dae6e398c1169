package formats

import (
	"unsafe"

	"vie/sim/board"
)

// A macroNode is one line of a macrocell file.
type macroNode struct {
	level  uint8
	bitmap bool // an 8x8 leaf of two states

	// parts holds the numbers of the children; at level 1, the states of four
	// cells; in a bitmap, two rows of eight bits each.
	parts [4]uint32
}

const (
	bitmapLevel = 3
	bitmapSize  = 1 << bitmapLevel
	// A root may be far larger than its cells need, so only a node's byte for its
	// level limits it, less the one that sliding adds.
	maxMacroLevel = 254
	nodeBytes     = int64(unsafe.Sizeof(board.Node{}))
)

func (n macroNode) row(y int) uint32 { return n.parts[y/2] >> (y % 2 * 8) & 0xff }

func (n *macroNode) setRow(y int, marks uint32) { n.parts[y/2] |= marks << (y % 2 * 8) }

func weightOf(n *board.Node) int64 {
	return nodeBytes + int64(len(n.Layers()))*int64(unsafe.Sizeof(board.Layer{}))
}

// A slider moves a tree by one row, since a macrocell root is centred a row below
// a board's. Board.Shift cannot: at the top of the plane, the tree of a file
// reaches a row that no board has.
type slider struct {
	down bool
	room int64 // the bytes left; the result is wrong once it is negative
	memo map[[2]board.Hash]*board.Node
}

// slide returns the root with its cells moved by a row, around the same centre.
func slide(root *board.Node, down bool, room int64) (*board.Node, error) {
	var padded [4]*board.Node
	for q, kid := range root.Children() {
		var around [4]*board.Node
		around[3-q] = kid
		padded[q] = board.Join(around)
	}
	s := slider{down, room, map[[2]board.Hash]*board.Node{}}
	if root = s.node(board.Join(padded), nil); s.room < 0 {
		return nil, board.ErrTooLarge
	}
	return root, nil
}

// node slides n, and takes the row that comes into it from the node behind.
func (s *slider) node(n, behind *board.Node) *board.Node {
	either := n
	if n == nil {
		either = behind
	}
	key := [2]board.Hash{n.Hash(), behind.Hash()}
	if either == nil || s.room < 0 {
		return nil
	}
	out, known := s.memo[key]
	if known {
		return out
	}
	if either.Level() == board.LeafLevel {
		out = s.leaf(n.Layers(), behind.Layers())
	} else {
		var kids [4]*board.Node
		for q, kid := range n.Children() {
			if (q >= 2) == s.down {
				kids[q] = s.node(kid, n.Children()[q^2])
			} else {
				kids[q] = s.node(kid, behind.Children()[q^2])
			}
		}
		out = board.Join(kids)
	}
	s.room -= weightOf(out)
	s.memo[key] = out
	return out
}

// leafLayers is a leaf under construction, with room for 256 states.
type leafLayers [9]board.Layer

func (s *slider) leaf(layers, behind []board.Layer) *board.Node {
	const last = board.LeafSize - 1
	var out leafLayers
	for i := range layers {
		if s.down {
			copy(out[i][1:], layers[i][:])
		} else {
			copy(out[i][:], layers[i][1:])
		}
	}
	for i := range behind {
		if s.down {
			out[i][0] = behind[i][last]
		} else {
			out[i][last] = behind[i][0]
		}
	}
	return board.Leaf(out[:max(len(layers), len(behind))])
}

func (l *leafLayers) set(x, y int, state uint32) {
	if state == 1 {
		l[0][y] |= 1 << x
		return
	}
	for i, bits := 1, max(state, 1)-1; bits != 0; i, bits = i+1, bits>>1 {
		l[i][y] |= bits & 1 << x
	}
}

func stateIn(layers []board.Layer, x, y int) uint32 {
	var higher uint32
	for i := 1; i < len(layers); i++ {
		higher |= layers[i][y] >> x & 1 << (i - 1)
	}
	if higher != 0 {
		return higher + 1
	}
	return layers[0][y] >> x & 1
}
