package find

import (
	"testing"

	"vie/sim/board"
)

func TestALineOfAnyLengthStandsAloneUntilACellTouchesIt(t *testing.T) {
	for _, end := range []int64{3, 1 << 50, board.Limit} {
		line := board.Solid(board.Span(board.Point{}, board.Point{X: end}), 1)
		if !StandsAlone(line, line.Set(board.Point{X: end, Y: 2}, 1)) {
			t.Errorf("a line to %d is touched by a cell two rows away", end)
		}
		if StandsAlone(line, line.Set(board.Point{X: -1, Y: -1}, 1)) {
			t.Errorf("a line to %d is not touched by a cell at its corner", end)
		}
	}
}
