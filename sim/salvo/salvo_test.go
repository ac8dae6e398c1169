package salvo_test

import (
	"errors"
	"maps"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/salvo"
	"vie/sim/simtest"
)

const (
	block          = "OO OO"
	blinker        = "OOO"
	glider         = ".O. ..O OOO" // flies south-east
	lwss           = ".O..O O.... O...O OOOO."
	rPentomino     = ".OO OO. .O."
	pentadecathlon = "..O....O.. OO.OOOO.OO ..O....O.."
	eater          = "OO.. O.O. ..O. ..OO"
	gosperGun      = simtest.GosperGun
)

func at(picture string, x, y int64) board.Board {
	cells, _ := simtest.Board(picture).Shift(board.Point{X: x, Y: y})
	return cells
}

func life(parts ...board.Board) sim.World {
	w := sim.NewWorld()
	for _, part := range parts {
		w.Board = w.Board.Or(part)
	}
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

// wantRewound checks with the oracle that w can be rewound by n.
func wantRewound(t *testing.T, w sim.World, n int64) sim.World {
	t.Helper()
	earlier, err := salvo.Rewind(t.Context(), w, n, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	o := oracleOf(earlier)
	for range n {
		o.Step()
	}
	if o.Generation != w.Generation || !maps.Equal(o.Cells, simtest.Cells(w.Board)) {
		t.Fatalf("this does not become the board in %d generations:\n%s", n, simtest.Picture(earlier.Board))
	}
	return earlier
}

func oracleOf(w sim.World) *simtest.Oracle {
	return &simtest.Oracle{Cells: simtest.Cells(w.Board), Rule: w.Rule, Grid: w.Grid, Generation: w.Generation}
}

func TestRewindMovesShipsAndKeepsTheRestInPhase(t *testing.T) {
	w := life(at(glider, 0, 0), at(pentadecathlon, 10, 12), at(lwss, 40, 12))
	earlier := wantRewound(t, w, 60)
	want := life(at(glider, -15, -15), at(pentadecathlon, 10, 12), at(lwss, 70, 12))
	if !earlier.SameCells(want) {
		t.Errorf("got\n%s", simtest.Picture(earlier.Board))
	}
	wantRewound(t, w, 7)
}

func TestRewindGoesAnyDistance(t *testing.T) {
	earlier, err := salvo.Rewind(t.Context(), life(at(glider, 0, 0), at(block, 8, 8)), 1<<50, 0, nil)
	want := life(at(glider, -1<<48, -1<<48), at(block, 8, 8))
	if err != nil || !earlier.SameCells(want) {
		t.Errorf("%v, with error %v", simtest.Cells(earlier.Board), err)
	}
}

func TestRewindLeavesAGunItsOwnShips(t *testing.T) {
	gun := life(at(gosperGun, 0, 0))
	earlier := wantRewound(t, after(t, gun, 200), 170)
	if !earlier.SameCells(after(t, gun, 30)) {
		t.Errorf("got\n%s", simtest.Picture(earlier.Board))
	}
	stopped := after(t, life(at(gosperGun, 0, 0), at(eater, 54, 40)), 300)
	stopped.Board = stopped.Board.Or(at(lwss, 80, 20))
	wantRewound(t, stopped, 500)
}

func TestRewindRoundATorus(t *testing.T) {
	w := life(at(glider, -8, -8), at(blinker, 5, -5))
	w.Grid = simtest.Grid("torus:20x20")
	across := wantRewound(t, w, 13)
	wantRewound(t, across, 3)
}

func TestRewindSaysWhyItCannot(t *testing.T) {
	_, err := salvo.Rewind(t.Context(), life(at(glider, 0, 0), at(rPentomino, 30, 5)), 4, 0, nil)
	if !errors.Is(err, salvo.ErrActive) || err.Error() != "the cells near 31,5 are neither ships nor anything that repeats" {
		t.Errorf("an R-pentomino: %v", err)
	}
	for name, w := range map[string]sim.World{
		"a glider that leaves a block": life(at(glider, 30, 30), at(block, 0, 0)),
		"a gun that has fired once":    after(t, life(at(gosperGun, 0, 0)), 30),
	} {
		_, err = salvo.Rewind(t.Context(), w, 1<<40, 0, nil)
		tooFar, ok := errors.AsType[*salvo.TooFarError](err)
		if !ok || tooFar.Most < 30 {
			t.Fatalf("%s: %v", name, err)
		}
		wantRewound(t, w, tooFar.Most)
		_, err := salvo.Rewind(t.Context(), w, tooFar.Most+1, 0, nil)
		if err == nil {
			t.Errorf("%s goes back by more than %d", name, tooFar.Most)
		}
	}
}

// The oracle runs each part alone and all together, until those differ.
func TestFirstContactAgreesWithTheOracle(t *testing.T) {
	const generations = 150
	contacts := 0
	simtest.Check(t, func(rt *rapid.T) {
		var parts []board.Board
		for i, corner := range []board.Point{{X: -14, Y: -14}, {X: 12, Y: -3}, {X: -3, Y: -3}} {
			pictures := [][]string{{glider}, {lwss}, {block, blinker, eater}}[i]
			offset := rapid.Int64Range(-3, 3)
			parts = append(parts, at(rapid.SampledFrom(pictures).Draw(rt, "object"), corner.X+offset.Draw(rt, "x"), corner.Y+2*offset.Draw(rt, "y")))
		}
		w := life(parts...)
		s, err := salvo.Of(t.Context(), w, 0)
		if err != nil {
			rt.Fatal(err)
		}
		contact, err := s.FirstContact(t.Context())
		want := oracleContact(w, parts, generations)
		if contact.Generation != want || errors.Is(err, salvo.ErrNoContact) != (want == 0) {
			rt.Fatalf("contact at %d (%v), want %d", contact.Generation, err, want)
		}
		if want > 0 {
			contacts++
		}
	})
	if contacts == 0 {
		t.Error("nothing ever touched")
	}
}

func oracleContact(w sim.World, parts []board.Board, generations int64) int64 {
	whole := oracleOf(w)
	var alone []*simtest.Oracle
	for _, part := range parts {
		alone = append(alone, oracleOf(life(part)))
	}
	for whole.Generation < generations {
		whole.Step()
		apart := map[board.Point]uint8{}
		for _, o := range alone {
			o.Step()
			maps.Copy(apart, o.Cells)
		}
		if !maps.Equal(apart, whole.Cells) {
			return whole.Generation
		}
	}
	return 0
}

func firstContact(t *testing.T, w sim.World) int64 {
	t.Helper()
	s, err := salvo.Of(t.Context(), w, 0)
	if err != nil {
		t.Fatal(err)
	}
	contact, err := s.FirstContact(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return contact.Generation
}

func TestFirstContactFarAwayRoundATorusAndWithAGun(t *testing.T) {
	parts := []board.Board{at(glider, 0, 0), at(block, 10, 10)}
	near := oracleContact(life(parts...), parts, 100)
	far := firstContact(t, life(at(glider, -1e9, -1e9), at(block, 10, 10)))
	if far != near+4e9 {
		t.Errorf("from afar at %d, want %d", far, near+4e9)
	}
	torus := life(at(glider, 0, 0), at(block, -10, -10))
	torus.Grid = simtest.Grid("torus:40x40")
	got := firstContact(t, torus)
	if got != near+80 {
		t.Errorf("round a torus at %d, want %d", got, near+80)
	}
	parts = []board.Board{at(gosperGun, 0, 0), at(lwss, 70, 3)}
	got, want := firstContact(t, life(parts...)), oracleContact(life(parts...), parts, 100)
	if got != want {
		t.Errorf("with a gun at %d, want %d", got, want)
	}
}

func TestRewindLeavesMarksAndWallsWhereTheyAre(t *testing.T) {
	for _, marks := range []string{"33..2 33..4", "33..6 33..6"} {
		w := life(at(glider, 0, 0), at(marks, 20, 0))
		w.Rule = simtest.Rule("LifeHistory")
		earlier, err := salvo.Rewind(t.Context(), w, 40, 0, nil)
		want := life(at(glider, -10, -10), at(marks, 20, 0))
		if err != nil || earlier.Rule != w.Rule || !earlier.SameCells(want) {
			t.Errorf("under %s (%v):\n%s", earlier.Rule, err, simtest.Picture(earlier.Board))
		}
	}
}

func TestEdgesOfOtherGrids(t *testing.T) {
	w := life(at(glider, 0, 0))
	w.Grid = simtest.Grid("bounded:30x30")
	_, err := salvo.Rewind(t.Context(), w, 100, 0, nil)
	if err == nil || !regexp.MustCompile(`near -1[345],-1[345]$`).MatchString(err.Error()) {
		t.Errorf("the glider comes from the wall at -15, but: %v", err)
	}
	w.Grid = simtest.Grid("K30*,30")
	wantRewound(t, w, 100)
	s, _ := salvo.Of(t.Context(), w, 0)
	contact, err := s.FirstContact(t.Context())
	if !errors.Is(err, salvo.ErrNoContact) {
		t.Errorf("a lone glider on a Klein bottle has contact %v (%v)", contact, err)
	}
}
