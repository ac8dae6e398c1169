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

// A search starts at a group of so many slots, which lie in one cache line. Few places
// lie beyond their group.
const groupSize = 4

// first returns the slot at which the search for a hash starts.
func (x *index) first(hash uint32) uint32 { return hash & x.mask &^ (groupSize - 1) }

// guess finds the place that each hash most likely stands for, or 0. It takes no
// branch that the processor could predict wrongly.
func (x *index) guess(places []id, hashes []uint32) {
	slots, mask := x.slots.Items, x.mask
	places = places[:len(hashes)]
	for i, hash := range hashes {
		first, rest := int(hash&mask&^(groupSize-1)), hash&^mask
		near := slots[first : first+groupSize : first+groupSize]
		// Of a slot that has the same rest of a hash, only the place is left.
		least := min(near[0]^rest, near[1]^rest, near[2]^rest, near[3]^rest)
		if least > mask {
			least = 0
		}
		places[i] = id(least)
	}
}

// add puts in a place that is not there yet.
func (x *index) add(hash uint32, place int) {
	slots, i := x.slots.Items, x.first(hash)
	for slots[i] != 0 {
		i = (i + 1) & x.mask
	}
	slots[i] = hash&^x.mask | uint32(place)
}

// An index is rebuilt from its arena, so the old one is freed first.

func (s *store) indexNodes() {
	s.nodeIndex.reset(s.nodeCount)
	var hashes [64]uint32
	for first := 1; first < s.nodeCount; first += len(hashes) {
		batch := hashes[:min(len(hashes), s.nodeCount-first)]
		for i := range batch {
			batch[i] = s.nodes.Items[first+i].key().hash()
		}
		s.nodeIndex.prefetch(batch)
		for i, hash := range batch {
			s.nodeIndex.add(hash, first+i)
		}
	}
}

func (s *store) indexLeaves() {
	s.leafIndex.reset(s.leafCount)
	for n := 1; n < s.leafCount; n++ {
		hash, _ := hashLeaf(s.leaf(id(n)))
		s.leafIndex.add(hash, n)
	}
}
