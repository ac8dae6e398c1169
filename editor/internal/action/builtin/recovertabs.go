package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/formats"
)

// leftUnsaved returns the boards that editors left when they did not end well, in the order
// in which their tabs were opened.
func leftUnsaved(entries []recovery.Entry) []recovery.Entry {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e recovery.Entry) bool { return !e.Interrupted || e.IsPiece() })
	slices.SortStableFunc(entries, func(a, b recovery.Entry) int { return a.Began.Compare(b.Began) })
	return entries
}

// recoverAll goes on past a board that cannot be read.
func recoverAll(c *action.Call) (action.Result, error) {
	if err := c.Workspace.MayOpenTab(); err != nil {
		return action.Result{}, err
	}
	entries, err := lookAtKept(c, func(_ context.Context, folders []store.Recovery) ([]recovery.Entry, error) {
		return leftUnsaved(recovery.Interrupted(folders[0])), nil
	})
	if err != nil {
		return action.Result{}, err
	}
	if len(entries) == 0 {
		return action.Result{}, errors.New("no board was left unsaved; :recover lists all else that is kept")
	}
	var failures []string
	for _, entry := range entries {
		_, err := recoverWork(c, entry)
		if errors.Is(err, action.ErrCancelled) {
			return action.Result{}, err
		}
		if err != nil {
			failures = append(failures, err.Error())
		}
	}
	recovered := words.Plural(fmt.Sprint(len(entries)-len(failures)), "board")
	return action.Result{Text: "Recovered " + recovered + ", not yet saved", Warnings: failures}, nil
}

// recoverWork goes on with a board that has a history. A file may go back in its place, and
// anything else comes back as a copy.
func recoverWork(c *action.Call, entry recovery.Entry) (action.Result, error) {
	if entry.Kind == recovery.Board && (c.Tab.MayResume(entry.Step) || c.Workspace.MayOpenTab() == nil) {
		return resume(c, entry)
	}
	if entry.Kind == recovery.ReplacedFile && !entry.IsTemplate() && c.Workspace.Seat == nil && !c.Scripted() {
		text := fmt.Sprintf("Put back %s as it was until %s? What it holds now is kept in its turn.", store.Near(entry.Name), entry.Time.Format(whenFormat))
		answers := []action.Answer{{Key: 'y', Does: "Put it back"}, {Key: 'o', Does: "Only open it"}}
		answer, err := c.Ask(action.Question{Title: "An older version", Text: text, Answers: answers, Default: 'y'})
		if err != nil {
			return action.Result{}, err
		}
		if answer == 'y' {
			return putBack(c, entry)
		}
	}
	return recoverCopy(c, entry)
}

// putBack writes a version in its file, byte for byte, and leaves the board alone.
func putBack(c *action.Call, entry recovery.Entry) (action.Result, error) {
	folder, name := c.Workspace.Folder, store.Near(entry.Name)
	result := action.Result{Text: "Put back " + name}
	if store.SameFile(c.Tab.Files.Current.Path, name) {
		result.Text += "; :e! opens it"
	}
	return action.Perform(c, "Writing "+name, action.Little, func(ctx context.Context, _ job.Share) (action.Result, error) {
		if err := folder.WithContext(ctx).Restore(entry.Version, name); err != nil {
			return action.Result{}, fmt.Errorf("%w; in the shell, vie recover %s -o FILE writes it elsewhere", err, entry.ID)
		}
		return result, nil
	})
}

func recoverCopy(c *action.Call, entry recovery.Entry) (action.Result, error) {
	folder := c.Workspace.Folder
	opened, err := read(c, "what was kept", func(ctx context.Context, o formats.Options) (store.Opened, error) {
		if entry.Kind != recovery.ReplacedFile { // it was in memory once, and must come back
			o.Memory = 0
		}
		return entry.Read(ctx, folder, o)
	})
	if found, isTemplate := errors.AsType[store.TemplateError](err); isTemplate {
		return layPicture(c, found.Template)
	}
	if err != nil {
		return action.Result{}, err
	}
	result, err := takeCopy(c, entry, opened)
	if err == nil {
		entry.Quieten()
	}
	return result, err
}

// takeCopy floats cut cells, and opens a board. One that was left unsaved, or a file's older
// version, gets a tab rather than take the place of other work.
func takeCopy(c *action.Call, entry recovery.Entry, opened store.Opened) (_ action.Result, err error) {
	switch {
	case entry.IsPiece():
		return floatOpened(c, "the cut cells", opened)
	case (entry.Interrupted || entry.Kind == recovery.ReplacedFile) && !c.Tab.MayResume(entry.Step) && c.Workspace.MayOpenTab() == nil:
		err = openInTab(c, emptyBoard(c))
	default:
		err = askBeforeReplacing(c, "recovering")
	}
	if err != nil {
		return action.Result{}, err
	}
	file := workspace.NewFile(store.Opened{Report: opened.Report, Path: store.Near(opened.Path), Stem: store.Near(opened.Stem)})
	file.NoteLoss()
	if err := load(c, "recovering", opened, file); err != nil {
		return action.Result{}, err
	}
	return action.Result{Text: recoveredText(c)}, nil
}

// resume gives a board a tab, unless the present one holds nothing else.
func resume(c *action.Call, entry recovery.Entry) (action.Result, error) {
	history, err := action.Await(c, action.Everything, "Reading the history", action.Reading, func(ctx context.Context, share job.Share) (*journal.History, error) {
		return entry.Journal.History(ctx, share.Memory)
	})
	if err == nil && !c.Tab.MayResume(entry.Step) {
		err = openInTab(c, emptyBoard(c))
	}
	if err != nil {
		return action.Result{}, err
	}
	leaveBoard(c)
	if err := c.Workspace.Resume(c.Tab, history); err != nil {
		return action.Result{}, err
	}
	result := action.Result{Text: recoveredText(c)}
	if history.Present > 0 && !c.Tab.World().IsEmpty() {
		result.Text += fmt.Sprintf("; %s goes back through its history", c.KeyFor(Undo))
	}
	if history.Omitted > 0 {
		omitted := words.Plural(fmt.Sprint(history.Omitted), "earlier step")
		result.Warnings = []string{"there is no memory for " + omitted + ", which vie recover --all lists"}
	}
	return result, nil
}

func recoveredText(c *action.Call) string {
	now := c.Tab.Snapshot
	if now.World.IsEmpty() && now.Start != nil && !now.Start.IsEmpty() {
		return fmt.Sprintf("Recovered a board that died out; %s goes back to its %s", c.KeyFor(Reset), words.Cells(now.Start.Sample().Population))
	}
	text := "Recovered " + words.Cells(now.World.Sample().Population)
	if c.Tab.Unsaved() {
		text += ", not yet saved"
	}
	return text
}
