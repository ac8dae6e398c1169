package hashlife

import "vie/sim/internal/memory"

// A stepTable remembers the results of steps that a node has no room for, such as those
// that are shorter than its full leap. The length is part of the key, so a change of speed
// forgets nothing.
type stepTable[T id | pair] struct {
	slots memory.Array[stepSlot[T]]
	used  int
}

type stepSlot[T id | pair] struct {
	generations  int64
	from, result T
}

func (t *stepTable[T]) reset() {
	t.slots.Free()
	t.slots.Resize(256, 0)
	t.used = 0
}

// find returns the slot of a step, or the empty one where it belongs.
func (t *stepTable[T]) find(from T, generations int64) *stepSlot[T] {
	slots := t.slots.Items
	i := int(mix(uint64(from)^0x9e3779b97f4a7c15, uint64(generations)^0xd1b54a32d192ed03) >> 1)
	for ; ; i++ {
		s := &slots[i&(len(slots)-1)]
		if s.from == 0 || s.from == from && s.generations == generations {
			return s
		}
	}
}

// remember adds a step. If the table must grow, it does so within the limit of s.
func (t *stepTable[T]) remember(s *store, from T, generations int64, result T) {
	*t.find(from, generations) = stepSlot[T]{generations, from, result}
	t.used++
	if 8*t.used <= 5*len(t.slots.Items) {
		return
	}
	s.checkRoom(2 * t.slots.Bytes())
	old := t.slots
	t.slots = memory.Array[stepSlot[T]]{}
	t.slots.Resize(2*len(old.Items), 0)
	for _, kept := range old.Items {
		if kept.from != 0 {
			*t.find(kept.from, kept.generations) = kept
		}
	}
	old.Free()
}
