package kernel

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
	counted := p.method == byLife || p.method == byCount
	if p.set != Go && counted && p.counterLayers == 0 && p.odd == nil {
		p.wholeLeaf(&dst[0], &nw[0], &ne[0], &sw[0], &se[0], generations)
		return
	}
	p.CountLeaf(dst, nw, ne, sw, se, from, generations, nil)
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

func (p *Program) leafInMemory(dst, nw, ne, sw, se []board.Layer, walls *[blockSide]uint64, from int64, generations int, tallies []Tally) {
	column := func(i int) []uint64 { return p.blocks[i*blockStride:] }
	alive, spare, counters := column(0), column(1), column(4)
	for i := range dst {
		to := alive
		if i > 0 {
			to = column(3 + i)
		}
		p.set.pair((*[board.LeafSize]uint64)(to[wide:]), &nw[i], &ne[i])
		p.set.pair((*[board.LeafSize]uint64)(to[wide+board.LeafSize:]), &sw[i], &se[i])
	}
	for g := range generations {
		// Only the rows that can still reach the centre are stepped, in whole vectors.
		skip := (margin - (generations - 1 - g)) &^ (p.set.Lanes() - 1)
		first, rows := wide+skip, blockSide-2*skip
		now := p.at(from + int64(g))
		if now.method == byDiagram && now.blockLookup == nil {
			now.blockByDiagram(spare[first:first+rows], alive[first-1:], column(2)[first-1:], column(3)[first-1:])
		} else {
			now.block(spare[first:first+rows], alive[first-1:])
		}
		if walls != nil { // an empty cell that is not born stays empty under every rule
			verdicts := spare[first : first+rows]
			for y, dead := range walls[skip:][:len(verdicts)] {
				verdicts[y] &^= dead
			}
		}
		if p.counterLayers > 0 {
			p.age(spare[first:], spare[first:first+rows], alive[first:], counters[first:], blockStride)
		}
		alive, spare = spare, alive
		if tallies != nil {
			tallies[g] = p.tally(alive, spare, counters)
		}
	}
	for i := range dst {
		from := alive
		if i > 0 {
			from = column(3 + i)
		}
		p.set.centre(&dst[i], (*[board.LeafSize]uint64)(from[wide+margin:]))
	}
}

// centreWords takes the middle half of each row.
func centreWords(dst *board.Layer, rows *[board.LeafSize]uint64) {
	for y, row := range rows {
		dst[y] = uint32(row >> margin)
	}
}

// pairWords lays two layers side by side.
func pairWords(rows *[board.LeafSize]uint64, west, east *board.Layer) {
	for y := range rows {
		rows[y] = uint64(west[y]) | uint64(east[y])<<board.LeafSize
	}
}

// blockByDiagram steps a column of words; src starts a row above dst.
func (p *Program) blockByDiagram(dst, src, west, east []uint64) {
	for y, row := range src[:len(dst)+2] {
		west[y], east[y] = row<<1, row>>1
	}
	p.diagram.run(dst, [9][]uint64{
		west, src, east,
		west[1:], src[1:], east[1:],
		west[2:], src[2:], east[2:],
	})
}
