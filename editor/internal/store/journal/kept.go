package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

const (
	journalSuffix = ".journal"
	lockSuffix    = ".lock"
	draftSuffix   = ".trimmed" // while it is being written
)

// ErrInUse is the error for a journal that a running editor is writing.
var ErrInUse = errors.New("that board is open in an editor")

// A Kept is a journal on the disk.
type Kept struct {
	In store.Recovery
	ID string
}

func (k Kept) path(suffix string) string { return filepath.Join(k.In.Folder, k.ID+suffix) }

// List returns the journals in a recovery folder.
func List(in store.Recovery) (all []Kept) {
	if in.Folder == "" {
		return nil
	}
	files, _ := os.ReadDir(in.Folder) // there is none before the first
	for _, file := range files {
		if id, is := strings.CutSuffix(file.Name(), journalSuffix); is {
			all = append(all, Kept{in, id})
		}
	}
	return all
}

// InUse reports whether an editor is writing the journal.
func (k Kept) InUse() bool {
	// A shared lock lets two editors that start together both see that it is free.
	lock := flock.New(k.path(lockSuffix), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Close()
	return !free && err == nil
}

// lock returns a lock that must be closed. It outwaits anyone who is only asking InUse.
func (k Kept) lock() (*flock.Flock, error) {
	patience, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
	defer cancel()
	lock := flock.New(k.path(lockSuffix))
	_, err := lock.TryLockContext(patience, 5*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, ErrInUse
	}
	return lock, nil // where a file system has no locks, the work is still worth keeping
}

// withIndex calls a function with the journal open.
func withIndex[T any](k Kept, thorough bool, use func(*source, *index) (T, error)) (result T, err error) {
	s, err := openSource(k.path(journalSuffix))
	if err != nil {
		return result, store.WithoutPath(err)
	}
	defer s.close()
	x, err := readIndex(s, thorough)
	if err != nil {
		return result, store.WithoutPath(err)
	}
	return use(s, x)
}

// A Summary says how a journal ends.
type Summary struct {
	Present Step
	// Interrupted is set if it ends on unsaved work, and not because the person quit.
	Interrupted bool
}

// Summary reads only the end of the journal, unless that is torn.
func (k Kept) Summary() (Summary, error) {
	s, err := openSource(k.path(journalSuffix))
	if err != nil {
		return Summary{}, err
	}
	defer s.close()
	var m mark
	kind, payload, err := s.lastFrame()
	if err == nil && kind == markFrame && json.Unmarshal(payload, &m) == nil {
		return Summary{m.Present, m.Present.Unsaved && !m.Quit}, nil
	}
	x, err := readIndex(s, true)
	if err != nil {
		return Summary{}, err
	}
	return Summary{x.describe(x.present), x.isInterrupted()}, nil
}

// Contents describe all that a journal holds.
type Contents struct {
	Steps []Step // on every branch, the newest first
	// Ending is the ID of the step that the work ends on: the present one, or the unsaved work
	// that this has only wiped out.
	Ending      uint64
	Interrupted bool // as in a Summary
}

// Contents reads no cells.
func (k Kept) Contents() (Contents, error) {
	return withIndex(k, false, func(_ *source, x *index) (Contents, error) {
		c, replaced := Contents{Ending: x.ending().ID, Interrupted: x.isInterrupted()}, x.replacedWork()
		for _, s := range slices.Backward(x.steps) {
			described := x.describe(s)
			if by, was := replaced[s.ID]; was {
				described.Label, described.Replaced = by, true
			}
			c.Steps = append(c.Steps, described)
		}
		return c, nil
	})
}

// Board reads one step, within a memory limit; 0 sets none.
func (k Kept) Board(ctx context.Context, id uint64, memory int64) (sim.Document, error) {
	if memory == 0 {
		memory = unlimited
	}
	return withIndex(k, memory == unlimited, func(s *source, x *index) (sim.Document, error) {
		wanted, err := x.step(id)
		if err != nil {
			return sim.Document{}, err
		}
		d := newDecoder(ctx, s, memory)
		e, err := d.entry(wanted)
		if err == nil && id == x.present.ID {
			e.History, err = d.chart(x.last.Chart)
		}
		return e.Document(), err
	})
}

// A History is a journal that has been read, and that Resume can go on with.
type History struct {
	sim.Timeline
	Files   map[string]File // by the Source of an entry
	Saved   map[uint64]bool // by the Edit of an entry
	View    *formats.View
	Speed   sim.Speed
	Omitted int // how many steps that undo would reach were left on the disk, for want of memory

	kept  Kept
	file  fs.FileInfo
	whole int64
	nodes map[board.Hash]ref
	edits map[uint64]uint64
}

// History reads the board that the work ends on, whatever it takes, and as much around it as
// a State with that memory limit would hold.
func (k Kept) History(ctx context.Context, memory int64) (*History, error) {
	return k.history(ctx, memory, func(x *index) step { return x.ending() })
}

func (k Kept) history(ctx context.Context, memory int64, present func(*index) step) (*History, error) {
	return withIndex(k, true, func(s *source, x *index) (*History, error) {
		if at := present(x); at.ID != x.present.ID {
			x.present, x.last.Chart = at, 0
		}
		d := newDecoder(ctx, s, unlimited)
		h := &History{Files: x.files, Saved: x.saved, View: x.last.View, Speed: x.last.Speed, kept: k, whole: x.whole}
		if err := h.read(d, x, memory); err != nil {
			return nil, err
		}
		h.nodes, h.edits = map[board.Hash]ref{}, map[uint64]uint64{}
		for at, n := range d.nodes {
			h.nodes[n.Hash()] = at
		}
		for _, s := range x.steps {
			h.edits[s.ID] = s.Edit
		}
		var err error
		h.file, err = s.file.Stat()
		return h, err
	})
}

func (h *History) read(d *decoder, x *index, memory int64) error {
	present, err := d.entry(x.present)
	if err == nil {
		present.History, err = d.chart(x.last.Chart)
	}
	if err != nil {
		return err
	}
	line := x.undoLine()
	d.limit = memory // for the board before the present one, which matters most
	before, err := d.entries(line[:min(1, len(line))])
	if err != nil {
		return err
	}
	d.limit = d.used + memory/8
	if len(before) > 0 {
		earlier, err := d.entries(line[1:])
		if err != nil {
			return err
		}
		before = append(before, earlier...)
	}
	after, err := d.entries(x.redoLine())
	slices.Reverse(before)
	h.Timeline = sim.Timeline{Entries: slices.Concat(before, []sim.Entry{present}, after), Present: len(before), Serial: x.last.Serial}
	h.Omitted = len(line) - len(before)
	return err
}

// Quieten ends the reminders of an interrupted journal, as if the person had quit.
func (k Kept) Quieten() error {
	lock, err := k.lock()
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	x, err := withIndex(k, true, func(_ *source, x *index) (*index, error) { return x, nil })
	if err != nil || x.last.Quit {
		return err
	}
	file, err := os.OpenFile(k.path(journalSuffix), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	last, out := x.last, newAppender(file, x.whole)
	last.Present, last.Quit = x.describe(x.present), true
	putRecord(out, markFrame, last)
	return cmp.Or(out.commit(), file.Close())
}
