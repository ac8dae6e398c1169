package hashlife

import "vie/sim/board"

// Walls keep every cell outside a rectangle dead, which makes the plane a bounded
// grid. The outside is itself a tree in the store, with those cells marked. A step
// goes down both trees together, and is an ordinary one wherever the second is empty.
// So only the squares along the walls cost more, and a leap is as long as ever.
type walls struct {
	extent  board.Rect
	outside board.Board // empty if there are no walls
	tree    tree        // of outside, or the zero tree until it is needed
}

// Confine makes a new engine keep every cell outside extent empty.
func (e *Engine) Confine(extent board.Rect) {
	e.walls = walls{extent: extent, outside: board.Solid(board.Plane(), 1).Clear(extent)}
	e.parting.possible = false
}

// wallsAt returns the marks of the outside in a root of the given level.
func (e *Engine) wallsAt(level int) id {
	root := e.walls.outside.Root()
	if root == nil {
		return 0
	}
	if e.walls.tree.root == 0 {
		e.walls.tree = tree{e.importNode(root, nil, 0, map[*board.Node]id{}), root.Level()}
	}
	t := e.walls.tree
	for t.level < level {
		t = e.pad(t)
	}
	for t.level > level {
		t = tree{e.centre(t.root), t.level - 1}
	}
	return t.root
}

// stepWalled is step, for a node whose cells are dead wherever wall has a mark.
func (e *Engine) stepWalled(n, wall id, level int, generations int64) id {
	if n == 0 || wall == 0 || generations == 0 {
		return e.step(n, level, generations)
	}
	both := e.join(n, wall, 0, 0) // is no square of the board, but names the two
	known := e.walledSteps.find(both, generations)
	if known.from != 0 {
		return known.result
	}
	var result id
	if level == e.baseLevel {
		result = e.baseWalled(n, wall, generations)
	} else {
		e.poll()
		e.work.Nodes += 2
		first, second := splitStep(level, generations)
		var parts, wallParts [9]id
		e.overlap(parts[:], n)
		e.overlap(wallParts[:], wall)
		for i := range parts {
			parts[i] = e.stepWalled(parts[i], wallParts[i], level-1, first)
			wallParts[i] = e.step(wallParts[i], level-1, 0)
		}
		var four, wallFour quad
		e.regroup(four[:], parts[:])
		e.regroup(wallFour[:], wallParts[:])
		for q := range four {
			four[q] = e.stepWalled(four[q], wallFour[q], level-1, second)
		}
		result = e.join(four[0], four[1], four[2], four[3])
	}
	e.walledSteps.remember(&e.store, both, generations, result)
	return result
}

func (e *Engine) baseWalled(n, wall id, generations int64) id {
	from := int64(0)
	if generations == oddStep {
		from, generations = 1, 1
	}
	draft := e.draft()
	var cells, outside [4]*uint64
	for q := range cells {
		cells[q] = &e.leaf(e.nodes.Items[n].kids[q])[0]
		outside[q] = &e.leaf(e.nodes.Items[wall].kids[q])[0]
	}
	e.kernel.StepWalled(&draft[0], cells, outside, from, int(generations))
	e.work.Leaves++
	e.work.LeafGenerations += 2 * generations // this kernel is the slower for its walls
	return e.internLeaf(draft)
}
