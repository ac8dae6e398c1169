package board

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// A leaf is 32 cells a side: that is the size on which the engines' vector
// kernels work, and at which a node's own fields cost less than its cells.
const (
	LeafLevel = 5
	LeafSize  = 1 << LeafLevel
	leafMask  = LeafSize - 1
)

// A Layer holds one bit for each cell of a leaf: bit x of word y.
//
// Layer 0 marks the live cells. The layers after it hold, in binary and low bit
// first, the state less one of the cells in higher states. So neighbours are
// counted from layer 0 alone, and a nascent cell holds its countdown.
type Layer [LeafSize]uint32

// maxLayers is enough for 256 states.
const maxLayers = 9

// A Hash digests the content of a Node. It is good for one run of the program.
type Hash struct{ hi, lo uint64 }

// A Node is an immutable square of 2^Level cells a side: a leaf, or four
// children. The nil Node is empty space of any size, and no other is empty.
type Node struct {
	hash                    Hash
	alive, occupied         Count
	aliveDots, occupiedDots thumbnail
	kids                    [4]*Node
	layers                  []Layer
	level                   uint8
	packedExtremes          atomic.Uint32 // 0 until they are asked for
}

// Leaf returns a leaf that holds a copy of the layers.
func Leaf(layers []Layer) *Node {
	for len(layers) > 0 && layers[len(layers)-1] == (Layer{}) {
		layers = layers[:len(layers)-1]
	}
	if len(layers) == 0 {
		return nil
	}
	var n *Node
	alive, aliveDots := layers[0].count(), layers[0].thumbnail()
	if len(layers) == 1 { // the usual leaf takes one allocation
		both := &struct {
			node   Node
			layers [1]Layer
		}{layers: [1]Layer{layers[0]}}
		n = &both.node
		n.layers, n.occupied, n.occupiedDots = both.layers[:], alive, aliveDots
	} else {
		all := occupancy(layers)
		n = &Node{layers: append([]Layer(nil), layers...), occupied: all.count(), occupiedDots: all.thumbnail()}
	}
	n.level, n.alive, n.aliveDots = LeafLevel, alive, aliveDots
	n.hash = digest(unsafe.Slice((*byte)(unsafe.Pointer(&n.layers[0])), len(layers)*4*LeafSize))
	return n
}

// Join returns the node with these children, all of one level, in the order
// north-west, north-east, south-west, south-east.
func Join(kids [4]*Node) *Node {
	if kids == [4]*Node{} {
		return nil
	}
	n := &Node{kids: kids, hash: joinHash(kids)}
	for q, kid := range kids {
		if kid != nil {
			n.level = kid.level + 1
			n.alive, n.occupied = n.alive.Add(kid.alive), n.occupied.Add(kid.occupied)
			n.aliveDots |= kid.aliveDots.inQuadrant(q)
			n.occupiedDots |= kid.occupiedDots.inQuadrant(q)
		}
	}
	return n
}

func joinHash(kids [4]*Node) Hash {
	hashes := [4]Hash{kids[0].Hash(), kids[1].Hash(), kids[2].Hash(), kids[3].Hash()}
	return digest((*[unsafe.Sizeof(hashes)]byte)(unsafe.Pointer(&hashes))[:])
}

func digest(content []byte) Hash {
	sum := xxh3.Hash128(content)
	return Hash{sum.Hi, sum.Lo}
}

// Level returns the base 2 logarithm of the side of a node that is not nil.
func (n *Node) Level() int { return int(n.level) }

// Hash returns the node's digest. Nodes with equal content have equal hashes.
func (n *Node) Hash() Hash {
	if n == nil {
		return Hash{}
	}
	return n.hash
}

// Children returns the children, as Join takes them.
func (n *Node) Children() [4]*Node {
	if n == nil {
		return [4]*Node{}
	}
	return n.kids
}

// Layers returns a leaf's layers, which must not be changed. The last is not empty.
func (n *Node) Layers() []Layer {
	if n == nil {
		return nil
	}
	return n.layers
}

func (l *Layer) count() Count {
	total := 0
	for y := 0; y < LeafSize; y += 2 {
		total += bits.OnesCount64(uint64(l[y]) | uint64(l[y+1])<<32)
	}
	return CountOf(uint64(total))
}

// occupancy marks the cells that are not empty.
func occupancy(layers []Layer) Layer {
	if len(layers) == 1 {
		return layers[0]
	}
	var all Layer
	for i := range layers {
		for y := range all {
			all[y] |= layers[i][y]
		}
	}
	return all
}

// layerBits returns the layers in which a cell of this state is marked.
func layerBits(state uint8) uint {
	if state <= 1 {
		return uint(state)
	}
	return uint(state-1) << 1
}

// A layerSet is a leaf under construction.
type layerSet [maxLayers]Layer

func (s *layerSet) load(n *Node) { copy(s[:], n.Layers()) }

// paint gives the marked cells of row y a state.
func (s *layerSet) paint(y int, marked uint32, state uint8) {
	for i := range s {
		s[i][y] &^= marked
		if layerBits(state)>>i&1 != 0 {
			s[i][y] |= marked
		}
	}
}
