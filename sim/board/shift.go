package board

// Shift returns b moved by d, or ErrRange.
func (b Board) Shift(d Point) (Board, error) {
	from, occupied := b.Bounds()
	if !occupied || d == (Point{}) {
		return b, nil
	}
	if d.X > Limit-from.Max.X || d.X < -Limit-from.Min.X || d.Y > Limit-from.Max.Y || d.Y < -Limit-from.Min.Y {
		return b, ErrRange
	}
	// Each quadrant of the new root is a window on four neighbouring squares of
	// the old board that are as large as it is.
	level := max(b.level(), levelCovering(from.Shift(d))) - 1
	old := b.rootAt(level + 1)
	quadrant := func(x, y int64) *Node {
		if x < 0 || x > 1 || y < 0 || y > 1 {
			return nil
		}
		return old.kids[2*y+x]
	}
	s := shifter{Point{-d.X, -d.Y}, map[Hash]*Node{}}
	var kids [4]*Node
	for q := range kids {
		x, y := int64(q&1)+s.offset.X>>level, int64(q>>1)+s.offset.Y>>level
		kids[q] = s.window([4]*Node{quadrant(x, y), quadrant(x+1, y), quadrant(x, y+1), quadrant(x+1, y+1)}, level)
	}
	return trimmed(Join(kids)), nil
}

type shifter struct {
	offset Point
	memo   map[Hash]*Node
}

// window cuts a node out of four of its own size. At each level every window has
// the same offset, so the four alone decide the result.
func (s *shifter) window(four [4]*Node, level int) *Node {
	mask := int64(1)<<level - 1
	x, y := s.offset.X&mask, s.offset.Y&mask
	if x == 0 && y == 0 || four == [4]*Node{} {
		return four[0]
	}
	key := joinHash(four)
	n, known := s.memo[key]
	if known {
		return n
	}
	if level == LeafLevel {
		n = leafWindow(four, int(x), int(y))
	} else {
		part := func(x, y int) *Node { return four[y&2|x>>1].Children()[y&1<<1|x&1] }
		var kids [4]*Node
		for q := range kids {
			i, j := q&1+int(x>>(level-1)), q>>1+int(y>>(level-1))
			kids[q] = s.window([4]*Node{part(i, j), part(i+1, j), part(i, j+1), part(i+1, j+1)}, level-1)
		}
		n = Join(kids)
	}
	s.memo[key] = n
	return n
}

func leafWindow(four [4]*Node, x, y int) *Node {
	var out layerSet
	used := 0
	for q, leaf := range four {
		used = max(used, len(leaf.Layers()))
		top := q >> 1 * LeafSize
		for i := range leaf.Layers() {
			for row := max(y, top); row < min(y, top)+LeafSize; row++ {
				out[i][row-y] |= uint32(uint64(leaf.layers[i][row-top]) << (q & 1 * LeafSize) >> x)
			}
		}
	}
	return Leaf(out[:used])
}
