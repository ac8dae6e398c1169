package dense

import (
	"vie/sim/internal/kernel/bitcells"
)

// A sheet holds a rectangle of cells so that stepping it needs no shifts.
//
// The rectangle is cut into 64 bands from top to bottom, and into as many from
// left to right as a vector has lanes. All the pieces lie on top of each other:
// the bit of a word picks the band down, and the lane picks the band across. So a
// cell's neighbours are the same bit and lane of the vectors around it. A border
// of ghost vectors carries the neighbours from the next piece, or from across the
// edge of the grid, and is made anew before each generation.
type sheet struct {
	program *bitcells.Program
	set     bitcells.Set

	top           int64 // the y of the first row of cells
	width, height int   // in cells
	across, down  int   // in vectors, without the border

	rows     [][]uint64 // the live cells, with the border
	counters [][]uint64 // for each row within the border, its counter layers
	deadRow  []uint64   // a row of dead cells
	words    []int      // for each x, its word in a row

	wrapX, wrapY bool
	seams        []seam
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func newSheet(p *bitcells.Program, set bitcells.Set, top int64, width, height int) *sheet {
	s := &sheet{
		program: p, set: set, top: top, width: width, height: height,
		across: ceilDiv(width, set.Lanes()), down: ceilDiv(height, 64), words: make([]int, width),
	}
	stride := (s.across + 2) * set.Lanes()
	all := bitcells.Words(stride * (s.down*p.Layers() + 3))
	take := func(n int) []uint64 {
		taken := all[:n]
		all = all[n:]
		return taken
	}
	for range s.down + 2 {
		s.rows = append(s.rows, take(stride))
	}
	for range s.down {
		s.counters = append(s.counters, take(stride*(p.Layers()-1)))
	}
	s.deadRow = take(stride)
	for x := range s.words {
		s.words[x] = (x%s.across+1)*set.Lanes() + x/s.across
	}
	return s
}

// layer returns one layer of a row within the border.
func (s *sheet) layer(row, layer int) []uint64 {
	if layer == 0 {
		return s.rows[row+1]
	}
	return s.counters[row][(layer-1)*len(s.deadRow):][:len(s.deadRow)]
}

// place returns the row within the border, and the bit, of the cells at y.
func (s *sheet) place(y int) (row, bit int) { return y % s.down, y / s.down }

func (s *sheet) step(generation int64) {
	s.fillSides()
	s.fillTopAndBottom()
	s.copySeams()
	r := 0
	for r+1 < s.down && s.program.TwoRows(s.rows[r], s.rows[r+1], s.rows[r+2], s.rows[r+3]) {
		r += 2
	}
	for ; r < s.down; r++ {
		s.program.Row(s.rows[r], s.rows[r+1], s.rows[r+2], s.counters[r], generation)
	}
	// Each result took the place of the row above it.
	spare := s.rows[s.down]
	copy(s.rows[1:], s.rows[:s.down])
	s.rows[0] = spare
}

func (s *sheet) fillSides() {
	lanes := s.set.Lanes()
	last, end := s.words[s.width-1], s.across*lanes
	for _, row := range s.rows[1 : s.down+1] {
		copy(row[1:lanes], row[end:])
		copy(row[end+lanes:], row[lanes+1:2*lanes])
		if s.wrapX {
			row[0], row[last+lanes] = row[last], row[lanes]
		} else {
			row[0], row[last+lanes] = 0, 0
		}
	}
}

func (s *sheet) fillTopAndBottom() {
	row, bit := s.place(s.height - 1)
	first, above, below := s.rows[1], s.deadRow, s.deadRow
	if s.wrapY {
		above, below = s.rows[row+1], first
	}
	s.set.Blend(s.rows[0], s.rows[s.down], above, 1, -bit, 1)
	beyond := s.rows[row+2]
	if row+1 < s.down { // the last band is short, and ends within the border
		s.set.Blend(beyond, beyond, below, 0, bit, 1<<bit)
		s.set.Blend(s.rows[s.down+1], first, first, -1, 0, 0)
	} else {
		s.set.Blend(beyond, first, below, -1, bit, 1<<bit)
	}
}
