package builtin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/formats"
	"vie/sim"
)

const (
	whenFormat = "2 Jan 15:04"
	// maxCountedBytes is the largest recovery file that is read just to be listed.
	maxCountedBytes = 256 << 10
)

var errNoRecovery = errors.New("there is no unsaved work to recover")

// OfferRecovery tells of work that an editor left when it did not end well, if there is any.
func OfferRecovery(w *workspace.Workspace) {
	entries := slices.DeleteFunc(w.Recoverable(), func(e recovery.Entry) bool { return e.Quiet })
	if len(entries) == 0 || w.Seat != nil { // a served board is as it was left
		return
	}
	offer := "Unsaved work from " + entries[0].Time.Format(whenFormat) + " was kept; :recover brings it back"
	boards := leftUnsaved(entries)
	if len(boards) > 1 {
		offer = fmt.Sprintf("%d unsaved boards were kept; :recover-all brings them back", len(boards))
	}
	if w.Status.Tone == workspace.Warning {
		offer += ". " + w.Status.Text
	}
	w.Status.Warn(offer)
}

// recoverable returns what there is to recover, with all that this editor has set aside.
func recoverable(c *action.Call) ([]recovery.Entry, error) {
	flush := c.Workspace.RecoveryFlusher()
	_, err := action.Await(c, action.Everything, "Listing the unsaved work", action.Little, func(context.Context, job.Share) (struct{}, error) {
		_ = flush() // what is on the disk can be recovered even so
		return struct{}{}, nil
	})
	entries := c.Workspace.Recoverable()
	if err == nil && len(entries) == 0 {
		err = errNoRecovery
	}
	return entries, err
}

// chooseWork lists what there is to recover, unless that is just one thing.
func chooseWork(c *action.Call, title string) (recovery.Entry, error) {
	entries, err := recoverable(c)
	if err != nil {
		return recovery.Entry{}, err
	}
	if len(entries) == 1 {
		return entries[0], nil
	}
	memory := c.Workspace.Memory / 8
	rows, err := action.Await(c, action.Everything, "Listing the unsaved work", action.Little, func(ctx context.Context, _ job.Share) (rows []action.Row, _ error) {
		for i, entry := range entries {
			rows = append(rows, rowOfWork(ctx, i+1, entry, memory))
		}
		return rows, nil
	})
	if err != nil {
		return recovery.Entry{}, err
	}
	index, err := c.Choose(action.List{Title: title, Headings: []string{"Work", "When", "Size"}, Rows: rows})
	return entries[index], err
}

func rowOfWork(ctx context.Context, number int, entry recovery.Entry, memory int64) action.Row {
	preview := func(ctx context.Context) (sim.World, error) {
		opened, err := store.Folder{}.WithContext(ctx).Read(entry.Path, formats.Options{Memory: memory})
		if opened.World.IsEmpty() && opened.Origin != nil { // it died out
			return *opened.Origin, err
		}
		return opened.World, err
	}
	size := humanize.Bytes(uint64(entry.Bytes))
	if entry.Bytes <= maxCountedBytes {
		w, err := preview(ctx)
		bounds, occupied := w.Bounds()
		if occupied && err == nil {
			size = words.Cells(w.Sample().Population) + ", " + words.Size(bounds)
		}
	}
	name := fmt.Sprint(number, ". ", nameOfWork(entry))
	return action.Row{Columns: []string{name, entry.Time.Format(whenFormat + ":05"), size}, LoadPreview: preview}
}

func nameOfWork(entry recovery.Entry) string {
	name := "the board"
	if entry.SavePath != "" {
		name = store.Stem(filepath.Base(entry.SavePath))
	}
	switch entry.Kind {
	case recovery.Cut:
		return "cells that were cut"
	case recovery.Replaced:
		return name + ", before it was replaced"
	case recovery.Edited:
		return name + ", as last edited in mid-run"
	case recovery.Unsaved:
	}
	return name + ", left unsaved"
}

func recoverChosen(c *action.Call) (action.Result, error) {
	entry, err := chooseWork(c, "Recover")
	if err != nil {
		return action.Result{}, err
	}
	return recoverWork(c, entry)
}

func recoverNumbered(c *action.Call, number argument.Number) (action.Result, error) {
	entries, err := recoverable(c)
	if err != nil {
		return action.Result{}, err
	}
	if int64(number) > int64(len(entries)) {
		return action.Result{}, fmt.Errorf("the list ends at %d; :recover shows it", len(entries))
	}
	return recoverWork(c, entries[number-1])
}

func readWork(c *action.Call, entry recovery.Entry) (store.Opened, error) {
	return read(c, "the recovery file", func(ctx context.Context, _ formats.Options) (store.Opened, error) {
		return store.Folder{}.WithContext(ctx).ReadOwn(entry.Path)
	})
}

// recoverWork floats cut cells, and opens a board. One recovered board does not take the
// place of another, but gets a tab.
func recoverWork(c *action.Call, entry recovery.Entry) (action.Result, error) {
	if entry.Kind == recovery.Unsaved && c.Tab.Files.Current.Recovered != nil && c.Workspace.MayOpenTab() == nil {
		return recoverInOwnTab(c, entry)
	}
	opened, err := readWork(c, entry)
	if err != nil {
		return action.Result{}, err
	}
	if entry.Kind == recovery.Cut {
		return floatOpened(c, "the cut cells", opened)
	}
	if err := askBeforeReplacing(c, "recovering"); err != nil {
		return action.Result{}, err
	}
	return loadWork(c, entry, opened)
}

func loadWork(c *action.Call, entry recovery.Entry, opened store.Opened) (action.Result, error) {
	file := workspace.NewFile(store.Opened{Report: opened.Report, Path: entry.SavePath})
	file.NoteLoss()
	file.Recovered = &entry
	if err := load(c, "recovering", opened, file); err != nil {
		return action.Result{}, err
	}
	if opened.World.IsEmpty() && opened.Origin != nil {
		drawn := words.Cells(opened.Origin.Sample().Population)
		return action.Said("Recovered a board that died out; %s goes back to its %s", c.KeyFor(Reset), drawn)
	}
	text := "Recovered " + words.Cells(opened.World.Sample().Population)
	if c.Tab.Unsaved() {
		text += ", not yet saved"
	}
	if opened.Origin != nil {
		text += fmt.Sprintf("; %s goes back to before it ran", c.KeyFor(Reset))
	}
	return action.Result{Text: text}, nil
}

func discardRecovery(c *action.Call) (action.Result, error) {
	if err := c.Tab.Peers.MayChange(); err != nil {
		return action.Result{}, err
	}
	entry, err := chooseWork(c, "Delete for good")
	if err != nil {
		return action.Result{}, err
	}
	question := fmt.Sprintf("Delete the work from %s (%s) for good?", entry.Time.Format(whenFormat), nameOfWork(entry))
	if err := c.Confirm("Recovery", question, "Delete", "Keep it"); err != nil {
		return action.Result{}, err
	}
	entry.Discard()
	c.Workspace.Status.Say("Deleted it")
	OfferRecovery(c.Workspace)
	return action.Result{}, nil
}
