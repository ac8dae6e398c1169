package identify_test

import (
	"maps"
	"testing"
	"time"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/simtest"
)

const (
	block          = "OO OO"
	blinker        = "OOO"
	glider         = ".O. ..O OOO" // flies south-east
	lwss           = ".O..O O.... O...O OOOO."
	rPentomino     = ".OO OO. .O."
	acorn          = ".O..... ...O... OO..OOO"
	diehard        = "......O. OO...... .O...OOO"
	pentadecathlon = "..O....O.. OO.OOOO.OO ..O....O.."
	eater          = "OO.. O.O. ..O. ..OO"
	gosperGun      = simtest.GosperGun
)

// patient is a budget that a busy machine cannot cut short.
func patient() identify.Budget { return identify.Budget{Time: time.Hour, Generations: 1 << 17} }

func world(rule, grid, picture string) sim.World {
	return sim.World{Board: simtest.Board(picture), Rule: simtest.Rule(rule), Grid: simtest.Grid(grid)}
}

func life(picture string) sim.World { return world("Life", "infinite", picture) }

// with adds a picture whose corner is at x, y.
func with(t *testing.T, w sim.World, picture string, x, y int64) sim.World {
	t.Helper()
	more, err := simtest.Board(picture).Shift(board.Point{X: x, Y: y})
	if err != nil {
		t.Fatal(err)
	}
	w.Board = w.Board.Or(more)
	return w
}

func after(t *testing.T, w sim.World, n int64) sim.World {
	t.Helper()
	w, err := sim.Advance(t.Context(), w, n)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func turned(t *testing.T, w sim.World, o board.Orientation) sim.World {
	t.Helper()
	r, _ := w.Bounds()
	var err error
	w.Board, err = w.Board.Orient(o, r, board.Point{X: -70, Y: 31})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func identified(t *testing.T, w sim.World) identify.Result {
	t.Helper()
	r, err := identify.Identify(t.Context(), w, patient())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantCensus(t *testing.T, census []identify.Tally, want map[string]int64) {
	t.Helper()
	got := map[string]int64{}
	for _, tally := range census {
		got[tally.Apgcode] = tally.Count
	}
	if !maps.Equal(got, want) {
		t.Errorf("the census is %v, want %v", got, want)
	}
}
