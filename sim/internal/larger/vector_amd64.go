//go:build !purego

package larger

import (
	"slices"

	"vie/sim/internal/kernel"
)

func narrowPasses(set kernel.Set) passes[uint16] {
	if set == kernel.Go {
		return plainPasses[uint16]{}
	}
	return vectorPasses{}
}

// vectorPasses use AVX2, and leave the rare cases to plain Go.
type vectorPasses struct{ plainPasses[uint16] }

var onlyLiveCells = [256]uint8{1: 1}

func (p vectorPasses) weigh(sums []uint16, cells []uint8, weights *[256]uint8) {
	if *weights != onlyLiveCells {
		p.plainPasses.weigh(sums, cells, weights)
		return
	}
	weighAVX2(&sums[0], &cells[:len(sums)][0], len(sums))
}

func (p vectorPasses) run(sums []uint16, from, step int) {
	switch {
	case step == 1:
		runAlongAVX2(&sums[from], len(sums)-from)
	case step >= 16:
		runDownAVX2(&sums[from], &sums[from-step], len(sums)-from)
	default:
		p.plainPasses.run(sums, from, step)
	}
}

func (vectorPasses) count(counts, sums []uint16, from int, terms []placedTerm) {
	if len(terms) == 0 {
		clear(counts)
		return
	}
	countAVX2(&counts[0], &sums[from], len(counts), &terms[0], len(terms))
}

// A vectorFate is a fate as comparisons and arithmetic. The assembly knows its layout.
type vectorFate struct {
	births, survivals []vectorSpan
	born, fallen      uint8 // what state 0 becomes if it lives, and state 1 if it does not
	ageing            uint8 // what a generation adds to any other state
	expired           uint8 // the state that is then 0
}

type vectorSpan struct{ low, width uint16 }

// maxVectorSpans is about where looking each count up becomes quicker.
const maxVectorSpans = 40

func newVectorFate(f *fate) *vectorFate {
	v := &vectorFate{born: f.next[0][1], fallen: f.next[1][0], ageing: 0xff}
	if v.fallen != 0 {
		last := 2 + slices.Index(f.next[2:], [2]uint8{})
		v.ageing, v.expired = 1, uint8(last+1)
	}
	for _, s := range f.births {
		v.births = append(v.births, vectorSpan{uint16(s.Low), uint16(s.High - s.Low)})
	}
	for _, s := range f.survivals {
		v.survivals = append(v.survivals, vectorSpan{uint16(s.Low), uint16(s.High - s.Low)})
	}
	return v
}

func (p vectorPasses) decide(next, cells []uint8, counts []uint16, f *fate) {
	if len(f.births)+len(f.survivals) > maxVectorSpans {
		p.plainPasses.decide(next, cells, counts, f)
		return
	}
	if f.vector == nil {
		f.vector = newVectorFate(f)
	}
	decideAVX2(&next[0], &cells[0], &counts[0], len(next), f.vector)
}

//go:noescape
func weighAVX2(sums *uint16, cells *uint8, n int)

//go:noescape
func runAlongAVX2(sums *uint16, n int)

//go:noescape
func runDownAVX2(sums, before *uint16, n int)

//go:noescape
func countAVX2(counts, sums *uint16, n int, terms *placedTerm, termCount int)

//go:noescape
func decideAVX2(next, cells *uint8, counts *uint16, n int, f *vectorFate)
