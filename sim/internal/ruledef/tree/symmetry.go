package tree

import "slices"

// IsSymmetric reports whether t gives the same answer when each cell is moved to the place
// that image gives for it. It says no for a tree that is too large to tell.
//
// It walks t, and fixes the same cells in a copy that asks for them in the moved order.
// A builder stores equal nodes once, so two copies are equal if their roots are.
func (t *Tree) IsSymmetric(image [9]Place) bool {
	var moved []Place
	for _, place := range t.Order {
		if !slices.Contains(t.Order, image[place]) {
			return false
		}
		moved = append(moved, image[place])
	}
	if t.list != nil {
		return false
	}
	c := comparer{tree: t, builder: newBuilder(t.States, nil), met: map[[2]uint32]uint32{}, fixed: map[fixing]uint32{}}
	return c.same(t.Root, c.copy(t.Root, len(t.Order), map[[2]uint32]uint32{}), moved)
}

// A fixing is a node with the answer to one of its questions given.
type fixing struct {
	node         uint32
	depth, state uint8 // the question lies so many levels below the node
}

type comparer struct {
	tree *Tree
	*builder
	met   map[[2]uint32]uint32 // the copy that each node of the tree was found equal to, by its height
	fixed map[fixing]uint32
}

func (c *comparer) copy(node uint32, height int, done map[[2]uint32]uint32) uint32 {
	key := [2]uint32{node, uint32(height)}
	copied, known := done[key]
	switch {
	case height == 0:
		return node
	case known:
		return copied
	}
	entries := make([]uint32, c.States)
	for state := range entries {
		entries[state] = c.copy(c.tree.Entries[node+uint32(state)], height-1, done)
	}
	done[key] = c.node(entries)
	return done[key]
}

// same reports whether a node of the tree agrees with a copy that still asks for some places.
func (c *comparer) same(node, copied uint32, places []Place) bool {
	const mostWork = 1 << 19
	key := [2]uint32{node, uint32(len(places))}
	earlier, known := c.met[key]
	switch {
	case len(places) == 0:
		return node == copied
	case known:
		return earlier == copied
	}
	depth := slices.Index(places, c.tree.Order[len(c.tree.Order)-len(places)])
	rest := slices.Delete(slices.Clone(places), depth, depth+1)
	for state := range c.States {
		next := c.fix(fixing{copied, uint8(depth), uint8(state)})
		if len(c.fixed)+len(c.Entries)/16 > mostWork || !c.same(c.tree.Entries[node+uint32(state)], next, rest) {
			return false
		}
	}
	c.met[key] = copied
	return true
}

func (c *comparer) fix(f fixing) uint32 {
	if f.depth == 0 {
		return c.Entries[f.node+uint32(f.state)]
	}
	result, known := c.fixed[f]
	if known {
		return result
	}
	entries := make([]uint32, c.States)
	for state := range entries {
		entries[state] = c.fix(fixing{c.Entries[f.node+uint32(state)], f.depth - 1, f.state})
	}
	c.fixed[f] = c.node(entries)
	return c.fixed[f]
}
