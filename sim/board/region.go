package board

// Crop returns the cells of b that are inside r.
func (b Board) Crop(r Rect) Board { return b.cut(r, true) }

// Clear returns the cells of b that are outside r.
func (b Board) Clear(r Rect) Board { return b.cut(r, false) }

func (b Board) cut(r Rect, keepInside bool) Board {
	c := cutter{r, keepInside, map[cutKey]*Node{}}
	return trimmed(c.node(b.root, rootSquare(b.level())))
}

type cutter struct {
	rect       Rect
	keepInside bool
	memo       map[cutKey]*Node
}

type cutKey struct {
	hash Hash
	part Rect // measured from the node's corner
}

func (c *cutter) node(n *Node, at square) *Node {
	part := at.rect().Intersect(c.rect)
	outside := part.IsEmpty()
	if n == nil || outside || part == at.rect() {
		if outside == c.keepInside {
			return nil
		}
		return n
	}
	key := cutKey{n.hash, at.local(part)}
	out, known := c.memo[key]
	if known {
		return out
	}
	if at.level == LeafLevel {
		var layers layerSet
		for y, keep := range maskOf(key.part) {
			if !c.keepInside {
				keep = ^keep
			}
			for i := range n.layers {
				layers[i][y] = n.layers[i][y] & keep
			}
		}
		out = Leaf(layers[:len(n.layers)])
	} else {
		var kids [4]*Node
		for q, kid := range n.kids {
			kids[q] = c.node(kid, at.child(q))
		}
		out = Join(kids)
	}
	if out.Hash() == n.hash {
		out = n
	}
	c.memo[key] = out
	return out
}

func (s square) local(r Rect) Rect { return Rect{r.Min.Sub(s.corner), r.Max.Sub(s.corner)} }

// maskOf marks a rectangle that lies within a leaf.
func maskOf(r Rect) Layer {
	var mask Layer
	for y := r.Min.Y; y <= r.Max.Y; y++ {
		mask[y] = uint32(uint64(1)<<r.Width()-1) << r.Min.X
	}
	return mask
}

// Solid returns a board with every cell of r in the given state.
func Solid(r Rect, state uint8) Board {
	r = r.Intersect(Plane())
	if r.IsEmpty() {
		return Board{}
	}
	type shape struct {
		level int
		part  Rect
	}
	memo := map[shape]*Node{}
	var fill func(at square) *Node
	fill = func(at square) *Node {
		part := at.rect().Intersect(r)
		if part.IsEmpty() {
			return nil
		}
		key := shape{at.level, at.local(part)}
		n, known := memo[key]
		switch {
		case known:
			return n
		case at.level == LeafLevel:
			var layers layerSet
			for y, marked := range maskOf(key.part) {
				layers.paint(y, marked, state)
			}
			n = Leaf(layers[:])
		default:
			n = Join([4]*Node{fill(at.child(0)), fill(at.child(1)), fill(at.child(2)), fill(at.child(3))})
		}
		memo[key] = n
		return n
	}
	return trimmed(fill(rootSquare(levelCovering(r))))
}
