//go:build !purego

package bitcells

import (
	"golang.org/x/sys/cpu"

	"vie/sim/board"
	"vie/sim/rule"
)

// Available returns the sets that this machine runs, slowest first.
func Available() []Set {
	switch {
	case cpu.X86.HasAVX2 && cpu.X86.HasAVX512F:
		return []Set{Go, AVX2, AVX512}
	case cpu.X86.HasAVX2:
		return []Set{Go, AVX2}
	}
	return []Set{Go}
}

// lookup returns the tables through which the set steps rows and blocks, where it can.
func (s Set) lookup(table rule.Table) (rows, blocks []byte) {
	switch {
	case s == AVX2:
		return nibbleTables(table), nil
	case s == AVX512 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI:
		return columnTables(table), lineTables(table)
	}
	return nil, nil
}

// Blend fills dst, a whole number of vectors, with the bits of y that fromY marks
// and the other bits of x, after rotating the words of each to the left.
func (s Set) Blend(dst, x, y []uint64, turnX, turnY int, fromY uint64) {
	turn := uint64(turnX & 63)
	switch {
	case s == AVX512:
		blendAVX512(&dst[0], &x[0], &y[0], len(dst), turn, uint64(turnY&63), fromY)
	case s == AVX2 && &x[0] == &y[0] && turnX&63 == turnY&63:
		rotateAVX2(&dst[0], &x[0], len(dst), turn, 64-turn)
	case s == AVX2:
		blendAVX2(&dst[0], &x[0], &y[0], len(dst), turn, uint64(turnY&63), fromY)
	default:
		blendWords(dst, x, y, turnX, turnY, fromY)
	}
}

func (p *Program) row(dst, up, mid, down []uint64) {
	life := p.method == byLife
	switch {
	case p.lookup != nil && p.set == AVX2:
		rowLookupAVX2(&dst[0], &up[0], &mid[0], &down[0], len(mid)/4-2, &p.lookup[0], &p.picks[0])
	case p.lookup != nil:
		rowLookupAVX512(&dst[0], &up[0], &mid[0], &down[0], len(mid)/8-2, &p.lookup[0])
	case p.method == byCircuit:
		rowCircuitAVX2(&dst[0], &up[0], &mid[0], &down[0], len(mid)/4-2, (*uint16)(&p.circuit.rowCode[0]), &p.circuit.scratch[0])
	case p.set == AVX512 && life:
		rowLifeAVX512(&dst[0], &up[0], &mid[0], &down[0], len(mid)/8-2, nil)
	case p.set == AVX512:
		rowCountAVX512(&dst[0], &up[0], &mid[0], &down[0], len(mid)/8-2, &p.terms[0])
	case p.set == AVX2 && life:
		rowLifeAVX2(&dst[0], &up[0], &mid[0], &down[0], len(mid)/4-2, nil)
	case p.set == AVX2:
		rowCountAVX2(&dst[0], &up[0], &mid[0], &down[0], len(mid)/4-2, &p.terms[0])
	default:
		p.rowWords(dst, up, mid, down)
	}
}

// TwoRows is Row for first and then for second, if the program has a quicker way to
// do both. It reports whether it has.
func (p *Program) TwoRows(up, first, second, down []uint64) bool {
	able := p.set == AVX2 && p.method == byLife && p.counterLayers == 0 && p.odd == nil
	if able {
		twoRowsLifeAVX2(&up[0], &first[0], &second[0], &down[0], len(up)/4-2)
	}
	return able
}

func (p *Program) block(dst, src []uint64) {
	life := p.method == byLife
	switch {
	case p.blockLookup != nil:
		dst, src = skipEmptyRows(dst, src)
		if len(dst) > 0 {
			blockLookupAVX512(&dst[0], &src[0], len(dst), &p.blockLookup[0])
		}
	case p.method == byCircuit:
		blockCircuitAVX2(&dst[0], &src[0], len(dst)/4, (*uint16)(&p.circuit.blockCode[0]), &p.circuit.scratch[0])
	case p.set == AVX512 && life:
		blockLifeAVX512(&dst[0], &src[1], len(dst), nil)
	case p.set == AVX512:
		blockCountAVX512(&dst[0], &src[1], len(dst), &p.terms[0])
	case p.set == AVX2 && life:
		blockLifeAVX2(&dst[0], &src[1], len(dst), nil)
	case p.set == AVX2:
		blockCountAVX2(&dst[0], &src[1], len(dst), &p.terms[0])
	default:
		p.blockWords(dst, src)
	}
}

// wholeLeaf is Leaf in one call, for a B/S rule of two states.
func (p *Program) wholeLeaf(dst, nw, ne, sw, se *board.Layer, from int64, generations int) {
	life := p.method == byLife
	switch {
	case p.set == AVX512 && life:
		leafLifeAVX512(&dst[0], &nw[0], &ne[0], &sw[0], &se[0], generations, nil)
	case p.set == AVX512:
		leafCountAVX512(&dst[0], &nw[0], &ne[0], &sw[0], &se[0], generations, &p.terms[0])
	case life:
		leapLifeAVX2(&dst[0], &nw[0], &ne[0], &sw[0], &se[0], nil, nil, &p.blocks[wide])
	default:
		leapCountAVX2(&dst[0], &nw[0], &ne[0], &sw[0], &se[0], &p.at(from).terms[0], &p.at(from + 1).terms[0], &p.blocks[wide])
	}
}

func (s Set) merge(dst, src []uint64, columns uint64) uint64 {
	if s == Go {
		return mergeWords(dst, src, columns)
	}
	return mergeAVX2(&dst[0], &src[0], len(src), columns)
}

func (s Set) pair(rows *[board.LeafSize]uint64, west, east *board.Layer) {
	if s == Go {
		PairWords(rows, west, east)
	} else {
		pairAVX2(&rows[0], &west[0], &east[0])
	}
}

func (s Set) centre(dst *board.Layer, rows *[board.LeafSize]uint64) {
	if s == Go {
		centreWords(dst, rows)
	} else {
		centreAVX2(&dst[0], &rows[0])
	}
}

func (p *Program) age(dst, lives, alive, counters []uint64, stride int) {
	kernel := decayAVX2
	switch {
	case p.set == Go:
		p.ageWords(dst, lives, alive, counters, stride)
		return
	case p.set == AVX512 && p.delayed:
		kernel = delayAVX512
	case p.set == AVX512:
		kernel = decayAVX512
	case p.delayed:
		kernel = delayAVX2
	}
	kernel(&dst[0], &lives[0], &alive[0], &counters[0], len(lives), stride, p.counterLayers, &p.counterTerms[0])
}

func (d *diagram) evaluate(cells *[9][]uint64, from, words int) {
	if d.set == Go {
		d.evaluateWords(cells, from, words)
		return
	}
	inputs := d.inputs(cells, from)
	if d.set == AVX512 {
		diagramAVX512(&inputs, &d.code[0], &d.scratch[0])
	} else {
		diagramAVX2(&inputs, &d.code[0], &d.scratch[0])
	}
}
