// Package recovery lists all that a recovery folder can give back: the boards in its journals,
// the files that writes replaced, and the recovery files of release 0.1. The editor's :recover
// and the command vie recover show the same list. It knows nothing of tabs or screens.
package recovery

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/formats"
	"vie/sim/board"
)

// A Kind says what an Entry is.
type Kind uint8

// The kinds.
const (
	Board         Kind = iota // as its editor left it, with its history
	ReplacedBoard             // unsaved work that was cleared, or that another board took the place of
	EarlierStep               // any other step of a history
	ReplacedFile              // what a file held before a write
	OldFile                   // a recovery file of release 0.1
)

// An Entry is something that can be recovered.
type Entry struct {
	ID      string
	Kind    Kind
	Name    string // of the board, or the path of the file
	Time    time.Time
	Unsaved bool
	// Interrupted is set for unsaved work whose editor ended without being told to quit.
	Interrupted bool
	Began       time.Time // of the first step of a Board

	// A file's figures are known only once Count has read it.
	Counted    bool
	Generation int64
	Population board.Count
	Bytes      int64 // of a file

	Journal journal.Kept  // that holds a board or a step
	Step    journal.Step  // within that
	Version store.Version // of a ReplacedFile
	old     oldFile
}

// List returns what some folders hold: interrupted work, and then the rest, each the newest
// first. With earlier it adds every step of each board. It leaves out the present board of a
// running editor.
func List(earlier bool, folders ...store.Recovery) (entries []Entry) {
	for _, in := range folders {
		entries = append(entries, oldEntries(in.Folder)...)
		for _, kept := range journal.List(in) {
			entries = append(entries, entriesOf(kept, earlier)...)
		}
		for _, v := range in.Versions() {
			entries = append(entries, Entry{ID: v.ID, Kind: ReplacedFile, Name: v.Of, Time: v.Time, Bytes: v.Bytes, Version: v})
		}
	}
	sortForListing(entries)
	return entries
}

func sortForListing(entries []Entry) {
	slices.SortStableFunc(entries, func(a, b Entry) int {
		switch {
		case a.Interrupted == b.Interrupted:
			return b.Time.Compare(a.Time)
		case a.Interrupted:
			return -1
		}
		return 1
	})
}

func entriesOf(kept journal.Kept, earlier bool) (entries []Entry) {
	contents, err := kept.Contents()
	if err != nil {
		return nil
	}
	isFree := !kept.IsServed() && !kept.InUse()
	for _, step := range contents.Steps {
		switch {
		case step.ID == contents.Ending && isFree:
			e := entryOf(kept, step, Board)
			e.Interrupted, e.Began = contents.Interrupted, contents.Steps[len(contents.Steps)-1].Time
			entries = append(entries, e)
		case step.Replaced:
			entries = append(entries, entryOf(kept, step, ReplacedBoard))
		case earlier:
			entries = append(entries, entryOf(kept, step, EarlierStep))
		}
	}
	return entries
}

func entryOf(kept journal.Kept, step journal.Step, kind Kind) Entry {
	e := Entry{
		ID: kept.ID, Kind: kind, Name: cmp.Or(step.Name, "the board"), Time: step.Time, Unsaved: step.Unsaved,
		Counted: true, Generation: step.Generation, Population: step.Population, Journal: kept, Step: step,
	}
	if kind != Board {
		e.ID = fmt.Sprint(kept.ID, ".", step.ID)
	}
	return e
}

// Find returns the entry with an ID, which may be that of any step.
func Find(id string, folders ...store.Recovery) (Entry, error) {
	journalID, _, isStep := strings.Cut(id, ".")
	entries := List(isStep, folders...)
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return entries[i], nil
	}
	for _, in := range folders {
		if kept := (journal.Kept{In: in, ID: journalID}); !isStep && slices.Contains(journal.List(in), kept) && kept.InUse() {
			return Entry{}, journal.ErrInUse
		}
	}
	return Entry{}, NotFoundError(id)
}

// A NotFoundError is an ID that no entry has.
type NotFoundError string

func (e NotFoundError) Error() string {
	return fmt.Sprintf("nothing that is kept has the ID %q", string(e))
}

// boards returns those whose journals end as wanted, the newest first. It reads only the ends
// of the others, and so is quick enough for the start of an editor.
func boards(in store.Recovery, wanted func(journal.Summary) bool) (entries []Entry) {
	for _, kept := range journal.List(in) {
		if summary, err := kept.Summary(); err == nil && wanted(summary) {
			entries = append(entries, slices.DeleteFunc(entriesOf(kept, false), func(e Entry) bool { return e.Kind != Board })...)
		}
	}
	sortForListing(entries)
	return entries
}

// Interrupted returns the unsaved work of editors that ended without being told to quit, the
// newest first.
func Interrupted(in store.Recovery) []Entry {
	entries := append(oldEntries(in.Folder), boards(in, func(s journal.Summary) bool { return s.Interrupted })...)
	sortForListing(entries)
	return slices.DeleteFunc(entries, func(e Entry) bool { return !e.Interrupted })
}

// HistoryOf returns the last board that was opened from a file, or saved in it.
func HistoryOf(in store.Recovery, path string) (Entry, bool) {
	if path == "" {
		return Entry{}, false
	}
	entries := boards(in, func(s journal.Summary) bool { return s.Present.IsOf(path) })
	if len(entries) == 0 {
		return Entry{}, false
	}
	return entries[0], true
}

// Path returns the file that the entry belongs to, or "" for a board that has none.
func (e Entry) Path() string {
	return cmp.Or(e.Version.Of, e.Step.Path, e.Step.SavePath, e.old.savePath)
}

// IsOf reports whether the entry is what a file held, a board that was opened from it or saved
// in it, or a template on that board.
func (e Entry) IsOf(path string) bool {
	return store.SameFile(e.Path(), path) || e.Step.IsOf(path) || store.SameFile(e.Path(), store.Stem(path)+store.TemplateSuffix)
}

// IsTemplate reports whether the entry is a template for the solver, which is kept as a file is
// but never was one.
func (e Entry) IsTemplate() bool {
	return e.Kind == ReplacedFile && strings.HasSuffix(e.Name, store.TemplateSuffix)
}

// IsPiece reports whether the entry is cells that were cut, and no whole board.
func (e Entry) IsPiece() bool { return e.old.kind == "cut" }

// Title says what the entry is, in a few words.
func (e Entry) Title() string {
	name := filepath.Base(e.Name)
	if e.Step.Who != "" {
		name = e.Step.Who + "'s work"
	}
	switch {
	case e.Step.Replaced:
		return name + ", before " + e.Step.Label
	case e.Kind == EarlierStep:
		return name + ", after " + cmp.Or(e.Step.Label, "it was opened")
	case e.IsTemplate():
		return strings.TrimSuffix(name, store.TemplateSuffix) + ", a template for the solver"
	case e.Kind == ReplacedFile:
		return name + ", an older version"
	case e.Kind == OldFile:
		return name + ", " + oldKinds[e.old.kind]
	case e.Unsaved:
		return name + ", not saved"
	}
	return name + ", with its history"
}

// Read returns the pattern of an entry, and where it belongs. The folder is where a replaced
// file lay. With no limit on memory in the options, a board comes back whatever it takes.
func (e Entry) Read(ctx context.Context, folder store.Folder, o formats.Options) (store.Opened, error) {
	switch e.Kind {
	case ReplacedFile:
		return folder.WithContext(ctx).ReadVersion(e.Version, o)
	case OldFile:
		return e.old.read(ctx, o)
	case Board, ReplacedBoard, EarlierStep:
	}
	document, err := e.Journal.Board(ctx, e.Step.ID, o.Memory)
	return store.Opened{Pattern: store.Pattern(document, nil), Stem: store.Stem(filepath.Base(cmp.Or(e.Step.Name, "recovered")))}, err
}

// Count fills in the figures of a file, if it is a pattern and small enough to read for that.
func (e *Entry) Count(ctx context.Context, folder store.Folder) {
	const mostBytes, memory = 256 << 10, 64 << 20
	if e.Counted || e.Bytes > mostBytes {
		return
	}
	opened, err := e.Read(ctx, folder, formats.Options{Memory: memory})
	if err == nil {
		e.Counted, e.Generation, e.Population = true, opened.World.Generation, opened.World.Sample().Population
	}
}

// Quieten ends the reminders of work that has been recovered as a copy. If it cannot, the work
// is only mentioned again.
func (e Entry) Quieten() {
	switch {
	case !e.Interrupted:
	case e.Kind == OldFile:
		_ = os.WriteFile(e.old.stem+quietSuffix, nil, 0o600)
	default:
		_ = e.Journal.Quieten()
	}
}
