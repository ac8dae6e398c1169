package hashlife

import (
	"math/bits"

	"vie/sim/internal/memory"
)

// An index finds ids by hash, with linear probing. The hash stands beside the id,
// so a probe that misses touches no node. Its top bits pick the slot, so doubling
// reads and writes both tables in order.
type index struct {
	slots memory.Array[slot]
	shift uint
}

type slot struct {
	hash uint32
	id   id
}

// reset empties the index and gives it room for so many ids.
func (x *index) reset(ids int) {
	size := max(8, bits.Len(uint(2*ids)))
	x.slots.Free()
	x.slots.Resize(1<<size, 0)
	x.shift = uint(32 - size)
}

func (x *index) home(hash uint32) int { return int(hash >> (x.shift & 31)) }

func (x *index) crowded(ids int) bool { return 8*ids > 5*len(x.slots.Items) }

// add puts in a slot that is not there yet.
func (x *index) add(s slot) {
	slots, i := x.slots.Items, x.home(s.hash)
	for slots[i].id != 0 {
		i = (i + 1) & (len(slots) - 1)
	}
	slots[i] = s
}

func (x *index) double() {
	old := x.slots
	x.slots = memory.Array[slot]{}
	x.slots.Resize(2*len(old.Items), 0)
	x.shift--
	for _, s := range old.Items {
		if s.id != 0 {
			x.add(s)
		}
	}
	old.Free()
}

// A stepTable remembers the results of steps that are shorter than a node's full
// leap. The length is part of the key, so a change of speed forgets nothing.
type stepTable struct {
	slots memory.Array[stepSlot]
	used  int
}

type stepSlot struct {
	generations  int64
	from, result id
}

func (t *stepTable) reset() {
	t.slots.Free()
	t.slots.Resize(256, 0)
	t.used = 0
}

// find returns the slot of a step, or the empty one where it belongs.
func (t *stepTable) find(from id, generations int64) *stepSlot {
	slots := t.slots.Items
	i := int(mix(uint64(from)^0x9e3779b97f4a7c15, uint64(generations)^0xd1b54a32d192ed03) >> 1)
	for ; ; i++ {
		if s := &slots[i&(len(slots)-1)]; s.from == 0 || s.from == from && s.generations == generations {
			return s
		}
	}
}

func (s *store) remember(step stepSlot) {
	t := &s.steps
	*t.find(step.from, step.generations) = step
	if t.used++; 8*t.used <= 5*len(t.slots.Items) {
		return
	}
	s.afford(2 * t.slots.Bytes())
	old := t.slots
	t.slots = memory.Array[stepSlot]{}
	t.slots.Resize(2*len(old.Items), 0)
	for _, kept := range old.Items {
		if kept.from != 0 {
			*t.find(kept.from, kept.generations) = kept
		}
	}
	old.Free()
}
