package hashlife

import "vie/sim/board"

// A pair is one square in two parts, which have no live cell in common. Gliders that fly
// north are mostly in one part, and the rest of the cells in the other. Any way to share
// the cells gives the same board.
type pair uint64

func pairOf(rest, north id) pair { return pair(rest) | pair(north)<<32 }

func (p pair) rest() id  { return id(p) }
func (p pair) north() id { return id(p >> 32) }

// These stand in the table of pairs' steps in place of a number of generations.
const (
	merged = -1 - iota // the result is the square that has the cells of both parts
	parted             // the result is how the cells of a whole tree were last shared out
)

// afterParted is after, with the cells in two parts.
func (e *Engine) afterParted(generations int64) tree {
	p := pairOf(e.tree.root, 0)
	if known := e.pairSteps.find(p, parted); known.from != 0 {
		p = known.result
	}
	rest, north := e.padFor(tree{p.rest(), e.tree.level}, generations), e.padFor(tree{p.north(), e.tree.level}, generations)
	p = e.stepPair(pairOf(rest.root, north.root), rest.level, generations)
	whole := e.trim(tree{e.merge(p, rest.level-1), rest.level - 1})
	for range rest.level - 1 - whole.level {
		p = pairOf(e.centre(p.rest()), e.centre(p.north()))
	}
	if p != 0 {
		e.pairSteps.remember(&e.store, pairOf(whole.root, 0), parted, p)
	}
	return whole
}

// stepPair is step for a pair.
func (e *Engine) stepPair(p pair, level int, generations int64) pair {
	if p == 0 {
		return 0
	}
	if generations == 0 || e.passes(p, level) {
		if generations != 0 && p.rest() != 0 && p.north() != 0 {
			e.parting.passed++
		}
		apart := [2]id{p.rest(), p.north()}
		e.stepAll(apart[:], level, generations)
		return pairOf(apart[0], apart[1])
	}
	if known := e.pairSteps.find(p, generations); known.from != 0 {
		return known.result
	}
	e.parting.pairs++
	var result pair
	if level == e.baseLevel {
		result = e.stepLeavesOfPair(p, generations)
	} else {
		result = e.stepPartsOfPair(p, level, generations)
	}
	e.pairSteps.remember(&e.store, p, generations, result)
	return result
}

// passes reports whether the parts are streams that fly past each other, each in the
// part where it belongs.
func (e *Engine) passes(p pair, level int) bool {
	rest := e.motionOf(p.rest(), level)
	if rest.headings&southward == 0 {
		return false
	}
	north := e.motionOf(p.north(), level)
	return north.headings&northward != 0 && rest.passes(north)
}

func (e *Engine) stepPartsOfPair(p pair, level int, generations int64) pair {
	e.poll()
	e.work.Nodes += 2
	first, second := splitStep(level, generations)
	var nines [2 * 9]id
	var fours [2 * 4]id
	e.overlap(nines[:], p.rest(), p.north())
	for i := range 9 {
		part := e.stepPair(pairOf(nines[i], nines[9+i]), level-1, first)
		nines[i], nines[9+i] = part.rest(), part.north()
	}
	e.regroup(fours[:], nines[:])
	for i := range 4 {
		part := e.stepPair(pairOf(fours[i], fours[4+i]), level-1, second)
		fours[i], fours[4+i] = part.rest(), part.north()
	}
	return pairOf(e.join(fours[0], fours[1], fours[2], fours[3]), e.join(fours[4], fours[5], fours[6], fours[7]))
}

// stepLeavesOfPair steps the two parts together, and shares the result out afresh.
func (e *Engine) stepLeavesOfPair(p pair, generations int64) pair {
	var cells [4]board.Layer
	for q := range cells {
		cells[q] = e.rowsOfPair(pairOf(e.nodes.Items[p.rest()].kids[q], e.nodes.Items[p.north()].kids[q]))
	}
	var result [1]board.Layer
	e.bits.Leaf(result[:], cells[0:1], cells[1:2], cells[2:3], cells[3:4], 0, int(generations))
	e.work.Leaves += 3
	e.work.LeafGenerations += generations + gliderPeriod
	rest := result[0]
	if rest == (board.Layer{}) {
		return 0
	}
	north := e.film([4]*board.Layer{&cells[0], &cells[1], &cells[2], &cells[3]}).northbound(int(generations))
	for y := range rest {
		north[y] &= rest[y]
		rest[y] &^= north[y]
	}
	return pairOf(e.leafOf(&rest), e.leafOf(&north))
}

func (e *Engine) rowsOfPair(leaves pair) board.Layer {
	rows := *e.rowsOf(leaves.rest())
	for y, row := range e.rowsOf(leaves.north()) {
		rows[y] |= row
	}
	return rows
}

func (e *Engine) leafOf(rows *board.Layer) id {
	draft := e.draft()
	e.bits.layers(&draft[0])[0] = *rows
	return e.internLeaf(draft)
}

// merge returns the square that has the cells of both parts.
func (e *Engine) merge(p pair, level int) id {
	if p.rest() == 0 || p.north() == 0 {
		return p.rest() | p.north()
	}
	if known := e.pairSteps.find(p, merged); known.from != 0 {
		return known.result.rest()
	}
	var whole id
	if level == board.LeafLevel {
		rows := e.rowsOfPair(p)
		whole = e.leafOf(&rows)
	} else {
		e.poll()
		kids, northKids := e.nodes.Items[p.rest()].kids, e.nodes.Items[p.north()].kids
		for q := range kids {
			kids[q] = e.merge(pairOf(kids[q], northKids[q]), level-1)
		}
		whole = e.join(kids[0], kids[1], kids[2], kids[3])
	}
	e.pairSteps.remember(&e.store, p, merged, pairOf(whole, 0))
	return whole
}
