package circuit_test

import (
	"bytes"
	"maps"
	"testing"

	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// An oracle runs Life in a box, cell by cell, and shares no code with the engines. It looks
// only at the cells that a change has upset, since simtest's would take minutes here.
// A ship that comes to the edge is taken off, and noted.
type oracle struct {
	box             board.Rect
	width           int
	cells           []uint8 // each is a sum of alive, coast, and neighbour for each that lives
	restless, flips []int   // the cells that may change next, and those that do
	generation      int64
	escapes         map[int64][]board.Point // by generation
}

const (
	alive     = 1
	neighbour = 2
	coast     = 32 // the cell is near the edge
)

// changes is the rule: it says of each sum whether the cell is born or dies.
var changes = func() (table [256]bool) {
	for sum := range table {
		neighbours, lives := sum%coast/neighbour, sum&alive != 0
		table[sum] = lives != (neighbours == 3 || lives && neighbours == 2)
	}
	return table
}()

func newOracle(cells board.Board, margin int64) *oracle {
	box, _ := cells.Bounds()
	o := &oracle{box: box.Grow(margin), escapes: map[int64][]board.Point{}}
	o.width, o.cells = int(o.box.Width()), bytes.Repeat([]uint8{coast}, int(o.box.Area().Int64()))
	for inland := o.box.Grow(-3); inland.Min.Y <= inland.Max.Y; inland.Min.Y++ {
		clear(o.cells[o.index(inland.Min):][:o.width-6])
	}
	for at := range cells.Cells() {
		o.set(at, 1)
	}
	return o
}

func (o *oracle) index(p board.Point) int { return int(p.Y-o.box.Min.Y)*o.width + int(p.X-o.box.Min.X) }

func (o *oracle) point(i int) board.Point {
	return o.box.Min.Add(board.Point{X: int64(i % o.width), Y: int64(i / o.width)})
}

func (o *oracle) set(p board.Point, state uint8) {
	if o.box.Grow(-1).Contains(p) {
		o.put(o.index(p), state)
	}
}

func (o *oracle) put(i int, state uint8) {
	if o.cells[i]&alive == state {
		return
	}
	cells, restless, by := o.cells, o.restless, neighbour*(2*state-1)
	if cells[i] ^= alive; changes[cells[i]] {
		restless = append(restless, i)
	}
	for _, j := range [...]int{i - o.width - 1, i - o.width, i - o.width + 1, i - 1, i + 1, i + o.width - 1, i + o.width, i + o.width + 1} {
		was := cells[j]
		if cells[j] = was + by; changes[was+by] && !changes[was] {
			restless = append(restless, j)
		}
	}
	o.restless = restless
}

func (o *oracle) runTo(generation int64) {
	for ; o.generation < generation; o.generation++ {
		o.flips = o.flips[:0]
		for _, i := range o.restless {
			if changes[o.cells[i]] {
				o.flips = append(o.flips, 2*i+int(^o.cells[i]&alive))
			}
		}
		o.restless = o.restless[:0]
		for _, flip := range o.flips {
			o.put(flip>>1, uint8(flip&1))
		}
		for _, flip := range o.flips {
			if o.cells[flip>>1]&(coast|alive) == coast|alive {
				at := o.point(flip >> 1)
				o.escapes[o.generation] = append(o.escapes[o.generation], at)
				o.eraseShip(at)
			}
		}
	}
}

// eraseShip takes off a cell, and all that is linked to it by steps of two.
func (o *oracle) eraseShip(at board.Point) {
	if !o.box.Contains(at) || o.cells[o.index(at)]&alive == 0 {
		return
	}
	o.put(o.index(at), 0)
	for i := range int64(25) {
		o.eraseShip(at.Add(board.Point{X: i%5 - 2, Y: i/5 - 2}))
	}
}

func (o *oracle) erase(cells board.Board) {
	for at := range cells.Cells() {
		o.set(at, 0)
	}
}

func (o *oracle) holds(cells board.Board) bool {
	for at := range cells.Cells() {
		if !o.box.Contains(at) || o.cells[o.index(at)]&alive == 0 {
			return false
		}
	}
	return true
}

func (o *oracle) board() (cells board.Board) {
	var b board.Builder
	for i, sum := range o.cells {
		if sum&alive != 0 {
			b.Set(o.point(i), 1)
		}
	}
	return must(b.Board())
}

func TestTheQuickOracleAgreesWithThePlainOne(t *testing.T) {
	soup := simtest.Soup(simtest.Seeded(1), board.Centred(16, 16), 0.4, 2)
	quick, plain := newOracle(soup, 60), &simtest.Oracle{Cells: simtest.Cells(soup), Rule: rule.Life()}
	for range 100 {
		plain.Step()
	}
	if quick.runTo(100); len(plain.Cells) == 0 || !maps.Equal(simtest.Cells(quick.board()), plain.Cells) {
		t.Errorf("it has\n%s", simtest.Picture(quick.board()))
	}
}
