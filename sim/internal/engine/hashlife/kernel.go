package hashlife

import (
	"unsafe"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
)

// A Kernel is all that the engine knows of cells. It chooses the size of a leaf and
// how cells lie in it, so long as an empty leaf is all zeros. A leaf is passed as a
// pointer to its first word, which keeps the arguments in registers.
type Kernel interface {
	// LeafLevel is the base 2 logarithm of a leaf's side, at most board.LeafLevel.
	LeafLevel() int
	// LeafWords is the length of a leaf, a multiple of 8.
	LeafWords() int
	// Layers is how many layers the rule's states take on a board.
	Layers() int
	// Import fills a leaf from the square of a board's leaf that starts at x, y.
	Import(leaf *uint64, layers []board.Layer, x, y int)
	// Export draws a leaf into that square, which is empty.
	Export(layers []board.Layer, leaf *uint64, x, y int)
	// Step gives dst the centre of four leaves, some generations after the given
	// one. Those are at most half of a leaf's side, and may be none.
	Step(dst, nw, ne, sw, se *uint64, from int64, generations int)
	// StepWalled is Step, where each cell that is in state 1 in outside stays empty.
	StepWalled(dst *uint64, cells, outside [4]*uint64, from int64, generations int)
}

// A layerKernel keeps leaves just as a board does.
type layerKernel struct{ *bitcells.Program }

func (layerKernel) LeafLevel() int { return board.LeafLevel }

func (k layerKernel) LeafWords() int { return k.Layers() * int(unsafe.Sizeof(board.Layer{})) / 8 }

func (k layerKernel) layers(leaf *uint64) []board.Layer {
	return unsafe.Slice((*board.Layer)(unsafe.Pointer(leaf)), k.Layers())
}

func (k layerKernel) Import(leaf *uint64, layers []board.Layer, _, _ int) {
	to := k.layers(leaf)
	copied := copy(to, layers)
	clear(to[copied:])
}

func (k layerKernel) Export(layers []board.Layer, leaf *uint64, _, _ int) {
	copy(layers, k.layers(leaf))
}

func (k layerKernel) Step(dst, nw, ne, sw, se *uint64, from int64, generations int) {
	k.Leaf(k.layers(dst), k.layers(nw), k.layers(ne), k.layers(sw), k.layers(se), from, generations)
}

func (k layerKernel) StepWalled(dst *uint64, cells, outside [4]*uint64, from int64, generations int) {
	var layers [4][]board.Layer
	var dead [4]*board.Layer
	for q := range cells {
		layers[q], dead[q] = k.layers(cells[q]), &k.layers(outside[q])[0]
	}
	k.WalledLeaf(k.layers(dst), layers, dead, from, generations)
}
