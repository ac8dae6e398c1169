package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"vie/editor"
	"vie/editor/internal/room"
	"vie/editor/internal/store"
	"vie/formats"
	"vie/sim"
)

// A board's folder holds these. Its visitors see only the last.
const (
	saveFile    = "board.vie.json"
	rightsFile  = "rights.json"
	filesFolder = "files"
)

// saveDelay gathers a burst of changes into one save.
const saveDelay = time.Second

type rights struct {
	Owner  string `json:"owner"` // a key's fingerprint
	Locked bool   `json:"locked"`
}

// A servedBoard is a board on the disk, and in memory while anyone is on it.
type servedBoard struct {
	root         *os.Root
	folder, name string
	config       Config

	mu       sync.Mutex // over opening and closing
	visitors int
	state    *sim.State
	room     *room.Room
	files    *os.Root
	owner    string
	view     atomic.Pointer[formats.View] // of the last to leave
	stop     func()                       // ends the saver

	saving sync.Mutex
}

func (b *servedBoard) open(visitor string) error {
	disk := store.Folder{Root: b.root}
	opened, err := disk.ReadOwn(path.Join(b.folder, saveFile))
	if errors.Is(err, fs.ErrNotExist) {
		opened, err = store.NewFile("", sim.NewWorld()), nil
	}
	if err != nil {
		return err
	}
	r := rights{Owner: visitor}
	if text, err := b.root.ReadFile(path.Join(b.folder, rightsFile)); err == nil {
		if err := json.Unmarshal(text, &r); err != nil {
			return fmt.Errorf("%s: %w", rightsFile, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err := b.writeRights(r); err != nil {
		return err
	}
	if b.files, err = b.root.OpenRoot(path.Join(b.folder, filesFolder)); err != nil {
		return err
	}
	b.owner, b.state = r.Owner, editor.NewState(opened.Pattern, b.config.Limits.Memory)
	b.room = room.New(b.name, r.Locked, b.saveLock)
	b.view.Store(opened.View)
	b.startSaver()
	return nil
}

func (b *servedBoard) close() {
	b.stop()
	b.state.Close()
	_ = b.files.Close()
	b.state = nil
}

func (b *servedBoard) writeRights(r rights) error {
	return store.Folder{Root: b.root}.Write(path.Join(b.folder, rightsFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
}

func (b *servedBoard) saveLock() {
	b.saving.Lock()
	defer b.saving.Unlock()
	if err := b.writeRights(rights{b.owner, b.room.Locked()}); err != nil {
		b.config.Log.Error("cannot save a lock", "board", b.folder, "cause", err)
	}
}

func (b *servedBoard) save() error {
	b.saving.Lock()
	defer b.saving.Unlock()
	p := store.Pattern(b.state.Snapshot().Document, b.view.Load())
	_, err := store.Folder{Root: b.root}.Save(path.Join(b.folder, saveFile), p, formats.JSON, false)
	if b.room.SetTrouble(err); err != nil {
		b.config.Log.Error("cannot save a board", "board", b.folder, "cause", err)
	}
	return err
}

func (b *servedBoard) startSaver() {
	ctx, cancel := context.WithCancel(context.Background())
	changes, stopWatching := b.state.Watch()
	var saver sync.WaitGroup
	b.stop = func() {
		cancel()
		saver.Wait()
		stopWatching()
	}
	saver.Go(func() {
		var retry <-chan time.Time
		for rest := saveDelay; ; {
			select {
			case <-changes:
			case <-retry:
			case <-ctx.Done():
				return
			}
			select {
			case <-time.After(rest):
			case <-ctx.Done():
				return
			}
			began := time.Now()
			if retry = nil; b.save() != nil {
				retry = time.After(10 * saveDelay)
			}
			rest = saveDelay + 4*time.Since(began) // a large board is saved less often
		}
	})
}
