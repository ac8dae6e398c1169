package bitcells

import "vie/sim/board"

const (
	blockSide = 2 * board.LeafSize
	margin    = board.LeafSize / 2
	// Each column of words in the scratch has a vector of padding before it.
	blockStride = blockSide + wide
)

// MaxLeafGenerations is how far Leaf can go before the edge reaches the centre.
const MaxLeafGenerations = margin

// Leaf gives dst the centre of four leaves, some generations after the given one.
// Each leaf has all of the Program's layers.
func (p *Program) Leaf(dst, nw, ne, sw, se []board.Layer, from int64, generations int) {
	if p.stepsWholeLeaf(generations) {
		p.wholeLeaf(&dst[0], &nw[0], &ne[0], &sw[0], &se[0], from, generations)
		return
	}
	p.CountLeaf(dst, nw, ne, sw, se, from, generations, nil)
}

// stepsWholeLeaf reports whether one call of the assembly can take a leaf so far.
func (p *Program) stepsWholeLeaf(generations int) bool {
	if p.counterLayers > 0 || p.method != byLife && p.method != byCount {
		return false
	}
	if p.set == AVX512 {
		return p.odd == nil
	}
	return p.set == AVX2 && generations == MaxLeafGenerations && p.at(1).method == p.method
}

// CountLeaf is Leaf, which also fills in a Tally for each generation if there are any.
func (p *Program) CountLeaf(dst, nw, ne, sw, se []board.Layer, from int64, generations int, tallies []Tally) {
	p.leafInMemory(dst, nw, ne, sw, se, nil, from, generations, tallies)
}

// WalledLeaf is Leaf, where the cells that are marked in dead stay empty.
func (p *Program) WalledLeaf(dst []board.Layer, cells [4][]board.Layer, dead [4]*board.Layer, from int64, generations int) {
	var walls [blockSide]uint64
	p.set.pair((*[board.LeafSize]uint64)(walls[:]), dead[0], dead[1])
	p.set.pair((*[board.LeafSize]uint64)(walls[board.LeafSize:]), dead[2], dead[3])
	p.leafInMemory(dst, cells[0], cells[1], cells[2], cells[3], &walls, from, generations, nil)
}

// The columns of a Program's scratch for leaves, in each of which a word is a row.
const (
	aliveColumn = iota
	spareColumn // takes turns with the first
	draftColumn
	westColumn
	eastColumn
	counterColumn // the first of one for each layer
)

func (p *Program) column(n int) []uint64 { return p.blocks[n*blockStride:] }

func (p *Program) leafInMemory(dst, nw, ne, sw, se []board.Layer, walls *[blockSide]uint64, from int64, generations int, tallies []Tally) {
	for i := range dst {
		to := p.column(aliveColumn)
		if i > 0 {
			to = p.column(counterColumn + i - 1)
		}
		p.set.pair((*[board.LeafSize]uint64)(to[wide:]), &nw[i], &ne[i])
		p.set.pair((*[board.LeafSize]uint64)(to[wide+board.LeafSize:]), &sw[i], &se[i])
	}
	alive := p.stepColumns(walls, from, generations, tallies)
	for i := range dst {
		from := alive
		if i > 0 {
			from = p.column(counterColumn + i - 1)
		}
		p.set.centre(&dst[i], (*[board.LeafSize]uint64)(from[wide+margin:]))
	}
}

// stepColumns steps the cells in the scratch, and returns the column with the live ones.
// It leaves out the rows that can no longer reach the centre, and those that repeat.
func (p *Program) stepColumns(walls *[blockSide]uint64, from int64, generations int, tallies []Tally) []uint64 {
	alive, spare, counters := p.column(aliveColumn), p.column(spareColumn), p.column(counterColumn)
	unit := max(2, p.set.Lanes()) // plain Go steps rows in pairs
	active := rowRange{0, blockSide}
	for g := range generations {
		left := generations - 1 - g
		border := margin - left
		active = active.spread(border)
		if active.top >= active.end && tallies == nil {
			if left%2 == 0 {
				return spare
			}
			return alive
		}
		if active.top < active.end {
			rows := active.aligned(unit)
			first, end := wide+rows.top, wide+rows.end
			compared := g%comparisonGap == 1 && left > 1 && p.counterLayers == 0
			verdicts := spare[first:end]
			if compared {
				verdicts = p.column(draftColumn)[first:end]
			}
			p.at(from+int64(g)).Column(verdicts, alive[first-1:])
			if walls != nil { // an empty cell that is not born stays empty under every rule
				for y, dead := range walls[rows.top:rows.end] {
					verdicts[y] &^= dead
				}
			}
			if compared {
				changed := p.set.merge(spare[first:end], verdicts, Inside(border))
				active = rangeOf(changed << rows.top & Inside(border))
			}
			if p.counterLayers > 0 {
				p.age(spare[first:], verdicts, alive[first:], counters[first:], blockStride)
			}
		}
		alive, spare = spare, alive
		if tallies != nil {
			tallies[g] = p.tally(alive, spare, counters)
		}
	}
	return alive
}

// centreWords takes the middle half of each row.
func centreWords(dst *board.Layer, rows *[board.LeafSize]uint64) {
	for y, row := range rows {
		dst[y] = uint32(row >> margin)
	}
}

// PairWords lays two layers side by side.
func PairWords(rows *[board.LeafSize]uint64, west, east *board.Layer) {
	for y := range rows {
		rows[y] = uint64(west[y]) | uint64(east[y])<<board.LeafSize
	}
}
