package dense

import "vie/sim/internal/kernel/bitcells"

// halo is how many rows a slab borrows from each neighbour, and so how many
// generations it can go alone. Both halos together fill one word.
const halo = 32

// A slab is the part of the grid that one goroutine steps.
type slab struct {
	*sheet
	above, below *slab // nil at a dead edge, or if the sheet joins its own edges
	first, own   int   // the rows of the sheet that are not borrowed

	// The slab's first and last rows, one to a bit, for each layer. Neighbours
	// read one copy while it writes the other, so a round needs one barrier.
	edges [2][][]uint64

	remembered []uint64 // each layer of each row, as Remember found it
}

func (s *slab) shared() bool { return s.above != nil || s.below != nil }

func (s *slab) publishEdges(round int) {
	edges := &s.edges[round&1]
	for layer := range s.program.Layers() {
		if layer == len(*edges) {
			*edges = append(*edges, bitcells.Words(len(s.deadRow)))
		}
		for i := range 2 * halo {
			y := s.first + i
			if i >= halo {
				y += s.own - 2*halo
			}
			row, bit := s.place(y)
			s.set.Blend((*edges)[layer], (*edges)[layer], s.layer(row, layer), 0, i-bit, 1<<i)
		}
	}
}

func (s *slab) borrowEdges(round int) {
	borrow := func(from *slab, firstBit, firstRow int) {
		for layer, edges := range from.edges[round&1] {
			for i := range halo {
				row, bit := s.place(firstRow + i)
				s.set.Blend(s.layer(row, layer), s.layer(row, layer), edges, 0, bit-firstBit-i, 1<<bit)
			}
		}
	}
	if s.above != nil {
		borrow(s.above, halo, 0)
	}
	if s.below != nil {
		borrow(s.below, 0, s.first+s.own)
	}
}
