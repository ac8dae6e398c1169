package firststep

import (
	"maps"
	"testing"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func TestFirstStepAgreesWithTheOracle(t *testing.T) {
	for seed, name := range []string{"B3/S23", "B1/S", "B36/S125", "B2-a/S12", "B2/S34H", "B13/S012V", "B3/S2-i34q"} {
		random := simtest.Seeded(seed)
		// These cells touch every edge of the root.
		b := simtest.Soup(random, board.Rect{Min: board.Point{X: -64, Y: -64}, Max: board.Point{X: 63, Y: 63}}, 0.2, 2)
		oracle := simtest.Oracle{Cells: simtest.Cells(b), Rule: simtest.Rule(name)}
		oracle.Step()
		for _, set := range bitcells.Available() {
			got, taken := Take(t.Context(), oracle.Rule, rule.Grid{}, b, set, 1<<20)
			if !taken || !maps.Equal(simtest.Cells(got), oracle.Cells) {
				t.Errorf("%s, set %d: taken is %v, with %v cells; want %d", name, set, taken, got.Alive(), len(oracle.Cells))
			}
		}
	}
}

func TestAVastOrALargeBoardIsLeftToAnEngine(t *testing.T) {
	soup, _ := board.Random(board.Centred(1024, 1024), 0.5, 1)
	for name, b := range map[string]board.Board{"vast": board.Solid(board.Centred(1<<40, 1<<40), 1), "large": soup} {
		if _, taken := Take(t.Context(), rule.Life(), rule.Grid{}, b, bitcells.Best(), 1<<19); taken {
			t.Errorf("the %s board was stepped", name)
		}
	}
}
