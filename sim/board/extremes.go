package board

import "slices"

// extremes are the lowest and highest states of a node's cells, or 0 for none. Only
// rules with many states ask for them, so a node works them out when first asked.
type extremes struct{ lowest, highest, lowestOdd, highestOdd uint8 }

func extremesOf(state uint8) extremes {
	odd := state * (state & 1)
	return extremes{state, state, odd, odd}
}

func (e extremes) with(other extremes) extremes {
	lower := func(a, b uint8) uint8 { return min(a-1, b-1) + 1 } // 0 wraps round, and so loses
	return extremes{
		lower(e.lowest, other.lowest), max(e.highest, other.highest),
		lower(e.lowestOdd, other.lowestOdd), max(e.highestOdd, other.highestOdd),
	}
}

func (n *Node) extremes() extremes {
	if n == nil {
		return extremes{}
	}
	if n.alive == n.occupied {
		return extremesOf(1)
	}
	packed := n.packedExtremes.Load()
	if packed != 0 {
		return extremes{uint8(packed), uint8(packed >> 8), uint8(packed >> 16), uint8(packed >> 24)}
	}
	var e extremes
	for state := range byState(n.layers) {
		e = e.with(extremesOf(state))
	}
	for _, kid := range n.kids {
		e = e.with(kid.extremes())
	}
	n.packedExtremes.Store(uint32(e.lowest) | uint32(e.highest)<<8 | uint32(e.lowestOdd)<<16 | uint32(e.highestOdd)<<24)
	return e
}

// Highest returns the highest state on the board.
func (b Board) Highest() uint8 { return b.root.extremes().highest }

// shown returns the state that stands for many cells.
func (e extremes) shown(c Class) uint8 {
	switch {
	case c == OddStates && e.lowestOdd != 0:
		return e.lowestOdd
	case c.Has(e.lowest):
		return e.lowest
	}
	return e.highest
}

// RasterStates is Raster, but a dot is always the state of a cell in it: the lowest
// that is in the class, or else the highest. It is slower where it differs.
func (b Board) RasterStates(dots []uint8, width int, origin Point, scale int, c Class) {
	b.raster(rasteriser{dots: dots, width: int64(width), scale: scale, class: &c}, origin)
}

// states draws a leaf of several layers from afar, its least telling state first.
func (r *rasteriser) states(layers []Layer, x, y int64) {
	type part struct {
		state uint8
		cells Layer
	}
	parts := make([]part, 0, 8)
	for state, cells := range byState(layers) {
		parts = append(parts, part{state, *cells})
	}
	rank := func(state uint8) int {
		if r.class.Has(state) {
			return 512 - int(state)
		}
		return int(state)
	}
	slices.SortFunc(parts, func(a, b part) int { return rank(a.state) - rank(b.state) })
	for i := range parts {
		r.layer(&parts[i].cells, x, y, parts[i].state)
	}
}
