package sim

import (
	"testing"

	"vie/sim/rule"
	"vie/sim/simtest"
)

func TestChangingTheRuleConvertsTheStates(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"B3S23-Delay3", "B3S23-Delay1", "O222"},
		{"B3S23-Delay3", "B3/S23", "OOOO"},
		{"B3S23-Delay3", "B2S23-Delay9", "O234"},
		{"B3S23-Delay3", "/2/9", "OOOO"},
		{"/2/5", "/2/3", "O2"},
		{"/2/5", "B3S23-Delay9", "O"},
		{"ant:LLRRL", "ant:RLR", "O2OO"},
		{"ant:LLRRL", "B3S23-Delay9", "OOOO"},
	} {
		w := World{Rule: simtest.Rule(c.from), Board: simtest.Board("O234")}.WithRule(simtest.Rule(c.to))
		got := simtest.Picture(w.Board)
		if got != c.want || (len(w.Ants) == 1) != (w.Rule.Family() == rule.Ant) {
			t.Errorf("%s to %s gave %s with %d ants", c.from, c.to, got, len(w.Ants))
		}
	}
}
