//go:build !(amd64 || arm64) || purego

package bitcells

// Available returns the sets that this machine runs, slowest first.
func Available() []Set { return []Set{Go} }

func (p *Program) row(dst, up, mid, down []uint64) { p.rowWords(dst, up, mid, down) }

func (p *Program) block(dst, src []uint64) { p.blockWords(dst, src) }

func (p *Program) age(dst, lives, alive, counters []uint64, stride int) {
	p.ageWords(dst, lives, alive, counters, stride)
}

func (d *diagram) evaluate(cells *[9][]uint64, from, words int) { d.evaluateWords(cells, from, words) }
