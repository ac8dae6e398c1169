package hashlife

import (
	"math/bits"

	"vie/sim/internal/memory"
)

// An index finds places in an arena by hash, with linear probing. It is at most three
// quarters full, so a place fits in the bits that number the slots, and the rest of
// a slot holds more of the hash: a probe that misses rarely touches the arena. With
// four bytes a slot, more of the index stays in the cache, and that decides the
// speed on a large pattern.
type index struct {
	slots memory.Array[uint32]
	mask  uint32
}

// reset empties the index and gives it room for so many places.
func (x *index) reset(places int) {
	size := 1 << max(8, bits.Len(uint(4*places/3)))
	x.slots.Free()
	x.slots.Resize(size, 0)
	x.mask = uint32(size - 1)
}

func (x *index) crowded(places int) bool { return 4*places >= 3*len(x.slots.Items) }

// add puts in a place that is not there yet.
func (x *index) add(hash uint32, place int) {
	slots, i := x.slots.Items, hash&x.mask
	for slots[i] != 0 {
		i = (i + 1) & x.mask
	}
	slots[i] = hash&^x.mask | uint32(place)
}

// An index is rebuilt from its arena, so the old one is freed first.

func (s *store) indexNodes() {
	s.nodeIndex.reset(s.nodeCount)
	for n := 1; n < s.nodeCount; n++ {
		k := &s.nodes.Items[n].kids
		s.nodeIndex.add(hashQuad(k[0], k[1], k[2], k[3]), n)
	}
}

func (s *store) indexLeaves() {
	s.leafIndex.reset(s.leafCount)
	for n := 1; n < s.leafCount; n++ {
		hash, _ := hashLeaf(s.leaf(id(n)))
		s.leafIndex.add(hash, n)
	}
}
