package sim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// holdFamilyToOracle runs a world through a Stepper with each kernel that the machine
// has, in two steps, and compares the cells and the figures.
func holdFamilyToOracle(t *testing.T, w World, table *simtest.Table, steps ...int64) {
	t.Helper()
	oracle := oracleOf(w)
	oracle.Table = table
	var steppers []*Stepper
	for _, set := range bitcells.Available() {
		s := NewStepper(64 << 20)
		defer s.Close()
		s.set = set
		steppers = append(steppers, s)
	}
	for _, n := range steps {
		for range n {
			oracle.Step()
		}
		before := w
		for _, s := range steppers {
			var err error
			w, err = s.Advance(t.Context(), before, n)
			if err != nil {
				t.Fatal(err)
			}
			wantOracle(t, w, oracle)
		}
		var alive uint64
		for _, state := range oracle.Cells {
			if w.Rule.State(state).Alive {
				alive++
			}
		}
		if w.Sample().Population != board.CountOf(alive) || w.Living().Alive() != board.CountOf(alive) {
			t.Fatalf("%s: a population of %v, want %d", w.Rule, w.Sample().Population, alive)
		}
	}
}

// rounds returns n, or a fifth of it under -short.
func rounds(n int) int {
	if testing.Short() {
		return n / 5
	}
	return n
}

// anyGrid returns the plane half of the time, and else a grid of any kind.
func anyGrid(random *rand.Rand) rule.Grid {
	grids := []string{"T9,7", "P10,7", "T0,6", "P7,0", "T9+4,7", "T8,7-2", "K9*,6", "K7,8*+1", "C8,7", "S9", "T1,2", "T67,3"}
	if random.IntN(2) == 0 {
		return rule.Grid{}
	}
	return simtest.Grid(grids[random.IntN(len(grids))])
}

// anyPlace returns a rectangle that lies across the corners of leaves and tiles.
func anyPlace(random *rand.Rand, w World, width, height int64) board.Rect {
	r := board.Centred(width, height)
	if w.Grid == (rule.Grid{}) {
		r = r.Shift(pt(random.Int64N(1<<40)&^127, -random.Int64N(200)))
	}
	return r.Intersect(w.Extent())
}

func TestTablesUnderEverySymmetryAgreeWithTheOracle(t *testing.T) {
	for i, pair := range simtest.Symmetries() {
		t.Run(pair[0]+"/"+pair[1], func(t *testing.T) {
			for round := range rounds(5) {
				random := simtest.Seeded(100*i + round)
				table := simtest.RandomTable(random, pair[0], pair[1])
				w := World{Rule: table.Rule(), Grid: anyGrid(random)}
				w.Board = simtest.Soup(random, anyPlace(random, w, 7, 6), 0.6, table.States)
				holdFamilyToOracle(t, w, table, 1, 1+random.Int64N(5))
			}
		})
	}
}

func TestMarksAgreeWithTheOracle(t *testing.T) {
	for seed := range rounds(100) {
		random := simtest.Seeded(seed)
		w := World{Rule: simtest.RandomMarked(random, []string{"History", "Super"}[seed%2]), Grid: anyGrid(random)}
		w.Board = simtest.MarkedSoup(random, anyPlace(random, w, 12, 10), w.Rule.States())
		holdFamilyToOracle(t, w, nil, 1+random.Int64N(3), 1+random.Int64N(24))
	}
}

func TestLargerRulesInEveryNeighbourhoodAgreeWithTheOracle(t *testing.T) {
	for i, letter := range []byte(simtest.Neighbourhoods) {
		t.Run(string(letter), func(t *testing.T) {
			for round := range rounds(10) {
				random := simtest.Seeded(100*i + round)
				w := World{Rule: simtest.RandomLarger(random, letter, 3), Generation: random.Int64N(2)}
				delayed, err := w.Rule.WithDelay(random.IntN(3))
				if err == nil {
					w.Rule = delayed
				}
				w.Grid = simtest.Grid([]string{"", "", "T13,12", "P15,13", "T3,5", "T0,8", "T133,6"}[random.IntN(7)])
				area := anyPlace(random, w, 10, 8)
				living := simtest.Soup(random, area, 0.4, 2)
				w.Board = simtest.Soup(random, area, 0.1, w.Rule.States()).Or(living)
				holdFamilyToOracle(t, w, nil, 1, 2)
			}
		})
	}
}

// With B1 and nothing else, one cell turns into its neighbourhood.
func TestOneCellShowsTheWidestNeighbourhoods(t *testing.T) {
	for text, want := range map[string]uint64{
		"R500,C2,S,B1": 1001*1001 - 1, "R500,C2,S,B1,NN": 2 * 500 * 501, "R500,C2,S,B1,N*": 8 * 500,
		"R127,C2,S,B1": 255*255 - 1, "R200,C2,S,B1,NH": 3 * 200 * 201,
	} {
		r := simtest.Rule(text)
		if testing.Short() && r.Reach() == 500 && text != "R500,C2,S,B1" {
			continue // each takes hundreds of sums for each of a million cells
		}
		w := mustAdvance(t, World{Rule: r, Board: simtest.Board("O")}, 1)
		if w.Board.Alive() != board.CountOf(want) {
			t.Errorf("%s: %v cells, want %d", text, w.Board.Alive(), want)
		}
	}
}

func TestCountsAbove65535DoNotWrap(t *testing.T) {
	w := World{Rule: simtest.Rule("R150,C0,M1,S90601..90601,B90601..90601,NM"), Board: board.Solid(board.Centred(303, 302), 1)}
	got := mustAdvance(t, w, 1).Board.Alive()
	if got != board.CountOf(3*2) {
		t.Errorf("%v cells saw nothing but live cells", got)
	}
}

func TestAWallStopsAGliderAndKeepsItsTrail(t *testing.T) {
	w := World{Rule: simtest.Rule("LifeHistory"), Board: simtest.Board(".O ..O OOO . . . .....6666 .....6666 .....6666")}
	w = mustAdvance(t, w, 60)
	want := []board.Count{2: board.CountOf(19), 6: board.CountOf(12)}
	got := w.Board.Histogram()
	if fmt.Sprint(got) != fmt.Sprint(want) || !w.Sample().Population.IsZero() {
		t.Errorf("%v\n%s", got, simtest.Picture(w.Board))
	}
}

func TestAWireWorldDiodePassesOneWayOnly(t *testing.T) {
	diode := func(middle string) World {
		return World{Rule: simtest.Rule("WireWorld"), Board: simtest.Board("....33..... " + middle + " ....33.....")}
	}
	got := mustAdvance(t, diode("2O333.33333"), 9).Board.Get(pt(10, 1))
	if got != 1 {
		t.Errorf("forwards, the far end is in state %d", got)
	}
	electrons := mustAdvance(t, diode("33333.333O2"), 7).Board.Histogram()[1]
	if !electrons.IsZero() {
		t.Errorf("backwards, %v electrons are left", electrons)
	}
}

func TestConvertingKeepsWhatTheRuleCanHold(t *testing.T) {
	for _, c := range []struct {
		from, to, before, after string
		changed                 uint64
	}{
		{"LifeHistory", "Life", "O23456O", "O.O.O.O", 5},
		{"Life", "LifeHistory", "O.O", "O.O", 0},
		{"LifeHistory", "B36/S23Super", "O23456", "O23456", 0},
		{"LifeSuper", "LifeHistory", "O6789", "O634O", 3},
		{"B3/S23-Delay2", "LifeHistory", "O23", "OOO", 2},
		{"/2/3", "LifeHistory", "O2O", "O.O", 1},
		{"LifeHistory", "/2/3", "O23", "O.O", 2},
		{"JvN29", "WireWorld", "O2349", "O23OO", 2},
		{"WireWorld", "B3/S23-Delay2", "O23", "OOO", 2},
		{"WireWorld", "LifeHistory", "O23", "OOO", 2},
		{"345/2/4", "R2,C3,S4,B5", "O23O", "O2.O", 1},
	} {
		w, changed := World{Rule: simtest.Rule(c.from), Board: simtest.Board(c.before)}.Convert(simtest.Rule(c.to))
		got := simtest.Picture(w.Board)
		if got != c.after || changed != board.CountOf(c.changed) {
			t.Errorf("%v: %s, with %v changed", c, got, changed)
		}
	}
}

func TestFromAfarADotShowsALiveStateIfItHasOne(t *testing.T) {
	random := simtest.Seeded(1)
	w := World{Rule: simtest.Rule("LifeSuper"), Board: simtest.Soup(random, board.Centred(300, 200), 0.004, 26)}
	for scale := range 10 {
		const side = 40
		dots, origin := make([]uint8, side*side), pt(-side/2, -side/3)
		w.Raster(dots, side, origin, scale)
		want, got := map[board.Point]uint8{}, map[board.Point]uint8{}
		for p, state := range w.Board.Cells() {
			dot := pt(p.X>>scale, p.Y>>scale).Sub(origin)
			old := want[dot]
			wins := state%2 == 1 && (old%2 == 0 || state < old) || old%2 == 0 && state > old
			if wins && board.Span(pt(0, 0), pt(side-1, side-1)).Contains(dot) {
				want[dot] = state
			}
		}
		for i, state := range dots {
			if state != 0 {
				got[pt(int64(i%side), int64(i/side))] = state
			}
		}
		if !maps.Equal(got, want) || len(got) == 0 {
			t.Errorf("at scale %d: %v, want %v", scale, got, want)
		}
	}
}

func TestTilesFailCleanlyAtTheLimits(t *testing.T) {
	spreading := World{Rule: simtest.Rule("R2,C2,S0-24,B1-24"), Board: simtest.Board("O")}
	s := NewStepper(1 << 20)
	defer s.Close()
	s.Salvage = true
	got, err := s.Advance(t.Context(), spreading, 1000)
	side := uint64(4*got.Generation + 1)
	if !errors.Is(err, board.ErrTooLarge) || got.Generation == 0 || got.Board.Alive() != board.CountOf(side*side) {
		t.Errorf("%v cells at generation %d, with %v", got.Board.Alive(), got.Generation, err)
	}

	far := spreading
	far.Board, _ = far.Board.Shift(pt(board.Limit-100, 0))
	_, err = Advance(t.Context(), far, 60)
	if !errors.Is(err, board.ErrRange) {
		t.Errorf("past the last column: %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Advance(ctx, spreading, 10)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}

	spreading.Grid = simtest.Grid("K20*,20")
	_, err = Advance(t.Context(), spreading, 1)
	if err == nil {
		t.Error("Larger than Life ran on a Klein bottle")
	}
}

func TestACircuitOnAGridSkipsWholeCycles(t *testing.T) {
	w := World{Rule: simtest.Rule("WireWorld"), Grid: simtest.Grid("P20,20"), Board: simtest.Board(".2O. 3..3 .33.")}
	got := mustAdvance(t, w, 6<<40)
	if !got.SameCells(w) {
		t.Errorf("it became\n%s", simtest.Picture(got.Board))
	}
}
