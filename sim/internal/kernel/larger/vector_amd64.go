//go:build !purego

package larger

import (
	"slices"

	"vie/sim/internal/kernel/bitcells"
)

func narrowPasses(set bitcells.Set) passes[uint16] {
	if set == bitcells.Go {
		return plainPasses[uint16]{}
	}
	return &vectorPasses[uint16]{weigh16, sumAreas16, runAlong16, runDown16, count16, decide16, plainPasses[uint16]{}}
}

func widePasses(set bitcells.Set) passes[uint32] {
	if set == bitcells.Go {
		return plainPasses[uint32]{}
	}
	return &vectorPasses[uint32]{weigh32, sumAreas32, runAlong32, runDown32, count32, decide32, plainPasses[uint32]{}}
}

// vectorPasses use AVX2, and leave the rare cases to plain Go.
type vectorPasses[L lane] struct {
	weighAVX2    func(sums *L, cells *uint8, n int)
	sumAreasAVX2 func(sums, before *L, cells *uint8, n int) // weigh, runAlong and runDown in one pass
	runAlongAVX2 func(sums *L, n int)
	runDownAVX2  func(sums, before *L, n int)
	countAVX2    func(counts, sums *L, n int, terms *placedTerm, termCount int)
	decideAVX2   func(next, cells *uint8, counts *L, n int, f *vectorFate)
	plain        plainPasses[L]
}

var onlyLiveCells = [256]uint8{1: 1}

func (p *vectorPasses[L]) Sum(sums []L, from int, cells []uint8, weights *[256]uint8, steps []int) {
	n := len(sums) - from
	switch {
	case *weights != onlyLiveCells:
		p.plain.weigh(sums[from:], cells, weights)
	case len(steps) >= 2 && steps[0] == 1 && steps[1] >= 32:
		p.sumAreasAVX2(&sums[from], &sums[from-steps[1]], &cells[:n][0], n)
		steps = steps[2:]
	default:
		p.weighAVX2(&sums[from], &cells[:n][0], n)
	}
	for _, step := range steps {
		p.run(sums, from, step)
	}
}

func (p *vectorPasses[L]) run(sums []L, from, step int) {
	switch {
	case step == 1:
		p.runAlongAVX2(&sums[from], len(sums)-from)
	case step >= 16:
		p.runDownAVX2(&sums[from], &sums[from-step], len(sums)-from)
	default:
		p.plain.run(sums, from, step)
	}
}

func (p *vectorPasses[L]) Count(counts, sums []L, from int, terms []placedTerm) {
	if len(terms) == 0 {
		clear(counts)
		return
	}
	p.countAVX2(&counts[0], &sums[from], len(counts), &terms[0], len(terms))
}

// A vectorFate is a fate as comparisons and arithmetic. The assembly knows its layout.
type vectorFate struct {
	births, survivals []vectorSpan
	born, fallen      uint8 // what state 0 becomes if it lives, and state 1 if it does not
	ageing            uint8 // what a generation adds to any other state
	expired           uint8 // the state that is then 0
}

type vectorSpan struct{ low, width uint32 }

// maxVectorSpans is about where looking each count up becomes quicker.
const maxVectorSpans = 40

func newVectorFate(f *fate) *vectorFate {
	v := &vectorFate{born: f.next[0][1], fallen: f.next[1][0], ageing: 0xff}
	if v.fallen != 0 {
		last := 2 + slices.Index(f.next[2:], [2]uint8{})
		v.ageing, v.expired = 1, uint8(last+1)
	}
	for _, s := range f.births {
		v.births = append(v.births, vectorSpan{uint32(s.Low), uint32(s.High - s.Low)})
	}
	for _, s := range f.survivals {
		v.survivals = append(v.survivals, vectorSpan{uint32(s.Low), uint32(s.High - s.Low)})
	}
	return v
}

func (p *vectorPasses[L]) Decide(next, cells []uint8, counts []L, f *fate) {
	if len(f.births)+len(f.survivals) > maxVectorSpans {
		p.plain.Decide(next, cells, counts, f)
		return
	}
	if f.vector == nil {
		f.vector = newVectorFate(f)
	}
	p.decideAVX2(&next[0], &cells[0], &counts[0], len(next), f.vector)
}

//go:noescape
func weigh16(sums *uint16, cells *uint8, n int)

//go:noescape
func sumAreas16(sums, before *uint16, cells *uint8, n int)

//go:noescape
func runAlong16(sums *uint16, n int)

//go:noescape
func runDown16(sums, before *uint16, n int)

//go:noescape
func count16(counts, sums *uint16, n int, terms *placedTerm, termCount int)

//go:noescape
func decide16(next, cells *uint8, counts *uint16, n int, f *vectorFate)

//go:noescape
func weigh32(sums *uint32, cells *uint8, n int)

//go:noescape
func sumAreas32(sums, before *uint32, cells *uint8, n int)

//go:noescape
func runAlong32(sums *uint32, n int)

//go:noescape
func runDown32(sums, before *uint32, n int)

//go:noescape
func count32(counts, sums *uint32, n int, terms *placedTerm, termCount int)

//go:noescape
func decide32(next, cells *uint8, counts *uint32, n int, f *vectorFate)
