package identify_test

import (
	"encoding/base64"
	"maps"
	"math"
	"slices"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/simtest"
)

const (
	beacon = "OO.. OO.. ..OO ..OO"
	toad   = ".OOO OOO."
)

func measured(t *testing.T, w sim.World) identify.Measures {
	t.Helper()
	m, err := identified(t, w).Ending.Measure(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestModPopulationAndVolatility(t *testing.T) {
	for _, c := range []struct {
		picture          string
		mod, least, most int64
		volatility       float64
	}{
		{block, 1, 4, 4, 0},
		{blinker, 1, 3, 3, 0.8},
		{beacon, 2, 6, 8, 0.25},
		{pentadecathlon, 15, 12, 40, 1},
		{glider, 2, 5, 5, 0},
		{lwss, 2, 9, 12, 0},
	} {
		m := measured(t, life(c.picture))
		if m.Mod != c.mod || m.MinPopulation != c.least || m.MaxPopulation != c.most || math.Abs(m.Volatility()-c.volatility) > 1e-9 {
			t.Errorf("mod %d, %d to %d cells, volatility %v; want %v", m.Mod, m.MinPopulation, m.MaxPopulation, m.Volatility(), c)
		}
	}
}

func TestRotorAndStatorLieWhereTheOscillatorDoes(t *testing.T) {
	w := with(t, life(""), blinker, 100, -7)
	m := measured(t, w)
	want := with(t, life(""), ".O. O.O .O.", 100, -8)
	if !m.Rotor.Equal(want.Board) {
		t.Errorf("the rotor is %v", simtest.Cells(m.Rotor))
	}
	want = with(t, life(""), "O", 101, -7)
	if !m.Stator.Equal(want.Board) {
		t.Errorf("the stator is %v", simtest.Cells(m.Stator))
	}
}

func TestRotorAcrossTheSeamOfATorus(t *testing.T) {
	w := with(t, world("Life", "torus:20x20", ""), blinker, 0, -10)
	m := measured(t, w)
	if !w.Extent().Covers(boundsOf(m.Rotor)) || m.Rotor.Get(board.Point{X: 1, Y: 9}) == 0 || m.Volatility() != 0.8 {
		t.Errorf("the rotor is %v", simtest.Cells(m.Rotor))
	}
}

func boundsOf(b board.Board) board.Rect {
	r, _ := b.Bounds()
	return r
}

func TestPopulationRangeKeepsObjectsInStep(t *testing.T) {
	// One beacon has eight cells whenever the other has six.
	m := measured(t, with(t, life(beacon), "OO.. O... ...O ..OO", 20, 0))
	if m.MinPopulation != 14 || m.MaxPopulation != 14 {
		t.Errorf("%d to %d cells, want always 14", m.MinPopulation, m.MaxPopulation)
	}
}

func TestRulesOfTheGlider(t *testing.T) {
	m := measured(t, life(glider))
	if m.MinRule.String() != "B3aijn/S2ae3jnr" || m.MaxRule.String() != "B2ikn34-r5-n678/S0234-k5678" {
		t.Errorf("from %s to %s", m.MinRule, m.MaxRule)
	}
}

// The oracle runs a pattern the same at both ends of its range, and differently with
// any one arrangement of neighbours changed that both ends agree on.
func TestRuleRangeIsExact(t *testing.T) {
	const generations = 64
	for _, w := range []sim.World{life(toad), life(lwss), life(gosperGun), world("Brian's Brain", "infinite", "OO 22"), after(t, world("B3S23-Delay1", "infinite", glider), 64)} {
		m := measured(t, w)
		for _, r := range []rule.Rule{m.MinRule, m.MaxRule} {
			if !evolvesAlike(w, r, generations) {
				t.Errorf("%s does not work in %s", simtest.Picture(w.Board), r)
			}
		}
		if w.Rule != rule.Life() {
			continue
		}
		for b := rule.Block(1); b < 512; b++ {
			isFixed := m.MinRule.Table(0).Lives(b) == m.MaxRule.Table(0).Lives(b)
			if isFixed && b == images(b)[0] && evolvesAlike(w, lifeWithFlipped(images(b)), generations) {
				t.Errorf("%s does not depend on %09b", simtest.Picture(w.Board), b)
			}
		}
	}
}

func evolvesAlike(w sim.World, other rule.Rule, generations int) bool {
	a := simtest.Oracle{Cells: simtest.Cells(w.Board), Rule: w.Rule}
	b := simtest.Oracle{Cells: simtest.Cells(w.Board), Rule: other}
	for range generations {
		a.Step()
		b.Step()
		if !maps.Equal(a.Cells, b.Cells) {
			return false
		}
	}
	return true
}

// images returns a block in each orientation, least first.
func images(b rule.Block) []rule.Block {
	var all []rule.Block
	for range 4 {
		var turned, mirrored rule.Block
		for i := range 9 {
			x, y := i%3, i/3
			turned |= b >> i & 1 << (3*x + 2 - y)
			mirrored |= b >> i & 1 << (3*y + 2 - x)
		}
		all = append(all, b, mirrored)
		b = turned
	}
	slices.Sort(all)
	return all
}

func lifeWithFlipped(flipped []rule.Block) rule.Rule {
	var packed [64]byte
	table := rule.Life().Table(0)
	for b := range rule.Block(512) {
		if table.Lives(b) != slices.Contains(flipped, b) {
			packed[b/8] |= 0x80 >> (b % 8)
		}
	}
	return simtest.Rule("MAP" + base64.RawStdEncoding.EncodeToString(packed[:]))
}

func TestNoRuleRangeForARuleThatIsNotIsotropic(t *testing.T) {
	m := measured(t, world("B/S1H", "infinite", "O. .O"))
	if m.MinRule != (rule.Rule{}) || m.MaxPopulation != 2 {
		t.Errorf("%d cells, from %v", m.MaxPopulation, m.MinRule)
	}
}

func TestShipsAreFoundCloseToOtherCells(t *testing.T) {
	// The lightweight's spark is a piece of its own, and the glider is two cells from it.
	w := with(t, with(t, with(t, life(lwss), glider, 1, 5), rPentomino, 1, 9), block, 30, 0)
	id := identify.NewIdentifier(patient())
	defer id.Close()
	ships, err := id.Ships(t.Context(), w)
	var cells board.Board
	for _, ship := range ships {
		one, _ := ship.At(0)
		cells = cells.Or(one)
	}
	want := with(t, life(lwss), glider, 1, 5)
	if err != nil || len(ships) != 2 || !cells.Equal(want.Board) {
		t.Errorf("%d ships (%v):\n%s", len(ships), err, simtest.Picture(cells))
	}
}

func TestAStrayIsNoStreamOfAGun(t *testing.T) {
	r := identified(t, with(t, life(gosperGun), "OOO O.. .O.", -20, -20))
	if r.Kind != identify.Gun || len(r.Ending.Streams) != 1 || r.Ending.Streams[0].Drift() != (board.Point{X: 1, Y: 1}) {
		t.Errorf("%s with %d streams", r.Kind, len(r.Ending.Streams))
	}
}
