package workspace

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
)

// A File is where a board came from, and where it is saved.
type File struct {
	Name     string         // for the title
	Path     string         // the open file, or ""
	Format   formats.Format // of the open file
	Zipped   bool
	Reread   store.Reread // reads another of its patterns; may be nil
	SavePath string       // where the action save writes
	// ReadOnlyFolder is the open file's, if that is why the save is not beside it.
	ReadOnlyFolder string
	// Holds names what the open file has that a write over it would lose.
	Holds []string

	saved     fingerprint // of the board when it was last opened or saved
	savedEdit uint64      // the last Edit that was found to match that
	// seen holds when each file that this board was read from or written to had last changed.
	// Any other, or one that has changed since, is not replaced without asking.
	seen map[string]time.Time
}

// NewFile returns the File of a board that has just been opened.
func NewFile(o store.Opened) *File {
	f := &File{
		Name: filepath.Base(cmp.Or(o.Path, o.Stem, "untitled")),
		Path: o.Path, Format: o.Format, Zipped: o.Gzip, Reread: o.Reread,
		SavePath: cmp.Or(o.Stem, "untitled") + ".vie.json",
		Holds:    o.LostByOverwriting(o.Format), saved: fingerprintOfFile(o),
		seen: map[string]time.Time{},
	}
	f.noteRead(o)
	if o.Format == "" && o.Path != "" { // it does not exist yet
		f.Format, f.Zipped, _ = formats.FormatOf(o.Path)
	}
	if f.Format == formats.JSON && o.Path != "" {
		f.SavePath = o.Path
	}
	return f
}

// avoidReadOnlyFolder moves the save to the working directory, if it cannot be made beside
// the open file.
func (f *File) avoidReadOnlyFolder(folder store.Folder) {
	name := filepath.Base(f.SavePath)
	if f.SavePath != f.Path && f.SavePath != name && folder.RefusesNew(f.SavePath) {
		f.ReadOnlyFolder, f.SavePath = filepath.Dir(f.SavePath), name
	}
}

// NoteSave records that a board was written to a path, from which it would open whole. A JSON
// save is where the board is saved from then on.
func (t *Tab) NoteSave(s sim.Snapshot, path string, format formats.Format, zipped bool) {
	f := t.Files.Current
	f.saved, f.savedEdit = fingerprintOf(s.Document, s.Origin), 0
	f.saved.lacksStart = format != formats.JSON && s.Start != nil
	if format != formats.JSON {
		return
	}
	maps.DeleteFunc(t.Files.named, func(source string, _ bool) bool { return t.Files.bySource[source] == f })
	t.Files.named[s.Source] = true
	f.SavePath, f.ReadOnlyFolder = path, ""
	if f.Path == "" || f.Format == formats.JSON {
		f.Name, f.Path, f.Format, f.Zipped = filepath.Base(path), path, format, zipped
	}
}

// NoteLoss records that nothing on the disk is known to hold the board.
func (f *File) NoteLoss() { f.saved, f.savedEdit = fingerprint{}, 0 }

// NoteReload records what the save has just been found to hold.
func (f *File) NoteReload(o store.Opened) {
	f.saved = fingerprintOfFile(o)
	f.noteRead(o)
	if o.Path == f.Path {
		f.Holds = o.LostByOverwriting(o.Format)
	}
}

func (f *File) noteRead(o store.Opened) {
	if !o.Changed.IsZero() {
		f.seen[filepath.Clean(o.Path)] = o.Changed
	}
}

func (f *File) lastSeen(path string) (time.Time, bool) {
	changed, seen := f.seen[filepath.Clean(path)]
	return changed, seen
}

// Files follows a tab's File through loads and their undoing. Each board that is loaded, or
// started again, has a source of its own.
type Files struct {
	Current *File

	folder   store.Folder
	source   string // of the present board
	bySource map[string]*File
	named    map[string]bool // whether the SavePath of a source's File is known to be meant for it
}

func newFiles(folder store.Folder, opened store.Opened, source string) *Files {
	f := &Files{folder: folder, bySource: map[string]*File{}, named: map[string]bool{}}
	f.add(source, NewFile(opened), opened)
	f.follow(source)
	return f
}

func (f *Files) add(source string, file *File, opened store.Opened) {
	file.avoidReadOnlyFolder(f.folder)
	f.bySource[source], f.named[source] = file, file.SavePath == opened.Path
}

// follow makes Current the file of the board that is now on the screen, so that
// undoing a load never saves one board over another.
func (f *Files) follow(source string) {
	if f.bySource[source] == nil { // someone else on a served board opened it
		f.bySource[source] = NewFile(store.Opened{Stem: store.Stem(f.Current.SavePath)})
	}
	f.Current, f.source = f.bySource[source], source
}

// IsNamed reports whether the present board was read from its save, or has been written there.
func (f *Files) IsNamed() bool { return f.named[f.source] }

// NoteWritten records that a file on the disk is now as this editor wrote it.
func (f *Files) NoteWritten(path string) {
	info, err := f.folder.Stat(path)
	if err == nil {
		f.Current.seen[filepath.Clean(path)] = info.ModTime()
		if f.isSame(f.Current.Path, info) {
			f.Current.Holds = nil
		}
	}
}

// LostByWriting names what would be lost if a file on the disk were written over.
func (f *Files) LostByWriting(other fs.FileInfo) []string {
	if !f.isSame(f.Current.Path, other) {
		return nil
	}
	return f.Current.Holds
}

// Seen returns when a file had last changed as of when this board was read from it or
// written to it, and whether it ever was.
func (f *Files) Seen(path string) (time.Time, bool) {
	return f.Current.lastSeen(path)
}

// Owns reports whether a file on the disk is the open one, or the save.
func (f *Files) Owns(other fs.FileInfo) bool {
	return f.isSame(f.Current.Path, other) || f.isSame(f.Current.SavePath, other)
}

func (f *Files) isSame(path string, other fs.FileInfo) bool {
	info, err := f.folder.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// Load replaces the board with one that belongs to a file from now on. The verb, such
// as "opening", names that in the undo history.
func (t *Tab) Load(verb string, opened store.Opened, file *File) error {
	if err := t.Peers.MayChange(); err != nil {
		return err
	}
	source := store.NewID()
	t.Files.add(source, file, opened)
	change := sim.Change{Label: verb + " " + file.Name, Who: t.Peers.Me(), Announce: "opened " + file.Name}
	if err := t.State.Load(change, store.Document(opened.Pattern, source)); err != nil {
		return err
	}
	t.Overlays.ForgetPast()
	t.Refresh()
	t.restoreView(opened)
	return nil
}

// Title returns what the tab is called.
func (t *Tab) Title() string {
	if t.Peers.Seat != nil {
		return t.Peers.Seat.Title
	}
	return t.Files.Current.Name
}

// Unsaved reports whether quitting would lose the board. The server keeps a served one.
func (t *Tab) Unsaved() bool { return t.Peers.Seat == nil && t.DiffersFromFile() }

// DiffersFromFile reports whether the board holds anything that was not opened or saved, and
// that running would not make again.
func (t *Tab) DiffersFromFile() bool {
	return !t.Files.Current.saved.leadsTo(fingerprintOf(t.Snapshot.Document, t.Snapshot.Origin))
}

// SaveName returns where a tab's board would be saved: in its own save, or else under a name
// that no file and no other tab has.
func (w *Workspace) SaveName(t *Tab) string {
	path := t.Files.Current.SavePath
	if t.Files.IsNamed() {
		return path
	}
	return w.Folder.FreeName(store.Stem(path), func(name string) bool {
		return slices.ContainsFunc(w.tabs, func(other *Tab) bool { return other != t && other.Files.Current.SavePath == name })
	})
}
