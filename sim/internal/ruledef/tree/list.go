package tree

import "math/bits"

// A list is a table that is tried transition by transition, 64 at a time. A few lines
// with many overlapping variables can make a tree of millions of nodes, and yet a short
// list.
type list struct {
	outputs []uint8
	// allowed has, for each level and state, a bit for each transition that accepts it.
	allowed [][][]uint64
}

// maxListed is the longest list. With it, a cell takes some microseconds.
const maxListed = 1 << 18

func (l *list) next(order []Place, cells [9]uint8) uint8 {
	var allowed [9][]uint64
	for level, place := range order {
		allowed[level] = l.allowed[level][cells[place]]
	}
	for word, matches := range allowed[0] {
		for level := 1; matches != 0 && level < len(order); level++ {
			matches &= allowed[level][word]
		}
		if matches != 0 {
			return l.outputs[64*word+bits.TrailingZeros64(matches)]
		}
	}
	return cells[Centre]
}

// listLength returns how many transitions there are once each order of the neighbours
// is written out.
func (t *Table) listLength() (length int64) {
	for _, id := range t.whole {
		length += int64(t.tails[id].orders)
	}
	return length
}

func (t *Table) list() *list {
	l, words := &list{}, (t.listLength()+63)/64
	for range t.Order {
		byState := make([][]uint64, 256)
		for state := range t.States {
			byState[state] = make([]uint64, words)
		}
		for state := t.States; state < len(byState); state++ { // no cell should be in these
			byState[state] = byState[0]
		}
		l.allowed = append(l.allowed, byState)
	}
	var write func(id uint32, level int)
	write = func(id uint32, level int) {
		if level == len(t.Order) {
			l.outputs = append(l.outputs, uint8(id))
		}
		for _, s := range t.tails[id].steps {
			first := len(l.outputs)
			write(s.next, level+1)
			for _, state := range t.sets[s.set] {
				setBits(l.allowed[level][state], first, len(l.outputs))
			}
		}
	}
	for _, id := range t.whole {
		write(id, 0)
	}
	return l
}

// setBits sets the bits from first up to end.
func setBits(words []uint64, first, end int) {
	for first < end {
		n := min(end-first, 64-first%64)
		words[first/64] |= (1<<n - 1) << (first % 64)
		first += n
	}
}
