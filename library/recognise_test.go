package library_test

import (
	"testing"
	"time"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func recognised(t *testing.T, l *library.Library, w sim.World) string {
	t.Helper()
	r, err := identify.Identify(t.Context(), w, identify.Budget{Time: time.Hour, Generations: 1 << 16})
	if err != nil {
		t.Fatal(err)
	}
	return l.Recognise(t.Context(), w, r)
}

func TestRecognisedInAnotherPhaseAndOrientation(t *testing.T) {
	l := library.Builtin()
	for id, age := range map[string]int64{
		"glider": 3, "pulsar": 2, "gosper-glider-gun": 217, "simkin-glider-gun": 50, "r-pentomino": 500,
		"herschel": 0, "diehard": 40, "pufferfish": 77, "grounded-glider": 5, "snark": 0, "hasty-ant": 100,
	} {
		e, _ := l.Find(id)
		p, err := e.Load(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		w, err := sim.Advance(t.Context(), p.World, age)
		r, _ := w.Bounds()
		if err == nil && w.Rule.Family() != rule.Ant {
			w.Board, err = w.Board.Orient(board.Clockwise, r, board.Point{X: 100, Y: -7})
		}
		got := recognised(t, l, w)
		if err != nil || got != e.Name {
			t.Errorf("%s at %d is taken for %q (%v)", id, age, got, err)
		}
	}
}

func TestStrangersHaveNoName(t *testing.T) {
	l := library.Builtin()
	for _, picture := range []string{"", "O", "OOOOO", "OO....OO OO....OO"} {
		got := recognised(t, l, sim.World{Board: simtest.Board(picture), Rule: simtest.Rule("Life")})
		if got != "" {
			t.Errorf("%q is taken for %s", picture, got)
		}
	}
}

func TestCommonAshIsNamed(t *testing.T) {
	l := library.Builtin()
	h, err := identify.Soups{World: sim.NewWorld(), Width: 16, Height: 16, Density: 0.5, Count: 100}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, tally := range h.Census[:15] {
		if l.NameOf(simtest.Rule("Life"), tally.Apgcode) == "" {
			t.Errorf("%s has no name", tally.Apgcode)
		}
	}
	got := l.NameOf(simtest.Rule("HighLife"), "xs4_33")
	if got != "Block" {
		t.Errorf("HighLife's block is %q", got)
	}
}
