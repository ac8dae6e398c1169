package recovery

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/editor/internal/words"
)

// Discard deletes an entry for good, with the steps by which it was made.
func (e Entry) Discard() error {
	switch e.Kind {
	case Board:
		return e.Journal.Discard()
	case ReplacedBoard:
		return e.Journal.Forget(e.Step.ID)
	case ReplacedFile:
		return store.WithoutPath(e.Version.Discard())
	case OldFile:
		return store.WithoutPath(e.old.discard())
	case EarlierStep:
	}
	return errors.New("a step is deleted only with its board")
}

// A Trace is all that a recovery folder knows of one file, which need not exist any more. That
// is more than List shows, since a saved board may lie deep in the history of another.
type Trace struct {
	path      string
	in        store.Recovery
	versions  []Entry
	journals  []journal.Kept
	isRecent  bool
	namesakes []string // the other paths with that name of which something is kept
}

// TraceOf fails if nothing is kept of the file.
func TraceOf(in store.Recovery, path string) (Trace, error) {
	t := Trace{path: path, in: in}
	noteOther := func(other string) {
		if filepath.Base(other) == filepath.Base(path) && !slices.Contains(t.namesakes, other) {
			t.namesakes = append(t.namesakes, other)
		}
	}
	for _, e := range List(false, in) {
		if !e.IsOf(path) {
			noteOther(e.Path())
		} else if e.Kind == ReplacedFile || e.Kind == OldFile {
			t.versions = append(t.versions, e)
		}
	}
	for _, recent := range in.RecentList().Paths() {
		if store.SameFile(recent, path) {
			t.isRecent = true
		} else {
			noteOther(recent)
		}
	}
	t.journals = slices.DeleteFunc(journal.List(in), func(k journal.Kept) bool { return !k.HoldsFile(path) })
	if t.String() == "" {
		return t, errors.New(strings.Join(append([]string{fmt.Sprintf("nothing that is kept has the ID or the path %q", path)}, t.Warnings()...), "; "))
	}
	return t, nil
}

// String says what the Trace consists of.
func (t Trace) String() string {
	var parts []string
	if len(t.versions) > 0 {
		parts = append(parts, words.Plural(fmt.Sprint(len(t.versions)), "older version"))
	}
	if len(t.journals) > 0 {
		parts = append(parts, "its history, with any unsaved changes")
	}
	if t.isRecent {
		parts = append(parts, "its name among the recent files")
	}
	return strings.Join(parts, "; ")
}

// Warnings name what Discard leaves though it may be the same file, before it was moved.
func (t Trace) Warnings() []string {
	if len(t.namesakes) == 0 {
		return nil
	}
	return []string{"that name is still kept under " + strings.Join(t.namesakes, " and ")}
}

// Discard deletes it all for good, and leaves the file itself. While an editor holds the file's
// history it deletes nothing.
func (t Trace) Discard() (err error) {
	if slices.ContainsFunc(t.journals, journal.Kept.InUse) {
		return fmt.Errorf("%s is in the history of a tab that is open; close that first", t.path)
	}
	for _, k := range t.journals {
		err = cmp.Or(err, k.ForgetFile(t.path))
	}
	for _, e := range t.versions {
		err = cmp.Or(err, e.Discard())
	}
	return cmp.Or(err, t.in.RecentList().Forget(t.path))
}
