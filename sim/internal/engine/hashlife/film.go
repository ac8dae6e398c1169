package hashlife

import (
	"math/bits"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
)

// blockSide is that of four leaves.
const blockSide = 2 * board.LeafSize

// A film is four leaves in each generation of one glider period. A row is a word, and row y
// is at y+1. Generation g is right only from g cells inside the edge.
type film [gliderPeriod + 1][]uint64

// film returns that of four leaves, until the next call.
func (e *Engine) film(leaves [4]*board.Layer) *film {
	const padding = 8 // a vector, which keeps the rows aligned
	f := &e.lastFilm
	if f[0] == nil {
		for g := range f {
			f[g] = bitcells.Words(padding + blockSide + padding)[padding-1:]
		}
	}
	for half := range 2 {
		bitcells.PairWords((*[board.LeafSize]uint64)(f[0][1+half*board.LeafSize:]), leaves[2*half], leaves[2*half+1])
	}
	for g := range gliderPeriod {
		e.bits.Column(f[g+1][1:1+blockSide], f[g])
	}
	return f
}

func (e *Engine) rowsOf(leaf id) *board.Layer { return &e.bits.layers(&e.leaf(leaf)[0])[0] }

// strays marks the cells of row y, at the end of the film, that are not as a move by dx, dy
// would leave them.
func (f *film) strays(y, dx, dy int) uint64 {
	return (f[gliderPeriod][1+y] ^ bits.RotateLeft64(f[0][1+y-dy], dx)) & bitcells.Inside(gliderPeriod)
}

// motion returns that of the four leaves.
func (f *film) motion() motion {
	var m motion
	for i, move := range moves {
		y := gliderPeriod
		for y < blockSide-gliderPeriod && f.strays(y, move.dx, move.dy) == 0 {
			y++
		}
		if y == blockSide-gliderPeriod {
			m.headings |= 1 << i
		}
	}
	for y := 0; y < blockSide && m.headings != 0; y++ {
		var row uint64
		for g := range min(gliderPeriod, y+1, blockSide-y) {
			row |= f[g][1+y] & bitcells.Inside(g)
		}
		for ; row != 0; row &= row - 1 {
			x, y := int32(bits.TrailingZeros64(row)), int32(y)
			m.falling.add(span{x - y, x - y})
			m.rising.add(span{x + y, x + y})
		}
	}
	return m
}

// northbound marks where, in the central leaf, the gliders that fly north will be after so
// many generations. It is a guess: a wrong one costs time, and changes no cell.
func (f *film) northbound(generations int) (marks board.Layer) {
	const margin = board.LeafSize / 2
	// Row i of these lies beside row i-3 of the result, so that it has three more each side.
	var strays, gliding [board.LeafSize + 6]uint64
	distance := generations / gliderPeriod
	for _, dx := range [2]int{-1, 1} {
		top := margin - 3 + distance - 1 // the row of the film's end that becomes the first
		var candidates uint64
		for i := range strays {
			s := f.strays(top+i, dx, -1)
			strays[i] = s | s<<1 | s>>1 | s<<2 | s>>2
			candidates |= f[gliderPeriod][1+top+i] &^ strays[i]
		}
		if candidates == 0 {
			continue
		}
		for i := 2; i < len(gliding)-2; i++ {
			g := f[gliderPeriod][1+top+i] &^ (strays[i-2] | strays[i-1] | strays[i] | strays[i+1] | strays[i+2])
			gliding[i] = bits.RotateLeft64(g|g<<1|g>>1, dx*(distance-1))
		}
		for y := range marks {
			marks[y] |= uint32((gliding[y+2] | gliding[y+3] | gliding[y+4]) >> margin)
		}
	}
	return marks
}
