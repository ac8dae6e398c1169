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

// A block is four leaves, two words to a row, and a row more for strips to spill into.
type block [blockSide + 1][2]uint64

// cell returns the address of a cell.
func (b *block) cell(x, y int) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(b), y*blockSide+x) }

// A Kernel steps a table, or a rule with marks, for HashLife. It serves one goroutine.
type Kernel struct {
	cache  *stripCache
	layers int
	blocks [2]block
}

// NewKernel returns the kernel of a rule.
func NewKernel(r rule.Rule) *Kernel {
	return &Kernel{cache: newStripCache(r), layers: LayersOf(r.States())}
}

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

// gather lays four leaves out side by side.
func (b *block) gather(four [4]*uint64) {
	nw, ne, sw, se := leafAt(four[0]), leafAt(four[1]), leafAt(four[2]), leafAt(four[3])
	for y := range leafSide {
		b[y][0], b[y][1] = nw[y], ne[y]
		b[leafSide+y][0], b[leafSide+y][1] = sw[y], se[y]
	}
}

// Step gives dst the centre of four leaves some generations later.
func (k *Kernel) Step(dst, nw, ne, sw, se *uint64, _ int64, generations int) {
	k.step(dst, [4]*uint64{nw, ne, sw, se}, nil, generations)
}

// StepWalled is Step, where each cell that is in state 1 in outside stays empty.
func (k *Kernel) StepWalled(dst *uint64, cells, outside [4]*uint64, _ int64, generations int) {
	var walls block
	walls.gather(outside)
	k.step(dst, cells, &walls, generations)
}

func (k *Kernel) step(dst *uint64, cells [4]*uint64, walls *block, generations int) {
	now, spare := &k.blocks[0], &k.blocks[1]
	now.gather(cells)
	const margin = leafSide / 2
	for left := generations - 1; left >= 0; left-- {
		// Only the cells that can still reach the centre are stepped.
		first, side := margin-left, leafSide+2*left
		k.cache.step(spare.cell(first, first), now.cell(first-1, first-1), blockSide, side, side)
		now, spare = spare, now
		if walls != nil {
			now.clearUnder(walls)
		}
	}
	for y := range leafSide {
		*(*[leafSide]uint8)(unsafe.Pointer(&leafAt(dst)[y])) = *(*[leafSide]uint8)(now.cell(margin, margin+y))
	}
}

// clearUnder empties each cell that is 1 in walls.
func (b *block) clearUnder(walls *block) {
	for y := range blockSide {
		b[y][0] &^= walls[y][0] * 0xff
		b[y][1] &^= walls[y][1] * 0xff
	}
}
