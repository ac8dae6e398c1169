package journal

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/gofrs/flock"

	"vie/editor/internal/store"
	"vie/sim"
	"vie/sim/board"
)

// A writer is the part of a Journal that knows what the file holds.
type writer struct {
	Kept
	lock   *flock.Flock
	out    *encoder // nil until the first write
	closed bool
	inHand atomic.Int64 // the bytes of the boards that are being written

	edits      map[uint64]uint64 // the Edit of each step in the file
	present    uint64            // the step that the last mark names
	serial     uint64
	missedFrom uint64 // unless 0, the entries from this ID on may not be in the file
	isWork     bool   // whether the board has ever been edited

	lastID, lastBytes int64 // of the last step that was written
	superseded        int64 // about how many bytes are of steps that were written again
	trimmedSize       int64 // of the file, after the last trim
	prunedAt          int64 // its size when the folder was last pruned

	wrap func(disk) disk // if set, it stands between the writer and the file
}

// sync writes what has changed, and returns how many bytes that took.
func (j *Journal) sync(closing, quit bool) (bytes int64, err error) {
	j.disk.Lock()
	defer j.disk.Unlock()
	if j.closed {
		return 0, nil
	}
	if closing {
		defer j.close()
	}
	j.inHand.Store(j.state.Backlog().Bytes)
	defer j.inHand.Store(0)
	entries, present := j.state.TakeUnrecorded()
	if j.out == nil && j.lock == nil && len(entries) == 0 && j.serial == 0 && !j.wasUnsaved.Load() {
		return 0, nil // nothing has happened yet
	}
	j.noticeDeletion()
	entries = j.withMissed(entries, present)
	n := j.takeNotes()
	if (quit || j.out == nil) && !j.holdsWork(entries, n) {
		j.miss(entries)
		return 0, j.discard()
	}
	if len(entries)+len(n.newSaved)+len(n.newFiles) == 0 && present.ID == j.present && !closing {
		return 0, nil
	}
	bytes, err = j.write(entries, present, n, closing, quit)
	if err != nil {
		j.miss(entries)
		return 0, store.WithoutPath(err)
	}
	j.tidy()
	return bytes, nil
}

// noticeDeletion starts again if someone has deleted the file, as by clearing out the folder.
func (j *Journal) noticeDeletion() {
	if _, err := os.Stat(j.path(journalSuffix)); j.out != nil && os.IsNotExist(err) {
		j.release()
		j.edits, j.missedFrom = map[uint64]uint64{}, 1
		j.renewNotes()
	}
}

// withMissed adds the entries that the file should hold already, and does not.
func (j *Journal) withMissed(entries []sim.Entry, present sim.Entry) []sim.Entry {
	byID := map[uint64]sim.Entry{}
	if j.missedFrom > 0 {
		for _, e := range j.state.Entries() {
			if e.ID >= j.missedFrom {
				byID[e.ID] = e
			}
		}
	}
	if _, isWritten := j.edits[present.ID]; !isWritten { // undo has come back to one that was trimmed
		byID[present.ID] = present
	}
	for _, e := range entries {
		byID[e.ID] = e
	}
	for _, e := range byID {
		j.isWork, j.serial = j.isWork || e.Kind == sim.Edited, max(j.serial, e.ID, e.Edit)
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b sim.Entry) int { return cmp.Compare(a.ID, b.ID) })
}

// miss lets go of entries that could not be written, which would fill the memory for as long
// as the disk is full. The next write takes them from the State, if that still has them.
func (j *Journal) miss(entries []sim.Entry) {
	if len(entries) > 0 {
		j.missedFrom = min(cmp.Or(j.missedFrom, entries[0].ID), entries[0].ID)
	}
	j.present = 0
	j.renewNotes()
}

func (j *Journal) takeNotes() notes {
	j.mu.Lock()
	defer j.mu.Unlock()
	n := j.notes
	n.saved, n.files = maps.Clone(n.saved), maps.Clone(n.files)
	j.notes.newSaved, j.notes.newFiles = map[uint64]bool{}, map[string]bool{}
	return n
}

// renewNotes has the next write repeat every note.
func (j *Journal) renewNotes() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for edit := range j.notes.saved {
		j.notes.newSaved[edit] = true
	}
	for source := range j.notes.files {
		j.notes.newFiles[source] = true
	}
}

// holdsWork reports whether any board was ever more than a file's, or a run of that.
func (j *Journal) holdsWork(entries []sim.Entry, n notes) bool {
	isUnsaved := func(edit uint64) bool { return !n.saved[edit] }
	return j.isWork || j.wasUnsaved.Load() || slices.ContainsFunc(slices.Collect(maps.Values(j.edits)), isUnsaved) ||
		slices.ContainsFunc(entries, func(e sim.Entry) bool { return isUnsaved(e.Edit) })
}

func (j *Journal) write(entries []sim.Entry, present sim.Entry, n notes, closing, quit bool) (bytes int64, err error) {
	if j.out == nil {
		if err := j.create(); err != nil {
			return 0, err
		}
	}
	before := j.out.size()
	for source := range n.newFiles {
		putRecord(j.out.appender, fileFrame, fileNote{source, n.files[source].absolute()})
	}
	for _, e := range entries {
		j.putEntry(e)
	}
	m := mark{Saved: map[uint64]bool{}, Quit: quit, View: n.view, Speed: j.state.Snapshot().Speed, Serial: j.serial}
	for edit := range n.newSaved {
		m.Saved[edit] = n.saved[edit]
	}
	if closing { // it is far larger than a step, and running makes it again
		m.Chart = j.out.putChart(present.History)
	}
	m.Present = j.describe(present, entries, n)
	putRecord(j.out.appender, markFrame, m)
	if err := j.out.commit(); err != nil {
		return 0, err
	}
	for _, e := range entries {
		j.edits[e.ID] = e.Edit
	}
	j.present, j.missedFrom = present.ID, 0
	return j.out.size() - before, nil
}

func (j *Journal) putEntry(e sim.Entry) {
	before := j.out.size()
	putRecord(j.out.appender, stepFrame, j.out.putEntry(e))
	if j.lastID == int64(e.ID) {
		j.superseded += j.lastBytes
	}
	j.lastID, j.lastBytes = int64(e.ID), j.out.size()-before
}

// describe counts a board that has just been emptied as unsaved, if what was on it is.
func (j *Journal) describe(present sim.Entry, entries []sim.Entry, n notes) Step {
	unsaved := !n.saved[present.Edit]
	if present.Kind == sim.Replaced && present.World.IsEmpty() {
		before := j.edits[present.Parent]
		if i := slices.IndexFunc(entries, func(e sim.Entry) bool { return e.ID == present.Parent }); i >= 0 {
			before = entries[i].Edit
		}
		unsaved = unsaved || before != 0 && !n.saved[before]
	}
	s := step{ID: present.ID, Time: present.Time, Population: present.World.Sample().Population, World: world{Generation: present.World.Generation}}
	return describe(s, n.files[present.Source].absolute(), unsaved)
}

// absolute returns the File as an editor in another working directory can use it.
func (f File) absolute() File {
	for _, path := range []*string{&f.Path, &f.SavePath} {
		if whole, err := filepath.Abs(*path); err == nil && *path != "" {
			*path = whole
		}
	}
	return f
}

func (w *writer) create() (err error) {
	if err := os.MkdirAll(w.In.Folder, 0o700); err != nil {
		return err
	}
	_ = os.Chmod(w.In.Folder, 0o700) // where that fails, each file is still private
	if w.lock == nil {
		if w.lock, err = w.Kept.lock(); err != nil {
			return err
		}
	}
	if err := w.open(0, map[board.Hash]ref{}); err != nil {
		return err
	}
	syncFolder(w.In.Folder)
	return nil
}

// open goes on from the first so many bytes of the file, which hold these nodes.
func (w *writer) open(size int64, nodes map[board.Hash]ref) error {
	file, err := os.OpenFile(w.path(journalSuffix), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	var to disk = file
	if w.wrap != nil {
		to = w.wrap(file)
	}
	w.out = newEncoder(newAppender(to, size), nodes)
	return nil
}

// tidy trims the file if it has grown too large or is mostly waste, and now and then prunes the
// folder. A failure leaves all as it was, which is only larger than it should be.
func (w *writer) tidy() {
	const leastWaste = 8 << 20
	size, share := w.out.size(), w.In.Share()
	if size > max(share/2, 2*w.trimmedSize) || w.superseded > max(size/2, leastWaste) {
		w.superseded, w.trimmedSize = 0, size
		_ = w.rewrite(byWorth, share/4)
	}
	if w.prunedAt == 0 || size > w.prunedAt+share/16 {
		prune(w.In)
		w.prunedAt = size
	}
}

// rewrite trims the file, and goes on with the new one.
func (w *writer) rewrite(choose choice, bytes int64) error {
	if w.out == nil {
		return nil
	}
	size, nodes := w.out.committed, w.out.nodes
	_ = w.out.file.Close() // Windows replaces no file that is open
	t, err := w.trim(choose, bytes)
	if err == nil {
		size, w.edits, w.trimmedSize, w.prunedAt = t.size, t.edits, t.size, min(w.prunedAt, t.size)
		for hash, at := range nodes {
			nodes[hash] = t.moved[at]
		}
		maps.DeleteFunc(nodes, func(_ board.Hash, at ref) bool { return at == 0 })
	}
	if reopening := w.open(size, nodes); reopening != nil {
		w.out.committed, w.out.flushed = size, size // every write now fails, and says so
		return reopening
	}
	return err
}

func (w *writer) discard() error {
	if w.lock == nil {
		return nil
	}
	if w.out != nil {
		_ = w.out.file.Close()
	}
	lock := w.lock
	w.out, w.lock = nil, nil
	return w.remove(lock)
}

func (w *writer) release() {
	if w.out != nil {
		_ = w.out.file.Close()
	}
	if w.lock != nil {
		_ = w.lock.Close()
	}
	w.out, w.lock = nil, nil
}

func (w *writer) close() {
	w.release()
	w.closed = true
}
