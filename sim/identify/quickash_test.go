package identify

import (
	"slices"
	"testing"

	"vie/sim"
	"vie/sim/simtest"
)

func TestTheShortCutFindsTheAshThatTheRoundsDo(t *testing.T) {
	for _, c := range []struct {
		rule, symmetry string
		count          uint64
	}{
		{"B3/S23", "C1", 60}, {"B3/S23", "D8_1", 20}, {"B36/S125", "C1", 20}, {"B3/S2-i34q", "C2_4", 20},
		{"B2/S34H", "C1", 10}, {"B34/S23-Delay1", "C1", 10}, {"B3/S23/3", "C1", 10}, {"B013/S01", "C1", 10},
	} {
		s := Soups{World: sim.World{Rule: simtest.Rule(c.rule)}, Width: 16, Height: 16, Density: 0.5, Symmetry: c.symmetry}
		id := s.newIdentifier(64 << 20)
		defer id.Close()
		quick := newQuickAsh(id, s.World, 1<<20)
		var taken uint64
		for seed := range c.count {
			w := s.World
			w.Board, _ = s.Soup(seed)
			f, err := quick.run(t.Context(), w)
			if err != nil || f.kind == Unknown {
				continue
			}
			taken++
			got, _, _ := id.ash(t.Context(), quick, w)
			want, settled, err := id.ash(t.Context(), nil, w)
			slices.Sort(got)
			slices.Sort(want)
			if err != nil || !settled || !slices.Equal(got, want) {
				t.Errorf("%s, %s, seed %d: got %v, want %v; settled %v, error %v", c.rule, c.symmetry, seed, got, want, settled, err)
			}
		}
		if taken < c.count/2 {
			t.Errorf("%s, %s: the short cut served only %d of %d soups", c.rule, c.symmetry, taken, c.count)
		}
	}
}
