package sim_test

import (
	"testing"

	"vie/sim"
	"vie/sim/board"
)

func TestChangesMadeTogetherAreOneEntryOrNone(t *testing.T) {
	s := sim.NewState(sim.Document{World: sim.NewWorld()}, sim.Options{Budget: sim.NewBudget(64 << 20)})
	defer s.Close()
	draw := func(who string, x int64) {
		t.Helper()
		err := s.Edit(sim.Change{Label: "toggle", Who: who}, func(w sim.World) (sim.World, error) {
			w.Board = w.Board.Set(board.Point{X: x}, 1)
			return w, nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	want := func(cells int64) {
		t.Helper()
		got := s.Snapshot().World.Board.Alive().Int64()
		if got != cells {
			t.Fatalf("there are %d cells, and not %d", got, cells)
		}
	}
	draw("", 0)
	end := s.Together(sim.Change{Label: "the row"})
	draw("", 1)
	s.Together(sim.Change{Label: "within"})(false)
	draw("", 2)
	end(true)
	want(3)

	s.Together(sim.Change{Label: "the row"})(false) // it has made nothing to take back
	end = s.Together(sim.Change{Label: "the row"})
	draw("", 3)
	end(false)
	want(3)
	_, redone := s.Redo("")
	if redone {
		t.Error("what was taken back can be redone")
	}
	label, _ := s.Undo("")
	if label != "the row" {
		t.Errorf("the entry is called %q", label)
	}
	want(1)

	end = s.Together(sim.Change{Label: "the row"})
	draw("ada", 5)
	draw("", 6)
	end(false)
	want(2)
}
