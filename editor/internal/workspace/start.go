package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/formats"
)

// A Tour is how far the person has come in the tour.
type Tour struct {
	On   bool
	Step int  // from 0
	Tab  *Tab // in which it is taken
}

// Offers are what the start screen offers to go on with.
type Offers struct {
	Unsaved []recovery.Entry
	Recent  []store.RecentFile
}

// startScreen is what a workspace keeps for the start screen: its own, and the next one's.
type startScreen struct {
	offers Offers
	era    uint64 // of the empty board that they are offered on

	used  []string             // absolute paths, the latest first
	noted map[string]time.Time // by the path as it was given
}

// prepareStart reads the offers at once, so that they are in the first frame.
func (w *Workspace) prepareStart() {
	tab := w.Tab()
	w.start = startScreen{era: tab.Snapshot.Era, noted: map[string]time.Time{}}
	if w.Seat == nil && tab.World().IsEmpty() && tab.Files.Current.Path == "" {
		w.start.offers = Offers{Unsaved: w.UnsavedWork(), Recent: w.Recent.Files(nil)}
	}
}

// AtStart reports whether the person has yet to begin on anything.
func (w *Workspace) AtStart() bool {
	return len(w.tabs) == 1 && w.Tab().Snapshot.Era == w.start.era && w.Tab().World().IsEmpty()
}

// Offers returns none once the person has begun on something.
func (w *Workspace) Offers() Offers {
	if !w.AtStart() {
		w.start.offers = Offers{}
	}
	return w.start.offers
}

// Paths returns the files that the board has been read from or written to.
func (f *Files) Paths() []string { return slices.Sorted(maps.Keys(f.Current.seen)) }

// noteRecentFiles finds each file of cells that has been read or written since it last looked.
func (w *Workspace) noteRecentFiles() {
	if w.Recent == "" {
		return
	}
	for _, tab := range w.tabs {
		file := tab.Files.Current
		for path, changed := range file.seen {
			if !changed.After(w.start.noted[path]) {
				continue
			}
			w.start.noted[path] = changed
			format, _, unknown := formats.FormatOf(path)
			holdsCells := path == filepath.Clean(file.Path) || unknown == nil && format != formats.RuleTable
			if whole, err := filepath.Abs(w.Folder.Expand(path)); err == nil && holdsCells {
				w.start.used = slices.Insert(slices.DeleteFunc(w.start.used, func(p string) bool { return p == whole }), 0, whole)
			}
		}
	}
}

// RecentFiles returns a function that lists them, the latest first. Any goroutine may call that.
func (w *Workspace) RecentFiles() func() []store.RecentFile {
	list, used := w.Recent, slices.Clone(w.start.used)
	return func() []store.RecentFile { return list.Files(used) }
}

// ForgetRecent keeps a file that this editor has used off the list, until it is written again.
func (w *Workspace) ForgetRecent(path string) {
	w.noteRecentFiles()
	w.start.used = slices.DeleteFunc(w.start.used, func(p string) bool { return store.SameFile(p, path) })
}

// rememberFiles is for the end. Nothing is lost if it fails, so that is not reported.
func (w *Workspace) rememberFiles() {
	w.noteRecentFiles()
	_ = w.Recent.Add(w.start.used)
}
