package bitcells

// Row steps one row of a sheet in which the same bit of the vectors to the left
// and right, in this row and in those above and below, is a cell's neighbourhood.
// The first and last vector of each row are only read.
//
// The result replaces up, which the rows further down do not need; so a sheet is
// stepped in place. The counters hold one such row for each counter layer.
func (p *Program) Row(up, mid, down, counters []uint64, generation int64) {
	p = p.at(generation)
	lanes := p.set.Lanes()
	words := len(mid) - 2*lanes
	streams := p.method != byDiagram || p.lookup != nil
	if p.counterLayers == 0 && streams {
		p.row(up, up, mid, down)
		return
	}
	if len(p.verdicts) != len(mid) {
		p.verdicts = Words(len(mid))
	}
	verdicts := p.verdicts[lanes : lanes+words]
	if !streams {
		p.diagram.run(verdicts, [9][]uint64{
			up, up[lanes:], up[2*lanes:],
			mid, mid[lanes:], mid[2*lanes:],
			down, down[lanes:], down[2*lanes:],
		})
	} else {
		p.row(p.verdicts, up, mid, down)
	}
	if p.counterLayers == 0 {
		copy(up[lanes:], verdicts)
	} else {
		p.age(up[lanes:], verdicts, mid[lanes:], counters[lanes:], len(mid))
	}
}
