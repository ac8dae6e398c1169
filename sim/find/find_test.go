package find_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/simtest"
)

func entry(t testing.TB, id string) sim.World {
	t.Helper()
	e, err := library.Builtin().Find(id)
	if err != nil {
		t.Fatal(err)
	}
	p, err := e.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p.World
}

func after(t testing.TB, w sim.World, n int64) sim.World {
	t.Helper()
	w, err := sim.Advance(t.Context(), w, n)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func found(t testing.TB, w sim.World, pattern board.Board) []find.Match {
	t.Helper()
	matches, err := find.All(t.Context(), w, pattern, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	return matches
}

func TestAshOfTheRPentomino(t *testing.T) {
	ash := after(t, entry(t, "r-pentomino"), 1103)
	for id, want := range map[string]int{"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "pulsar": 0} {
		got := len(found(t, ash, entry(t, id).Board))
		if got != want {
			t.Errorf("%d of %s, want %d", got, id, want)
		}
	}
}

func TestAMatchSaysItsPlacePhaseAndOrientation(t *testing.T) {
	for _, id := range []string{"lwss", "pentadecathlon", "gosper-glider-gun", "snark"} {
		for o := range board.Orientation(8) {
			w := after(t, entry(t, id), 120+7*int64(o))
			bounds, _ := w.Bounds()
			w.Board, _ = w.Board.Orient(o, bounds, board.Point{X: -500, Y: 77})
			matches := found(t, w, entry(t, id).Board)
			if len(matches) != 1 {
				t.Fatalf("%s turned by %d: %d matches", id, o, len(matches))
			}
			m := matches[0]
			cells, _ := m.Cells.Shift(m.Bounds.Min)
			if !w.Board.And(cells).Equal(cells) || id == "gosper-glider-gun" && (m.Phase != 7*int64(o)%30 || m.Orientation != o) {
				t.Errorf("%s turned by %d: phase %d turned by %d at %v", id, o, m.Phase, m.Orientation, m.Bounds)
			}
		}
	}
}

func TestAcrossTheSeamsOfATorus(t *testing.T) {
	w := sim.NewWorld()
	w.Grid = simtest.Grid("torus:20x20")
	for _, corner := range []board.Point{{X: -10, Y: -10}, {X: 9, Y: -10}, {X: -10, Y: 9}, {X: 9, Y: 9}} {
		w.Board = w.Board.Set(corner, 1)
	}
	matches := found(t, w, simtest.Board("OO OO"))
	if len(matches) != 1 || matches[0].Bounds.Min != (board.Point{X: 9, Y: 9}) {
		t.Errorf("the block: %v", matches)
	}
	matches = found(t, w, simtest.Board("O"))
	if len(matches) != 0 {
		t.Errorf("a lone cell: %v", matches)
	}
}

// The plain way tries every orientation in every place, cell by cell. Under this rule
// everything dies, so no pattern has a second phase.
func TestAgreesWithThePlainWay(t *testing.T) {
	total := 0
	simtest.Check(t, func(rt *rapid.T) {
		w := sim.World{Rule: simtest.Rule("//4")}
		area := board.Centred(40, 40)
		sparse, _ := board.Random(area, 0.3, rapid.Uint64().Draw(rt, "seed"))
		w.Board = simtest.AnyBoard(rt, area, 3).And(sparse)
		pattern := simtest.Board(rapid.SampledFrom([]string{"O", "OO", "O2", "O. .O", "O.O", "OO O.", "O.. ..O"}).Draw(rt, "pattern"))
		var got []board.Point
		for _, m := range found(t, w, pattern) {
			got = append(got, m.Bounds.Min)
		}
		want := plainFind(w.Board, pattern, area)
		if !slices.Equal(got, want) {
			rt.Fatalf("got %v, want %v", got, want)
		}
		total += len(got)
	})
	if total == 0 {
		t.Error("nothing was ever found")
	}
}

func plainFind(b, pattern board.Board, area board.Rect) (corners []board.Point) {
	bounds, _ := pattern.Bounds()
	forms := map[board.Hash]map[board.Point]uint8{}
	for o := range board.Orientation(8) {
		form, _ := pattern.Orient(o, bounds, board.Point{})
		forms[form.Hash()] = simtest.Cells(form)
	}
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for x := area.Min.X; x <= area.Max.X; x++ {
			for _, form := range forms {
				if liesAt(b, form, board.Point{X: x, Y: y}) {
					corners = append(corners, board.Point{X: x, Y: y})
				}
			}
		}
	}
	return corners
}

func liesAt(b board.Board, form map[board.Point]uint8, corner board.Point) bool {
	for at := range form {
		for i := range int64(9) {
			beside := at.Add(board.Point{X: i%3 - 1, Y: i/3 - 1})
			if b.Get(beside.Add(corner)) != form[beside] {
				return false
			}
		}
	}
	return true
}

// The board is the ash of one large soup, which has about 200,000 cells.
func BenchmarkFindInAsh(b *testing.B) {
	w := sim.NewWorld()
	w.Grid = simtest.Grid("torus:2560x2560")
	w.Board, _ = board.Random(w.Extent(), 0.5, 1)
	w = after(b, w, 4000)
	w.Grid = simtest.Grid("infinite")
	for _, id := range []string{"block", "glider", "pulsar", "gosper-glider-gun"} {
		pattern := entry(b, id).Board
		b.Run(id, func(b *testing.B) {
			matches := 0
			for b.Loop() {
				matches = len(found(b, w, pattern))
			}
			b.ReportMetric(w.Board.Occupied().Float(), "cells")
			b.ReportMetric(float64(matches), "matches")
		})
	}
}

func TestMarksAreNotInTheWay(t *testing.T) {
	history := simtest.Rule("LifeHistory")
	ash := after(t, entry(t, "r-pentomino").WithRule(history), 1103)
	got := len(found(t, ash, entry(t, "glider").Board))
	if got != 6 {
		t.Errorf("%d gliders, want 6", got)
	}
}
