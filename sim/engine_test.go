package sim

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"vie/sim/board"
	"vie/sim/internal/engine/dense"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/stitch"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func pt(x, y int64) board.Point { return board.Point{X: x, Y: y} }

func oracleOf(w World) *simtest.Oracle {
	return &simtest.Oracle{Cells: simtest.Cells(w.Board), Ants: w.Ants, Rule: w.Rule, Grid: w.Grid, Generation: w.Generation}
}

func lifeWorld(picture string) World { return World{Rule: rule.Life(), Board: simtest.Board(picture)} }

const (
	glider     = ".O. ..O OOO"
	rPentomino = ".OO OO. .O."
)

// An engineMaker builds one kind of engine for a world.
type engineMaker func(World, bitcells.Set) cellEngine

const testMemory = 64 << 20

// A cellEngine is one of the engines that an adaptive one chooses from.
type cellEngine interface {
	Load(ctx context.Context, b board.Board, generation int64) error
	Advance(ctx context.Context, n int64) (int64, error)
	Board(ctx context.Context) (board.Board, error)
	Close()
}

func planeEngine(w World, set bitcells.Set) cellEngine { return hashlife.New(w.Rule, set, testMemory) }
func denseEngine(w World, set bitcells.Set) cellEngine { return dense.New(w.Rule, w.Grid, set, 2) }

// edgedEngine is HashLife on a grid with edges.
func edgedEngine(w World, set bitcells.Set) cellEngine {
	return stitch.Fit(hashlife.New(w.Rule, set, testMemory), w.Rule, w.Grid)
}

// holdToOracle runs one kind of engine, with every kernel that the machine has.
func holdToOracle(t *rapid.T, newEngine engineMaker, w World, steps []int64) {
	oracle := oracleOf(w)
	engines := map[bitcells.Set]cellEngine{}
	for _, set := range bitcells.Available() {
		e := newEngine(w, set)
		defer e.Close()
		if err := e.Load(t.Context(), w.Board, w.Generation); err != nil {
			t.Fatal(err)
		}
		engines[set] = e
	}
	for _, n := range steps {
		for range n {
			oracle.Step()
		}
		for set, e := range engines {
			got := runEngine(t, e, n)
			if !maps.Equal(simtest.Cells(got), oracle.Cells) {
				t.Fatalf("%s on %s with %d lanes differs at generation %d", w.Rule.GollyName(), w.Grid, set, oracle.Generation)
			}
		}
	}
}

func runEngine(t rapid.TB, e cellEngine, n int64) board.Board {
	for n > 0 {
		done, err := e.Advance(context.Background(), n)
		if err != nil {
			t.Fatal(err)
		}
		n -= done
	}
	b, err := e.Board(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func anyWorld(t *rapid.T, g rule.Grid, area board.Rect) World {
	w := World{Rule: simtest.AnyRule(t), Grid: g, Generation: rapid.Int64Range(0, 3).Draw(t, "generation")}
	w.Board = simtest.AnyBoard(t, area.Intersect(w.Extent()), w.Rule.States())
	return w
}

func anySteps(t *rapid.T, most int64) []int64 {
	return rapid.SliceOfN(rapid.Int64Range(1, most), 1, 2).Draw(t, "steps")
}

func TestHashLifeAgreesWithTheOracle(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		far := rapid.Int64Range(-1<<40, 1<<40)
		area := board.Centred(9, 7).Shift(pt(far.Draw(t, "x"), far.Draw(t, "y")))
		holdToOracle(t, planeEngine, anyWorld(t, rule.Grid{}, area), anySteps(t, 36))
	})
}

func TestDenseAgreesWithTheOracle(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		holdToOracle(t, denseEngine, anyWorld(t, simtest.AnyFiniteGrid(t, 135), board.Plane()), anySteps(t, 3))
	})
}

func TestTheCornersOfAGridAreKeptAtSidesAroundPowersOfTwo(t *testing.T) {
	for power := 64; power <= 1024; power *= 2 {
		for side := power - 1; side <= power+2; side++ {
			for _, format := range []string{"torus:%dx9", "bounded:9x%d", "K%d*,9"} {
				w := World{Rule: simtest.Rule("B/S012345678"), Grid: simtest.Grid(fmt.Sprintf(format, side))}
				w.Board = w.Board.Set(w.Extent().Min, 1).Set(w.Extent().Max, 1)
				for kind, newEngine := range []engineMaker{denseEngine, edgedEngine} {
					e := newEngine(w, bitcells.Best())
					err := e.Load(t.Context(), w.Board, 0)
					if err != nil || !runEngine(t, e, 1).Equal(w.Board) {
						t.Errorf("engine %d lost a corner of %s; error %v", kind, w.Grid, err)
					}
					e.Close()
				}
			}
		}
	}
}

func TestHashLifeOnGridsWithEdgesAgreesWithTheOracle(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		g := simtest.AnyFiniteGrid(t, 20)
		if rapid.IntRange(0, 3).Draw(t, "tube") == 0 {
			g = simtest.Grid(rapid.SampledFrom([]string{"T0,7", "T9,0", "P0,6", "P11,0"}).Draw(t, "grid"))
		}
		holdToOracle(t, edgedEngine, anyWorld(t, g, board.Centred(12, 12)), anySteps(t, 25))
	})
}

// These grids are too large for the oracle, and have cells at every edge and corner.
func TestLongLeapsOverEdgesAgreeWithTheDenseEngine(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		w := anyWorld(t, simtest.AnyFiniteGrid(t, 90), board.Plane())
		n := rapid.Int64Range(1, 150).Draw(t, "steps")
		var results []board.Board
		for _, newEngine := range []engineMaker{denseEngine, edgedEngine} {
			e := newEngine(w, bitcells.Best())
			defer e.Close()
			if err := e.Load(t.Context(), w.Board, w.Generation); err != nil {
				t.Fatal(err)
			}
			results = append(results, runEngine(t, e, n))
		}
		if !results[0].Equal(results[1]) {
			t.Fatalf("%s on %s differs after %d generations", w.Rule.GollyName(), w.Grid, n)
		}
	})
}

func TestSlabsAgreeWithOneSheet(t *testing.T) {
	for _, c := range [][2]string{{"B3/S23", "torus:4051x3200"}, {"B2/S23-Delay3", "bounded:2100x2049"}} {
		r, g := simtest.Rule(c[0]), simtest.Grid(c[1])
		soup, _ := board.Random(board.Centred(g.Size()), 0.3, 1)
		var results []board.Board
		for _, workers := range []int{1, 3} {
			e := dense.New(r, g, bitcells.Best(), workers)
			if err := e.Load(t.Context(), soup, 0); err != nil {
				t.Fatal(err)
			}
			results = append(results, runEngine(t, e, 70))
		}
		if !results[0].Equal(results[1]) || results[0].IsEmpty() {
			t.Errorf("%v: %v cells alone, %v in slabs", c, results[0].Occupied(), results[1].Occupied())
		}
	}
}

func wantOracle(t rapid.TB, w World, oracle *simtest.Oracle) {
	t.Helper()
	if !maps.Equal(simtest.Cells(w.Board), oracle.Cells) || !slices.Equal(w.Ants, oracle.Ants) || w.Generation != oracle.Generation {
		t.Fatalf("%s on %s differs at generation %d", w.Rule, w.Grid, oracle.Generation)
	}
	if w.Births != board.CountOf(oracle.Births) || w.Deaths != board.CountOf(oracle.Deaths) {
		t.Fatalf("births and deaths %v, %v; want %d, %d", w.Births, w.Deaths, oracle.Births, oracle.Deaths)
	}
}

func TestAStepperFollowsEditsAndCountsTheLastGeneration(t *testing.T) {
	s := NewStepper(0)
	defer s.Close()
	simtest.Check(t, func(t *rapid.T) {
		var g rule.Grid
		if rapid.Bool().Draw(t, "finite") {
			g = simtest.AnyFiniteGrid(t, 20)
		}
		w := anyWorld(t, g, board.Centred(8, 8))
		for _, n := range anySteps(t, 50) {
			w.Board = w.Board.Set(pt(0, 0), 1-min(1, w.Board.Get(pt(0, 0))))
			oracle := oracleOf(w)
			traced, err := s.Trace(t.Context(), w, n, func(got Sample) error {
				oracle.Step()
				var others uint64
				for _, state := range oracle.Cells {
					others += uint64(min(1, state-1))
				}
				if got.Births != board.CountOf(oracle.Births) || got.Deaths != board.CountOf(oracle.Deaths) || got.Generation != oracle.Generation ||
					got.Population != board.CountOf(uint64(len(oracle.Cells))-others) || got.Nascent.Add(got.Dying) != board.CountOf(others) {
					return fmt.Errorf("wrong figures: %v", got)
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			wantOracle(t, traced, oracle)
			w, err = s.Advance(t.Context(), w, n)
			if err != nil {
				t.Fatal(err)
			}
			wantOracle(t, w, oracle)
		}
	})
}

func mustAdvance(t testing.TB, w World, n int64) World {
	t.Helper()
	w, err := Advance(t.Context(), w, n)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestAGliderCrossesGridsOfAnySize(t *testing.T) {
	for grid, laps := range map[string]int64{"torus:16x16": 1 << 50, "T2000000000,2000000000": 1} {
		w := lifeWorld(glider)
		w.Grid = simtest.Grid(grid)
		got := mustAdvance(t, w, 4*w.Extent().Width()*laps)
		if !got.SameCells(w) {
			t.Errorf("on %s it became\n%s", grid, simtest.Picture(got.Board))
		}
	}
}

func TestLimitsAreErrors(t *testing.T) {
	w := lifeWorld(glider)
	far := mustAdvance(t, w, MaxGeneration)
	if far.Board.Get(pt(1<<60+1, 1<<60)) != 1 {
		t.Error("the glider is not at 2^60")
	}
	_, err := Advance(t.Context(), far, 1)
	if !errors.Is(err, ErrGeneration) {
		t.Errorf("past the last generation: %v", err)
	}
	w.Board, _ = w.Board.Shift(pt(board.Limit-10, 0))
	_, err = Advance(t.Context(), w, 100)
	if !errors.Is(err, board.ErrRange) {
		t.Errorf("past the last column: %v", err)
	}
	w = World{Rule: simtest.Rule("ant:NN"), Ants: []board.Ant{{At: pt(0, 50_000-board.Limit)}}}
	_, err = Advance(t.Context(), w, 100_000)
	if !errors.Is(err, board.ErrRange) {
		t.Errorf("an ant past the first row: %v", err)
	}
}

func TestASmallMemoryGivesTheSameAnswerOrKeepsTheLastBoard(t *testing.T) {
	w := NewWorld()
	w.Board, _ = board.Random(board.Centred(200, 200), 0.5, 1)
	s := NewStepper(1 << 20)
	s.Salvage = true
	defer s.Close()
	got, err := s.Advance(t.Context(), w, 5000)
	if err != nil || !got.SameCells(mustAdvance(t, w, 5000)) {
		t.Errorf("a different board, or %v", err)
	}
	w.Rule = simtest.Rule("B2/S")
	got, err = s.Advance(t.Context(), w, 5000)
	if !errors.Is(err, board.ErrTooLarge) || got.Generation == 0 || !got.SameCells(mustAdvance(t, w, got.Generation)) {
		t.Errorf("stopped at generation %d with %v", got.Generation, err)
	}
}

func TestACancelledRunSalvagesATrueGeneration(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := NewStepper(0)
	defer s.Close()
	s.Salvage, s.Progress = true, func(int64) { cancel() }
	got, err := s.Advance(ctx, lifeWorld(rPentomino), 1<<40)
	want := mustAdvance(t, lifeWorld(rPentomino), got.Generation)
	if !errors.Is(err, context.Canceled) || got.Generation == 0 || got.Sample() != want.Sample() {
		t.Errorf("%+v, %v", got.Sample(), err)
	}
}
