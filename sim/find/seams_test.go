package find_test

import (
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/simtest"
)

// The grid's own engine carries a glider over each edge, so it is whole in every generation.
func TestAGliderIsFoundOnceAsItCrossesAnySeam(t *testing.T) {
	glider := simtest.Board(".O. ..O OOO")
	for _, grid := range []string{"T20,20", "T20+3,20", "K20*,20", "K20,20*", "K20*+1,20", "K20,20*+1", "C20,20", "S20"} {
		for o := range board.Orientation(8) {
			w := sim.NewWorld()
			w.Grid = simtest.Grid(grid)
			area := board.Centred(20, 20)
			w.Board, _ = glider.Shift(board.Point{X: -5, Y: 5})
			w.Board, _ = w.Board.Orient(o, area, area.Min)
			for range 8 {
				w, _ = sim.Advance(t.Context(), w, 3)
				matches, err := find.All(t.Context(), w, glider, 0, nil)
				if len(matches) != 1 || err != nil {
					t.Fatalf("%s, orientation %d, generation %d: %d matches (%v)", grid, o, w.Generation, len(matches), err)
				}
			}
		}
	}
}

func TestABlockOnTheCornerOfAKleinBottleIsFound(t *testing.T) {
	w := sim.NewWorld()
	w.Grid = simtest.Grid("K20*,20")
	for _, corner := range []board.Point{{X: -10, Y: -10}, {X: 9, Y: -10}, {X: -10, Y: 9}, {X: 9, Y: 9}} {
		w.Board = w.Board.Set(corner, 1)
	}
	matches, err := find.All(t.Context(), w, simtest.Board("OO OO"), 0, nil)
	if len(matches) != 1 || matches[0].Bounds.Min != (board.Point{X: 9, Y: 9}) || err != nil {
		t.Errorf("%v (%v)", matches, err)
	}
}
