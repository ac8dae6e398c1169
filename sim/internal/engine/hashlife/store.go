package hashlife

import (
	"math/bits"
	"unsafe"

	"vie/sim/internal/memory"
)

// An id names a node or a leaf by its place in an arena. 0 is empty space of any
// size, and leaves have the top bit set. A node is always made after its children.
type id uint32

const leafBit id = 1 << 31

type quad [4]id

// A node is 20 bytes and holds no pointer, so three fit in a cache line and Go's
// collector never looks at them. Its level is known to whoever visits it.
type node struct {
	kids quad
	leap id // the complement of the full leap's result, or 0 until that is known
}

// A store keeps one copy of each distinct node and leaf.
type store struct {
	limit     int64
	leafWords int

	nodes     memory.Array[node]
	nodeCount int
	nodeIndex index

	leaves    memory.Array[uint64] // the words of each leaf, one after another
	leafCount int
	leafIndex index

	steps, walledSteps stepTable[id]
	pairSteps          stepTable[pair]
	motions            motionTable

	hashes [maxJoins]uint32 // of the keys that joinAll is joining
}

// storeFull is the panic by which a store that is at its limit unwinds a leap.
type storeFull struct{}

func (s *store) init(limit int64, leafWords int) {
	*s = store{limit: limit, leafWords: leafWords, nodeCount: 1, leafCount: 1}
	s.nodes.Resize(256, 256)
	s.nodes.Items[0].leap = ^id(0) // empty space stays empty
	s.leaves.Resize(16*leafWords, 16*leafWords)
	s.nodeIndex.reset(0)
	s.leafIndex.reset(0)
	s.forgetSteps()
}

// forgetSteps drops all that is known of nodes and is not kept in them.
func (s *store) forgetSteps() {
	s.steps.reset()
	s.walledSteps.reset()
	s.pairSteps.reset()
	s.motions.reset()
}

func (s *store) free() {
	s.nodes.Free()
	s.leaves.Free()
	s.nodeIndex.slots.Free()
	s.leafIndex.slots.Free()
	s.steps.slots.Free()
	s.walledSteps.slots.Free()
	s.pairSteps.slots.Free()
	s.motions.reset()
}

func (s *store) bytes() int64 {
	return s.nodes.Bytes() + s.leaves.Bytes() + s.nodeIndex.slots.Bytes() + s.leafIndex.slots.Bytes() +
		s.steps.slots.Bytes() + s.walledSteps.slots.Bytes() + s.pairSteps.slots.Bytes() + s.motions.bytes()
}

// checkRoom makes sure that the store may take more bytes.
func (s *store) checkRoom(more int64) {
	if s.bytes()+more > s.limit {
		panic(storeFull{})
	}
}

// extend gives an arena room for a further eighth, in whole units of items.
func extend[T node | uint64](s *store, arena *memory.Array[T], unit int) {
	length := len(arena.Items)
	size, more := arena.Bytes()/int64(length), (length/unit/8+64)*unit
	if (length+more)/unit >= int(leafBit)-1 {
		panic(storeFull{})
	}
	s.checkRoom(size * int64(more))
	arena.Resize(length+more, int(s.limit/size))
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return hi ^ lo
}

// leaf returns the words of a leaf, until the next one is made.
func (s *store) leaf(leaf id) []uint64 {
	return s.leaves.Items[int(leaf&^leafBit)*s.leafWords:][:s.leafWords]
}

// draft returns room in which to draw a leaf for internLeaf.
func (s *store) draft() []uint64 {
	if s.leafCount*s.leafWords == len(s.leaves.Items) {
		extend(s, &s.leaves, s.leafWords)
	}
	return s.leaf(id(s.leafCount))
}

// hashLeaf takes the words eight at a time.
func hashLeaf(words []uint64) (hash uint32, empty bool) {
	var sum, marks uint64
	for ; len(words) >= 8; words = words[8:] {
		w := (*[8]uint64)(words)
		marks |= w[0] | w[1] | w[2] | w[3] | w[4] | w[5] | w[6] | w[7]
		sum = sum*0x9e3779b97f4a7c15 +
			mix(w[0]^0xa0761d6478bd642f, w[1]^0xe7037ed1a0b428db) + mix(w[2]^0x8ebc6af09c88c6e3, w[3]^0x589965cc75374cc3) +
			mix(w[4]^0x1d8e4e27c47d124f, w[5]^0xeb44accab455d165) + mix(w[6]^0xbf58476d1ce4e5b9, w[7]^0x94d049bb133111eb)
	}
	return uint32(sum * 0xff51afd7ed558ccd >> 32), marks == 0
}

// internLeaf returns the one stored copy of the leaf that is drawn in the draft.
func (s *store) internLeaf(draft []uint64) id {
	hash, empty := hashLeaf(draft)
	if empty {
		return 0
	}
	slots, mask := s.leafIndex.slots.Items, s.leafIndex.mask
	i := s.leafIndex.first(hash)
	for ; slots[i] != 0; i = (i + 1) & mask {
		if (slots[i]^hash)&^mask == 0 && sameWords(s.leaf(id(slots[i]&mask)), draft) {
			return id(slots[i]&mask) | leafBit
		}
	}
	made := id(s.leafCount)
	s.leafCount++
	slots[i] = hash&^mask | uint32(made)
	if s.leafIndex.crowded(s.leafCount) {
		s.checkRoom(s.leafIndex.slots.Bytes())
		s.indexLeaves()
	}
	return made | leafBit
}

// sameWords compares as strings are compared, which is with vector instructions.
func sameWords(a, b []uint64) bool {
	return unsafe.String((*byte)(unsafe.Pointer(&a[0])), 8*len(a)) == unsafe.String((*byte)(unsafe.Pointer(&b[0])), 8*len(b))
}
