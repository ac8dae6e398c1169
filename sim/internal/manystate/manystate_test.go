package manystate

import (
	"errors"
	"strings"
	"testing"

	"vie/sim/board"
	"vie/sim/internal/bytecells"
	"vie/sim/internal/tiles"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// run returns the cells after n generations, and the engines that were used in turn.
func run(t *testing.T, e *Engine, start board.Board, n int64) (board.Board, string, error) {
	t.Helper()
	var used []string
	err := e.Load(t.Context(), start, 0)
	for err == nil && e.generation < n {
		_, err = e.Advance(t.Context(), n-e.generation)
		name := "tiled"
		if e.hashed != nil {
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
	e := tiles.New(r, bytecells.For(r), rule.Grid{}, 1<<30)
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

func tracelessSoup(side int64) board.Board {
	return simtest.Soup(simtest.Seeded(1), board.Centred(side, side), 0.4, 2).Recolour(func(uint8) uint8 { return 13 })
}

func TestChaosGoesToTilesAndAnOscillatorComesBack(t *testing.T) {
	if testing.Short() {
		t.Skip("it steps millions of cells")
	}
	r, soup := simtest.Rule("B34/S34Super"), tracelessSoup(160)
	e := New(r, 1<<30)
	defer e.Close()
	got, used, err := run(t, e, soup, 320)
	if err != nil || used != "hashed tiled" || !got.Equal(inTiles(t, r, soup, 320)) {
		t.Errorf("%v cells by %s; %v", got.Occupied(), used, err)
	}
	// Only HashLife can take an oscillator this far.
	oscillator := simtest.Board("O.. .OO .O.").Recolour(func(uint8) uint8 { return 13 })
	got, used, err = run(t, e, oscillator, 1<<40)
	if err != nil || used != "tiled hashed" || !got.Equal(oscillator) {
		t.Errorf("it used %s; %v\n%s", used, err, simtest.Picture(got))
	}
}

func TestMachineryStaysWithHashLife(t *testing.T) {
	clock := simtest.Board(".2O. 3..3 .33.")
	e := New(simtest.Rule("WireWorld"), 1<<30)
	defer e.Close()
	got, used, err := run(t, e, clock, 6<<40)
	if err != nil || used != "hashed" || !got.Equal(clock) {
		t.Errorf("it used %s; %v", used, err)
	}
}

func TestOutgrowingBothEnginesIsAnErrorThatKeepsTheBoard(t *testing.T) {
	if testing.Short() {
		t.Skip("it steps millions of cells")
	}
	r, soup := simtest.Rule("B2/SSuper"), tracelessSoup(16)
	e := New(r, 600<<10)
	defer e.Close()
	got, _, err := run(t, e, soup, 1<<20)
	if !errors.Is(err, board.ErrTooLarge) || e.generation < 50 || !got.Equal(inTiles(t, r, soup, e.generation)) {
		t.Errorf("%v cells at generation %d; %v", got.Occupied(), e.generation, err)
	}
}
