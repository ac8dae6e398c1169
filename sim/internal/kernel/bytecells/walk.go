package bytecells

import (
	"unsafe"

	"vie/sim/internal/ruledef/tree"
)

// A walker takes cells down a decision tree. One cell's loads must wait for each other,
// so it takes the six of a strip down together.
type walker struct {
	offsets []uint8 // of each level's cell in a strip, for the first of the six
	root    uint32
	// entries is the tree's, with so much room after it that any byte is safe to look up.
	entries []uint32
}

func newWalker(t *tree.Tree) *walker {
	const room = 2 * 256
	w := &walker{root: t.Root, entries: make([]uint32, len(t.Entries)+room)}
	copy(w.entries, t.Entries)
	for _, place := range t.Order {
		dx, dy := place.Offset()
		w.offsets = append(w.offsets, uint8((dy+1)*stripWidth+dx+1))
	}
	return w
}

func (w *walker) next(s *strip) uint64 {
	entries := unsafe.Pointer(&w.entries[0])
	descend := func(node uint32, state uint8) uint32 {
		return *(*uint32)(unsafe.Add(entries, 4*uintptr(node+uint32(state))))
	}
	a, b, c, d, e, f := w.root, w.root, w.root, w.root, w.root, w.root
	for _, offset := range w.offsets {
		cells := (*[stripDecides]uint8)(s[offset:])
		a, b, c = descend(a, cells[0]), descend(b, cells[1]), descend(c, cells[2])
		d, e, f = descend(d, cells[3]), descend(e, cells[4]), descend(f, cells[5])
	}
	return uint64(a) | uint64(b)<<8 | uint64(c)<<16 | uint64(d)<<24 | uint64(e)<<32 | uint64(f)<<40
}

// An asker steps a table that has no tree to walk.
type asker struct{ *tree.Tree }

func (a asker) next(s *strip) (states uint64) {
	for x := range stripDecides {
		var cells [9]uint8
		for row := range 3 {
			copy(cells[3*row:], s[row*stripWidth+x:][:3])
		}
		states |= uint64(a.Next(cells)) << (8 * x)
	}
	return states
}
