package hashlife

import (
	"slices"

	"vie/sim/board"
)

const (
	// minRootLevel is that of the smallest tree, as it is for a board.
	minRootLevel = board.LeafLevel + 1
	// maxLevel is that of the whole plane, padded for the longest step.
	maxLevel = 66

	batchSize = 32
	maxJoins  = 5 * batchSize // overlap makes five of each node's nine squares
)

// A batch is some nodes of one level whose leaps are worked out together.
type batch struct {
	unknown [9 * batchSize]unknownLeap // among the squares that the level above asks for
	nodes   [batchSize]id
	nines   [9 * batchSize]id
	fours   [4 * batchSize]id
}

type unknownLeap struct {
	node  id
	place int32
}

func (e *Engine) batchAt(level int) *batch {
	if e.batches[level] == nil {
		e.batches[level] = new(batch)
	}
	return e.batches[level]
}

// leapAll replaces each square with its leap: its centre after 2^(level-2) generations,
// which is as far as its own cells decide.
func (e *Engine) leapAll(squares []id, level int) {
	b, arena, count := e.batchAt(level), e.nodes.Items, 0
	for i, n := range squares {
		// Every square is noted, but only an unknown one is counted, which takes no branch.
		known := arena[n].leap
		squares[i], b.unknown[count] = ^known, unknownLeap{n, int32(i)}
		count += int((uint64(known) - 1) >> 63)
	}
	if count == 0 {
		return
	}
	nodes := b.nodes[:0]
	for _, square := range b.unknown[:count] {
		if e.nodes.Items[square.node].leap != 0 || slices.Contains(nodes, square.node) {
			continue
		}
		if len(nodes) == batchSize {
			e.learnLeaps(nodes, level)
			nodes = nodes[:0]
		}
		nodes = append(nodes, square.node)
	}
	e.learnLeaps(nodes, level)
	for _, square := range b.unknown[:count] {
		squares[square.place] = ^e.nodes.Items[square.node].leap
	}
}

// learnLeaps works out the leaps of a batch of nodes, and keeps each in its node.
func (e *Engine) learnLeaps(nodes []id, level int) {
	if level == e.baseLevel {
		e.prefetchLeaves(e.childrenOf(nodes))
		for _, n := range nodes {
			result := e.base(n, 0, 1<<(level-2))
			e.nodes.Items[n].leap = ^result
		}
		return
	}
	for range nodes {
		e.poll()
	}
	e.work.Nodes += int64(len(nodes))
	e.parting.note(nodes, level)
	b := e.batches[level]
	nines, fours := b.nines[:9*len(nodes)], b.fours[:4*len(nodes)]
	e.overlap(nines, nodes...)
	e.leapAll(nines, level-1)
	e.regroup(fours, nines)
	e.leapAll(fours, level-1)

	keys, results := e.keys[:len(nodes)], e.joined[:len(nodes)]
	for i := range keys {
		four := (*quad)(fours[4*i:])
		keys[i] = keyOf(four[0], four[1], four[2], four[3])
	}
	e.joinAll(results, keys)
	for i, n := range nodes {
		e.nodes.Items[n].leap = ^results[i]
	}
}

// overlap finds the nine half-size squares of each node, in reading order. Those at the
// corners are its children.
func (e *Engine) overlap(nines []id, nodes ...id) {
	arena, kids := e.nodes.Items, e.childrenOf(nodes)
	e.prefetchNodes(kids)
	for i := range nodes {
		k, p, five := (*quad)(kids[4*i:]), (*[9]id)(nines[9*i:]), (*[5]key)(e.keys[5*i:])
		p[0], p[2], p[6], p[8] = k[0], k[1], k[2], k[3]
		nw, ne, sw, se := &arena[k[0]].kids, &arena[k[1]].kids, &arena[k[2]].kids, &arena[k[3]].kids
		five[0] = keyOf(nw[1], ne[0], nw[3], ne[2])
		five[1] = keyOf(nw[2], nw[3], sw[0], sw[1])
		five[2] = keyOf(nw[3], ne[2], sw[1], se[0])
		five[3] = keyOf(ne[2], ne[3], se[0], se[1])
		five[4] = keyOf(sw[1], se[0], sw[3], se[2])
	}
	e.joinAll(e.joined[:], e.keys[:5*len(nodes)])
	for i := range nodes {
		p, five := (*[9]id)(nines[9*i:]), (*[5]id)(e.joined[5*i:])
		p[1], p[3], p[4], p[5], p[7] = five[0], five[1], five[2], five[3], five[4]
	}
}

// childrenOf lists the children of a batch of nodes, until the next joinAll.
func (e *Engine) childrenOf(nodes []id) []id {
	arena, kids := e.nodes.Items, e.joined[:4*len(nodes)]
	for i, n := range nodes {
		*(*quad)(kids[4*i:]) = arena[n].kids
	}
	return kids
}

// regroup joins each nine squares into the four that overlap on the middle one.
func (e *Engine) regroup(fours, nines []id) {
	for i := range len(fours) / 4 {
		p, four := (*[9]id)(nines[9*i:]), (*[4]key)(e.keys[4*i:])
		four[0] = keyOf(p[0], p[1], p[3], p[4])
		four[1] = keyOf(p[1], p[2], p[4], p[5])
		four[2] = keyOf(p[3], p[4], p[6], p[7])
		four[3] = keyOf(p[4], p[5], p[7], p[8])
	}
	e.joinAll(fours, e.keys[:len(fours)])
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

// stepAll replaces each square with its centre after any number of generations up to
// its full leap.
func (e *Engine) stepAll(squares []id, level int, generations int64) {
	if generations == int64(1)<<min(level-2, 63) { // negative where no step is that long
		e.leapAll(squares, level)
		return
	}
	for i, n := range squares {
		squares[i] = e.shortStep(n, level, generations)
	}
}

// step is stepAll for one square.
func (e *Engine) step(n id, level int, generations int64) id {
	one := [1]id{n}
	e.stepAll(one[:], level, generations)
	return one[0]
}

// shortStep is step for less than a full leap. What is left over from the halves of a
// leap goes first, so the short steps meet the pattern before it has grown, and the
// rest are full leaps.
func (e *Engine) shortStep(n id, level int, generations int64) id {
	switch {
	case n == 0:
		return 0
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
		var nine [9]id
		var four quad
		e.overlap(nine[:], n)
		e.stepAll(nine[:], level-1, first)
		e.regroup(four[:], nine[:])
		e.stepAll(four[:], level-1, second)
		result = e.join(four[0], four[1], four[2], four[3])
	case generations == oddStep:
		result = e.base(n, 1, 1)
	default:
		result = e.base(n, 0, int(generations))
	}
	e.steps.remember(&e.store, n, generations, result)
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
