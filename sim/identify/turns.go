package identify

import (
	"vie/sim/board"
	"vie/sim/internal/ruledef/tree"
	"vie/sim/rule"
)

// A turn is a rotation or a mirror about a cell, given by where it takes the cell to the
// east and the cell to the south. Unlike a board.Orientation, it may be a hexagon's.
type turn struct{ east, south board.Point }

func (t turn) apply(p board.Point) board.Point { return times(t.east, p.X).Add(times(t.south, p.Y)) }

func turnOf(o board.Orientation) turn {
	zero := o.Apply(board.Point{})
	return turn{o.Apply(board.Point{X: 1}).Sub(zero), o.Apply(board.Point{Y: 1}).Sub(zero)}
}

// hexagonTurns returns all twelve. East and south are two steps apart among a hexagon's neighbours.
func hexagonTurns() (turns []turn) {
	ring := [6]board.Point{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}}
	for i, east := range ring {
		turns = append(turns, turn{east, ring[(i+2)%6]}, turn{east, ring[(i+4)%6]})
	}
	return turns
}

// symmetries returns the orientations of the square under which r acts the same.
func symmetries(r rule.Rule) []board.Orientation {
	kept := []board.Orientation{0}
	for o := board.Orientation(1); o < 8; o++ {
		if turnOf(o).keeps(r) {
			kept = append(kept, o)
		}
	}
	return kept
}

// turnsOf returns all the turns under which r acts the same. Those of an object are one object.
func turnsOf(r rule.Rule) (kept []turn) {
	if !r.IsHexagonal() {
		for _, o := range symmetries(r) {
			kept = append(kept, turnOf(o))
		}
		return kept
	}
	for _, t := range hexagonTurns() {
		if t == turnOf(0) || t.keeps(r) {
			kept = append(kept, t)
		}
	}
	return kept
}

// keeps reports whether r acts the same after t.
func (t turn) keeps(r rule.Rule) bool {
	if r.Family() == rule.Larger {
		return t.keepsWeights(r)
	}
	image, fits := t.places(r.IsHexagonal())
	switch {
	case !fits:
		return false
	case r.Family() == rule.Tabled:
		return r.IsSymmetricTable(image)
	case !r.UsesBlocks():
		return false
	}
	table := r.Table(0)
	for b, moved := range blocksMoved(image) {
		if table.Lives(rule.Block(b)) != table.Lives(moved) {
			return false
		}
	}
	return true
}

// places returns where t takes each cell of a 3×3 block, and whether it keeps the neighbours
// together. The two corners that a hexagon does not touch stay where they are.
func (t turn) places(isHexagonal bool) (image [9]tree.Place, fits bool) {
	for place := range tree.Place(9) {
		dx, dy := place.Offset()
		to := t.apply(board.Point{X: int64(dx), Y: int64(dy)})
		switch {
		case isHexagonal && dx*dy < 0:
			image[place] = place
		case isHexagonal && to.X*to.Y < 0:
			return image, false
		default:
			image[place] = tree.Place(3*(to.Y+1) + to.X + 1)
		}
	}
	return image, true
}

// blockImages returns what each block becomes when it is turned or mirrored.
func blockImages(o board.Orientation) *[blocks]rule.Block {
	image, _ := turnOf(o).places(false)
	return blocksMoved(image)
}

func blocksMoved(image [9]tree.Place) *[blocks]rule.Block {
	var moved [blocks]rule.Block
	for from, to := range image {
		moved[1<<(8-from)] = 1 << (8 - to)
	}
	for b := 1; b < blocks; b++ {
		lowest, others := b&-b, b&(b-1)
		moved[b] = moved[lowest] | moved[others]
	}
	return &moved
}

// keepsWeights reports whether t leaves a wide neighbourhood as it is.
func (t turn) keepsWeights(r rule.Rule) bool {
	h := r.Larger()
	reach := int64(h.Reach)
	weight := func(p board.Point) int {
		if max(abs(p.X), abs(p.Y)) > reach {
			return 0
		}
		return h.Weight(int(p.X), int(p.Y))
	}
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if p := (board.Point{X: x, Y: y}); h.Triangular || weight(p) != weight(t.apply(p)) {
				return false
			}
		}
	}
	return true
}
