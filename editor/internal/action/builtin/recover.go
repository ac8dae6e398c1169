package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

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

// This file lists what is kept. recovertabs.go brings things back, and discard.go deletes them.

const whenFormat = "2 Jan 15:04"

// keptParameter is the number of a row in the list, or an ID that vie recover has printed.
var keptParameter = argument.AnyText("N|ID")

var errNoRecovery = errors.New("there is nothing to recover")

// OfferRecovery tells of work that an editor left when it did not end well, or else of the
// history of the open file.
func OfferRecovery(w *workspace.Workspace) {
	if w.Seat != nil { // a served board is as it was left
		return
	}
	entries := w.UnsavedWork()
	if len(entries) == 0 {
		if entry, has := recovery.HistoryOf(w.Recovery, w.Tab().Files.Current.Path); has {
			w.Status.Text += historyOffer(entry)
		}
		return
	}
	offer := "Unsaved work from " + entries[0].Time.Format(whenFormat) + " was kept; :recover brings it back"
	if boards := leftUnsaved(entries); len(boards) > 1 {
		offer = fmt.Sprintf("%d unsaved boards were kept; :recover-all brings them back", len(boards))
	}
	if w.Status.Tone == workspace.Warning {
		offer += ". " + w.Status.Text
	}
	w.Status.Warn(offer)
}

func historyOffer(entry recovery.Entry) string {
	if entry.Unsaved {
		return "; :recover has unsaved changes to it"
	}
	return "; :recover has its history"
}

// offerHistory returns a clause that says that the open file's history is kept, if it is.
func offerHistory(c *action.Call) string {
	in, path := c.Workspace.Recovery, c.Tab.Files.Current.Path
	if path == "" || c.Batch != nil || c.Workspace.Seat != nil {
		return ""
	}
	offer, _ := action.Await(c, action.Everything, "Looking for its history", action.Little, func(context.Context, job.Share) (string, error) {
		if entry, has := recovery.HistoryOf(in, path); has {
			return historyOffer(entry), nil
		}
		return "", nil
	}) // if this is cancelled, nothing is offered
	return offer
}

// lookAtKept does some work on the recovery folders, once they hold all that this editor has done.
func lookAtKept[T any](c *action.Call, look func(context.Context, []store.Recovery) (T, error)) (T, error) {
	flush, folders := c.Workspace.RecoveryFlusher(), c.Workspace.RecoveryFolders()
	return action.Await(c, action.Everything, "Listing what is kept", action.Little, func(ctx context.Context, _ job.Share) (T, error) {
		_ = flush() // what is on the disk can be recovered even so
		return look(ctx, folders)
	})
}

// listKept returns the rows of the list. The history of the open file comes first.
func listKept(c *action.Call) ([]recovery.Entry, error) {
	path, folder := c.Tab.Files.Current.Path, c.Workspace.Folder
	return lookAtKept(c, func(ctx context.Context, folders []store.Recovery) ([]recovery.Entry, error) {
		const mostCounted = 50 // files; each is read for that
		entries := recovery.List(false, folders...)
		if len(entries) == 0 {
			return nil, errNoRecovery
		}
		own := slices.IndexFunc(entries, func(e recovery.Entry) bool { return path != "" && e.Kind == recovery.Board && e.Step.IsOf(path) })
		if own > 0 {
			entries = slices.Concat(entries[own:own+1], entries[:own], entries[own+1:])
		}
		for i := range min(len(entries), mostCounted) {
			entries[i].Count(ctx, folder)
		}
		return entries, nil
	})
}

func chooseKept(c *action.Call, title, does string) (recovery.Entry, error) {
	entries, err := listKept(c)
	if err != nil {
		return recovery.Entry{}, err
	}
	list := action.List{Title: title, Does: does, Headings: []string{"Work", "When", "Size"}}
	for i, entry := range entries {
		list.Rows = append(list.Rows, rowOfKept(i+1, entry, c.Workspace.Folder, c.Workspace.Budget().Allowance()))
	}
	index, err := c.Choose(list)
	return entries[index], err
}

func rowOfKept(number int, entry recovery.Entry, folder store.Folder, memory int64) action.Row {
	size := humanize.Bytes(uint64(entry.Bytes))
	if entry.Counted {
		size = words.Cells(entry.Population)
	}
	return action.Row{
		Columns: []string{fmt.Sprint(number, ". ", entry.Title()), entry.Time.Format(whenFormat + ":05"), size},
		LoadPreview: func(ctx context.Context) (sim.World, error) {
			opened, err := entry.Read(ctx, folder, formats.Options{Memory: memory})
			if opened.World.IsEmpty() && opened.Origin != nil { // it died out
				return *opened.Origin, err
			}
			return opened.World, err
		},
	}
}

// findKept takes a keptParameter.
func findKept(c *action.Call, name argument.Text) (recovery.Entry, error) {
	number, err := strconv.Atoi(string(name))
	if err != nil {
		return lookAtKept(c, func(_ context.Context, folders []store.Recovery) (recovery.Entry, error) {
			return recovery.Find(string(name), folders...)
		})
	}
	entries, err := listKept(c)
	if err != nil {
		return recovery.Entry{}, err
	}
	if number < 1 || number > len(entries) {
		return recovery.Entry{}, fmt.Errorf("the list runs from 1 to %d; :recover shows it", len(entries))
	}
	return entries[number-1], nil
}

func recoverChosen(c *action.Call) (action.Result, error) {
	entry, err := chooseKept(c, "Recover", "bring it back")
	if err != nil {
		return action.Result{}, err
	}
	return recoverWork(c, entry)
}

func recoverNamed(c *action.Call, name argument.Text) (action.Result, error) {
	entry, err := findKept(c, name)
	if err != nil {
		return action.Result{}, err
	}
	return recoverWork(c, entry)
}
