package journal

import (
	"os"
	"slices"
	"testing"
	"time"

	"vie/editor/internal/store"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestNoRunOfSoupsPushesOutADrawingOrPassesTheBudget(t *testing.T) {
	b := newBoard(t, folder(t, 400<<10), simtest.Board("OOOOOOO"))
	for seed := range uint64(40) {
		b.replace("fill", soup(256, seed))
		b.toggle(0, 0)
		if size := b.synced(); size > b.In.Share() {
			t.Fatalf("it has grown to %d bytes", size)
		}
	}
	got, present := populations(t, b.Kept), b.state.Snapshot().World.Board.Alive().Int64()
	if got[0] != 7 || got[len(got)-1] != present || len(got) > 40 {
		t.Errorf("got %v", got)
	}
}

func TestHistoryOfSavedWorkGoesFirstAndTheEndOfUnsavedWorkNever(t *testing.T) {
	in := folder(t, 0)
	leave := func(then func(keptBoard)) Kept {
		b := newBoard(t, in, soup(256, 1))
		b.toggle(0, 0)
		b.replace("fill", simtest.Board("O"))
		b.toggle(1, 0)
		b.toggle(2, 0)
		then(b)
		b.check(b.Close(true))
		return b.Kept
	}
	unsaved := leave(func(keptBoard) {})
	cleared := leave(func(b keptBoard) {
		b.replace("clear", board.Board{})
		b.noteSaved()
	})
	saved := leave(func(b keptBoard) {
		b.Note(Notes{Edit: 2, Saved: true})
		b.noteSaved()
	})
	want := func(when string, steps ...int) {
		t.Helper()
		got := []int{len(populations(t, unsaved)), len(populations(t, cleared)), len(populations(t, saved))}
		if !slices.Equal(got, steps) {
			t.Errorf("%s the three have %v steps, and not %v", when, got, steps)
		}
	}
	prune(in)
	want("at first", 5, 6, 5)
	prune(store.Recovery{Folder: in.Folder, Bytes: 2 * 28 << 10})
	want("a little over the budget", 5, 6, 0)
	for _, k := range List(in) {
		if err := os.Chtimes(k.path(journalSuffix), time.Time{}, time.Now().Add(-store.KeptFor-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	prune(in)
	want("after a month", 2, 3, 0)
	prune(store.Recovery{Folder: in.Folder, Bytes: 2})
	want("with no room at all", 1, 2, 0)
	for _, k := range []Kept{unsaved, cleared} {
		if h := must(k.History(t.Context(), 1<<30)); simtest.Picture(h.Entries[h.Present].World.Board) != "OOO" {
			t.Errorf("the work ends on %v", populations(t, k))
		}
	}
}
