package hashlife

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
)

// A sweep gives the figures of every generation. A tree is the wrong shape for that:
// each glider would rebuild its whole path to the root on each step. So the leaves
// are laid out in a sorted list, and each square of four is stepped as far as a
// kernel goes, counting on the way. The results make a list half a leaf further on,
// and two sweeps bring it back into line with the tree. Squares that were seen
// before, as settled ash and gliders soon are, are looked up.

const (
	sweepLength = bitcells.MaxLeafGenerations
	// Beyond this many leaves a pattern is regular, and the tree serves it better.
	maxSweptLeaves = 1 << 17
	// One call of Sweep steps about this many leaves by a generation.
	sweepWork  = 1 << 23
	missWork   = 128     // the cost of a square that is new, in those units
	maxSquares = 1 << 15 // remembered at once
	// Further out than this, a sweep might pass the coordinate limit unnoticed.
	maxSweptLevel = 60
)

// Figures are those of one generation.
type Figures struct{ Alive, Births, Others uint64 }

// A placedLeaf is at a place counted in leaves.
type placedLeaf struct {
	x, y int64
	leaf id
}

type tallies [sweepLength]bitcells.Tally

type square struct {
	four    quad
	result  id
	tallies int32 // its place in the sweeper's list, from 1
}

type sweeper struct {
	squares []square // a table with linear probing
	tallies []tallies
	parity  int64 // of the generations that they start from
}

func (s *sweeper) clearSquares(size int) {
	s.squares, s.tallies = slices.Grow(s.squares[:0], size)[:size], append(s.tallies[:0], tallies{})
	clear(s.squares)
}

// Sweep goes on by up to n generations, and returns the figures of each. It does
// nothing if the engine came from WithKernel or has walls, the pattern is too large for
// it, or the memory is full.
func (e *Engine) Sweep(ctx context.Context, n int64) (figures []Figures, err error) {
	if e.bits.Program == nil || !e.walls.outside.IsEmpty() {
		return nil, nil
	}
	var leaves, spare []placedLeaf
	if e.tree.level > maxSweptLevel || !e.flatten(&leaves, e.tree.root, rootCorner(e.tree.level), e.tree.level) {
		return nil, nil
	}
	slices.SortFunc(leaves, func(a, b placedLeaf) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	if e.squares == nil || e.alternates && e.parity != e.generation&1 {
		e.parity = e.generation & 1
		e.clearSquares(256)
	}
	err = e.attempt(ctx, func() {
		for work, polls := 0, e.polls; int64(len(figures)) < n && work+missWork*int(e.polls-polls) < sweepWork; {
			work += 2 * sweepLength * (len(leaves) + 8)
			for shift := range int64(2) {
				first := len(figures)
				figures = append(figures, make([]Figures, min(sweepLength, n-int64(first)))...)
				leaves, spare = e.sweep(spare[:0], leaves, shift, e.generation+int64(first), figures[first:]), leaves
			}
		}
		e.tree = e.trim(e.unflatten(leaves))
	})
	switch {
	case err == nil:
		e.generation += int64(len(figures))
		return figures, nil
	case errors.Is(err, board.ErrTooLarge):
		e.collect(false)
		return nil, nil
	}
	return nil, err
}

func rootCorner(level int) board.Point {
	half := int64(1) << (level - 1 - board.LeafLevel)
	return board.Point{X: -half, Y: -half}
}

func (e *Engine) flatten(leaves *[]placedLeaf, n id, at board.Point, level int) bool {
	if n == 0 {
		return true
	}
	if level == board.LeafLevel {
		*leaves = append(*leaves, placedLeaf{at.X, at.Y, n})
		return len(*leaves) <= maxSweptLeaves
	}
	half := int64(1) << (level - 1 - board.LeafLevel)
	for q, kid := range e.nodes.Items[n].kids {
		if !e.flatten(leaves, kid, at.Add(board.Point{X: half * int64(q&1), Y: half * int64(q>>1)}), level-1) {
			return false
		}
	}
	return true
}

// unflatten builds a tree, and leaves the list in disorder.
func (e *Engine) unflatten(leaves []placedLeaf) tree {
	level := minRootLevel
	for _, l := range leaves {
		for max(l.x, l.y, ^l.x, ^l.y) >= -rootCorner(level).X {
			level++
		}
	}
	corner := rootCorner(level).X
	var build func(leaves []placedLeaf, level int) id
	build = func(leaves []placedLeaf, level int) id {
		if len(leaves) == 0 {
			return 0
		} else if level == board.LeafLevel {
			return leaves[0].leaf
		}
		var kids quad
		for q := range kids {
			n, bit := 0, level-1-board.LeafLevel
			for i, l := range leaves {
				if int((l.x-corner)>>bit&1|(l.y-corner)>>bit&1<<1) == q {
					leaves[i], leaves[n] = leaves[n], l
					n++
				}
			}
			kids[q], leaves = build(leaves[:n], level-1), leaves[n:]
		}
		return e.join(kids[0], kids[1], kids[2], kids[3])
	}
	return tree{build(leaves, level), level}
}

// sweep appends the centre of each square of four leaves that is not empty, at the
// place of its north-west leaf plus shift, after one generation for each of figures.
func (e *Engine) sweep(out, leaves []placedLeaf, shift, from int64, figures []Figures) []placedLeaf {
	var sum tallies
	summed := 0
	flush := func() {
		for g := range figures {
			alive, births, others := sum[g].Figures()
			figures[g] = Figures{figures[g].Alive + alive, figures[g].Births + births, figures[g].Others + others}
		}
		sum, summed = tallies{}, 0
	}
	var upper, lower []placedLeaf
	for y := int64(0); len(upper)+len(leaves) > 0; y, upper = y+1, lower {
		if len(upper) == 0 {
			y = leaves[0].y - 1
		}
		n := 0
		for n < len(leaves) && leaves[n].y == y+1 {
			n++
		}
		lower, leaves = leaves[:n], leaves[n:]
		var four quad
		for x, i, j := int64(0), 0, 0; four[1]|four[3] != 0 || i < len(upper) || j < len(lower); x++ {
			four = (quad{four[1], 0, four[3], 0})
			if four[0]|four[2] == 0 {
				x = min(columnOf(upper, i), columnOf(lower, j)) - 1
			}
			if columnOf(upper, i) == x+1 {
				four[1], i = upper[i].leaf, i+1
			}
			if columnOf(lower, j) == x+1 {
				four[3], j = lower[j].leaf, j+1
			}
			result, counted := e.stepSquare(four[0], four[1], four[2], four[3], from, len(figures))
			if result != 0 {
				out = append(out, placedLeaf{x + shift, y + shift, result})
			}
			if counted != nil {
				sum.add(counted)
				summed++
				if summed == bitcells.MaxTallies {
					flush()
				}
			}
		}
	}
	flush()
	return out
}

func columnOf(row []placedLeaf, i int) int64 {
	if i < len(row) {
		return row[i].x
	}
	return math.MaxInt64
}

func (t *tallies) add(u *tallies) {
	for g := 0; g < sweepLength; g += 4 {
		t[g], t[g+1], t[g+2], t[g+3] = t[g]+u[g], t[g+1]+u[g+1], t[g+2]+u[g+2], t[g+3]+u[g+3]
	}
}

// stepSquare returns no tallies where they are all 0.
func (e *Engine) stepSquare(nw, ne, sw, se id, from int64, generations int) (id, *tallies) {
	i := int(keyOf(nw, ne, sw, se).hash()) & (len(e.squares) - 1)
	for ; generations == sweepLength; i = (i + 1) & (len(e.squares) - 1) {
		s := &e.squares[i]
		k := &s.four
		if k[0] == nw && k[1] == ne && k[2] == sw && k[3] == se {
			if s.tallies == 0 {
				return s.result, nil
			}
			return s.result, &e.tallies[s.tallies]
		} else if k[0]|k[1]|k[2]|k[3] == 0 {
			break
		}
	}
	e.poll()
	draft, counted := e.draft(), &e.tallies[0]
	*counted = tallies{}
	k := e.bits
	layers := func(leaf id) []board.Layer { return k.layers(&e.leaf(leaf)[0]) }
	k.CountLeaf(k.layers(&draft[0]), layers(nw), layers(ne), layers(sw), layers(se), from, generations, counted[:])
	result := e.internLeaf(draft)
	if generations < sweepLength {
		return result, counted
	}
	found := *counted
	e.tallies = append(e.tallies, found)
	if found == (tallies{}) {
		e.squares[i] = square{quad{nw, ne, sw, se}, result, 0}
	} else {
		e.squares[i] = square{quad{nw, ne, sw, se}, result, int32(len(e.tallies) - 1)}
	}
	if 4*len(e.tallies) > len(e.squares) {
		e.clearSquares(min(4*len(e.squares), 4*maxSquares))
		e.tallies[0] = found
	}
	return result, &e.tallies[0]
}
