package library_test

import (
	"slices"
	"testing"

	"vie/library"
	"vie/sim"
)

func TestStartHereComesFirstAndBorrowsItsEntries(t *testing.T) {
	l := library.Builtin()
	if got := l.Shelves()[0]; got != (library.Shelf{Name: "start here", Count: 12}) {
		t.Errorf("the first shelf is %v", got)
	}
	starters := l.Search("Start here")
	if len(starters) != 12 || starters[0].ID != "glider" || starters[0].Category != "spaceships" {
		t.Errorf("it holds %v", ids(starters))
	}
	if slices.Contains(ids(starters), "block") {
		t.Error("a starter is missing, and the first entry stands in for it")
	}
	if got := ids(l.SearchShelf("start here", "p30")); !slices.Equal(got, []string{"gosper-glider-gun"}) {
		t.Errorf("p30 finds %v on it", got)
	}
}

func TestEachShelfHoldsAsManyAsItSays(t *testing.T) {
	root := folder(t, map[string]string{"a.rle": blinker, "deep/b.rle": blinker, "z.rle": blinker})
	l, _ := library.Builtin().With(t.Context(), root)
	for _, shelf := range l.Shelves() {
		if got := len(l.SearchShelf(shelf.Name, "")); got != shelf.Count {
			t.Errorf("%v lists %d", shelf, got)
		}
	}
}

func TestBuiltInEntriesRankAboveFiles(t *testing.T) {
	root := folder(t, map[string]string{"gun.rle": blinker, "my gun.rle": blinker})
	l, _ := library.Builtin().With(t.Context(), root)
	got := ids(l.Search("gun"))
	if last := got[len(got)-2:]; !slices.Equal(last, []string{"gun", "my-gun"}) {
		t.Errorf("gun finds %v", got)
	}
}

func TestEntriesOpenAtASpeedThatSuitsThem(t *testing.T) {
	l := library.Builtin()
	for id, want := range map[string]sim.Speed{"glider": 0, "langtons-ant": 300, "r-pentomino": 30, "p184-gun": 60} {
		e, _ := l.Find(id)
		if p, err := e.Load(); err != nil || p.Speed != want {
			t.Errorf("%s runs at %v, want %v (%v)", id, p.Speed, want, err)
		}
	}
}

func TestMarginKeepsTheAntInViewUntilItsHighway(t *testing.T) {
	e, _ := library.Builtin().Find("langtons-ant")
	p, _ := e.Load()
	start, _ := p.World.Bounds()
	later, err := sim.Advance(t.Context(), p.World, e.Lifespan)
	if reached, _ := later.Bounds(); err != nil || !start.Grow(e.Margin()).Covers(reached) {
		t.Errorf("a margin of %d does not cover %v (%v)", e.Margin(), reached, err)
	}
}
