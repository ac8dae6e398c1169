package editor

import (
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/recovery"
	"vie/editor/internal/store"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim"
)

const whenFormat = "2 Jan 15:04"

// work returns what a recovery file would hold now.
func (e *editor) work() recovery.Work {
	return recovery.Work{
		Pattern: store.Pattern(e.shot.Document, e.view()), SavePath: e.files.current.savePath,
		Unsaved: e.files.unsaved(e) && !e.discarded,
	}
}

// closeKeeper keeps the last work. The file that this board was recovered from goes
// only if a newer one takes its place, or the person chose to lose it.
func (e *editor) closeKeeper() error {
	e.shot = e.State.Snapshot()
	e.files.follow(e.shot.Source)
	unsaved := e.files.unsaved(e)
	if err := e.keeper.Close(e.work()); err != nil {
		return fmt.Errorf("unsaved work could not be kept: %w", err)
	}
	if unsaved {
		e.files.current.dropOrphan()
	}
	return nil
}

func (f *file) dropOrphan() {
	if f.orphan != nil {
		f.orphan.Discard()
		f.orphan = nil
	}
}

// suspend is Ctrl-Z. A stopped process writes nothing, so the work is kept first.
func (e *editor) suspend() error {
	var kept error
	if e.keeper != nil {
		kept = e.keeper.Flush(e.work())
	}
	return errors.Join(e.Screen.Background(), kept)
}

func (e *editor) orphans() []recovery.Orphan {
	if e.RecoveryFolder == "" {
		return nil
	}
	return slices.DeleteFunc(recovery.Orphans(e.RecoveryFolder), func(o recovery.Orphan) bool {
		return e.files.current.orphan != nil && e.files.current.orphan.Path == o.Path
	})
}

func (e *editor) offerRecovery() {
	if orphans := e.orphans(); len(orphans) > 0 {
		offer := "Unsaved work from " + orphans[0].Time.Format(whenFormat) + " was kept; :recover brings it back"
		if e.status.tone == warningTone {
			offer += ". " + e.status.message
		}
		e.status.warn("%s", offer)
	}
}

var errNoRecovery = errors.New("there is no unsaved work to recover")

func (e *editor) recoverWork() error {
	orphans := e.orphans()
	if len(orphans) == 0 {
		return errNoRecovery
	}
	orphan := orphans[0]
	return e.read("the recovery file", func() (store.Opened, error) { return store.Folder{}.ReadOwn(orphan.Path) }, func(o store.Opened) error {
		return e.afterSaving("recovering", func(e *editor) error {
			o.Path, o.Stem = orphan.SavePath, ""
			f := newFile(o)
			f.saved, o.Path = sim.Document{World: sim.NewWorld()}, "" // nothing on the disk is known to hold it
			if err := e.load("recovering", o, f); err != nil {
				return err
			}
			f.orphan = &orphan
			var more []string
			if len(orphans) > 1 {
				more = []string{"there is older work too; save this, then :recover again"}
			}
			e.status.report("Recovered "+words.Cells(o.World.Sample().Population)+", not yet saved", more)
			return nil
		})
	})
}

func (e *editor) discardRecovery() error {
	orphans := e.orphans()
	if len(orphans) == 0 {
		return errNoRecovery
	}
	e.dialog = widget.NewQuestion(e.theme, "Recovery", "Delete the unsaved work from "+orphans[0].Time.Format(whenFormat)+" for good?",
		widget.Answer{Key: 'y', Does: "delete", Do: func() {
			orphans[0].Discard()
			e.status.say("Deleted it")
			e.offerRecovery()
		}},
		widget.Answer{Key: 'n', Does: "keep it", Do: func() {}})
	return nil
}
