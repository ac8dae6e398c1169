package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"vie/editor/internal/store/recovery"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// A safekeeping is what a tab remembers so that its work is not lost.
type safekeeping struct {
	keeper   *recovery.Keeper // nil if there is no recovery folder
	setAside fingerprint      // of the last board that was
	freshEra uint64           // in which the board is as a clear or a fill left it
	edited   atomic.Bool      // whether this person has changed cells since the board last ran or was saved

	// The cells of the last cut, and the board that it left. A save forgets them.
	cut      board.Count
	afterCut board.Hash
}

// work returns what the tab's recovery file would hold now.
func (t *Tab) work() recovery.Work {
	w := recovery.Work{Pattern: t.Pattern()}
	w.Revision, w.Unsaved = t.Snapshot.Revision, t.Unsaved() && !t.dropped
	if t.Peers.Seat == nil { // a visitor's paths mean nothing outside the board's folder
		w.SavePath = t.Files.Current.SavePath
	}
	return w
}

func (t *Tab) offerForRecovery() {
	if t.keeper != nil {
		t.keepLastEdit()
		t.keeper.Offer(t.work())
	}
}

// editAndNote makes an edit, and notes for keepLastEdit whether it changed any cell.
func (t *Tab) editAndNote(change sim.Change, edit Edit) error {
	changed := false
	err := t.State.Edit(change, func(w sim.World) (sim.World, error) {
		next, err := edit(w)
		changed = !next.SameCells(w)
		return next, err
	})
	if err == nil && changed {
		t.edited.Store(true)
	}
	return err
}

// keepLastEdit keeps a board that was edited in mid-run, once it has run on. The recovery
// file holds only the start of the run and the present, and the edit may have died out.
func (t *Tab) keepLastEdit() {
	if !t.edited.Swap(false) {
		return
	}
	now := t.State.Snapshot() // the tab's own may be older than the edit
	switch {
	case now.World.Generation == now.Origin.Generation:
		t.edited.Store(true)
	case now.Start != nil && now.Start.Generation < now.Origin.Generation && !now.Origin.IsEmpty():
		w := t.work()
		w.Pattern = formats.Pattern{World: now.Origin, Info: now.Info, View: t.View()}
		t.keeper.SetAside(recovery.Edited, w)
	}
}

// WaitForAsides waits for the disk if large boards that were set aside are still in memory,
// where the budget does not count them. Any goroutine may call it.
func (t *Tab) WaitForAsides(ctx context.Context) error {
	if t.keeper == nil {
		return nil
	}
	return t.keeper.WaitForAsides(ctx, t.State.Budget().Limit()/8)
}

// SetAside keeps the board for :recover before something takes its place, if it holds
// work that is in no file.
func (t *Tab) SetAside() {
	if t.keeper == nil {
		return
	}
	t.takeSnapshot()
	t.keepLastEdit()
	now := fingerprintOf(t.Snapshot.Document)
	if !t.DiffersFromFile() || t.Snapshot.Era == t.freshEra || now.equal(t.setAside) {
		return
	}
	if now.isBlank() && now.info.Equal(sim.Info{}) {
		return
	}
	if !t.maySetAside(recovery.Replaced) {
		return
	}
	t.setAside = now
	t.keeper.SetAside(recovery.Replaced, t.work())
}

// NoteCut keeps cells for :recover that have just been cut, since they are now on the
// clipboard alone.
func (t *Tab) NoteCut(piece *tool.Piece) {
	t.cut, t.afterCut = piece.First.Board.Occupied(), t.State.Snapshot().World.Board.Hash()
	if t.keeper != nil && !piece.First.IsEmpty() && t.maySetAside(recovery.Cut) {
		t.keeper.SetAside(recovery.Cut, recovery.Work{Pattern: formats.Pattern{World: piece.First}})
	}
}

// UnplacedCut returns how many cells were cut, if nothing has been placed or saved since.
func (t *Tab) UnplacedCut() board.Count {
	if t.World().Board.Hash() != t.afterCut {
		return board.Count{}
	}
	return t.cut
}

// quieten records that the person has gone on without what was set aside.
func (t *Tab) quieten() {
	t.cut = board.Count{}
	t.edited.Store(false)
	if t.keeper != nil {
		t.keeper.Quieten()
	}
}

func (t *Tab) recoveryFailures() <-chan error {
	if t.keeper == nil {
		return nil
	}
	return t.keeper.Failures()
}

func (t *Tab) reportRecoveryFailure(err error) {
	t.status.Fail(fmt.Errorf("no recovery file can be written, so save soon: %w", err))
}

// keepForRecovery writes the last work. The file that the board was recovered from
// goes only if a newer one takes its place, or the person chose to lose it.
func (t *Tab) keepForRecovery() error {
	if t.keeper == nil {
		return nil
	}
	t.takeSnapshot()
	t.offerForRecovery()
	if t.dropped {
		t.quieten()
	}
	if err := t.keeper.Close(); err != nil {
		return fmt.Errorf("unsaved work could not be kept: %w", err)
	}
	if t.Unsaved() {
		t.Files.Current.dropRecovered()
	}
	return nil
}

func (f *File) dropRecovered() {
	if f.Recovered != nil {
		f.Recovered.Discard()
		f.Recovered = nil
	}
}

// Quit ends the workspace as the person asked: unsaved work is not kept.
func (w *Workspace) Quit() {
	w.Ended = true
	for _, tab := range w.tabs {
		tab.dropped = true
	}
}

// RecoveryFlusher returns a function that writes all unsaved work, and waits for the
// disk. Any goroutine may call that.
func (w *Workspace) RecoveryFlusher() func() error {
	var keepers []*recovery.Keeper
	for _, tab := range w.tabs {
		if tab.keeper != nil {
			keepers = append(keepers, tab.keeper)
		}
	}
	return func() (failure error) {
		for _, keeper := range keepers {
			failure = cmp.Or(keeper.Flush(), failure)
		}
		return failure
	}
}

// Recoverable returns the work that can be brought back, the newest first. It leaves out
// what is open in a tab.
func (w *Workspace) Recoverable() []recovery.Entry {
	if w.RecoveryFolder == "" {
		return nil
	}
	return slices.DeleteFunc(recovery.List(w.RecoveryFolder), func(entry recovery.Entry) bool {
		return slices.ContainsFunc(w.tabs, func(tab *Tab) bool {
			recovered := tab.Files.Current.Recovered
			return recovered != nil && recovered.Path == entry.Path
		})
	})
}
