package identify

import (
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestGlidersThatLeaveAGunCloseTogetherAreEachAStream(t *testing.T) {
	blocks := strings.Repeat("OO..", 8)
	before := sim.NewWorld()
	before.Board = simtest.Board(blocks + " " + blocks)
	// Two gliders on one lane, 14 generations apart.
	pair, err := simtest.Board("....O.. ....O.O ....OO. .O..... O...... OOO....").Shift(board.Point{X: -100, Y: 100})
	if err != nil {
		t.Fatal(err)
	}
	after := before
	after.Board, after.Generation = before.Board.Or(pair), 60

	id := NewIdentifier(Budget{})
	defer id.Close()
	found, err := id.fires(t.Context(), before, after)
	if err != nil || found.kind != Gun || len(found.streams) != 2 {
		t.Errorf("%s with %d streams (%v), want a gun with 2", found.kind, len(found.streams), err)
	}
}
