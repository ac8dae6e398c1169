package identify_test

import (
	"testing"

	"vie/sim"
	"vie/sim/identify"
	"vie/sim/simtest"
)

func TestRulesWithMoreStatesOrALongerReach(t *testing.T) {
	for _, c := range []struct {
		name, rule, cells string
		kind              identify.Kind
		period            int64
		apgcode           string
	}{
		{"a marked glider", "LifeHistory", "2O2 4.5 3OO", identify.Spaceship, 4, "xq4_153"},
		{"a blinker on its trail", "LifeSuper", ".2. 999 .2.", identify.Oscillator, 2, "xp2_7"},
		{"marks alone", "LifeHistory", "2244", identify.Empty, 0, ""},
		{"a glider that meets a wall", "LifeHistory", ".O ..O OOO . . . .....6666 .....6666 .....6666", identify.Dies, 0, ""},
		{"a block by a wall", "LifeHistory", "OO....6 OO....6", identify.StillLife, 1, "xs4_33"},
		{"a clock", "WireWorld", ".2O. 3..3 .33.", identify.Oscillator, 6, "*"},
		{"Life's glider", "R1,C2,S2-3,B3", ".O. ..O OOO", identify.Spaceship, 4, "xq4_153"},
		{"blocks that share neighbours", "R2,C2,S3,B24", "OO..OO OO..OO", identify.StillLife, 1, "xs8_33w33"},
	} {
		r, err := identify.Identify(t.Context(), sim.World{Rule: simtest.Rule(c.rule), Board: simtest.Board(c.cells)}, identify.Budget{})
		if err != nil || r.Kind != c.kind || r.Period != c.period || c.apgcode != "*" && r.Apgcode != c.apgcode || len(r.Census) > 1 {
			t.Errorf("%s: %s of period %d, %q, %d sorts of object; %v", c.name, r.Kind, r.Period, r.Apgcode, len(r.Census), err)
		}
	}
}
