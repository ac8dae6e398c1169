package circuit_test

import (
	"maps"
	"testing"

	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// An oracle runs Life in a box, cell by cell, and shares no code with the engines. It looks
// only beside the cells that have just changed, since simtest's would take minutes here.
// A ship that comes to the edge is taken off, and noted.
type oracle struct {
	box               board.Rect
	width             int
	alive, neighbours []uint8
	changed, flips    []int
	generation        int64
	escapes           map[int64][]board.Point // by generation
}

func newOracle(cells board.Board, margin int64) *oracle {
	box, _ := cells.Bounds()
	o := &oracle{box: box.Grow(margin), escapes: map[int64][]board.Point{}}
	o.width = int(o.box.Width())
	o.alive, o.neighbours = make([]uint8, o.box.Area().Int64()), make([]uint8, o.box.Area().Int64())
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
	if o.alive[i] == state {
		return
	}
	o.alive[i], o.changed = state, append(o.changed, i)
	for _, d := range [...]int{-o.width - 1, -o.width, -o.width + 1, -1, 1, o.width - 1, o.width, o.width + 1} {
		o.neighbours[i+d] += 2*state - 1
	}
}

func (o *oracle) runTo(generation int64) {
	for ; o.generation < generation; o.generation++ {
		if len(o.changed) == 0 {
			continue
		}
		o.flips = o.flips[:0]
		for _, i := range o.changed {
			for _, j := range [...]int{i - o.width - 1, i - o.width, i - o.width + 1, i - 1, i, i + 1, i + o.width - 1, i + o.width, i + o.width + 1} {
				if n := o.neighbours[j]; o.alive[j] == 0 && n == 3 {
					o.flips = append(o.flips, 2*j+1)
				} else if o.alive[j] == 1 && n != 2 && n != 3 {
					o.flips = append(o.flips, 2*j)
				}
			}
		}
		o.changed = o.changed[:0]
		for _, flip := range o.flips {
			o.put(flip/2, uint8(flip%2))
		}
		inland := o.box.Grow(-3)
		for _, i := range o.changed {
			if o.alive[i] == 0 {
				continue
			}
			if at := o.point(i); !inland.Contains(at) {
				o.escapes[o.generation] = append(o.escapes[o.generation], at)
				o.eraseShip(at)
			}
		}
	}
}

// eraseShip takes off a cell, and all that is linked to it by steps of two.
func (o *oracle) eraseShip(at board.Point) {
	if !o.box.Contains(at) || o.alive[o.index(at)] == 0 {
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
		if !o.box.Contains(at) || o.alive[o.index(at)] == 0 {
			return false
		}
	}
	return true
}

func (o *oracle) board() (cells board.Board) {
	var b board.Builder
	for i, alive := range o.alive {
		if alive == 1 {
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
