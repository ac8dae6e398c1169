package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/room"
	"vie/formats"
	"vie/sim"
)

const (
	// saveInterval gathers a burst of edits into one save.
	saveInterval = 400 * time.Millisecond
	// retryWait follows a save that failed.
	retryWait = 10 * time.Second
	// maxBytesForView is the largest save that is written again only because the view has
	// moved. A larger one would hold up the server's shutdown, with no work at stake.
	maxBytesForView = 8 << 20
)

// An openBoard is a board in memory, with a goroutine that keeps saving it.
type openBoard struct {
	*servedBoard
	state   *sim.State
	journal *journal.Journal
	room    *room.Room
	owner   string
	view    atomic.Pointer[formats.View] // of the last to leave

	stopSaver context.CancelFunc
	saver     sync.WaitGroup

	saving sync.Mutex
	last   lastSave
}

// A lastSave is what the disk holds, and what it cost to put it there.
type lastSave struct {
	revision, era uint64
	speed         sim.Speed
	view          *formats.View
	ended         time.Time
	took          time.Duration
	failed        bool // in which case the disk holds what it did before
}

func (l lastSave) holds(now sim.Snapshot) bool {
	return now.Revision == l.revision && now.Speed == l.speed
}

// isDue reports whether to save again. An edit is a person's work, and is saved at
// once. A run can be repeated, so saving it gets at most a fifth of the time.
func (l lastSave) isDue(now sim.Snapshot, at time.Time) bool {
	rested := at.Sub(l.ended)
	switch {
	case l.holds(now):
		return false
	case l.failed:
		return rested >= retryWait
	case now.Running && now.Era == l.era:
		return rested >= time.Second+4*l.took
	}
	return true
}

func (b *servedBoard) load(owner string) (open *openBoard, err error) {
	// Reading takes about as much memory as the save has bytes. Only other boards can keep one
	// from opening: if it was made under higher limits, it opens all the same.
	budget := b.all.memory.NewBudget(b.config.Limits.Memory)
	release, err := budget.Reserve(context.Background(), min(b.saveBytes(), budget.Limit()))
	if errors.Is(err, sim.ErrCrowded) {
		return nil, fmt.Errorf("%w; try again later", err)
	}
	if err == nil {
		defer release()
	}
	opened, err := b.disk().ReadOwn(b.path(saveFile))
	if errors.Is(err, fs.ErrNotExist) {
		opened, err = store.NewFile("", sim.NewWorld()), nil
	}
	if err != nil {
		return nil, err
	}
	r, err := b.readRights()
	if errors.Is(err, fs.ErrNotExist) {
		r = rights{Owner: owner}
		err = b.writeRights(owner, room.Unlocked)
	}
	if err != nil {
		return nil, err
	}
	mayGrow := b.quota(r.Owner).mayGrow(b, opened.World.Board)
	open = &openBoard{servedBoard: b, owner: r.Owner, state: workspace.NewStateWith(opened.Pattern, sim.Options{Budget: budget, MayGrow: mayGrow})}
	open.journal = journal.Continue(context.Background(), b.recovery(), open.state)
	b.all.countOpen(1)
	open.room = room.Open(r.lock(), open.saveLock)
	open.view.Store(opened.View)
	start := open.state.Snapshot()
	open.last = lastSave{revision: start.Revision, era: start.Era, speed: start.Speed, view: opened.View}

	ctx, cancel := context.WithCancel(context.Background())
	open.stopSaver = cancel
	open.saver.Go(func() { open.keepSaving(ctx) })
	return open, nil
}

func (b *openBoard) close() {
	b.stopSaver()
	b.saver.Wait()
	if err := b.journal.Close(false); err != nil {
		b.config.Log.Error("cannot keep a board's history", "board", b.folder, "cause", err)
	}
	b.state.Close()
	b.all.countOpen(-1)
}

func (b *openBoard) keepSaving(ctx context.Context) {
	ticker := time.NewTicker(saveInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = b.saveIf(func(now sim.Snapshot) bool { return b.last.isDue(now, time.Now()) }) // the room is told
		case <-ctx.Done():
			return
		}
	}
}

// saveEdits is for someone who is about to read the file. A run is left to the saver.
func (b *openBoard) saveEdits() error {
	return b.saveIf(func(now sim.Snapshot) bool { return !b.last.holds(now) && (!now.Running || now.Era != b.last.era) })
}

// save writes whatever the disk lacks, if only the view of a small board. One that has never
// changed gets no file for its view, since the file's time would tell a teacher that it has.
func (b *openBoard) save() error {
	return b.saveIf(func(now sim.Snapshot) bool {
		viewHasMoved := !reflect.DeepEqual(b.view.Load(), b.last.view)
		hasSmallSave := !b.savedAt().IsZero() && b.saveBytes() <= maxBytesForView
		return !b.last.holds(now) || viewHasMoved && hasSmallSave
	})
}

func (b *openBoard) saveIf(isWanted func(now sim.Snapshot) bool) error {
	b.saving.Lock()
	defer b.saving.Unlock()
	now, view := b.state.Snapshot(), b.view.Load()
	if !isWanted(now) {
		return nil
	}
	changedAt, began := b.savedAt(), time.Now()
	_, err := b.disk().Save(b.path(saveFile), store.Pattern(now.Document, view), formats.JSON, false)
	b.room.SetTrouble(err)
	if err != nil {
		b.config.Log.Error("cannot save a board", "board", b.folder, "cause", err)
		b.last.failed, b.last.ended = true, time.Now()
		return err
	}
	if b.last.holds(now) { // the file's time says when the board changed, and looking is no change
		_ = b.root.Chtimes(b.path(saveFile), time.Time{}, changedAt)
	}
	b.last = lastSave{revision: now.Revision, era: now.Era, speed: now.Speed, view: view, ended: time.Now(), took: time.Since(began)}
	return nil
}

func (b *openBoard) saveLock(lock room.Lock) {
	if err := b.writeRights(b.owner, lock); err != nil {
		b.config.Log.Error("cannot save a lock", "board", b.folder, "cause", err)
	}
}
