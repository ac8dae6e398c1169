package workspace

import (
	"fmt"
	"slices"

	"vie/editor/internal/recovery"
)

// work returns what the tab's recovery file would hold now.
func (t *Tab) work() recovery.Work {
	return recovery.Work{Pattern: t.Pattern(), SavePath: t.Files.Current.SavePath, Unsaved: t.Unsaved() && !t.dropped}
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
	t.Snapshot = t.State.Snapshot()
	t.Files.follow(t.Snapshot.Source)
	if err := t.keeper.Close(t.work()); err != nil {
		return fmt.Errorf("unsaved work could not be kept: %w", err)
	}
	if t.Unsaved() {
		t.Files.Current.dropOrphan()
	}
	return nil
}

func (f *File) dropOrphan() {
	if f.Orphan != nil {
		f.Orphan.Discard()
		f.Orphan = nil
	}
}

// Quit ends the workspace as the person asked: unsaved work is not kept.
func (w *Workspace) Quit() {
	w.Ended = true
	for _, tab := range w.tabs {
		tab.dropped = true
	}
}

// FlushRecovery writes the unsaved work now, as before the process is stopped.
func (w *Workspace) FlushRecovery() error {
	for _, tab := range w.tabs {
		if tab.keeper == nil {
			continue
		}
		if err := tab.keeper.Flush(tab.work()); err != nil {
			return err
		}
	}
	return nil
}

// Orphans returns the unsaved work that other editors have left, the newest first.
func (w *Workspace) Orphans() []recovery.Orphan {
	if w.RecoveryFolder == "" {
		return nil
	}
	return slices.DeleteFunc(recovery.Orphans(w.RecoveryFolder), func(orphan recovery.Orphan) bool {
		return slices.ContainsFunc(w.tabs, func(tab *Tab) bool {
			recovered := tab.Files.Current.Orphan
			return recovered != nil && recovered.Path == orphan.Path
		})
	})
}
