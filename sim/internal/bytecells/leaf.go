package bytecells

import (
	"unsafe"

	"vie/sim/board"
	"vie/sim/rule"
)

// A leaf is 8×8 cells, a word to a row, and so one cache line. These cells are some
// hundred times dearer to step than bits, so it pays to remember smaller squares than
// a board's leaves.
const (
	leafLevel = 3
	leafSide  = 1 << leafLevel
	blockSide = 2 * leafSide
)

type leaf [leafSide]uint64

func leafAt(word *uint64) *leaf { return (*leaf)(unsafe.Pointer(word)) }

func (l *leaf) sheet() Sheet {
	return Sheet{unsafe.Slice((*uint8)(unsafe.Pointer(l)), leafSide*leafSide), leafSide, leafSide, leafSide}
}

// A block is four leaves, with Slack after them.
type block [blockSide + Slack/blockSide][2]uint64

func (b *block) sheet() Sheet {
	return Sheet{unsafe.Slice((*uint8)(unsafe.Pointer(b)), unsafe.Sizeof(*b)), blockSide, blockSide, blockSide}
}

// A Kernel steps a table, or a rule with marks, for HashLife. It serves one goroutine.
type Kernel struct {
	rule   Rule
	layers int
	blocks [2]block
}

// NewKernel returns the kernel of a rule.
func NewKernel(r rule.Rule) *Kernel { return &Kernel{rule: For(r), layers: LayersOf(r.States())} }

// LeafLevel returns the level of 8×8 cells.
func (*Kernel) LeafLevel() int { return leafLevel }

// LeafWords returns the length of a leaf.
func (*Kernel) LeafWords() int { return len(leaf{}) }

// Layers returns how many layers the rule's states take on a board.
func (k *Kernel) Layers() int { return k.layers }

// Import fills a leaf from a part of a board's.
func (*Kernel) Import(word *uint64, layers []board.Layer, x, y int) {
	leafAt(word).sheet().Read(layers, x, y)
}

// Export draws a leaf into a part of a board's.
func (*Kernel) Export(layers []board.Layer, word *uint64, x, y int) {
	leafAt(word).sheet().Draw(layers, x, y)
}

// Step gives dst the centre of four leaves some generations later.
func (k *Kernel) Step(dst, nw, ne, sw, se *uint64, _ int64, generations int) {
	now, spare := &k.blocks[0], &k.blocks[1]
	for y := range leafSide {
		now[y] = [2]uint64{leafAt(nw)[y], leafAt(ne)[y]}
		now[leafSide+y] = [2]uint64{leafAt(sw)[y], leafAt(se)[y]}
	}
	const margin = leafSide / 2
	for left := generations - 1; left >= 0; left-- {
		// Only the cells that can still reach the centre are stepped.
		first, side := margin-left, leafSide+2*left
		k.rule.Step(spare.sheet().Part(first, first, side, side), now.sheet().Part(first-1, first-1, side+2, side+2), false, 0)
		now, spare = spare, now
	}
	from, to := now.sheet().Part(margin, margin, leafSide, leafSide), leafAt(dst).sheet()
	for y := range leafSide {
		*(*[leafSide]uint8)(to.Row(y)) = [leafSide]uint8(from.Row(y))
	}
}
