package dense

import (
	"math/bits"

	"vie/sim/board"
)

// These read the sheets where they are, at the cost of two or three generations.
// Making a board costs some dozens.

// ownBands marks the bits of a row that are the slab's own cells, and are neither
// its halo nor padding.
func (s *slab) ownBands(row int) uint64 {
	first := ceilDiv(max(0, s.first-row), s.down)
	end := ceilDiv(max(0, s.first+s.own-row), s.down)
	return (1<<end - 1) &^ (1<<first - 1)
}

// Remember keeps a copy of the cells, for Survey.
func (e *Engine) Remember() {
	e.each(func(s *slab) {
		if s.remembered == nil {
			s.remembered = make([]uint64, 0, s.down*s.program.Layers()*len(s.deadRow))
		}
		s.remembered = s.remembered[:0]
		for row := range s.down {
			for layer := range s.program.Layers() {
				s.remembered = append(s.remembered, s.layer(row, layer)...)
			}
		}
	})
}

// Survey returns about how many squares of a leaf's size have cells, and how many differ
// from what Remember kept. The second is 0 exactly when no cell does.
func (e *Engine) Survey() (occupied, changed int64) {
	for _, s := range e.slabs {
		cells, differences := make([]uint64, len(s.deadRow)), make([]uint64, len(s.deadRow))
		for top := 0; top < s.down; top += board.LeafSize {
			bottom := min(top+board.LeafSize, s.down)
			s.unite(cells, differences, top, bottom)
			// What is counted may be less high than a leaf.
			height := (bottom - top) * s.bandsInSquare()
			occupied += int64(ceilDiv(s.squaresAlong(cells)*height, board.LeafSize))
			changed += int64(ceilDiv(s.squaresAlong(differences)*height, board.LeafSize))
		}
	}
	return occupied, changed
}

// unite gives cells the union of some rows, and differences that of their changes.
func (s *slab) unite(cells, differences []uint64, top, bottom int) {
	clear(cells)
	clear(differences)
	words, layers := len(cells), s.program.Layers()
	differences = differences[:words]
	for row := top; row < bottom; row++ {
		own := s.ownBands(row)
		for layer := range layers {
			now, then := s.layer(row, layer)[:words], s.remembered[(row*layers+layer)*words:][:words]
			for i := range cells {
				cells[i] |= now[i] & own
				differences[i] |= (now[i] ^ then[i]) & own
			}
		}
	}
}

// squaresAlong counts the squares that have a mark in a union of rows.
func (s *slab) squaresAlong(marks []uint64) (squares int) {
	for left := 0; left < s.width; left += board.LeafSize {
		var bands uint64
		for _, word := range s.words[left:min(left+board.LeafSize, s.width)] {
			bands |= marks[word]
		}
		squares += s.squaresIn(bands)
	}
	return squares
}

// squaresIn counts marked bands. Where they are thin, several make one square.
func (s *slab) squaresIn(bands uint64) (squares int) {
	for ; bands != 0; squares++ {
		bands >>= bits.TrailingZeros64(bands) + s.bandsInSquare()
	}
	return squares
}

func (s *slab) bandsInSquare() int { return max(1, board.LeafSize/s.down) }

// Bounds returns the smallest Rect around the cells, and whether there are any.
func (e *Engine) Bounds() (bounds board.Rect, occupied bool) {
	include := func(x, y int64) {
		at := board.Point{X: x, Y: y}
		if !occupied {
			bounds, occupied = board.Span(at, at), true
		}
		bounds = bounds.Union(board.Span(at, at))
	}
	for _, s := range e.slabs {
		columns, top, bottom := s.occupancy()
		for x, word := range s.words {
			if columns[word] != 0 {
				include(e.extent.Min.X+int64(x), s.top+int64(top))
				include(e.extent.Min.X+int64(x), s.top+int64(bottom))
			}
		}
	}
	return bounds, occupied
}

// occupancy returns the union of the rows, and the first and last y with a cell.
func (s *slab) occupancy() (columns []uint64, top, bottom int) {
	columns = make([]uint64, len(s.deadRow))
	inGrid := make([]uint64, len(s.deadRow))
	for _, word := range s.words {
		inGrid[word] = ^uint64(0)
	}
	top, bottom = s.height, -1
	for row := range s.down {
		var bands uint64
		own := s.ownBands(row)
		for layer := range s.program.Layers() {
			for i, cells := range s.layer(row, layer)[:len(columns)] {
				cells &= own & inGrid[i]
				columns[i] |= cells
				bands |= cells
			}
		}
		if bands != 0 {
			top = min(top, row+s.down*bits.TrailingZeros64(bands))
			bottom = max(bottom, row+s.down*(bits.Len64(bands)-1))
		}
	}
	return columns, top, bottom
}
