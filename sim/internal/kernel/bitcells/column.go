package bitcells

// Column gives dst the verdicts on up to 64 rows of 64 cells, a word each. dst is a whole
// number of vectors from Words, and src starts a row above it. The cells at either end
// of a row come out wrong.
func (p *Program) Column(dst, src []uint64) {
	if p.method == byDiagram && p.blockLookup == nil {
		p.blockByDiagram(dst, src)
	} else {
		p.block(dst, src)
	}
}

func (p *Program) blockByDiagram(dst, src []uint64) {
	west, east := p.column(westColumn)[wide-1:], p.column(eastColumn)[wide-1:]
	for y, row := range src[:len(dst)+2] {
		west[y], east[y] = row<<1, row>>1
	}
	p.diagram.run(dst, [9][]uint64{
		west, src, east,
		west[1:], src[1:], east[1:],
		west[2:], src[2:], east[2:],
	})
}
