package workspace

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/editor/internal/store/recovery"
)

// A keeping is how a tab's undo history gets to the disk.
type keeping struct {
	journal         atomic.Pointer[journal.Journal] // nil if none is kept
	ownsJournal     bool                            // a served board's outlasts the tab
	templateKeeping templateKeeping
	hasWorked       bool // whether the board has ever differed from its file
}

// noteForJournal tells the journal what the State does not know: the file, and the view.
func (t *Tab) noteForJournal() {
	file := t.Files.Current
	isSaved := !t.DiffersFromFile() && !file.saved.lacksStart
	t.hasWorked = t.hasWorked || !isSaved
	if isSaved {
		file.savedEdit = t.Snapshot.Edit
	}
	notes := journal.Notes{Edit: t.Snapshot.Edit, Saved: isSaved, Source: t.Snapshot.Source}
	if t.ownsJournal {
		notes.File, notes.View = file.forJournal(t.Files.IsNamed()), t.View()
	}
	if t.ownsJournal || isSaved { // a visitor knows only of their own saves
		t.journal.Load().Note(notes)
	}
}

func (f *File) forJournal(named bool) journal.File {
	seen := func(path string) int64 {
		if changed, was := f.lastSeen(path); was {
			return changed.UnixNano()
		}
		return 0
	}
	return journal.File{
		Name: f.Name, Path: f.Path, Format: f.Format, Zipped: f.Zipped, Holds: strings.Join(f.Holds, "\n"),
		SavePath: f.SavePath, Named: named, SavedEdit: f.savedEdit, PathSeen: seen(f.Path), SavePathSeen: seen(f.SavePath),
	}
}

// restore follows the files of a history that has been read from a journal. A board counts as
// saved only if its files are as they were left.
func (f *Files) restore(h *journal.History) {
	f.bySource, f.named = map[string]*File{}, map[string]bool{}
	for source, kept := range h.Files {
		file := &File{
			Name: kept.Name, Path: store.Near(kept.Path), Format: kept.Format, Zipped: kept.Zipped,
			SavePath: store.Near(kept.SavePath), seen: map[string]time.Time{},
		}
		if kept.Holds != "" {
			file.Holds = strings.Split(kept.Holds, "\n")
		}
		isAsLeft := true
		for path, changed := range map[string]int64{file.Path: kept.PathSeen, file.SavePath: kept.SavePathSeen} {
			if changed != 0 {
				file.seen[path] = time.Unix(0, changed)
				info, err := f.folder.Stat(path)
				isAsLeft = isAsLeft && err == nil && info.ModTime().Equal(file.seen[path])
			}
		}
		for _, e := range h.Entries {
			if isAsLeft && e.Edit == kept.SavedEdit {
				file.saved, file.savedEdit = fingerprintOf(e.Document(), e.Origin), e.Edit
			}
		}
		f.bySource[source], f.named[source] = file, kept.Named
	}
}

// MayResume reports whether a board's history can take the place of the tab's, which is so if
// that holds no work and the tab shows nothing else.
func (t *Tab) MayResume(of journal.Step) bool {
	path := t.Files.Current.Path
	return t.ownsJournal && !t.hasWorked && (path == "" && t.World().IsEmpty() || path != "" && of.IsOf(path))
}

// Resume puts a board and its history in a tab that MayResume, and goes on with its journal.
func (w *Workspace) Resume(t *Tab, h *journal.History) error {
	_ = t.journal.Load().Close(true) // it holds no work
	resumed, err := journal.Resume(h, t.State)
	if err != nil {
		t.journal.Store(journal.Start(w.Recovery, t.State))
		return err
	}
	t.journal.Store(resumed)
	t.hasWorked = true
	h.FollowInto(filepath.Dir(t.Files.Current.Path)) // the working directory, if no file is open
	t.Files.restore(h)
	t.Overlays.ForgetPast()
	t.Refresh()
	var opened store.Opened
	opened.View = h.View
	t.restoreView(opened)
	return nil
}

// WaitForJournal waits for the disk if large boards are in memory only to be written, where
// the budget does not count them. Any goroutine may call it.
func (t *Tab) WaitForJournal(ctx context.Context) error {
	return t.journal.Load().CatchUp(ctx, t.State.Budget().Allowance())
}

// closings are the journals that are writing their last.
type closings struct {
	closed   []chan struct{}       // one for each
	template chan struct{}         // closed once the last template is written; nil before the first
	failure  atomic.Pointer[error] // the first that cost unsaved work
}

// closeJournal has a tab's journal write its last in the background. The channel is closed
// after that. If the person has given the board up, nothing will remind them of it.
func (w *Workspace) closeJournal(t *Tab, givenUp bool) <-chan struct{} {
	w.writeTemplate(t)
	closed := make(chan struct{})
	if !t.ownsJournal {
		close(closed)
		return closed
	}
	t.State.Run("", false)
	t.takeSnapshot()
	t.noteForJournal()
	matters := !givenUp && t.Unsaved()
	w.closings.closed = append(w.closings.closed, closed)
	go func() {
		defer close(closed)
		if err := t.journal.Load().Close(givenUp); err != nil && matters {
			err = fmt.Errorf("unsaved work could not be kept: %w", err)
			w.closings.failure.CompareAndSwap(nil, &err)
		}
	}()
	return closed
}

// pending returns a channel for each write that has begun.
func (c *closings) pending() []chan struct{} {
	if c.template == nil {
		return c.closed
	}
	return append(slices.Clip(c.closed), c.template)
}

func (c *closings) wait() error {
	waitForAll(c.pending())
	if failure := c.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

func waitForAll(closed []chan struct{}) {
	for _, c := range closed {
		<-c
	}
}

// Quit ends the workspace as the person asked, so no later editor speaks of its unsaved work.
func (w *Workspace) Quit() { w.Ended, w.hasQuit = true, true }

// RecoveryFlusher returns a function that brings every journal up to date, and waits for the
// disk. Any goroutine may call that.
func (w *Workspace) RecoveryFlusher() func() error {
	for _, tab := range w.tabs {
		w.writeTemplate(tab)
	}
	tabs, closed := w.Tabs(), w.closings.pending()
	return func() (failure error) {
		waitForAll(closed)
		for _, tab := range tabs {
			failure = cmp.Or(tab.journal.Load().Sync(), failure)
		}
		return failure
	}
}

// RecoveryFolders returns where all is kept that this person can recover.
func (w *Workspace) RecoveryFolders() []store.Recovery {
	if w.Journal != nil && w.Journal.In.Folder != w.Recovery.Folder {
		return []store.Recovery{w.Recovery, w.Journal.In}
	}
	return []store.Recovery{w.Recovery}
}

// UnsavedWork returns the boards that editors left unsaved when they ended without being told
// to quit, the newest first. It reads the disk, though little of it.
func (w *Workspace) UnsavedWork() []recovery.Entry { return recovery.Interrupted(w.Recovery) }

// Discarder returns a function that deletes something that is kept, even from a journal that
// this editor is writing. Any goroutine may call that.
func (w *Workspace) Discarder(e recovery.Entry) func() error {
	for _, tab := range w.tabs {
		if j := tab.journal.Load(); j.Is(e.Journal) && e.Kind == recovery.ReplacedBoard {
			return func() error { return j.Forget(e.Step.ID) }
		}
	}
	return e.Discard
}

// keep starts the journal of a new tab, or takes that of the served board.
func (w *Workspace) keep(t *Tab) {
	t.ownsJournal = t.Peers.Seat == nil
	if t.ownsJournal {
		t.journal.Store(journal.Start(w.Recovery, t.State))
	} else {
		t.journal.Store(w.Journal)
	}
	t.noteForJournal()
}
