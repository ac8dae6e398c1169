package hashlife

import "vie/sim/internal/memory"

// A run that keeps its speed with ease gains little by remembering, yet would fill the
// store in time. So what easy steps add may be at most half of the store or a small
// share of the limit. What hard steps added may be what makes the others easy.
type easyGrowth struct{ bytes, measured int64 }

const easyShare = 48

// Tidy is told whether the work since its last call was easy, and may collect.
func (e *Engine) Tidy(easy bool) {
	if easy {
		e.easyGrowth.bytes += e.bytes() - e.easyGrowth.measured
	}
	e.easyGrowth.measured = e.bytes()
	if e.easyGrowth.bytes > max(e.limit/easyShare, e.bytes()/2) {
		e.collect(true)
	}
}

// collect drops all that the current tree does not need. It keeps the leaps that
// start from the tree, and from their results, if asked.
//
// Ids rise from child to parent, so the survivors slide down in place. Nothing is
// allocated but the table of new ids, for which the indexes make room.
func (e *Engine) collect(keepLeaps bool) {
	e.nodeIndex.slots.Free()
	e.leafIndex.slots.Free()
	e.forgetSteps()
	e.parting.restartCount()
	e.walls.tree = tree{}
	e.forget()
	e.sweeper, e.single = sweeper{}, singleStep{}

	var moves memory.Array[id]
	moves.Resize(e.nodeCount+e.leafCount, 0)
	defer moves.Free()
	leafMoves := moves.Items[e.nodeCount:]
	moved := func(n id) *id {
		if n&leafBit != 0 {
			return &leafMoves[n&^leafBit]
		}
		return &moves.Items[n]
	}
	var mark func(n id)
	mark = func(n id) {
		if n == 0 || *moved(n) != 0 {
			return
		}
		*moved(n) = 1
		if n&leafBit == 0 {
			for _, kid := range e.nodes.Items[n].kids {
				mark(kid)
			}
			leap := e.nodes.Items[n].leap
			if leap != 0 && keepLeaps {
				mark(^leap)
			}
		}
	}
	mark(e.tree.root)

	nodes := renumber(moves.Items[:e.nodeCount], 0)
	e.leafCount = renumber(leafMoves, leafBit)
	for old, to := range leafMoves {
		if to != 0 {
			copy(e.leaf(to), e.leaf(id(old)))
		}
	}
	for old, to := range moves.Items[:e.nodeCount] {
		if to == 0 {
			continue
		}
		n := e.nodes.Items[old]
		for q, kid := range n.kids {
			n.kids[q] = *moved(kid)
		}
		if n.leap != 0 && keepLeaps {
			n.leap = ^*moved(^n.leap)
		} else {
			n.leap = 0
		}
		e.nodes.Items[to] = n
	}
	e.tree.root, e.nodeCount = *moved(e.tree.root), nodes
	e.reindex()
	e.easyGrowth = easyGrowth{measured: e.bytes()}
}

// renumber replaces each mark with a new id, and returns the next free place.
func renumber(marks []id, kind id) int {
	next := 1
	for i, marked := range marks {
		if marked != 0 {
			marks[i] = id(next) | kind
			next++
		}
	}
	return next
}

func (s *store) reindex() {
	s.nodes.Resize(s.nodeCount, 0)
	s.leaves.Resize(s.leafCount*s.leafWords, 0)
	s.indexNodes()
	s.indexLeaves()
}
