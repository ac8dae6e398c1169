package board

// An operation combines two boards cell by cell. Its flags say what is kept
// where only the first board, or only the second, has a cell.
type operation struct {
	keepFirst, keepSecond bool
	both                  overlap
}

// An overlap says what is kept where both boards have a cell.
type overlap uint8

const (
	neither overlap = iota
	first
	second
	unequal // a live cell where the states differ
)

// Or returns b with the cells of top laid over it.
func (b Board) Or(top Board) Board { return b.combine(top, operation{true, true, second}) }

// Xor returns the cells that only one of the boards has.
func (b Board) Xor(other Board) Board { return b.combine(other, operation{true, true, neither}) }

// And returns the cells of b where mask is not empty.
func (b Board) And(mask Board) Board { return b.combine(mask, operation{false, false, first}) }

// Minus returns the cells of b where mask is empty.
func (b Board) Minus(mask Board) Board { return b.combine(mask, operation{true, false, neither}) }

// Diff returns a board that is not empty exactly where the two boards differ.
func (b Board) Diff(other Board) Board { return b.combine(other, operation{true, true, unequal}) }

func (b Board) combine(other Board, op operation) Board {
	level := max(b.level(), other.level())
	c := combiner{op, map[[2]Hash]*Node{}}
	return trimmed(c.nodes(b.rootAt(level), other.rootAt(level)))
}

type combiner struct {
	operation
	memo map[[2]Hash]*Node
}

func (c *combiner) nodes(a, b *Node) *Node {
	switch {
	case b == nil && c.keepFirst:
		return a
	case a == nil && c.keepSecond:
		return b
	case a == nil || b == nil:
		return nil
	case a.hash == b.hash && (c.both == first || c.both == second):
		return a
	case a.hash == b.hash:
		return nil
	}
	key := [2]Hash{a.hash, b.hash}
	n, known := c.memo[key]
	if known {
		return n
	}
	if a.level == LeafLevel {
		n = c.leaves(a.layers, b.layers)
	} else {
		var kids [4]*Node
		for q := range kids {
			kids[q] = c.nodes(a.kids[q], b.kids[q])
		}
		n = Join(kids)
	}
	if n.Hash() == a.hash {
		n = a
	}
	c.memo[key] = n
	return n
}

func (c *combiner) leaves(a, b []Layer) *Node {
	var out layerSet
	inA, inB := occupancy(a), occupancy(b)
	take := func(from []Layer, other *Layer, alone, together bool) {
		for y, shared := range other {
			var keep uint32
			if alone {
				keep = ^shared
			}
			if together {
				keep |= shared
			}
			for i := range from {
				out[i][y] |= from[i][y] & keep
			}
		}
	}
	take(a, &inB, c.keepFirst, c.both == first)
	take(b, &inA, c.keepSecond, c.both == second)
	layers := max(len(a), len(b))
	if c.both == unequal && layers > 1 {
		var fromA, fromB layerSet
		copy(fromA[:], a)
		copy(fromB[:], b)
		for i := range layers {
			for y := range LeafSize {
				out[0][y] |= (fromA[i][y] ^ fromB[i][y]) & inA[y] & inB[y]
			}
		}
	}
	return Leaf(out[:layers])
}
