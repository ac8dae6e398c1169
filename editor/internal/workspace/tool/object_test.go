package tool

import (
	"testing"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
)

func TestAnObjectOfSeveralClumpsIsTakenWholeInEveryPhase(t *testing.T) {
	stepper, builtin := sim.NewStepper(64<<20), library.Builtin()
	defer stepper.Close()
	for name, period := range map[string]int{"pentadecathlon": 15, "pulsar": 3, "lwss": 4, "hwss": 4, "gosper-glider-gun": 1} {
		opened, err := store.Folder{}.Open(name, func() *library.Library { return builtin }, formats.Options{})
		if err != nil {
			t.Fatal(err)
		}
		w := opened.World
		for phase := range period {
			bounds, _ := w.Bounds()
			crowded := w
			crowded.Board = w.Board.Or(board.Solid(board.Centred(2, 2).Shift(bounds.Max.Add(board.Point{X: 13})), 1))
			object, err := ObjectAt(t.Context(), stepper, crowded, bounds.Centre(), 8)
			if err != nil || !object.Equal(w.Board) {
				t.Errorf("of %s in phase %d, %v cells of %v are taken (%v)", name, phase, object.Occupied(), w.Board.Occupied(), err)
			}
			w, _ = stepper.Advance(t.Context(), w, 1)
		}
	}
}

func TestTheNearestCellIsFoundOnALineTooLongToSpellOut(t *testing.T) {
	const far = 1 << 50
	line := board.Solid(board.Span(board.Point{X: -far, Y: far}, board.Point{X: far, Y: far}), 1)
	cell, found := nearestCell(line, board.Rect{}, board.Limit/2)
	if want := (board.Point{X: -far, Y: far}); !found || cell != want {
		t.Errorf("the nearest cell is %v, %v, want %v", cell, found, want)
	}
}
