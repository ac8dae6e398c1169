package recovery

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// The files of one entry have the same stem.
const (
	saveSuffix  = ".vie.json"
	lockSuffix  = ".lock"
	fromSuffix  = ".from"  // holds the path at which the work would have been saved
	quietSuffix = ".quiet" // is there once the person has saved or quit without it
)

// A Kind says how work came to be kept. The names of its files start with it.
type Kind string

// The kinds.
const (
	Unsaved  Kind = "recovered" // the board of an editor that did not end well
	Replaced Kind = "replaced"  // an unsaved board that another took the place of
	Cut      Kind = "cut"       // cells that were cut from a board
	Edited   Kind = "edited"    // a board as its last edit in mid-run left it, before it ran on
)

// Most returns how many entries of a kind are kept. Each kind has its own count, so that
// no amount of cutting pushes a board out.
func (k Kind) Most() int {
	if k == Unsaved {
		return 50
	}
	return 10
}

func (k Kind) newStem(folder string) string {
	return filepath.Join(folder, string(k)+time.Now().Format("-20060102-150405.000000-")+rand.Text()[:6])
}

// An Entry is work that can be recovered.
type Entry struct {
	Kind     Kind
	Path     string
	SavePath string // where its editor would have saved it, if that is known
	Time     time.Time
	Bytes    int64
	Quiet    bool // whether it needs no reminder, as when the person has gone on without it
}

// List returns the entries in a folder, the newest first. It leaves out the board of an
// editor that is still running.
func List(folder string) []Entry {
	files, _ := os.ReadDir(folder)
	var entries []Entry
	for _, file := range files {
		name, isSave := strings.CutSuffix(file.Name(), saveSuffix)
		prefix, _, _ := strings.Cut(name, "-")
		kind, stem := Kind(prefix), filepath.Join(folder, name)
		info, err := file.Info()
		if err != nil || !isSave || !slices.Contains([]Kind{Unsaved, Replaced, Cut, Edited}, kind) {
			continue
		}
		if kind == Unsaved && isInUse(stem) {
			continue
		}
		from, _ := os.ReadFile(stem + fromSuffix)
		_, err = os.Stat(stem + quietSuffix)
		entries = append(entries, Entry{
			Kind: kind, Path: stem + saveSuffix, SavePath: string(from),
			Time: info.ModTime(), Bytes: info.Size(), Quiet: err == nil || kind == Edited,
		})
	}
	slices.Reverse(entries) // names have finer times than files do, and so settle a tie
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Time.Compare(a.Time) })
	return entries
}

func isInUse(stem string) bool {
	// A shared lock lets two editors that start together both see the entry.
	lock := flock.New(stem + lockSuffix)
	free, err := lock.TryRLock()
	_ = lock.Close()
	return !free && err == nil
}

// Discard deletes the entry.
func (e Entry) Discard() {
	stem := strings.TrimSuffix(e.Path, saveSuffix)
	remove(stem)
	_ = os.Remove(stem + lockSuffix)
}

func remove(stem string) {
	for _, suffix := range []string{saveSuffix, fromSuffix, quietSuffix} {
		_ = os.Remove(stem + suffix)
	}
}

// prune deletes the oldest entries of a kind, if there are too many.
func prune(folder string, kind Kind) {
	entries := slices.DeleteFunc(List(folder), func(e Entry) bool { return e.Kind != kind })
	for _, old := range entries[min(len(entries), kind.Most()):] {
		old.Discard()
	}
}
