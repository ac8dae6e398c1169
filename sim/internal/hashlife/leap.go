package hashlife

import "vie/sim/board"

// minRootLevel is that of the smallest tree, as it is for a board.
const minRootLevel = board.LeafLevel + 1

// leap returns the centre of a node after 2^(level-2) generations, which is as far
// as its own cells decide.
func (e *Engine) leap(n id, level int) id {
	known := e.nodes.Items[n].leap
	if known != 0 {
		return ^known
	}
	return e.newLeap(n, level)
}

func (e *Engine) newLeap(n id, level int) id {
	if n == 0 {
		return 0
	}
	var result id
	if level == e.baseLevel {
		result = e.base(n, 0, 1<<(level-2))
	} else {
		e.poll()
		e.work.Nodes++
		var parts [9]id
		e.overlap(n, &parts)
		for i, part := range &parts {
			parts[i] = e.leap(part, level-1)
		}
		nw, ne, sw, se := e.regroup(&parts)
		result = e.join(e.leap(nw, level-1), e.leap(ne, level-1), e.leap(sw, level-1), e.leap(se, level-1))
	}
	e.nodes.Items[n].leap = ^result
	return result
}

// overlap finds the nine half-size squares of a node, in reading order.
func (e *Engine) overlap(n id, parts *[9]id) {
	nodes := e.nodes.Items
	k := nodes[n].kids
	nw, ne, sw, se := nodes[k[0]].kids, nodes[k[1]].kids, nodes[k[2]].kids, nodes[k[3]].kids
	parts[0], parts[2], parts[6], parts[8] = k[0], k[1], k[2], k[3]
	north, west := hashQuad(nw[1], ne[0], nw[3], ne[2]), hashQuad(nw[2], nw[3], sw[0], sw[1])
	middle := hashQuad(nw[3], ne[2], sw[1], se[0])
	east, south := hashQuad(ne[2], ne[3], se[0], se[1]), hashQuad(sw[1], se[0], sw[3], se[2])
	e.prefetched += e.prefetch(north) + e.prefetch(west) + e.prefetch(middle) + e.prefetch(east) + e.prefetch(south)
	parts[1] = e.joinHashed(nw[1], ne[0], nw[3], ne[2], north)
	parts[3] = e.joinHashed(nw[2], nw[3], sw[0], sw[1], west)
	parts[4] = e.joinHashed(nw[3], ne[2], sw[1], se[0], middle)
	parts[5] = e.joinHashed(ne[2], ne[3], se[0], se[1], east)
	parts[7] = e.joinHashed(sw[1], se[0], sw[3], se[2], south)
}

// regroup joins nine squares into the four that overlap on the middle one.
func (e *Engine) regroup(p *[9]id) (nw, ne, sw, se id) {
	a, b := hashQuad(p[0], p[1], p[3], p[4]), hashQuad(p[1], p[2], p[4], p[5])
	c, d := hashQuad(p[3], p[4], p[6], p[7]), hashQuad(p[4], p[5], p[7], p[8])
	e.prefetched += e.prefetch(a) + e.prefetch(b) + e.prefetch(c) + e.prefetch(d)
	return e.joinHashed(p[0], p[1], p[3], p[4], a), e.joinHashed(p[1], p[2], p[4], p[5], b),
		e.joinHashed(p[3], p[4], p[6], p[7], c), e.joinHashed(p[4], p[5], p[7], p[8], d)
}

func (e *Engine) base(n id, from int64, generations int) id {
	draft, k := e.draft(), &e.nodes.Items[n].kids
	e.kernel.Step(&draft[0], &e.leaf(k[0])[0], &e.leaf(k[1])[0], &e.leaf(k[2])[0], &e.leaf(k[3])[0], from, generations)
	e.work.Leaves++
	e.work.LeafGenerations += int64(generations)
	return e.internLeaf(draft)
}

// oddStep stands for one generation from an odd one, under a rule that alternates.
const oddStep = -1

// step returns the centre of a node after any number of generations up to its full
// leap. What is left over from the halves of a leap goes first, so the short steps
// meet the pattern before it has grown, and the rest are full leaps.
func (e *Engine) step(n id, level int, generations int64) id {
	full := int64(1) << min(level-2, 63) // negative where no step is that long
	switch {
	case n == 0:
		return 0
	case generations == full:
		return e.leap(n, level)
	case generations == 0 && level > e.baseLevel:
		return e.centre(n)
	}
	known := e.steps.find(n, generations)
	if known.from != 0 {
		return known.result
	}
	var result id
	switch {
	case level > e.baseLevel:
		e.poll()
		e.work.Nodes++
		first, second := splitStep(level, generations)
		var parts [9]id
		e.overlap(n, &parts)
		for i, part := range &parts {
			parts[i] = e.step(part, level-1, first)
		}
		nw, ne, sw, se := e.regroup(&parts)
		result = e.join(e.step(nw, level-1, second), e.step(ne, level-1, second), e.step(sw, level-1, second), e.step(se, level-1, second))
	case generations == oddStep:
		result = e.base(n, 1, 1)
	default:
		result = e.base(n, 0, int(generations))
	}
	e.remember(&e.steps, stepSlot{generations, n, result})
	return result
}

// splitStep shares a node's step between its nine squares and the four after them.
func splitStep(level int, generations int64) (first, second int64) {
	half := int64(1) << min(level-3, 62)
	if generations > half {
		return generations - half, half
	}
	return 0, generations
}

// centre returns the middle of a node whose grandchildren are nodes or leaves.
func (e *Engine) centre(n id) id {
	nodes := e.nodes.Items
	k := nodes[n].kids
	return e.join(nodes[k[0]].kids[3], nodes[k[1]].kids[2], nodes[k[2]].kids[1], nodes[k[3]].kids[0])
}

// A tree is a node centred on the origin.
type tree struct {
	root  id
	level int
}

func (e *Engine) pad(t tree) tree {
	k := e.nodes.Items[t.root].kids
	return tree{e.join(e.join(0, 0, 0, k[0]), e.join(0, 0, k[1], 0), e.join(0, k[2], 0, 0), e.join(k[3], 0, 0, 0)), t.level + 1}
}

// trim drops the empty space around a tree.
func (e *Engine) trim(t tree) tree {
	for t.level > minRootLevel {
		for q, kid := range e.nodes.Items[t.root].kids {
			for i, grandchild := range e.nodes.Items[kid].kids {
				if grandchild != 0 && i != 3-q {
					return t
				}
			}
		}
		t = tree{e.centre(t.root), t.level - 1}
	}
	return t
}
