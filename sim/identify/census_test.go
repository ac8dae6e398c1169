package identify_test

import (
	"testing"

	"pgregory.net/rapid"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/simtest"
)

func TestCensusOfTheRPentomino(t *testing.T) {
	r := identified(t, life(rPentomino))
	wantCensus(t, r.Census, map[string]int64{
		"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1,
	})
	for _, tally := range r.Census {
		if int64(len(tally.Places)) != tally.Count {
			t.Errorf("%d of %s in %d places", tally.Count, tally.Apgcode, len(tally.Places))
		}
		for _, place := range tally.Places {
			there := sim.World{Board: r.Final.Board.Crop(place), Rule: r.Final.Rule}
			got := identified(t, there).Apgcode
			if got != tally.Apgcode {
				t.Errorf("%v holds %s, not %s", place, got, tally.Apgcode)
			}
		}
	}
}

func TestCensusCountsTheSmallestIndependentParts(t *testing.T) {
	for picture, want := range map[string]map[string]int64{
		"OOO .O.":                   {"xp2_7": 4},
		"OO.OO OO.OO":               {"xs4_33": 2},
		"OO.. O..O ..OO":            {"xs6_39c": 1},
		"OO.. OO.. ..OO ..OO":       {"xp2_318c": 1},
		"..OO ..OO . OOOO O..O":     {"xs10_32qr": 1},
		"OOOOO.OOOOO":               {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 1},
		"OO.OO OO.OO . OO.OO OO.OO": {"xs4_33": 4},
	} {
		wantCensus(t, identified(t, life(picture)).Census, want)
	}
}

func TestApgcodeSkipsLongGaps(t *testing.T) {
	for gap, want := range map[int64]string{2: "xs8_33w33", 3: "xs8_33x33", 4: "xs8_33z66", 12: "xs8_33y833", 39: "xs8_33yz33", 41: "xs8_33yzw33"} {
		got := identified(t, with(t, life(block), block, 2+gap, 0)).Apgcode
		if got != want {
			t.Errorf("blocks %d apart: %s, want %s", gap, got, want)
		}
	}
}

func TestGliderOnATorusOscillates(t *testing.T) {
	r := identified(t, world("Life", "torus:101x50", glider))
	if r.Kind != identify.Oscillator || r.Period != 4*101*50 || r.Speed() != "" || r.Apgcode != "xq4_153" {
		t.Errorf("%s of period %d, %s", r.Kind, r.Period, r.Apgcode)
	}
}

func TestObjectsAcrossTheSeamsOfATorus(t *testing.T) {
	w := world("Life", "torus:20x20", blinker)
	for _, corner := range []board.Point{{X: -10, Y: -10}, {X: 9, Y: -10}, {X: -10, Y: 9}, {X: 9, Y: 9}} {
		w.Board = w.Board.Set(corner, 1)
	}
	r := identified(t, w)
	wantCensus(t, r.Census, map[string]int64{"xs4_33": 1, "xp2_7": 1})
	for _, tally := range r.Census {
		at := tally.Places[0].Centre()
		if w.Board.Get(at) != 1 {
			t.Errorf("%s is said to be at %v", tally.Apgcode, at)
		}
	}
}

func TestObjectThatNeedsItsGrid(t *testing.T) {
	r := identified(t, with(t, world("B/S2", "torus:6x20", ""), "OOOOOO", -3, 0))
	wantCensus(t, r.Census, map[string]int64{"xs6_vz1": 1})
	r = identified(t, world("Life", "bounded:16x16", glider))
	wantCensus(t, r.Census, map[string]int64{"xs4_33": 1})
}

// A whole board that is said to repeat is held to the oracle: it does repeat, with
// no shorter period, and did not a generation earlier.
func TestCyclesOnFiniteGridsAgreeWithTheOracle(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		w := sim.World{Rule: simtest.AnyRule(t), Grid: simtest.AnyFiniteGrid(t, 6)}
		w.Board = simtest.AnyBoard(t, w.Extent(), w.Rule.States())
		since, period := firstRepeat(w, 200)
		if period == 0 {
			return
		}
		r, err := identify.Identify(t.Context(), w, patient())
		if r.Kind == identify.Dies || r.Kind == identify.Empty {
			r.Period = period
		}
		if err != nil || !r.Settled || r.SettlesAt != since || r.Period != period {
			t.Fatalf("%s on %s: %s at %d with period %d (%v), want %d and %d", w.Rule, w.Grid, r.Kind, r.SettlesAt, r.Period, err, since, period)
		}
	})
}

func firstRepeat(w sim.World, limit int64) (since, period int64) {
	type state struct {
		cells board.Hash
		odd   bool
	}
	seen := map[state]int64{}
	o := simtest.Oracle{Cells: simtest.Cells(w.Board), Rule: w.Rule, Grid: w.Grid}
	for ; o.Generation < limit; o.Step() {
		var b board.Board
		for at, cell := range o.Cells {
			b = b.Set(at, cell)
		}
		now := state{b.Hash(), w.Rule.Alternates() && o.Generation%2 == 1}
		first, repeats := seen[now]
		if repeats {
			return first, o.Generation - first
		}
		seen[now] = o.Generation
	}
	return 0, 0
}

// Whatever the rule, ash that is said to have settled is the same ash much later.
func TestSettledAshLasts(t *testing.T) {
	rules := []string{"Life", "HighLife", "Day & Night", "Morley", "tlife", "Just Friends", "B2/S34H", "B3S23-Delay1", "23/3/3", "B026/S1"}
	simtest.Check(t, func(t *rapid.T) {
		w := world(rapid.SampledFrom(rules).Draw(t, "rule"), "infinite", "")
		w.Board = simtest.AnyBoard(t, board.Centred(8, 8), w.Rule.States())
		b := patient()
		b.Generations = 256
		r, _ := identify.Identify(t.Context(), w, b)
		if !r.Settled || r.Period == 0 {
			return
		}
		later, err := sim.Advance(t.Context(), r.Final, 1000*r.Period)
		if err != nil || later.Board.Occupied() != r.Final.Board.Occupied() {
			t.Fatalf("%s cells became %s (%v)", r.Final.Board.Occupied(), later.Board.Occupied(), err)
		}
		var placed board.Board
		for _, tally := range r.Census {
			for _, place := range tally.Places {
				placed = placed.Or(r.Final.Board.Crop(place))
			}
		}
		if !placed.Equal(r.Final.Board) {
			t.Fatalf("the census leaves out\n%s", simtest.Picture(r.Final.Board.Minus(placed)))
		}
	})
}
