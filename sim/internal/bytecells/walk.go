package bytecells

import (
	"unsafe"

	"vie/sim/internal/tree"
	"vie/sim/rule"
)

// For returns the Rule that steps a table, or a rule with marks.
func For(r rule.Rule) Rule {
	if r.HasMarks() {
		return newMarked(r)
	}
	t := r.DecisionTree()
	if t.Entries == nil {
		return asker{t}
	}
	return newWalker(t)
}

// An asker steps a table that has no tree to walk.
type asker struct{ *tree.Tree }

func (a asker) Step(dst, src Sheet, _ bool, _ int64) {
	for y := range dst.Height {
		for x := range dst.Width {
			var cells [9]uint8
			for row := range 3 {
				copy(cells[3*row:], src.Row(y + row)[x:x+3])
			}
			dst.Row(y)[x] = a.Next(cells)
		}
	}
}

// A walker takes each cell down a decision tree. One cell's loads wait for each other,
// but the processor overlaps those of the next cells, so long as no branch intervenes.
// That is why the loops check no bounds.
type walker struct {
	order []tree.Place
	root  uint32
	// entries is the tree's, with so much room after it that any byte is safe to look up.
	entries []uint32
}

func newWalker(t *tree.Tree) *walker {
	const room = 2 * 256
	entries := make([]uint32, len(t.Entries)+room)
	copy(entries, t.Entries)
	return &walker{t.Order, t.Root, entries}
}

// offsets returns where each level's cell lies, from the north-west one.
func (w *walker) offsets(stride int) (all [9]int) {
	for level, place := range w.order {
		dx, dy := place.Offset()
		all[level] = (dy+1)*stride + dx + 1
	}
	return all
}

func (w *walker) Step(dst, src Sheet, _ bool, _ int64) {
	_ = src.Row(dst.Height + 1)[dst.Width+1] // the one check of bounds
	offsets, entries, root := w.offsets(src.Stride), unsafe.Pointer(&w.entries[0]), w.root
	for y := range dst.Height {
		out, row := dst.Row(y), unsafe.Pointer(&src.Cells[y*src.Stride])
		switch len(w.order) {
		case 5:
			walkFive(out, row, &offsets, entries, root)
		case 9:
			walkNine(out, row, &offsets, entries, root)
		default:
			walkAny(out, row, offsets[:len(w.order)], entries, root)
		}
	}
}

// descend follows the entry of a node for the cell at an offset.
func descend(entries unsafe.Pointer, node uint32, cell unsafe.Pointer, offset int) uint32 {
	return *(*uint32)(unsafe.Add(entries, 4*uintptr(node+uint32(*(*uint8)(unsafe.Add(cell, offset))))))
}

func walkFive(out []uint8, row unsafe.Pointer, offsets *[9]int, entries unsafe.Pointer, root uint32) {
	a, b, c, d, e := offsets[0], offsets[1], offsets[2], offsets[3], offsets[4]
	for x := range out {
		cell := unsafe.Add(row, x)
		node := descend(entries, root, cell, a)
		node = descend(entries, node, cell, b)
		node = descend(entries, node, cell, c)
		node = descend(entries, node, cell, d)
		out[x] = uint8(descend(entries, node, cell, e))
	}
}

func walkNine(out []uint8, row unsafe.Pointer, offsets *[9]int, entries unsafe.Pointer, root uint32) {
	for x := range out {
		cell := unsafe.Add(row, x)
		node := descend(entries, root, cell, offsets[0])
		node = descend(entries, node, cell, offsets[1])
		node = descend(entries, node, cell, offsets[2])
		node = descend(entries, node, cell, offsets[3])
		node = descend(entries, node, cell, offsets[4])
		node = descend(entries, node, cell, offsets[5])
		node = descend(entries, node, cell, offsets[6])
		node = descend(entries, node, cell, offsets[7])
		out[x] = uint8(descend(entries, node, cell, offsets[8]))
	}
}

func walkAny(out []uint8, row unsafe.Pointer, offsets []int, entries unsafe.Pointer, root uint32) {
	for x := range out {
		node := root
		for _, offset := range offsets {
			node = descend(entries, node, unsafe.Add(row, x), offset)
		}
		out[x] = uint8(node)
	}
}
