package bitcells

import "vie/sim/rule"

// diagramWords is the most words that a diagram steps at once: eight vectors.
const diagramWords = 8 * wide

// A diagram is a rule's table as a reduced binary decision diagram, evaluated
// from the bottom up: each node chooses between two earlier results by one of the
// nine cells. A real rule has some 50 nodes, against the table's 512 entries.
type diagram struct {
	set     Set
	words   int
	nodes   int
	order   [9]int   // the cells, in reading order, from the bottom level up
	code    []uint32 // for each level a count, then each node's result, unset and set slots, in bytes
	result  int      // where the top node's slot starts, in words
	scratch []uint64
}

type decision struct{ unset, set int }

// Nodes 0 and 1 are the constants.
const constants = 2

func newDiagram(table rule.Table, set Set) *diagram {
	d := &diagram{set: set, words: diagramWords}
	if set != Go {
		d.words = 8 * set.Lanes()
	}
	// The size depends much on the order, and one of these suits most rules.
	var best [9][]decision
	top, fewest := 0, 1<<9
	for _, order := range [][9]int{
		{0, 1, 2, 5, 8, 7, 6, 3, 4}, {1, 2, 5, 8, 7, 6, 3, 0, 4}, {4, 0, 1, 2, 5, 8, 7, 6, 3}, {4, 1, 2, 5, 8, 7, 6, 3, 0},
		{0, 2, 6, 8, 1, 3, 5, 7, 4}, {1, 3, 5, 7, 0, 2, 6, 8, 4}, {0, 8, 2, 6, 1, 7, 3, 5, 4}, {1, 7, 3, 5, 0, 8, 2, 6, 4},
		{4, 0, 8, 2, 6, 1, 7, 3, 5}, {4, 1, 7, 3, 5, 0, 8, 2, 6},
	} {
		levels, root, size := reduce(table, order)
		if size < fewest {
			best, top, fewest, d.order = levels, root, size, order
		}
	}
	d.nodes = fewest - constants
	d.assemble(best, top, fewest)
	return d
}

// reduce returns the nodes of each level, numbered in order, the root's number,
// and how many numbers are used.
func reduce(table rule.Table, order [9]int) (levels [9][]decision, root, size int) {
	values := make([]int, 512)
	for i := range values {
		var b rule.Block
		for level, cell := range order {
			b |= rule.Block(i>>level&1) << (8 - cell)
		}
		if table.Lives(b) {
			values[i] = 1
		}
	}
	size = constants
	for level := range levels {
		known := map[decision]int{}
		for i := range len(values) / 2 {
			node := decision{values[2*i], values[2*i+1]}
			if node.unset == node.set {
				values[i] = node.set
				continue
			}
			if known[node] == 0 {
				known[node], size = size, size+1
				levels[level] = append(levels[level], node)
			}
			values[i] = known[node]
		}
		values = values[:len(values)/2]
	}
	return levels, values[0], size
}

// assemble gives each node a slot, and reuses slots so that they stay in the L1 cache.
func (d *diagram) assemble(levels [9][]decision, root, size int) {
	uses := make([]int, size)
	for _, nodes := range levels {
		for _, node := range nodes {
			uses[node.unset]++
			uses[node.set]++
		}
	}
	slots, used := []int{0, 1}, constants
	var free []int
	for _, nodes := range levels {
		d.code = append(d.code, uint32(len(nodes)))
		for _, node := range nodes {
			for _, input := range []int{node.unset, node.set} {
				uses[input]--
				if uses[input] == 0 && input >= constants {
					free = append(free, slots[input])
				}
			}
			if len(free) == 0 {
				free, used = append(free, used), used+1
			}
			slot := free[len(free)-1]
			slots, free = append(slots, slot), free[:len(free)-1]
			for _, s := range []int{slot, slots[node.unset], slots[node.set]} {
				d.code = append(d.code, uint32(8*d.words*s))
			}
		}
	}
	d.result, d.scratch = d.words*slots[root], Words(d.words*used)
	for i := range d.words {
		d.scratch[d.words+i] = ^uint64(0)
	}
}

// run fills dst from the nine cells of each block, given in reading order.
func (d *diagram) run(dst []uint64, cells [9][]uint64) {
	for done := 0; done < len(dst); done += d.words {
		d.evaluate(&cells, done, min(d.words, len(dst)-done))
		copy(dst[done:], d.scratch[d.result:d.result+d.words])
	}
}

// inputs points to each level's cell, from a word on.
func (d *diagram) inputs(cells *[9][]uint64, from int) (inputs [9]*uint64) {
	for level, cell := range d.order {
		inputs[level] = &cells[cell][from]
	}
	return inputs
}

func (d *diagram) evaluateWords(cells *[9][]uint64, from, words int) {
	code := d.code
	for _, cell := range d.order {
		masks, nodes := cells[cell][from:from+words], code[0]
		for code = code[1:]; nodes > 0; nodes, code = nodes-1, code[3:] {
			out, unset, set := d.scratch[code[0]/8:][:len(masks)], d.scratch[code[1]/8:][:len(masks)], d.scratch[code[2]/8:][:len(masks)]
			for i, mask := range masks {
				out[i] = unset[i] ^ (unset[i]^set[i])&mask
			}
		}
	}
}
