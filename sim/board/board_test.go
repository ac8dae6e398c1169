package board_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"vie/sim/board"
	"vie/sim/simtest"
)

type cells = map[board.Point]uint8

func anyPoint(t *rapid.T, reach int64) board.Point {
	return board.Point{X: rapid.Int64Range(-reach, reach).Draw(t, "x"), Y: rapid.Int64Range(-reach, reach).Draw(t, "y")}
}

func anyBoard(t *rapid.T) board.Board {
	return simtest.AnyBoard(t, board.Span(anyPoint(t, 40), anyPoint(t, 40)), rapid.SampledFrom([]int{2, 3, 256}).Draw(t, "states"))
}

// want compares by hash too, so equal cells must make equal trees.
func want(t *rapid.T, what string, got board.Board, each func(add func(board.Point, uint8))) {
	expected := cells{}
	var built board.Builder
	each(func(p board.Point, state uint8) {
		if state != 0 {
			expected[p] = state
			built.Set(p, state)
		}
	})
	same, _ := built.Board()
	if !maps.Equal(simtest.Cells(got), expected) || !got.Equal(same) || got.Occupied() != board.CountOf(uint64(len(expected))) {
		t.Fatalf("%s gave\n%s\nwant\n%s", what, simtest.Picture(got), simtest.Picture(same))
	}
}

func TestEditsAgreeWithAMapOfCells(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		b, r := anyBoard(t), board.Span(anyPoint(t, 50), anyPoint(t, 50))
		d, o := anyPoint(t, board.Limit-100), board.Orientation(rapid.IntRange(0, 7).Draw(t, "orientation"))
		shifted, _ := b.Shift(d)
		turned, _ := b.Orient(o, r, d)
		corner := board.Span(o.Apply(r.Min), o.Apply(r.Max)).Min
		keep := func(state uint8, kept bool) uint8 {
			if kept {
				return state
			}
			return 0
		}
		for name, c := range map[string]struct {
			got  board.Board
			cell func(board.Point, uint8) (board.Point, uint8)
		}{
			"Shift": {shifted, func(p board.Point, s uint8) (board.Point, uint8) { return p.Add(d), s }},
			"Orient": {turned, func(p board.Point, s uint8) (board.Point, uint8) {
				return o.Apply(p).Sub(corner).Add(d), keep(s, r.Contains(p))
			}},
			"Crop":     {b.Crop(r), func(p board.Point, s uint8) (board.Point, uint8) { return p, keep(s, r.Contains(p)) }},
			"Clear":    {b.Clear(r), func(p board.Point, s uint8) (board.Point, uint8) { return p, keep(s, !r.Contains(p)) }},
			"Solid":    {b.Minus(board.Solid(r, 9)), func(p board.Point, s uint8) (board.Point, uint8) { return p, keep(s, !r.Contains(p)) }},
			"Set":      {b.Set(d, 7).Set(d, 0).Set(r.Min, 0), func(p board.Point, s uint8) (board.Point, uint8) { return p, keep(s, p != d && p != r.Min) }},
			"Living":   {b.Living(), func(p board.Point, s uint8) (board.Point, uint8) { return p, keep(s, s == 1) }},
			"Recolour": {b.Recolour(func(s uint8) uint8 { return 255 - s }), func(p board.Point, s uint8) (board.Point, uint8) { return p, 255 - s }},
		} {
			want(t, name, c.got, func(add func(board.Point, uint8)) {
				for p, state := range b.Cells() {
					add(c.cell(p, state))
				}
			})
		}
	})
}

func TestCombinationsAgreeWithAMapOfCells(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		a, b := anyBoard(t), anyBoard(t)
		either := simtest.Cells(a)
		maps.Copy(either, simtest.Cells(b))
		for name, c := range map[string]struct {
			got  board.Board
			cell func(x, y uint8) uint8
		}{
			"Or":    {a.Or(b), func(x, y uint8) uint8 { return y + x*(1-min(y, 1)) }},
			"Xor":   {a.Xor(b), func(x, y uint8) uint8 { return (x + y) * (1 - min(x, y, 1)) }},
			"And":   {a.And(b), func(x, y uint8) uint8 { return x * min(y, 1) }},
			"Minus": {a.Minus(b), func(x, y uint8) uint8 { return x * (1 - min(y, 1)) }},
			"Diff":  {a.Diff(b).Recolour(func(uint8) uint8 { return 1 }), func(x, y uint8) uint8 { return min(x^y, 1) }},
		} {
			want(t, name, c.got, func(add func(board.Point, uint8)) {
				for p := range either {
					add(p, c.cell(a.Get(p), b.Get(p)))
				}
			})
		}
	})
}

func TestBoundsCountsAndRastersAgreeWithTheCells(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		const width, height = 21, 13
		b, scale, origin := anyBoard(t), rapid.IntRange(0, 8).Draw(t, "scale"), anyPoint(t, 15)
		dots, wantDots := make([]uint8, width*height), make([]uint8, width*height)
		b.Raster(dots, width, origin, scale)
		counts := b.Histogram()
		wantBounds, first := board.Rect{}, true
		for p, state := range b.Cells() {
			counts[state] = counts[state].Sub(board.CountOf(1))
			if first {
				wantBounds, first = board.Span(p, p), false
			}
			wantBounds = wantBounds.Union(board.Span(p, p))
			x, y := p.X>>scale-origin.X, p.Y>>scale-origin.Y
			if x >= 0 && x < width && y >= 0 && y < height && wantDots[y*width+x] != 1 {
				if scale > 0 {
					state = min(state, 2)
				}
				wantDots[y*width+x] = state
			}
		}
		bounds, _ := b.Bounds()
		if bounds != wantBounds || string(dots) != string(wantDots) {
			t.Fatalf("bounds %v, want %v; dots %v, want %v", bounds, wantBounds, dots, wantDots)
		}
		for state, left := range counts {
			if !left.IsZero() {
				t.Fatalf("the count of state %d is off by %v", state, left)
			}
		}
	})
}

func TestTheWholePlaneIsCountedExactlyAndHasAnEdge(t *testing.T) {
	full := board.Solid(board.Plane(), 1)
	got := full.Alive().String()
	if got != "85070591730234615847396907784232501249" { // (2^63 - 1)²
		t.Errorf("%s cells", got)
	}
	turned, err := full.Orient(board.Clockwise, board.Plane(), board.Plane().Min)
	if err != nil || !turned.Equal(full) {
		t.Errorf("turning it: %v", err)
	}
	for _, d := range []board.Point{{X: 1}, {Y: -1}} {
		_, err := full.Shift(d)
		if !errors.Is(err, board.ErrRange) {
			t.Errorf("shifting by %v: %v", d, err)
		}
	}
}

func TestABuilderRefusesScatteredCellsAsTheyCome(t *testing.T) {
	b, given := board.Builder{Memory: 1 << 20}, int64(0)
	for ; b.Err() == nil; given++ {
		b.Set(board.Point{X: given << 45}, 1)
	}
	// Each needs a chain of some 40 nodes to itself.
	if !errors.Is(b.Err(), board.ErrTooLarge) || given > 400 {
		t.Errorf("%v after %d cells", b.Err(), given)
	}
}

// A seed's cells are a promise. These must never change.
func TestASeedAlwaysGivesTheSameCells(t *testing.T) {
	b, _ := board.Random(board.Centred(70, 2).Shift(board.Point{X: 1234, Y: -99}), 0.51, 1)
	const promised = "...OO...O.O.O.OO....OOOOOO..O...OOO.......O...OO..OOO.OO.O...O...OOO.O\n" +
		"O....O...O.OO....OO..OO..O..OO...OO..O..OO..OO.OO....OOOOOOOO..OOO.OOO"
	got := simtest.Picture(b)
	if got != promised {
		t.Errorf("%q", got)
	}
}

func ExampleBoard_Set() {
	var empty board.Board
	domino := empty.Set(board.Point{X: 3, Y: 4}, 1).Set(board.Point{X: 4, Y: 4}, 1)
	bounds, _ := domino.Bounds()
	fmt.Println(empty.Alive(), domino.Alive(), bounds.Width(), bounds.Height())
	// Output: 0 2 2 1
}

func TestTheFirstCellIsTheLeftmostOfTheTopRow(t *testing.T) {
	if _, occupied := (board.Board{}).First(); occupied {
		t.Error("an empty board has a first cell")
	}
	want := board.Point{X: -5, Y: -3}
	longRow := board.Solid(board.Span(want, board.Point{X: board.Limit, Y: want.Y}), 1)
	if got, occupied := longRow.Set(board.Point{X: -90, Y: -2}, 1).First(); !occupied || got != want {
		t.Errorf("the first cell is %v, %v, want %v", got, occupied, want)
	}
}
