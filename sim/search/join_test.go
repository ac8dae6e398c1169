package search_test

import (
	"slices"
	"testing"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/search"
)

// joined returns w with a conduit at its ghost.
func joined(t *testing.T, w sim.World, id string) (sim.World, search.Joined) {
	t.Helper()
	j, fits, err := search.Join(t.Context(), w, pieceOf(entry(t, id)), board.Point{}, 0)
	if err != nil || !fits {
		t.Fatalf("%s does not join: %v", id, err)
	}
	cells, err := j.Piece.Now.Shift(j.At)
	w.Board = w.Board.Xor(cells)
	if err != nil {
		t.Fatal(err)
	}
	return w, j
}

func TestTheDelaysOfJoinedConduitsAddUp(t *testing.T) {
	w, total := entry(t, "r64"), int64(64)
	for _, next := range []struct {
		id    string
		delay int64
	}{{"fx77", 77}, {"fx77", 77}, {"l112", 112}, {"f117", 117}} {
		var j search.Joined
		w, j = joined(t, w, next.id)
		total += next.delay
		if j.Collides || j.Delay != total {
			t.Fatalf("after %s the delay is %d, want %d; it collides: %v", next.id, j.Delay, total, j.Collides)
		}
	}
}

func TestEveryConduitThatGivesAHerschelCanBeJoinedTo(t *testing.T) {
	for _, e := range library.Builtin().Search("conduits") {
		if slices.Contains(e.Conduit.Outputs, "Herschel") {
			_, fits, err := search.Join(t.Context(), entry(t, e.ID), pieceOf(entry(t, "sw-2")), board.Point{}, 0)
			if err != nil || !fits {
				t.Errorf("%s has no ghost: %v", e.ID, err)
			}
		}
	}
}

func TestAJoinThatNoSignalPassesHasNoDelay(t *testing.T) {
	w := entry(t, "r64")
	w.Board = w.Board.Minus(w.Board.Crop(board.Span(board.Point{}, board.Point{X: 22, Y: 8}))) // its blocks
	_, j := joined(t, w, "fx77")
	if !j.HasGhost || j.Delay != 0 {
		t.Errorf("it has a ghost: %v, and a delay of %d", j.HasGhost, j.Delay)
	}
}

func TestNothingJoinsWithoutAGhostAndAHerschel(t *testing.T) {
	for _, ids := range [][2]string{{"r64", "snark"}, {"gosper-glider-gun", "fx77"}} {
		_, fits, err := search.Join(t.Context(), entry(t, ids[0]), pieceOf(entry(t, ids[1])), board.Point{}, 0)
		if err != nil || fits {
			t.Errorf("%s joins %s: %v", ids[1], ids[0], err)
		}
	}
}
