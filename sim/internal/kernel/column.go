package kernel

// Column gives dst the verdicts on rows of 64 cells, a word each, for callers that keep
// other states themselves. dst is a whole number of vectors from Words, and src starts
// a row above it. The cells at either end of a row come out wrong.
func (p *Program) Column(dst, src []uint64) {
	if p.method != byDiagram {
		p.block(dst, src)
		return
	}
	p.blockByDiagram(dst, src, p.blocks[wide-1:], p.blocks[blockStride+wide-1:])
}
