// Package bitcells steps bit-sliced cells under a rule, 64 to a word, in plain Go
// or with vector instructions. It knows nothing of trees or grids.
//
// The rule decides how the two-state verdict is got. Life has gates of its own. Any
// other B/S rule is a polynomial over the bits of the neighbour count. Every other
// 3×3 rule takes the cheapest of a circuit designed for it, a decision diagram, and
// a table where vectors can look one up. Birth delay and Generations are a second
// pass, over the verdict and the layers of a counter.
package bitcells

//go:generate go run -C gen . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg bitcells
//go:generate go run -C gen . -neon -out ../vector_arm64.s -stubs ../vector_arm64.go -pkg bitcells

import (
	"math/bits"
	"unsafe"

	"vie/sim/rule"
)

// A Set is an instruction set. Its value is the number of words in a vector.
type Set int

// The instruction sets.
const (
	Go     Set = 1
	NEON   Set = 2
	AVX2   Set = 4
	AVX512 Set = 8
)

// Best returns the fastest set that this machine runs.
func Best() Set {
	sets := Available()
	return sets[len(sets)-1]
}

// Lanes returns the number of words in a vector.
func (s Set) Lanes() int { return int(s) }

type method uint8

const (
	byLife method = iota
	byCount
	byCircuit
	byDiagram
)

// wide is the words of the widest vector. Each constant is repeated that often.
const wide = 8

// A Program is a rule compiled for one instruction set. It has scratch space, so
// it serves one goroutine.
type Program struct {
	set         Set
	method      method
	terms       []uint64 // the polynomial: for plain Go its terms, and otherwise its choices
	circuit     *circuit
	diagram     *diagram
	lookup      []byte   // in place of either, for rows, where it is quicker
	blockLookup []byte   // and for blocks
	odd         *Program // the rule of odd generations, where that differs

	counterLayers int
	delayed       bool
	counterTerms  []uint64 // the bits of the delay, or of the last dying state's counter

	verdicts []uint64
	blocks   []uint64
	picks    []uint64 // for a lookup in AVX2
}

// Compile prepares a rule that is not an ant.
func Compile(r rule.Rule, set Set) *Program {
	p := compile(r, r.Table(0), set)
	if r.Alternates() {
		p.odd = compile(r, r.Table(1), set)
	}
	return p
}

// compile takes a table under which empty space stays empty, since empty rows are skipped.
func compile(r rule.Rule, table rule.Table, set Set) *Program {
	top := uint(r.States() - 2)
	p := &Program{set: set, counterLayers: bits.Len(top), delayed: r.Delay() > 0}
	p.blocks = Words((counterColumn + 1 + p.counterLayers) * blockStride)
	p.counterTerms = spread(uint32(top), 8)
	terms, totalistic := polynomial(table)
	p.terms = spread(terms, polynomialTerms)
	switch {
	case table == rule.Life().Table(0):
		p.method = byLife
	case totalistic:
		p.method = byCount
		if set != Go {
			p.terms = choices(terms, set.Lanes())
		}
	default:
		p.chooseFor(table)
	}
	return p
}

// chooseFor takes the cheapest method for a table that is not totalistic.
func (p *Program) chooseFor(table rule.Table) {
	p.method, p.diagram = byDiagram, newDiagram(table, p.set)
	if p.set == AVX2 {
		// The costs are in a circuit's instructions, as timed on a Zen 2.
		const lookupCost = 66
		cost := 16 + 12*p.diagram.nodes/5
		p.circuit = newCircuit(table, cost)
		if p.circuit != nil {
			p.method, p.diagram, cost = byCircuit, nil, len(p.circuit.rowCode)
		}
		if cost < lookupCost {
			return
		}
	}
	p.lookup, p.blockLookup = p.set.lookup(table)
	p.picks = Words(16 * p.set.Lanes())
}

// Layers returns how many layers a rule's cells have.
func Layers(r rule.Rule) int { return 1 + bits.Len(uint(r.States()-2)) }

// Layers returns how many layers the program's cells have.
func (p *Program) Layers() int { return 1 + p.counterLayers }

func (p *Program) at(generation int64) *Program {
	if p.odd != nil && generation&1 != 0 {
		return p.odd
	}
	return p
}

const polynomialTerms = 20

// polynomial returns the coefficients of a table that depends only on the centre
// and the number of live cells in the block. Bit 2n+k is the coefficient of the
// product of the bits of n, and of the centre if k is 1.
func polynomial(table rule.Table) (terms uint32, totalistic bool) {
	var dies uint32
	for b := range rule.Block(512) {
		place := uint32(1) << (2*bits.OnesCount16(uint16(b)) + int(b>>4&1))
		if table.Lives(b) {
			terms |= place
		} else {
			dies |= place
		}
	}
	totalistic = terms&dies == 0
	terms |= terms & 1 << 1 // an empty block has no live centre, so the first term can do without it
	for i, without := range []uint32{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff} {
		terms ^= terms & without << (1 << i)
	}
	return terms, totalistic
}

// spread turns each of the low n bits into a vector of all ones or all zeros.
func spread(value uint32, n int) []uint64 {
	vectors := Words(n * wide)
	for i := range vectors {
		vectors[i] = -uint64(value >> (i / wide) & 1)
	}
	return vectors
}

// Words returns n zero words that start on a cache line. A kernel may read and
// write a little past its last word, so there is room after them.
func Words(n int) []uint64 {
	all := make([]uint64, n+diagramWords+2*wide)
	skip := int(-uintptr(unsafe.Pointer(&all[0])) % 64 / 8)
	return all[skip : skip+n]
}
