package journal

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"vie/editor/internal/store"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// A kept board is a State and its Journal.
type keptBoard struct {
	*Journal
	t testing.TB
}

func folder(t testing.TB, bytes int64) store.Recovery {
	return store.Recovery{Folder: filepath.Join(t.TempDir(), "state"), Bytes: bytes}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newBoard(t testing.TB, in store.Recovery, cells board.Board) keptBoard {
	w := sim.NewWorld()
	w.Board = cells
	state := sim.NewState(sim.Document{World: w}, sim.Options{})
	b := keptBoard{Start(in, state), t}
	t.Cleanup(func() {
		_ = b.Close(true)
		state.Close()
	})
	return b
}

func soup(side int64, seed uint64) board.Board {
	return must(board.Random(board.Centred(side, side), 0.5, seed))
}

func (b keptBoard) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b keptBoard) toggle(x, y int64) {
	b.check(b.state.Edit(sim.Change{Label: "toggle"}, func(w sim.World) (sim.World, error) {
		at := board.Point{X: x, Y: y}
		w.Board = w.Board.Set(at, 1-w.Board.Get(at))
		return w, nil
	}))
}

func (b keptBoard) replace(label string, cells board.Board) {
	w := sim.NewWorld()
	w.Board = cells
	b.check(b.state.Load(sim.Change{Label: label}, sim.Document{World: w}))
}

func (b keptBoard) noteSaved() { b.Note(Notes{Edit: b.state.Snapshot().Edit, Saved: true}) }

// synced returns the size of the file once it holds everything.
func (b keptBoard) synced() int64 {
	b.check(b.Sync())
	return must(os.Stat(b.path(journalSuffix))).Size()
}

// populations returns that of each step in a journal, the oldest first, as its cells are read.
func populations(t testing.TB, k Kept) (all []int64) {
	contents, _ := k.Contents()
	for _, s := range slices.Backward(contents.Steps) {
		all = append(all, must(k.Board(t.Context(), s.ID, 0)).World.Board.Alive().Int64())
	}
	return all
}

func TestASmallChangeOfALargeBoardWritesLittle(t *testing.T) {
	b := newBoard(t, folder(t, 0), soup(2048, 1))
	var labels sim.Info
	for i := range 12_000 {
		labels.Comments = append(labels.Comments, fmt.Sprintf(`[[ LABEL %d 0 4 "a label" ]]`, i))
	}
	b.state.SetInfo(sim.Change{}, labels)
	before := b.synced()
	b.toggle(5, 5)
	if added := b.synced() - before; added > 2<<10 {
		t.Errorf("a toggle wrote %d bytes", added)
	}
	before = b.synced()
	labels.Comments = slices.Insert(slices.Clone(labels.Comments), 7, "one more")
	b.state.SetInfo(sim.Change{}, labels)
	if added := b.synced() - before; added > 16<<10 {
		t.Errorf("a line of comment wrote %d bytes", added)
	}
	if got := must(b.History(t.Context(), 1<<30)); !got.Entries[got.Present].Info.Equal(labels) {
		t.Error("the comments have changed")
	}
}

func TestATornOrDamagedTailLosesOnlyItself(t *testing.T) {
	b := newBoard(t, folder(t, 0), board.Board{})
	var sizes []int64
	for i := range int64(3) {
		b.toggle(100*i, 0)
		sizes = append(sizes, b.synced())
	}
	whole := must(os.ReadFile(b.path(journalSuffix)))
	torn := Kept{b.In, "torn"}
	stride := 7
	if testing.Short() {
		stride = 61
	}
	for end := 0; end < len(whole); end += stride {
		flipped := bytes.Clone(whole)
		flipped[end] ^= 0x10
		for _, content := range [][]byte{whole[:end], append(whole[:end:end], make([]byte, 64)...), flipped} {
			b.check(os.WriteFile(torn.path(journalSuffix), content, 0o600))
			synced, _ := slices.BinarySearch(sizes, int64(end)+1)
			h, err := torn.History(t.Context(), 1<<30)
			if err != nil && synced == 0 {
				continue
			}
			b.check(err)
			for i, e := range h.Entries {
				if e.World.Board.Alive().Int64() != int64(i) || len(h.Entries) <= synced {
					t.Fatalf("damaged at %d, step %d of %d has %v cells", end, i, len(h.Entries), e.World.Board.Alive())
				}
			}
		}
	}

	// Going on cuts the tail off, or nothing after it could be read.
	b.check(os.WriteFile(torn.path(journalSuffix), whole[:sizes[1]+9], 0o600))
	state := sim.NewState(sim.Document{World: sim.NewWorld()}, sim.Options{})
	defer state.Close()
	resumed := keptBoard{must(Resume(must(torn.History(t.Context(), 1<<30)), state)), t}
	resumed.toggle(0, 0)
	b.check(resumed.Close(false))
	if got := populations(t, torn); !slices.Equal(got, []int64{0, 1, 2, 1}) {
		t.Errorf("got %v", got)
	}
}

// A faultyDisk calls a function before each write, and writes only half if that fails.
type faultyDisk struct {
	disk
	before func() error
}

func (d faultyDisk) WriteAt(p []byte, at int64) (int, error) {
	if err := d.before(); err != nil {
		n, _ := d.disk.WriteAt(p[:len(p)/2], at)
		return n, &fs.PathError{Op: "write", Path: "/a/private/path", Err: err}
	}
	return d.disk.WriteAt(p, at)
}

func (b keptBoard) beforeEachWrite(before func() error) {
	b.disk.Lock()
	defer b.disk.Unlock()
	b.wrap = func(d disk) disk { return faultyDisk{d, before} }
}

func TestAFullDiskIsToldAndLosesNothingOnceThereIsRoom(t *testing.T) {
	b := newBoard(t, folder(t, 0), board.Board{})
	var full atomic.Bool
	b.beforeEachWrite(func() error {
		if full.Load() {
			return syscall.ENOSPC
		}
		return nil
	})
	b.toggle(0, 0)
	b.synced()
	changes, stop := b.state.Watch()
	defer stop()
	full.Store(true)
	b.toggle(100, 0)
	for !b.state.Snapshot().Notice.Failed {
		<-changes
	}
	if text := b.state.Snapshot().Notice.Text; !strings.HasSuffix(text, "so save soon: "+syscall.ENOSPC.Error()) {
		t.Errorf("it says %q", text)
	}
	b.toggle(200, 0)
	if err := b.Sync(); !errors.Is(err, syscall.ENOSPC) || !slices.Equal(populations(t, b.Kept), []int64{0, 1}) {
		t.Errorf("got %v, and the file holds %v", err, populations(t, b.Kept))
	}
	full.Store(false)
	b.synced()
	if got := populations(t, b.Kept); !slices.Equal(got, []int64{0, 1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestEditsGoOnWhileTheDiskHangs(t *testing.T) {
	b := newBoard(t, folder(t, 0), board.Board{})
	hanging, release := make(chan struct{}, 9), make(chan struct{})
	b.beforeEachWrite(func() error {
		hanging <- struct{}{}
		<-release
		return nil
	})
	b.toggle(0, 0)
	<-hanging
	b.toggle(1, 0)
	b.noteSaved()
	b.state.Undo("")
	b.toggle(0, 0)
	b.check(b.CatchUp(t.Context(), 1<<20))
	close(release)
	b.synced()
	if got := populations(t, b.Kept); !slices.Equal(got, []int64{0, 1, 2, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestAJournalThatIsDeletedFromUnderItsEditorStartsAgain(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be deleted")
	}
	b := newBoard(t, folder(t, 0), board.Board{})
	b.toggle(0, 0)
	b.synced()
	b.check(os.RemoveAll(b.In.Folder))
	b.toggle(1, 0)
	b.synced()
	if got := populations(t, b.Kept); !slices.Equal(got, []int64{0, 1, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestTheFolderIsPrivateEvenIfItWasNot(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes")
	}
	b := newBoard(t, folder(t, 0), board.Board{})
	b.check(os.Mkdir(b.In.Folder, 0o755))
	b.toggle(0, 0)
	b.synced()
	for _, path := range append(must(filepath.Glob(b.path(".*"))), b.In.Folder) {
		if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, mode)
		}
	}
}

func TestTwoEditorsCannotGoOnWithOneJournal(t *testing.T) {
	b := newBoard(t, folder(t, 0), board.Board{})
	b.toggle(0, 0)
	b.synced()
	h := must(b.History(t.Context(), 1<<30))
	if _, err := Resume(h, nil); !errors.Is(err, ErrInUse) {
		t.Errorf("got %v", err)
	}
	b.toggle(1, 0)
	b.check(b.Close(false))
	if _, err := Resume(h, nil); err == nil || !strings.Contains(err.Error(), "has just changed") {
		t.Errorf("got %v", err)
	}
}

var update = flag.Bool("update", false, "write testdata/v1.journal, which must never be done once it is released")

// everyPart returns boards that use each part of a journal between them.
func everyPart() []sim.Document {
	const table = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,2\n"
	cells := simtest.Board("OOO").Set(board.Point{X: -5, Y: 3}, 2)
	start := sim.World{Board: simtest.Board("OO"), Rule: must(must(rule.Parse("B36/S23")).WithDelay(2)), Grid: must(rule.ParseGrid("torus:20x12"))}
	ran := start
	ran.Board, ran.Generation = cells, 9
	return []sim.Document{
		{World: ran, Start: &start, Info: sim.Info{Name: "Größe", Author: "Ada", Comments: []string{"one", "", "two"}}},
		{World: sim.World{Board: cells.Set(board.Point{X: 1 << 40, Y: -1 << 40}, 1), Rule: must(rule.ParseTable("Drift", table, 1<<30))}},
		{World: sim.World{Board: simtest.Board("O"), Rule: must(rule.Parse("LangtonsAnt")), Ants: []board.Ant{{At: board.Point{X: 2, Y: -7}, Heading: board.West}}}},
	}
}

func TestEveryPartOfABoardComesBackFromThisReleaseAndTheFirst(t *testing.T) {
	boards := everyPart()
	for field, value := range reflect.ValueOf(boards[0].Info).Fields() {
		if value.IsZero() {
			t.Errorf("nothing tests that Info.%s is kept", field.Name)
		}
	}
	b := newBoard(t, folder(t, 0), board.Board{})
	for _, d := range boards {
		b.check(b.state.Load(sim.Change{Label: "opening"}, d))
	}
	b.check(b.Close(false))
	first := Kept{store.Recovery{Folder: "testdata"}, "v1"}
	if *update {
		b.check(os.WriteFile(first.path(journalSuffix), must(os.ReadFile(b.path(journalSuffix))), 0o666))
	}
	describe := func(d sim.Document) string {
		w := d.World
		text := fmt.Sprintln(w.Board.Hash(), w.Ants, w.Rule, w.Rule.Delay(), w.Rule.TableText(), w.Grid, w.Generation, d.Info)
		if d.Start != nil {
			text += fmt.Sprint(d.Start.Board.Hash())
		}
		return text
	}
	for _, k := range []Kept{b.Kept, first} {
		entries := must(k.History(t.Context(), 1<<30)).Entries[1:]
		for i, want := range boards {
			if got := describe(entries[i].Document()); got != describe(want) {
				t.Errorf("%s gives\n%s\nand not\n%s", k.ID, got, describe(want))
			}
		}
	}
}

func TestAServedBoardOpensOnItsSaveWhateverItsJournalHolds(t *testing.T) {
	in := folder(t, 0)
	visit := func(save string, wantHistory ...string) {
		t.Helper()
		w := sim.NewWorld()
		w.Board = simtest.Board(save)
		state := sim.NewState(sim.Document{World: w}, sim.Options{})
		defer state.Close()
		b := keptBoard{Continue(t.Context(), in, state), t}
		var history []string
		for _, e := range state.Entries() {
			history = append(history, simtest.Picture(e.World.Board))
		}
		if !slices.Equal(history, wantHistory) {
			t.Errorf("with the save %s the history is %q", save, history)
		}
		b.toggle(int64(len(save)), 0)
		b.check(b.Close(false))
	}
	visit("O", "O")
	visit("OO", "O", "OO")
	visit("O.O", "O", "OO", "OOO", "O.O")
	if err := os.WriteFile(Kept{in, servedID}.path(journalSuffix), []byte("vie journal 9\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	visit("O", "O")
	if len(List(in)) != 2 {
		t.Error("a journal of a later release is gone")
	}
}
