package library_test

import (
	"slices"
	"testing"

	"vie/library"
	"vie/sim"
)

func TestStartHereComesFirstAndBorrowsItsEntries(t *testing.T) {
	l := library.Builtin()
	got := l.Shelves()[0]
	if got != (library.Shelf{Name: "start here", Count: 12}) {
		t.Errorf("the first shelf is %v", got)
	}
	starters := l.Search("Start here")
	if len(starters) != 12 || starters[0].ID != "glider" || starters[0].Category != "spaceships" {
		t.Errorf("it holds %v", ids(starters))
	}
	if slices.Contains(ids(starters), "block") {
		t.Error("a starter is missing, and the first entry stands in for it")
	}
	guns := ids(l.SearchShelf("start here", "p30"))
	if !slices.Equal(guns, []string{"gosper-glider-gun"}) {
		t.Errorf("p30 finds %v on it", guns)
	}
}

func TestEachShelfHoldsAsManyAsItSays(t *testing.T) {
	root := folder(t, map[string]string{"a.rle": blinker, "deep/b.rle": blinker, "z.rle": blinker})
	l, _ := library.Builtin().With(t.Context(), root)
	for _, shelf := range l.Shelves() {
		got := len(l.SearchShelf(shelf.Name, ""))
		if got != shelf.Count {
			t.Errorf("%v lists %d", shelf, got)
		}
	}
}

func TestBuiltInEntriesRankAboveFiles(t *testing.T) {
	root := folder(t, map[string]string{"gun.rle": blinker, "my gun.rle": blinker})
	l, _ := library.Builtin().With(t.Context(), root)
	got := ids(l.Search("gun"))
	last := got[len(got)-2:]
	if !slices.Equal(last, []string{"gun", "my-gun"}) {
		t.Errorf("gun finds %v", got)
	}
}

func TestEntriesOpenAtASpeedThatSuitsThem(t *testing.T) {
	l := library.Builtin()
	for id, want := range map[string]sim.Speed{"glider": 0, "langtons-ant": 300, "r-pentomino": 30, "p184-gun": 60} {
		e, _ := l.Find(id)
		p, err := e.Load(t.Context(), nil)
		if err != nil || p.Speed != want {
			t.Errorf("%s runs at %v, want %v (%v)", id, p.Speed, want, err)
		}
	}
}

func TestWhatAnEntryGoesOnToDoIsWithinItsReach(t *testing.T) {
	for id, generations := range map[string]int64{"langtons-ant": 9977, "bosco": 83, "tanners-p46": 23} {
		e, _ := library.Builtin().Find(id)
		p, _ := e.Load(t.Context(), nil)
		later, err := sim.Advance(t.Context(), p.World, generations)
		reached, _ := later.Bounds()
		reach := e.Reach(t.Context(), p.World)
		if err != nil || !reach.Covers(reached) || reach.Height() > 80 {
			t.Errorf("%s reaches %v, and %v is shown (%v)", id, reached, reach, err)
		}
	}
}
