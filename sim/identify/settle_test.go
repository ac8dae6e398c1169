package identify_test

import (
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/simtest"
)

func TestSettle(t *testing.T) {
	ant := sim.NewWorld().WithRule(simtest.Rule("ant:RL"))
	for name, c := range map[string]struct {
		w    sim.World
		want sim.Fate
	}{
		"diehard":        {life(diehard), sim.Fate{Outcome: sim.Died, Since: 130}},
		"a row of four":  {life("OOOO"), sim.Fate{Outcome: sim.Still, Since: 2, Period: 1}},
		"a T":            {life("OOO .O."), sim.Fate{Outcome: sim.Cycle, Since: 9, Period: 2}},
		"a glider":       {life(glider), sim.Fate{Outcome: sim.Cycle, Period: 4, Drift: board.Point{X: 1, Y: 1}}},
		"on a torus":     {world("Life", "torus:8x8", glider), sim.Fate{Outcome: sim.Cycle, Period: 32}},
		"in a tube":      {world("Life", "T0,8", glider), sim.Fate{Outcome: sim.Cycle, Period: 32, Drift: board.Point{X: 8}}},
		"an R-pentomino": {life(rPentomino), sim.Fate{Outcome: sim.Settled, Since: 1103, Period: 4}},
		"a gun":          {life(gosperGun), sim.Fate{}},
		"an ant":         {ant, sim.Fate{Outcome: sim.Highway, Since: 9977, Period: 104, Drift: board.Point{X: -2, Y: 2}}},
	} {
		got := identify.Settle(t.Context(), c.w, patient())
		if got != c.want {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}
