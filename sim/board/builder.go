package board

import (
	"errors"
	"math/bits"
	"slices"
	"unsafe"
)

// ErrTooLarge reports a board that does not fit in the memory allowed for it.
var ErrTooLarge = errors.New("the pattern needs more than the memory limit")

const (
	nodeBytes  = int64(unsafe.Sizeof(Node{}))
	layerBytes = int64(unsafe.Sizeof(Layer{}))
	// A run longer than this is built as a shared tree, and not leaf by leaf.
	longRun = 1 << 14
)

// A Builder collects cells, in any order, into a Board. A cell must not be given
// two different states. The zero Builder is ready, and has no memory limit.
type Builder struct {
	// Memory is about how many bytes the board and the Builder may take together.
	Memory int64

	tiles    map[Point]*tile
	inOrder  []*tile // the same tiles as they were made, and past its length some spare ones
	byColumn []*tile // the latest tile in each column, which saves most look-ups
	previous *tile
	// Most files give their rows from top to bottom. For as long as that holds, a band of
	// tiles becomes leaves as soon as it is left behind, and the tiles are used again.
	finished  []located
	unordered bool

	long Board
	used int64
	err  error
}

type tile struct {
	at     Point // counted in leaves
	layers []Layer
}

// Set gives one cell a state.
func (b *Builder) Set(p Point, state uint8) { b.Row(p, 1, state) }

// Row gives a state to the cell at p.X+i, p.Y for each bit i that is set in marks.
func (b *Builder) Row(p Point, marks uint64, state uint8) {
	if marks == 0 || state == 0 || b.err != nil {
		return
	}
	if !Plane().Contains(p) || p.X > Limit-int64(bits.Len64(marks)-1) {
		b.err = ErrRange
		return
	}
	for marks != 0 {
		offset := p.X & leafMask
		part := uint32(marks << offset)
		if part != 0 {
			b.mark(Point{p.X >> LeafLevel, p.Y >> LeafLevel}, p.Y&leafMask, part, layerBits(state))
		}
		marks >>= LeafSize - offset
		p.X += LeafSize - offset
	}
}

// Run gives a state to a row of cells, however long.
func (b *Builder) Run(r Run) {
	switch {
	case r.State == 0 || r.Length <= 0 || b.err != nil:
	case !Plane().Contains(r.Start) || r.Length-1 > Limit-r.Start.X:
		b.err = ErrRange
	case r.Length > longRun:
		b.long = b.long.Or(Solid(Rect{r.Start, r.Start.Add(Point{X: r.Length - 1})}, r.State))
		b.spend(8 * maxRootLevel * nodeBytes)
	default:
		for done := int64(0); done < r.Length; done += 64 {
			b.Row(r.Start.Add(Point{X: done}), ^uint64(0)>>max(0, 64-(r.Length-done)), r.State)
		}
	}
}

func (b *Builder) mark(at Point, y int64, marks uint32, layers uint) {
	t := b.tile(at)
	missing := bits.Len(layers) - len(t.layers)
	if missing > 0 {
		t.layers = append(t.layers, make([]Layer, missing)...)
		b.spend(2 * int64(missing) * layerBytes)
	}
	for ; layers != 0; layers &= layers - 1 {
		t.layers[bits.TrailingZeros(layers)][y] |= marks
	}
}

func (b *Builder) tile(at Point) *tile {
	if len(b.byColumn) <= len(b.inOrder) {
		b.byColumn = make([]*tile, max(4, 4*len(b.byColumn)))
	}
	found := &b.byColumn[int(at.X)&(len(b.byColumn)-1)]
	if *found == nil || (*found).at != at {
		*found = b.lookUp(at)
	}
	b.previous = *found
	return *found
}

// lookUp finds or makes a tile.
func (b *Builder) lookUp(at Point) *tile {
	cost := (2 + chain(b.previous, at)) * nodeBytes
	if b.previous != nil && at.Y < b.previous.at.Y {
		b.unordered = true
	}
	if b.previous == nil || at.Y > b.previous.at.Y && !b.unordered {
		b.startBand()
	}
	if found := b.tiles[at]; found != nil {
		return found
	}
	b.spend(cost)
	n := len(b.inOrder)
	b.inOrder = slices.Grow(b.inOrder, 1)[:n+1]
	if b.inOrder[n] == nil {
		b.inOrder[n] = new(tile)
	}
	t := b.inOrder[n]
	t.at, t.layers, b.tiles[at] = at, t.layers[:0], t
	return t
}

// startBand makes leaves of all the tiles so far.
func (b *Builder) startBand() {
	for _, t := range b.inOrder {
		b.finished = append(b.finished, t.leaf())
		b.byColumn[int(t.at.X)&(len(b.byColumn)-1)] = nil
	}
	b.tiles, b.inOrder = make(map[Point]*tile, len(b.inOrder)), b.inOrder[:0]
}

func (t *tile) leaf() located {
	return located{Point{t.at.X << LeafLevel, t.at.Y << LeafLevel}, Leaf(t.layers)}
}

// chain estimates how many nodes will lead to a new tile alone, from how far it lies
// from the previous along its row or column. Counting them now refuses a scattered
// pattern before it has taken the time and the memory.
func chain(previous *tile, at Point) int64 {
	if previous == nil {
		return 0
	}
	d := at.Sub(previous.at)
	if d.Y != 0 {
		d.X = d.Y
	}
	return int64(bits.Len64(uint64(max(d.X, -d.X))))
}

func (b *Builder) spend(bytes int64) {
	b.used += bytes
	if b.Memory > 0 && b.used > b.Memory && b.err == nil {
		b.err = ErrTooLarge
	}
}

// Err returns ErrRange or ErrTooLarge once a cell has been refused.
func (b *Builder) Err() error { return b.err }

// Board returns the cells so far.
func (b *Builder) Board() (Board, error) {
	if b.err != nil {
		return Board{}, b.err
	}
	leaves := slices.Clone(b.finished)
	for _, t := range b.inOrder {
		leaves = append(leaves, t.leaf())
	}
	var extent Rect
	for _, l := range leaves {
		extent = extent.Union(Rect{l.corner, l.corner})
	}
	b.used = min(b.used, int64(len(leaves))*2*(nodeBytes+layerBytes)) // the nodes are now counted as they are made
	root := b.assemble(leaves, rootSquare(levelCovering(extent)))
	if b.err != nil {
		return Board{}, b.err
	}
	return trimmed(root).Or(b.long), nil
}

type located struct {
	corner Point
	leaf   *Node
}

func (b *Builder) assemble(leaves []located, at square) *Node {
	switch {
	case len(leaves) == 0 || b.err != nil:
		return nil
	case at.level == LeafLevel && len(leaves) == 1:
		return leaves[0].leaf
	case at.level == LeafLevel: // more cells came for a leaf that was finished
		var both layerSet
		both.load(leaves[0].leaf)
		for i, layer := range leaves[1].leaf.layers {
			for y, row := range layer {
				both[i][y] |= row
			}
		}
		return Leaf(both[:])
	}
	var kids [4]*Node
	for q := range kids {
		n := 0
		for i, l := range leaves {
			if at.quadrantOf(l.corner) == q {
				leaves[i], leaves[n] = leaves[n], l
				n++
			}
		}
		kids[q], leaves = b.assemble(leaves[:n], at.child(q)), leaves[n:]
	}
	b.spend(nodeBytes)
	return Join(kids)
}
