package journal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
)

const (
	// gather lets a burst of keys go into one write, and rest parts one write from the next.
	gather, rest = 100 * time.Millisecond, 400 * time.Millisecond
	// A run can be repeated, so it is written seldom, and on a large board more seldom still.
	runRest, runBytesPerSecond = 2 * time.Second, 256 << 10
	// retryRest follows a failure, which is told again every complaintRest.
	retryRest, complaintRest = 3 * time.Second, 30 * time.Second
)

// A Journal writes the history of one State, on a goroutine of its own. It touches no file
// until the board is more than a file's, or a run of that. The nil Journal keeps nothing.
type Journal struct {
	state   *sim.State
	wake    chan struct{}
	stop    context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex // is never held over the disk
	notes notes
	// wasUnsaved is set by the first note of a board that no file holds. That need not follow
	// an edit: a tab may begin with one.
	wasUnsaved atomic.Bool

	disk sync.Mutex // is held over each write
	writer
}

// Notes are what only an editor knows of the present board.
type Notes struct {
	Edit   uint64 // as in its Snapshot
	Saved  bool   // whether a file holds it, or what it was run from
	Source string
	File   File
	View   *formats.View
}

type notes struct {
	saved map[uint64]bool
	files map[string]File
	view  *formats.View

	// The keys of what has changed in those maps since the last write.
	newSaved map[uint64]bool
	newFiles map[string]bool
}

// Start returns the Journal of a State, which must be closed before that is. It is nil if
// there is no folder to keep it in.
func Start(in store.Recovery, state *sim.State) *Journal {
	if in.Folder == "" {
		return nil
	}
	return Kept{in, store.NewID()}.start(state)
}

func (k Kept) start(state *sim.State) *Journal {
	j := &Journal{state: state, writer: writer{Kept: k, edits: map[uint64]uint64{}, missedFrom: 1}}
	j.start(map[uint64]bool{}, map[string]File{})
	return j
}

// Resume puts a History in a State that has no Journal, and goes on writing it.
func Resume(h *History, state *sim.State) (*Journal, error) {
	lock, err := h.kept.lock()
	if err != nil {
		return nil, err
	}
	now, err := os.Stat(h.kept.path(journalSuffix))
	if err != nil || now.Size() != h.file.Size() || !now.ModTime().Equal(h.file.ModTime()) {
		_ = lock.Close()
		return nil, errors.New("another editor has just changed that board's history; try again")
	}
	j := &Journal{state: state, writer: writer{Kept: h.kept, lock: lock, edits: h.edits, isWork: true, serial: h.Serial}}
	if err := j.open(h.whole, h.nodes); err != nil {
		_ = lock.Close()
		return nil, store.WithoutPath(err)
	}
	state.Restore(h.Timeline)
	if h.Speed != 0 {
		state.SetSpeed(h.Speed)
	}
	j.notes.view, j.trimmedSize = h.View, min(h.whole, h.kept.In.Share()/4)
	j.start(maps.Clone(h.Saved), maps.Clone(h.Files))
	j.wakeWriter() // for a mark that says which step is on the board now
	return j, nil
}

func (j *Journal) start(saved map[uint64]bool, files map[string]File) {
	j.notes.saved, j.notes.files = saved, files
	j.notes.newSaved, j.notes.newFiles = map[uint64]bool{}, map[string]bool{}
	j.wake = make(chan struct{}, 1)
	j.state.Record()
	changes, stopWatching := j.state.Watch()
	ctx, stop := context.WithCancel(context.Background())
	j.stop = stop
	j.running.Go(func() {
		defer stopWatching()
		j.run(ctx, changes)
	})
}

// Is reports whether this is the Journal that writes k.
func (j *Journal) Is(k Kept) bool { return j != nil && j.Kept == k }

// Note passes on what an editor knows. It never waits for the disk.
func (j *Journal) Note(n Notes) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if n.View != nil {
		j.notes.view = n.View
	}
	if !n.Saved && !j.wasUnsaved.Swap(true) {
		j.wakeWriter()
	}
	if j.notes.saved[n.Edit] != n.Saved {
		j.notes.saved[n.Edit], j.notes.newSaved[n.Edit] = n.Saved, true
		j.wakeWriter()
	}
	if j.notes.files[n.Source] != n.File {
		j.notes.files[n.Source], j.notes.newFiles[n.Source] = n.File, true
		j.wakeWriter()
	}
}

func (j *Journal) wakeWriter() {
	select {
	case j.wake <- struct{}{}:
	default:
	}
}

func (j *Journal) run(ctx context.Context, changes <-chan struct{}) {
	sleep := func(d time.Duration) bool {
		select {
		case <-time.After(d):
		case <-ctx.Done():
		}
		return ctx.Err() == nil
	}
	var nextRun, complained time.Time
	for {
		select {
		case <-changes:
		case <-j.wake:
		case <-ctx.Done():
		}
		if !sleep(gather) {
			return
		}
		backlog := j.state.Backlog()
		if backlog.Entries > 0 && !backlog.Edited && time.Now().Before(nextRun) && !j.hasNews() {
			j.wakeWriter()
			sleep(rest)
			continue
		}
		bytes, err := j.sync(false, false)
		if bytes > 0 {
			nextRun = time.Now().Add(max(runRest, time.Duration(bytes/runBytesPerSecond)*time.Second))
			sleep(rest)
		}
		if err != nil {
			if time.Since(complained) > complaintRest {
				complained = time.Now()
				j.state.Report(fmt.Errorf("the history of this board cannot be kept, so save soon: %w", err))
			}
			j.wakeWriter()
			sleep(retryRest)
		}
	}
}

func (j *Journal) hasNews() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.notes.newSaved)+len(j.notes.newFiles) > 0
}

// Sync returns once all that the State has committed is on the disk. Any goroutine may call it.
func (j *Journal) Sync() error {
	if j == nil {
		return nil
	}
	_, err := j.sync(false, false)
	return err
}

// CatchUp is Sync, if the boards that wait for the disk take more than so many bytes. Slow
// work calls it first, since large boards can be made faster than they are written.
func (j *Journal) CatchUp(ctx context.Context, harmless int64) error {
	if j == nil || j.state.Backlog().Bytes+j.inHand.Load() <= harmless {
		return nil
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = j.Sync() // the Journal's own goroutine tells of a failure
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close writes what is left. If the person has quit, no later editor reminds them of the
// board, and one that was only looked at or run leaves no journal.
func (j *Journal) Close(quit bool) error {
	if j == nil {
		return nil
	}
	j.stop()
	j.running.Wait()
	_, err := j.sync(true, quit)
	return err
}
