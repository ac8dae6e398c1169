package salvo_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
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
	gosperGun      = `
		........................O...........
		......................O.O...........
		............OO......OO............OO
		...........O...O....OO............OO
		OO........O.....O...OO..............
		OO........O...O.OO....O.O...........
		..........O.....O.......O...........
		...........O...O....................
		............OO......................`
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
	earlier, err := salvo.Rewind(t.Context(), w, n, 0)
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
	if want := life(at(glider, -15, -15), at(pentadecathlon, 10, 12), at(lwss, 70, 12)); !earlier.SameCells(want) {
		t.Errorf("got\n%s", simtest.Picture(earlier.Board))
	}
	wantRewound(t, w, 7)
}

func TestRewindGoesAnyDistance(t *testing.T) {
	earlier, err := salvo.Rewind(t.Context(), life(at(glider, 0, 0), at(block, 8, 8)), 1<<50, 0)
	if want := life(at(glider, -1<<48, -1<<48), at(block, 8, 8)); err != nil || !earlier.SameCells(want) {
		t.Errorf("%v, with error %v", simtest.Cells(earlier.Board), err)
	}
}

func TestRewindLeavesAGunItsOwnShips(t *testing.T) {
	gun := life(at(gosperGun, 0, 0))
	if earlier := wantRewound(t, after(t, gun, 200), 170); !earlier.SameCells(after(t, gun, 30)) {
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
	_, err := salvo.Rewind(t.Context(), life(at(glider, 0, 0), at(rPentomino, 30, 5)), 4, 0)
	if !errors.Is(err, salvo.ErrActive) || err.Error() != "the cells near 31,5 are neither ships nor anything that repeats" {
		t.Errorf("an R-pentomino: %v", err)
	}
	for name, w := range map[string]sim.World{
		"a glider that leaves a block": life(at(glider, 30, 30), at(block, 0, 0)),
		"a gun that has fired once":    after(t, life(at(gosperGun, 0, 0)), 30),
	} {
		_, err = salvo.Rewind(t.Context(), w, 1<<40, 0)
		tooFar, ok := errors.AsType[*salvo.TooFarError](err)
		if !ok || tooFar.Most < 30 {
			t.Fatalf("%s: %v", name, err)
		}
		wantRewound(t, w, tooFar.Most)
		if _, err := salvo.Rewind(t.Context(), w, tooFar.Most+1, 0); err == nil {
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
	if far := firstContact(t, life(at(glider, -1e9, -1e9), at(block, 10, 10))); far != near+4e9 {
		t.Errorf("from afar at %d, want %d", far, near+4e9)
	}
	torus := life(at(glider, 0, 0), at(block, -10, -10))
	torus.Grid = simtest.Grid("torus:40x40")
	if got := firstContact(t, torus); got != near+80 {
		t.Errorf("round a torus at %d, want %d", got, near+80)
	}
	parts = []board.Board{at(gosperGun, 0, 0), at(lwss, 70, 3)}
	if got, want := firstContact(t, life(parts...)), oracleContact(life(parts...), parts, 100); got != want {
		t.Errorf("with a gun at %d, want %d", got, want)
	}
}

func trafficOf(t *testing.T, w sim.World) salvo.Traffic {
	t.Helper()
	id := identify.NewIdentifier(identify.Budget{Generations: 1 << 14})
	defer id.Close()
	ending, err := id.Ending(t.Context(), w)
	if err != nil {
		t.Fatal(err)
	}
	traffic, err := salvo.Signals(t.Context(), w, ending, 0)
	if err != nil {
		t.Fatal(err)
	}
	return traffic
}

func spelled(signals []salvo.Signal) []string {
	var all []string
	for _, s := range signals {
		all = append(all, fmt.Sprint(s.Apgcode, s.Ship.Drift(), s.Lane, s.Timing, s.Every))
	}
	return all
}

func TestLaneAndTimingStayTheSameAsAShipFlies(t *testing.T) {
	w := life(at(glider, 0, 0), at(lwss, -30, 50))
	want := spelled(trafficOf(t, w).Out)
	for _, n := range []int64{1, 2, 3, 1001} {
		if got := spelled(trafficOf(t, after(t, w, n)).Out); len(got) != 2 || !slices.Equal(got, want) {
			t.Errorf("after %d: %v, want %v", n, got, want)
		}
	}
}

func TestLaneAndTimingAreWhatTheOracleSees(t *testing.T) {
	w := life(at(glider, -9, -20))
	lane, timing := int64(1<<60), int64(1<<60)
	for o := oracleOf(w); o.Generation < 100; o.Step() {
		for cell := range o.Cells {
			lane = min(lane, cell.X-cell.Y)
			if cell.X+cell.Y >= 0 {
				timing = min(timing, o.Generation)
			}
		}
	}
	if out := trafficOf(t, w).Out; len(out) != 1 || out[0].Lane != lane || out[0].Timing != timing {
		t.Errorf("%v, want lane %d and timing %d", spelled(out), lane, timing)
	}
}

func TestAnEaterTakesAGliderEveryFourteenGenerations(t *testing.T) {
	passing := at(lwss, 0, 60)
	traffic := trafficOf(t, life(at(glider, 3, 3), at(eater, 14, 14), passing))
	if len(traffic.In) != 1 || traffic.In[0].Apgcode != "xq4_153" || len(traffic.Out) != 1 || traffic.RepeatTime != 14 {
		t.Errorf("in %v, out %v, repeat time %d", spelled(traffic.In), spelled(traffic.Out), traffic.RepeatTime)
	}
	if traffic = trafficOf(t, life(at(glider, 0, 0), at(block, 10, 10))); traffic.Contact == nil || traffic.RepeatTime != 0 {
		t.Errorf("a block that is destroyed has contact %v and repeat time %d", traffic.Contact, traffic.RepeatTime)
	}
}

func TestAGunHasOneStreamHoweverLongItHasRun(t *testing.T) {
	gun := life(at(gosperGun, 0, 0))
	want := spelled(trafficOf(t, gun).Out)
	traffic := trafficOf(t, after(t, gun, 317))
	if got := spelled(traffic.Out); len(got) != 1 || !slices.Equal(got, want) || traffic.Out[0].Every != 30 || len(traffic.In) > 0 {
		t.Errorf("in %v, out %v; want only out %v", spelled(traffic.In), got, want)
	}
}

func TestRewindLeavesMarksAndWallsWhereTheyAre(t *testing.T) {
	for _, marks := range []string{"33..2 33..4", "33..6 33..6"} {
		w := life(at(glider, 0, 0), at(marks, 20, 0))
		w.Rule = simtest.Rule("LifeHistory")
		earlier, err := salvo.Rewind(t.Context(), w, 40, 0)
		if want := life(at(glider, -10, -10), at(marks, 20, 0)); err != nil || earlier.Rule != w.Rule || !earlier.SameCells(want) {
			t.Errorf("under %s (%v):\n%s", earlier.Rule, err, simtest.Picture(earlier.Board))
		}
	}
}
