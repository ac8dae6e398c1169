package hashlife

import (
	"testing"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// A pentadecathlon has 15 phases, and a traffic light 2. Leaps that all start from an even
// generation meet half of the 30 that they have together.
func TestLeapsBetweenSingleStepsStayInStep(t *testing.T) {
	row := board.Solid(board.Span(board.Point{}, board.Point{X: 9}), 1)
	blinker := board.Solid(board.Span(board.Point{Y: 12}, board.Point{X: 2, Y: 12}), 1)
	start := row.Or(blinker)
	after := func(lengths ...int64) (board.Board, Work) {
		e := New(rule.Life(), bitcells.Best(), 64<<20)
		defer e.Close()
		err := e.Load(t.Context(), start, 0)
		for range 100 {
			for _, left := range lengths {
				for end := e.generation + left; e.generation < end && err == nil; {
					_, err = e.Advance(t.Context(), end-e.generation)
				}
			}
		}
		b, exportErr := e.Board(t.Context())
		if err != nil || exportErr != nil {
			t.Fatal(err, exportErr)
		}
		return b, e.TakeWork()
	}
	want, _ := after(1024)
	got, resumed := after(1023, 1)
	_, shifted := after(1024, 1)
	if !got.Equal(want) {
		t.Error("the cells differ from those after whole leaps")
	}
	if resumed.Nodes >= shifted.Nodes {
		t.Errorf("%d nodes were learned, and %d with leaps out of step", resumed.Nodes, shifted.Nodes)
	}
}
