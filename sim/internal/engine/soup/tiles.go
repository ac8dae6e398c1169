package soup

import (
	"math/bits"
	"slices"
	"unsafe"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
)

// A tileID names the cells of a tile. 0 is the empty one.
type tileID uint32

// A square is four tiles, in reading order.
type square struct{ nw, ne, sw, se tileID }

const (
	// The caches have this many bits of a hash for their index, and so stay near the core.
	cacheBits = 13
	// The tiles of earlier soups are dropped once there are this many.
	keptTiles = 1 << 12
)

// A tileStore holds tiles, and remembers what squares of them became. Both of its
// caches forget an entry when another takes its slot. So equal tiles nearly always have
// one id, and where they have two, a square is stepped that need not have been.
type tileStore struct {
	program *bitcells.Program
	depth   int // the layers of a tile
	most    int // tiles

	layers []board.Layer // those of each tile, one after another
	marks  []int32       // for each tile, the bits that are set in its layers

	byCells [1 << cacheBits]tileID
	results [1 << cacheBits]result
	draft   []board.Layer
}

type result struct {
	from   square
	centre tileID
}

func newTileStore(p *bitcells.Program, memory int64) *tileStore {
	depth := p.Layers()
	tileBytes := int64(depth) * int64(unsafe.Sizeof(board.Layer{}))
	return &tileStore{
		program: p, depth: depth, most: int(min(memory/tileBytes, 1<<30)),
		layers: make([]board.Layer, depth), marks: []int32{0}, draft: make([]board.Layer, depth),
	}
}

func (s *tileStore) isFull() bool { return len(s.marks) > s.most }

// trim may forget every tile.
func (s *tileStore) trim() {
	if len(s.marks) > min(keptTiles, s.most/2) {
		s.layers, s.marks = s.layers[:s.depth], s.marks[:1]
		clear(s.byCells[:])
		clear(s.results[:])
	}
}

func (s *tileStore) cells(tile tileID) []board.Layer { return s.layers[int(tile)*s.depth:][:s.depth] }

// next returns the centre of a square, as far on as a kernel goes.
func (s *tileStore) next(from square) tileID {
	if from == (square{}) {
		return 0
	}
	hash := (uint64(from.nw)|uint64(from.ne)<<32)*0x9e3779b97f4a7c15 + (uint64(from.sw)|uint64(from.se)<<32)*0xd1b54a32d192ed03
	known := &s.results[hash>>(64-cacheBits)]
	if known.from != from {
		s.stepIntoDraft(from, bitcells.MaxLeafGenerations)
		*known = result{from, s.addDraft()}
	}
	return known.centre
}

func (s *tileStore) stepIntoDraft(from square, generations int) {
	s.program.Leaf(s.draft, s.cells(from.nw), s.cells(from.ne), s.cells(from.sw), s.cells(from.se), 0, generations)
}

// add returns the tile with the cells of a board's leaf.
func (s *tileStore) add(layers []board.Layer) tileID {
	copied := copy(s.draft, layers)
	clear(s.draft[copied:])
	return s.addDraft()
}

func (s *tileStore) addDraft() tileID {
	var hash, union uint64
	words := unsafe.Slice((*uint64)(unsafe.Pointer(&s.draft[0])), s.depth*board.LeafSize/2)
	for rest := words; len(rest) >= 4; rest = rest[4:] {
		union |= rest[0] | rest[1] | rest[2] | rest[3]
		high, low := bits.Mul64(rest[0]+bits.RotateLeft64(rest[1], 21)+0xa0761d6478bd642f, rest[2]+bits.RotateLeft64(rest[3], 21)+0xe7037ed1a0b428db)
		hash = (hash ^ high ^ low) * 0x9e3779b97f4a7c15
	}
	if union == 0 {
		return 0
	}
	known := &s.byCells[hash>>(64-cacheBits)]
	if *known != 0 && slices.Equal(s.cells(*known), s.draft) {
		return *known
	}
	marks := 0
	for _, word := range words {
		marks += bits.OnesCount64(word)
	}
	*known = tileID(len(s.marks))
	s.layers, s.marks = append(s.layers, s.draft...), append(s.marks, int32(marks))
	return *known
}
