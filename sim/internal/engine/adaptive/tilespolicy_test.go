package adaptive

import (
	"errors"
	"strings"
	"testing"

	"vie/sim/board"
	"vie/sim/internal/engine/tiles"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/kernel/bytecells"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// runNaming returns the cells after n generations, and the engines that were used in turn.
func runNaming(t *testing.T, e *Engine, start board.Board, n int64) (board.Board, string, error) {
	t.Helper()
	var used []string
	err := e.Load(t.Context(), start, 0)
	for err == nil && e.generation < n {
		_, err = e.Advance(t.Context(), n-e.generation)
		name := "tiled"
		if e.policy.hashLife() != nil {
			name = "hashed"
		}
		if len(used) == 0 || used[len(used)-1] != name {
			used = append(used, name)
		}
	}
	end, exportErr := e.Board(t.Context())
	if exportErr != nil {
		t.Fatal(exportErr)
	}
	return end, strings.Join(used, " "), err
}

func inTiles(t *testing.T, r rule.Rule, start board.Board, n int64) board.Board {
	t.Helper()
	return finish(t, tiles.New(r, bytecells.For(r), rule.Grid{}, 1<<30), start, n)
}

func finish(t *testing.T, e stepping, start board.Board, n int64) board.Board {
	t.Helper()
	err := e.Load(t.Context(), start, 0)
	for err == nil && n > 0 {
		var done int64
		done, err = e.Advance(t.Context(), n)
		n -= done
	}
	end, exportErr := e.Board(t.Context())
	if err != nil || exportErr != nil {
		t.Fatal(err, exportErr)
	}
	return end
}

// Package sim holds whichever of the two starts to the oracle, on small grids.
func TestHashLifeAndTilesAgreeAtEveryKindOfEdge(t *testing.T) {
	grids := []string{"T45,38", "P70,33", "T0,21", "P19,0", "T40+7,33", "K36*,41", "K33,40*+1", "C35,34", "S37", "T3,2", "P2,3"}
	rounds := 6 * len(grids)
	if testing.Short() {
		rounds = 3 * len(grids)
	}
	for round := range rounds {
		random, g := simtest.Seeded(round), simtest.Grid(grids[round%len(grids)])
		area := board.Centred(70, 41).Intersect(board.Centred(g.Size()))
		var e *Engine
		var start board.Board
		switch round % 3 {
		case 0:
			e = History(simtest.RandomMarked(random, "History"), g, bitcells.Best(), 1<<30)
			start = simtest.MarkedSoup(random, area, e.rule.States())
		case 1:
			e = Bytes(simtest.RandomMarked(random, "Super"), g, 1<<30)
			start = simtest.MarkedSoup(random, area, e.rule.States())
		case 2:
			symmetry := simtest.Symmetries()[random.IntN(len(simtest.Symmetries()))]
			e = Bytes(simtest.RandomTable(random, symmetry[0], symmetry[1]).Rule(), g, 1<<30)
			start = simtest.Soup(random, area, 0.6, e.rule.States())
		}
		n := 1 + random.Int64N(40)
		hashed := finish(t, e.policy.hashLife(), start, n)
		e.Close()
		if !hashed.Equal(finish(t, tiles.New(e.rule, bytecells.For(e.rule), g, 1<<30), start, n)) {
			t.Errorf("round %d: %s on %s differs after %d generations", round, e.rule, g, n)
		}
	}
}

func TestAGridGoesToTilesOnlyIfItIsTiny(t *testing.T) {
	r, glider := simtest.Rule("LifeHistory"), simtest.Board(".O. ..O OOO")
	for grid, want := range map[string]string{"T7,7": "hashed tiled", "T300,300": "hashed", "P7,7": "hashed"} {
		e := History(r, simtest.Grid(grid), bitcells.Best(), 1<<30)
		got, used, err := runNaming(t, e, glider, 1000)
		e.Close()
		if err != nil || used != want || !got.Equal(finish(t, tiles.New(r, bytecells.For(r), e.grid, 1<<30), glider, 1000)) {
			t.Errorf("on %s it used %s; %v", grid, used, err)
		}
	}
}

func tracelessSoup(side int64) board.Board {
	return simtest.Soup(simtest.Seeded(1), board.Centred(side, side), 0.4, 2).Recolour(func(uint8) uint8 { return 13 })
}

func TestChaosGoesToTilesAndAnOscillatorComesBack(t *testing.T) {
	if testing.Short() {
		t.Skip("it steps millions of cells")
	}
	r, soup := simtest.Rule("B34/S34Super"), tracelessSoup(160)
	e := Bytes(r, rule.Grid{}, 1<<30)
	defer e.Close()
	got, used, err := runNaming(t, e, soup, 320)
	if err != nil || used != "hashed tiled" || !got.Equal(inTiles(t, r, soup, 320)) {
		t.Errorf("%v cells by %s; %v", got.Occupied(), used, err)
	}
	// Only HashLife can take an oscillator this far.
	oscillator := simtest.Board("O.. .OO .O.").Recolour(func(uint8) uint8 { return 13 })
	got, used, err = runNaming(t, e, oscillator, 1<<40)
	if err != nil || used != "tiled hashed" || !got.Equal(oscillator) {
		t.Errorf("it used %s; %v\n%s", used, err, simtest.Picture(got))
	}
}

func TestMachineryStaysWithHashLife(t *testing.T) {
	clock := simtest.Board(".2O. 3..3 .33.")
	e := Bytes(simtest.Rule("WireWorld"), rule.Grid{}, 1<<30)
	defer e.Close()
	got, used, err := runNaming(t, e, clock, 6<<40)
	if err != nil || used != "hashed" || !got.Equal(clock) {
		t.Errorf("it used %s; %v", used, err)
	}
}

func TestOutgrowingHashLifeAndTilesIsAnErrorThatKeepsTheBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("it steps millions of cells")
	}
	r, soup := simtest.Rule("B2/SSuper"), tracelessSoup(16)
	e := Bytes(r, rule.Grid{}, 600<<10)
	defer e.Close()
	got, _, err := runNaming(t, e, soup, 1<<20)
	if !errors.Is(err, board.ErrTooLarge) || e.generation < 50 || !got.Equal(inTiles(t, r, soup, e.generation)) {
		t.Errorf("%v cells at generation %d; %v", got.Occupied(), e.generation, err)
	}
}
