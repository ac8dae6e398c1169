package board

import (
	"errors"

	"vie/sim/internal/layer"
)

// Limit is the largest coordinate, and -Limit the smallest.
const Limit = 1<<62 - 1

// ErrRange reports cells beyond the Limit.
var ErrRange = errors.New("the pattern passes the coordinate limit of ±2^62")

// The root is centred on the origin, and is as small as it can be. Equal boards
// therefore have equal roots.
const (
	minRootLevel = LeafLevel + 1
	maxRootLevel = 63
)

// A Board gives each cell of the plane a state: 0 is empty, 1 is alive, and the
// rule gives the others their meaning. The zero Board is empty.
type Board struct{ root *Node }

// FromRoot returns the board whose cell 0,0 is the top-left cell of the
// south-east child of root, which must not be a leaf.
func FromRoot(root *Node) (Board, error) {
	b := trimmed(root)
	if b.root != nil && b.root.Level() >= maxRootLevel {
		if b.root.Level() > maxRootLevel {
			return Board{}, ErrRange
		}
		r, _ := b.Bounds()
		if !Plane().Covers(r) {
			return Board{}, ErrRange
		}
	}
	return b, nil
}

// Root returns the tree, as FromRoot takes it. It is nil for an empty board.
func (b Board) Root() *Node { return b.root }

func trimmed(root *Node) Board {
	for root != nil && root.Level() > minRootLevel {
		var inner [4]*Node
		for q, kid := range root.kids {
			for i, grandchild := range kid.Children() {
				if i == 3-q {
					inner[q] = grandchild
				} else if grandchild != nil {
					return Board{root}
				}
			}
		}
		root = Join(inner)
	}
	return Board{root}
}

// rootAt returns the root padded with empty space to the given level.
func (b Board) rootAt(level int) *Node {
	root := b.root
	for root != nil && root.Level() < level {
		var kids [4]*Node
		for q, kid := range root.kids {
			var around [4]*Node
			around[3-q] = kid
			kids[q] = Join(around)
		}
		root = Join(kids)
	}
	return root
}

func (b Board) level() int {
	if b.root == nil {
		return minRootLevel
	}
	return b.root.Level()
}

// Alive returns how many cells are in state 1.
func (b Board) Alive() Count {
	if b.root == nil {
		return Count{}
	}
	return b.root.alive
}

// Occupied returns how many cells are not empty.
func (b Board) Occupied() Count {
	if b.root == nil {
		return Count{}
	}
	return b.root.occupied
}

// IsEmpty reports whether every cell is empty.
func (b Board) IsEmpty() bool { return b.root == nil }

// Hash returns a digest of the cells and their places.
func (b Board) Hash() Hash { return b.root.Hash() }

// Equal reports whether both boards have the same cells, in constant time.
func (b Board) Equal(other Board) bool { return b.Hash() == other.Hash() }

// Get returns the state of the cell at p.
func (b Board) Get(p Point) uint8 {
	n, at := b.root, rootSquare(b.level())
	if !at.rect().Contains(p) {
		return 0
	}
	for n != nil && at.level > LeafLevel {
		q := at.quadrantOf(p)
		n, at = n.kids[q], at.child(q)
	}
	return layer.StateAt(n.Layers(), int(p.X&leafMask), int(p.Y&leafMask))
}

// Set returns b with the cell at p in the given state. A cell beyond the Limit
// cannot be set.
func (b Board) Set(p Point, state uint8) Board {
	if !Plane().Contains(p) {
		return b
	}
	level := max(b.level(), levelCovering(Rect{p, p}))
	return trimmed(set(b.rootAt(level), rootSquare(level), p, state))
}

func set(n *Node, at square, p Point, state uint8) *Node {
	if at.level == LeafLevel {
		var layers layerSet
		layers.load(n)
		layers.paint(int(p.Y&leafMask), 1<<(p.X&leafMask), state)
		return Leaf(layers[:])
	}
	kids, q := n.Children(), at.quadrantOf(p)
	kids[q] = set(kids[q], at.child(q), p, state)
	return Join(kids)
}
