//go:build !purego

package bitcells

// Available returns the sets that this machine runs, slowest first.
func Available() []Set { return []Set{Go, NEON} }

func (p *Program) row(dst, up, mid, down []uint64) {
	switch {
	case p.set == Go:
		p.rowWords(dst, up, mid, down)
	case p.method == byLife:
		rowLifeNEON(&dst[0], &up[0], &mid[0], &down[0], len(mid)/2-2, nil)
	default:
		rowCountNEON(&dst[0], &up[0], &mid[0], &down[0], len(mid)/2-2, &p.terms[0])
	}
}

func (p *Program) block(dst, src []uint64) {
	if p.set == Go {
		p.blockWords(dst, src)
		return
	}
	dst, src = skipEmptyRows(dst, src)
	switch {
	case len(dst) == 0:
	case p.method == byLife:
		blockLifeNEON(&dst[0], &src[1], len(dst), nil)
	default:
		blockCountNEON(&dst[0], &src[1], len(dst), &p.terms[0])
	}
}

func (p *Program) age(dst, lives, alive, counters []uint64, stride int) {
	switch {
	case p.set == Go:
		p.ageWords(dst, lives, alive, counters, stride)
	case p.delayed:
		delayNEON(&dst[0], &lives[0], &alive[0], &counters[0], len(lives), stride, p.counterLayers, &p.counterTerms[0])
	default:
		decayNEON(&dst[0], &lives[0], &alive[0], &counters[0], len(lives), stride, p.counterLayers, &p.counterTerms[0])
	}
}

func (d *diagram) evaluate(cells *[9][]uint64, from, words int) {
	if d.set == Go {
		d.evaluateWords(cells, from, words)
		return
	}
	inputs := d.inputs(cells, from)
	diagramNEON(&inputs, &d.code[0], &d.scratch[0])
}
