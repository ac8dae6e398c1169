package identify_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/simtest"
)

func TestPeriodicPatternsInEveryPhaseAndOrientation(t *testing.T) {
	for _, c := range []struct {
		rule, picture  string
		kind           identify.Kind
		period         int64
		apgcode, speed string
	}{
		{"Life", block, identify.StillLife, 1, "xs4_33", ""},
		{"Life", eater, identify.StillLife, 1, "xs7_178c", ""},
		{"Life", blinker, identify.Oscillator, 2, "xp2_7", ""},
		{"Life", pentadecathlon, identify.Oscillator, 15, "xp15_4r4z4r4", ""},
		{"Life", glider, identify.Spaceship, 4, "xq4_153", "c/4 diagonal"},
		{"Life", lwss, identify.Spaceship, 4, "xq4_6frc", "c/2 orthogonal"},
		{"Seeds", ".O O. O. .O", identify.Spaceship, 1, "xq1_69", "c orthogonal"},
		{"Brian's Brain", "OO 22", identify.Spaceship, 1, "xq1_03_3", "c orthogonal"},
	} {
		for o := range board.Orientation(8) {
			r := identified(t, turned(t, after(t, world(c.rule, "infinite", c.picture), int64(o)), o))
			if r.Kind != c.kind || r.Period != c.period || r.Apgcode != c.apgcode || r.Speed() != c.speed {
				t.Errorf("%s turned by %d: %s, period %d, %s, %q; want %v", c.picture, o, r.Kind, r.Period, r.Apgcode, r.Speed(), c)
			}
		}
	}
}

func TestHeat(t *testing.T) {
	for picture, want := range map[string]float64{block: 0, blinker: 4, glider: 4, pentadecathlon: 22.4} {
		got := identified(t, life(picture)).Heat
		if got != want {
			t.Errorf("%s has heat %v, want %v", picture, got, want)
		}
	}
}

func TestSpeed(t *testing.T) {
	for want, r := range map[string]identify.Result{
		"":                 {Period: 2},
		"2c/5 orthogonal":  {Period: 5, Drift: board.Point{Y: -2}},
		"c/12 diagonal":    {Period: 96, Drift: board.Point{X: -8, Y: 8}},
		"(2,1)c/6 oblique": {Period: 6, Drift: board.Point{X: -1, Y: -2}},
	} {
		got := r.Speed()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMethuselahs(t *testing.T) {
	for _, c := range []struct {
		picture   string
		kind      identify.Kind
		at, cells int64
	}{
		{"", identify.Empty, 0, 0},
		{"O", identify.Dies, 1, 0},
		{"OO O.", identify.Settles, 1, 4},
		{diehard, identify.Dies, 130, 0},
		{rPentomino, identify.Settles, 1103, 116},
		{acorn, identify.Settles, 5206, 633},
	} {
		r := identified(t, life(c.picture))
		cells := r.Final.Board.Alive().Int64()
		if r.Kind != c.kind || !r.Settled || r.SettlesAt != c.at || cells != c.cells {
			t.Errorf("%s: %s at %d with %d cells, want %v", c.picture, r.Kind, r.SettlesAt, cells, c)
		}
	}
}

func TestGliderBoundForADistantBlockHasNotSettled(t *testing.T) {
	r := identified(t, with(t, life(glider), block, 5000, 5000))
	if r.SettlesAt < 19_900 {
		t.Errorf("%s at %d, before the crash", r.Kind, r.SettlesAt)
	}
	r = identified(t, with(t, life(glider), block, 5000, 4980))
	if r.Kind != identify.Settles || r.SettlesAt != 0 {
		t.Errorf("a glider that misses: %s at %d, want settles at 0", r.Kind, r.SettlesAt)
	}
}

func TestFarFromTheOrigin(t *testing.T) {
	w := with(t, with(t, life(""), rPentomino, 1<<60, -1<<60), blinker, -1<<61, 0)
	w.Generation = 1 << 61
	r := identified(t, w)
	if r.Kind != identify.Settles || r.SettlesAt != w.Generation+1103 {
		t.Errorf("%s after %d", r.Kind, r.SettlesAt-w.Generation)
	}
}

func TestCountdownsArePartOfTheState(t *testing.T) {
	r := identified(t, after(t, world("B3S23-Delay1", "infinite", glider), 64))
	if r.Kind != identify.Oscillator || r.Period != 16 {
		t.Errorf("the delayed glider: %s of period %d, want an oscillator of 16", r.Kind, r.Period)
	}
	// No cell is alive for nine generations, and then four are for ever.
	r = identified(t, world("B3S23-Delay9", "infinite", "99 99"))
	if r.Kind != identify.Settles || r.SettlesAt != 8 {
		t.Errorf("a nascent block: %s at %d, want settles at 8", r.Kind, r.SettlesAt)
	}
}

func TestRuleThatIsNotIsotropicKeepsTheOrientation(t *testing.T) {
	one, other := world("B/S0123456H", "infinite", "O. .O"), world("B/S1H", "infinite", ".O O.")
	if identify.Shape(sim.World{Board: one.Board, Rule: other.Rule}) == identify.Shape(other) {
		t.Error("on a hexagonal grid one diagonal touches and the other does not, yet they have one shape")
	}
	wantCensus(t, identified(t, one).Census, map[string]int64{"xs2_3": 1})
	one.Board = other.Board
	wantCensus(t, identified(t, one).Census, map[string]int64{"xs1_1": 2})
}

func TestGosperGunInEveryPhaseAndOrientation(t *testing.T) {
	want := identified(t, life(gosperGun)).Fingerprint
	for o := range board.Orientation(8) {
		r := identified(t, turned(t, after(t, life(gosperGun), 37*int64(o)), o))
		if r.Kind != identify.Gun || r.Period != 30 || r.Fingerprint != want || want == "" {
			t.Errorf("turned by %d: %s of period %d, fingerprint %q; want a gun of 30, %q", o, r.Kind, r.Period, r.Fingerprint, want)
		}
	}
}

func TestGunWithAStrayGliderInItsLane(t *testing.T) {
	gun := life(gosperGun)
	for lead := range int64(8) {
		stray := after(t, gun, 120+lead).Board.Crop(board.Rect{Min: board.Point{X: 43, Y: 29}, Max: board.Point{X: 60, Y: 50}})
		w := after(t, gun, 90)
		w.Board = w.Board.Or(stray)
		r := identified(t, w)
		if stray.Alive().Int64() != 5 || r.Kind != identify.Gun || r.Period != 30 {
			t.Errorf("%s cells, %d generations early: %s of period %d", stray.Alive(), lead, r.Kind, r.Period)
		}
	}
}

func TestGunThatFiresIntoADistantEaterIsNoGun(t *testing.T) {
	// The eater stands on the lane, 500 cells away.
	r := identified(t, with(t, life(gosperGun), eater, 534, 520))
	if r.Kind != identify.Settles || r.Period != 30 || r.SettlesAt < 2000 {
		t.Errorf("%s of period %d at %d, want it to settle with period 30 when the stream arrives", r.Kind, r.Period, r.SettlesAt)
	}
}

func TestGrowth(t *testing.T) {
	for name, w := range map[string]sim.World{
		"a switch engine": life("OOO.O O.... ...OO .OO.O O.O.O"),
		"an explosion":    world("B2/S23", "infinite", rPentomino),
		"a highway":       sim.NewWorld().WithRule(simtest.Rule("ant:RL")),
	} {
		r := identified(t, w)
		if r.Kind != identify.Grows || r.Evidence == "" || r.Settled {
			t.Errorf("%s: %s, because %q", name, r.Kind, r.Evidence)
		}
	}
}

func TestUnknownWhenTheBudgetEnds(t *testing.T) {
	var reached int64
	b := patient()
	b.Generations, b.Progress = 1000, func(generation int64) { reached = generation }
	r, err := identify.Identify(t.Context(), life(acorn), b)
	if err != nil || r.Kind != identify.Unknown || r.Settled || reached != 1000 || !strings.HasPrefix(r.Evidence, "no verdict by generation 1,") {
		t.Errorf("%s after %d generations, with error %v", r.Kind, reached, err)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := patient()
	b.Progress = func(int64) { cancel() }
	r, err := identify.Identify(ctx, life(acorn), b)
	if !errors.Is(err, context.Canceled) || r.Kind != identify.Unknown {
		t.Errorf("%s, with error %v", r.Kind, err)
	}
	fate := identify.Settle(ctx, life(block), b)
	if fate != (sim.Fate{}) {
		t.Errorf("a cancelled Settle gave %+v", fate)
	}
}

func TestHugeBoardIsNeverExpanded(t *testing.T) {
	node := simtest.Board("........ ........ ........ ....OOO.").Root().Children()[3]
	for range 17 {
		node = board.Join([4]*board.Node{node, node, node, node})
	}
	w := sim.NewWorld()
	var err error
	w.Board, err = board.FromRoot(node)
	if err != nil {
		t.Fatal(err)
	}
	r := identified(t, w)
	if r.Kind != identify.Oscillator || r.Period != 2 || r.Census != nil || r.Apgcode != "" {
		t.Errorf("%s blinking cells: %s of period %d, %d tallies", w.Board.Alive(), r.Kind, r.Period, len(r.Census))
	}
}
