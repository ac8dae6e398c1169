package recovery

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// row returns unsaved work that is a row of so many cells.
func row(cells int64) Work {
	w := sim.NewWorld()
	w.Board = board.Solid(board.Centred(cells, 1), 1)
	return Work{formats.Pattern{World: w}, Version{Revision: uint64(cells), Unsaved: true}}
}

// rowsIn returns the length of the row in each entry of a kind.
func rowsIn(t *testing.T, folder string, kind Kind) (rows []int64) {
	for _, entry := range List(folder) {
		opened, err := store.Folder{}.ReadOwn(entry.Path)
		if err != nil {
			t.Fatal(err)
		}
		if entry.Kind == kind {
			rows = append(rows, opened.World.Board.Alive().Int64())
		}
	}
	return rows
}

func mustClose(t *testing.T, k *Keeper) {
	if err := k.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestAtTheEndAStaleWriteIsAbandonedForTheLatest(t *testing.T) {
	folder := t.TempDir()
	k, began := Start(folder), make(chan struct{})
	var finished []uint64
	k.save = func(ctx context.Context, stem string, w Work) error {
		if w.Revision == 1 { // a slow disk
			close(began)
			<-ctx.Done()
		}
		err := write(ctx, stem, w)
		if err == nil {
			finished = append(finished, w.Revision)
		}
		return err
	}
	k.Offer(row(1))
	<-began
	k.Offer(row(2))
	mustClose(t, k)
	if !slices.Equal(finished, []uint64{2}) || !slices.Equal(rowsIn(t, folder, Unsaved), []int64{2}) {
		t.Errorf("wrote the revisions %v, and kept %v", finished, rowsIn(t, folder, Unsaved))
	}
}

func TestAtTheEndAWriteOfTheLatestIsNotRepeated(t *testing.T) {
	folder := t.TempDir()
	k, began := Start(folder), make(chan struct{}, 2)
	k.save = func(ctx context.Context, stem string, w Work) error {
		began <- struct{}{}
		return write(ctx, stem, w)
	}
	k.Offer(row(1))
	<-began
	k.Offer(row(1))
	mustClose(t, k)
	if len(began) > 0 || len(List(folder)) != 1 {
		t.Errorf("wrote it again, or kept %v", List(folder))
	}
}

func TestEachKindKeepsOnlyItsNewest(t *testing.T) {
	folder := t.TempDir()
	k := Start(folder)
	k.SetAside(Replaced, row(99))
	for cells := range int64(12) {
		k.SetAside(Cut, row(cells+1))
	}
	k.Quieten()
	mustClose(t, k)
	cuts := rowsIn(t, folder, Cut)
	if !slices.Equal(cuts, []int64{12, 11, 10, 9, 8, 7, 6, 5, 4, 3}) {
		t.Errorf("kept the cuts %v", cuts)
	}
	boards := rowsIn(t, folder, Replaced)
	if !slices.Equal(boards, []int64{99}) {
		t.Errorf("kept the boards %v", boards)
	}
	for _, entry := range List(folder) {
		entry.Discard()
	}
	left, _ := os.ReadDir(folder)
	if len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestABoardsFileStaysUntilItsReplacementIsWritten(t *testing.T) {
	folder := t.TempDir()
	k := Start(folder)
	k.Offer(row(3))
	if err := k.Flush(); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	k.disk.Lock()
	k.save = func(context.Context, string, Work) error { return full }
	k.disk.Unlock()
	k.SetAside(Replaced, row(3))
	k.Offer(Work{Version: Version{Revision: 4}})
	err := k.Close()
	if !errors.Is(err, full) || !slices.Equal(rowsIn(t, folder, Unsaved), []int64{3}) {
		t.Errorf("got %v, and kept %v", err, List(folder))
	}
}

func TestOnlyTheLastEditInMidRunIsKept(t *testing.T) {
	folder := t.TempDir()
	k := Start(folder)
	k.SetAside(Edited, row(1))
	if err := k.Flush(); err != nil {
		t.Fatal(err)
	}
	k.SetAside(Edited, row(2))
	k.SetAside(Edited, row(3))
	mustClose(t, k)
	if !slices.Equal(rowsIn(t, folder, Edited), []int64{3}) || !List(folder)[0].Quiet {
		t.Errorf("kept %v", List(folder))
	}
}

func TestOnlyALargeBacklogIsWaitedFor(t *testing.T) {
	folder := t.TempDir()
	k, disk := Start(folder), make(chan struct{})
	k.save = func(ctx context.Context, stem string, w Work) error {
		<-disk
		return write(ctx, stem, w)
	}
	k.SetAside(Replaced, row(3))
	ended, end := context.WithCancel(t.Context())
	end()
	small, large := k.WaitForAsides(ended, 1<<20), k.WaitForAsides(ended, 1)
	if small != nil || !errors.Is(large, context.Canceled) {
		t.Errorf("got %v and %v", small, large)
	}
	close(disk)
	err := k.WaitForAsides(t.Context(), 1)
	if err != nil || len(List(folder)) != 1 {
		t.Errorf("got %v, with %v on the disk", err, List(folder))
	}
	mustClose(t, k)
}
