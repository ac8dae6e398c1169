package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/workspace/room"
	"vie/formats"
	"vie/sim"
)

// A board's folder holds these. The last has the files of the person whose own board it is.
const (
	saveFile       = "board.vie.json"
	rightsFile     = "rights.json"
	recoveryFolder = "recovery"
	filesFolder    = "files"
)

// maxPreviewBytes is the largest save that is read only to be previewed.
const maxPreviewBytes = 8 << 20

// A servedBoard is a board on the disk, which is opened for its first visitor and
// closed after the last.
type servedBoard struct {
	root         *os.Root
	folder, name string
	config       Config
	all          *boards

	// Each board has its own lock, so that a slow load or save delays no other.
	mu       sync.Mutex
	visitors int
	open     atomic.Pointer[openBoard] // set under mu; nil while it is closed

	deletedBy atomic.Pointer[string] // a person's name; nobody can join once it is set
	handingIn sync.Mutex
}

func (b *servedBoard) path(name string) string { return path.Join(b.folder, name) }

func (b *servedBoard) disk() store.Folder { return store.Folder{Root: b.root} }

// recovery returns where the board's history is kept, and the files that writes replace. Its
// budget has room for two of the largest files, unless the quota is small.
func (b *servedBoard) recovery() store.Recovery {
	return store.Recovery{Folder: filepath.Join(b.root.Name(), b.folder, recoveryFolder), Bytes: min(4*b.config.Limits.FileBytes, b.config.Limits.Disk/4)}
}

// join counts a visitor. If the board is new, it comes to belong to owner.
func (b *servedBoard) join(owner string) (open *openBoard, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.deletedBy.Load() != nil {
		return nil, errDeleted
	}
	open = b.open.Load()
	if open == nil {
		open, err = b.load(owner)
		if err != nil {
			return nil, fmt.Errorf("the board cannot be opened: %w", err)
		}
		b.open.Store(open)
	}
	b.visitors++
	return open, nil
}

func (b *servedBoard) leave() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.visitors--
	if b.visitors > 0 {
		return
	}
	open := b.open.Load()
	open.state.Run("", false)
	if err := open.save(); err != nil {
		return // it stays in memory, where its saver goes on trying
	}
	open.close()
	b.open.Store(nil)
}

func (b *servedBoard) closeAtShutdown() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	open := b.open.Swap(nil)
	if open == nil {
		return nil
	}
	defer open.close()
	return open.save()
}

// saveEdits is for someone who is about to read the board's file.
func (b *servedBoard) saveEdits() error {
	if open := b.open.Load(); open != nil {
		return open.saveEdits()
	}
	return nil
}

// listing describes the board without opening it.
func (b *servedBoard) listing(address string) room.Listing {
	listing := room.Listing{Address: address, Changed: b.savedAt(), Preview: b.preview}
	open := b.open.Load()
	if open != nil {
		listing.People = open.room.Names()
		listing.Running = open.state.Snapshot().Running
	}
	rights, err := b.readRights()
	if err == nil {
		listing.Locked = rights.Locked
	}
	return listing
}

// savedAt returns the zero time for a board that has never changed.
func (b *servedBoard) savedAt() time.Time {
	info, err := b.root.Stat(b.path(saveFile))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (b *servedBoard) preview(ctx context.Context) (sim.World, error) {
	open := b.open.Load()
	if open != nil {
		return open.state.Snapshot().World, nil
	}
	info, err := b.root.Stat(b.path(saveFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return sim.NewWorld(), nil
	case err == nil && info.Size() > maxPreviewBytes:
		return sim.World{}, errors.New("it is too large for a preview")
	}
	var opened store.Opened
	err = b.all.memory.NewBudget(min(b.config.Limits.Memory, maxPreviewBytes)).ForReading(ctx, func(memory int64) (err error) {
		opened, err = b.disk().WithContext(ctx).Read(b.path(saveFile), formats.Options{Memory: memory})
		return err
	})
	return opened.World, err
}
