package action

import (
	"context"
	"errors"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
)

const whenFormat = "2 Jan 15:04"

var errNoRecovery = errors.New("there is no unsaved work to recover")

// OfferRecovery tells of unsaved work that another editor has left, if there is any.
func OfferRecovery(w *workspace.Workspace) {
	orphans := w.Orphans()
	if len(orphans) == 0 {
		return
	}
	offer := "Unsaved work from " + orphans[0].Time.Format(whenFormat) + " was kept; :recover brings it back"
	if w.Status.Tone == workspace.Warning {
		offer += ". " + w.Status.Text
	}
	w.Status.Warn(offer)
}

func recoverWork(c *Call) (Result, error) {
	orphans := c.Orphans()
	if len(orphans) == 0 {
		return Result{}, errNoRecovery
	}
	orphan := orphans[0]
	opened, err := read(c, "the recovery file", func(context.Context) (store.Opened, error) { return store.Folder{}.ReadOwn(orphan.Path) })
	if err != nil {
		return Result{}, err
	}
	if err := offerToSave(c, "recovering"); err != nil {
		return Result{}, err
	}
	file := workspace.NewFile(store.Opened{Report: opened.Report, Path: orphan.SavePath})
	file.NoteLoss()
	file.Orphan = &orphan
	if err := load(c, "recovering", opened, file); err != nil {
		return Result{}, err
	}
	result := Result{Text: "Recovered " + words.Cells(opened.World.Sample().Population) + ", not yet saved"}
	if len(orphans) > 1 {
		result.Warnings = []string{"there is older work too; save this, then :recover again"}
	}
	return result, nil
}

func discardRecovery(c *Call) (Result, error) {
	orphans := c.Orphans()
	if len(orphans) == 0 {
		return Result{}, errNoRecovery
	}
	question := "Delete the unsaved work from " + orphans[0].Time.Format(whenFormat) + " for good?"
	if err := c.confirm("Recovery", question, "Delete", "Keep it"); err != nil {
		return Result{}, err
	}
	orphans[0].Discard()
	c.Status.Say("Deleted it")
	OfferRecovery(c.Workspace)
	return Result{}, nil
}
