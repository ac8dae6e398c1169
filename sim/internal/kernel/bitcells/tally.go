package bitcells

import (
	"math/bits"

	"vie/sim/board"
)

// A Tally is the figures of the centre of four leaves in one generation. Each has
// 21 bits, so that those of up to MaxTallies leaves can be summed as one word.
type Tally uint64

// MaxTallies is how many tallies can be summed.
const MaxTallies = 1<<21/(board.LeafSize*board.LeafSize) - 1

// Figures returns the live cells, those just born, and those in higher states.
func (t Tally) Figures() (alive, births, others uint64) {
	const mask = 1<<21 - 1
	return uint64(t) & mask, uint64(t) >> 21 & mask, uint64(t) >> 42
}

func (p *Program) tally(now, before, counters []uint64) Tally {
	const first = wide + margin
	// Two rows of the centre make one word.
	centres := func(rows *[board.LeafSize]uint64, y int) uint64 {
		return uint64(uint32(rows[y]>>margin)) | rows[y+1]>>margin<<32
	}
	var alive, births, others int
	is, was := (*[board.LeafSize]uint64)(now[first:]), (*[board.LeafSize]uint64)(before[first:])
	for y := 0; y < board.LeafSize-1; y += 2 {
		cells := centres(is, y)
		alive, births = alive+bits.OnesCount64(cells), births+bits.OnesCount64(cells&^centres(was, y))
	}
	for y := 0; y < board.LeafSize && p.counterLayers > 0; y += 2 {
		var busy uint64
		for layer := range p.counterLayers {
			busy |= centres((*[board.LeafSize]uint64)(counters[layer*blockStride+first:]), y)
		}
		others += bits.OnesCount64(busy)
	}
	return Tally(alive) | Tally(births)<<21 | Tally(others)<<42
}
