package serve

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sync"

	"vie/editor/internal/store"
	"vie/editor/internal/workspace/room"
	"vie/sim"
)

const (
	ownFolder    = "own"
	sharedFolder = "shared"
)

// boards holds one servedBoard for each folder that has been asked for.
type boards struct {
	root   *os.Root
	config Config
	memory *sim.Pool

	making   sync.Mutex // over finding, adding and removing shared boards
	mu       sync.Mutex
	byFolder map[string]*servedBoard
	roots    map[string]*os.Root // the folders beside boards that have been asked for
	quotas   map[quotaKey]*quota

	counting sync.Mutex
	open     int64
}

func newBoards(root *os.Root, c Config) *boards {
	return &boards{
		root: root, config: c, memory: sim.NewPool(c.Limits.TotalMemory, c.Limits.Connections),
		byFolder: map[string]*servedBoard{}, roots: map[string]*os.Root{}, quotas: map[quotaKey]*quota{},
	}
}

func ownFolderOf(key string) string {
	return path.Join(ownFolder, fmt.Sprintf("%.12x", sha256.Sum256([]byte(key))))
}

// at returns the board of a folder, which need not be on the disk.
func (all *boards) at(folder string) *servedBoard {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byFolder[folder] == nil {
		all.byFolder[folder] = &servedBoard{root: all.root, folder: folder, name: path.Base(folder), config: all.config, all: all}
	}
	return all.byFolder[folder]
}

// countOpen records that a board has been opened, or with -1 closed.
func (all *boards) countOpen(more int64) {
	all.counting.Lock()
	defer all.counting.Unlock()
	all.open += more
	if all.config.LimitProcess != nil {
		all.config.LimitProcess(min(max(1, all.open)*all.config.Limits.Memory, all.config.Limits.TotalMemory/2))
	}
}

// onDisk returns the boards in ownFolder or sharedFolder, by name.
func (all *boards) onDisk(kind string) []*servedBoard {
	entries, _ := fs.ReadDir(all.root.FS(), kind) // there is no folder before the first board
	var found []*servedBoard
	for _, entry := range entries {
		if b := all.at(path.Join(kind, entry.Name())); entry.IsDir() && b.deletedBy.Load() == nil {
			found = append(found, b)
		}
	}
	return found
}

// shared returns nil if there is no such board.
func (all *boards) shared(name string) *servedBoard {
	all.making.Lock()
	defer all.making.Unlock()
	for _, b := range all.onDisk(sharedFolder) {
		if b.name == name {
			return b
		}
	}
	return nil
}

// makeShared makes a board that belongs to a key, unless it is there by now.
func (all *boards) makeShared(name, owner string) (*servedBoard, error) {
	all.making.Lock()
	defer all.making.Unlock()
	folder := path.Join(sharedFolder, name)
	if _, err := all.root.Stat(folder); err == nil {
		return all.at(folder), nil
	}
	if limit := all.config.Limits.SharedBoards; len(all.onDisk(sharedFolder)) >= limit {
		return nil, fmt.Errorf("this server already has its limit of %d shared boards; :delete-board makes room", limit)
	}
	if err := all.sharedQuota(owner).take(smallSave); err != nil {
		return nil, fmt.Errorf("no board was made, since %w; :delete-board makes room", err)
	}
	b, err := all.make(folder)
	if err != nil {
		return nil, err
	}
	return b, b.writeRights(owner, room.Unlocked)
}

// makeFolder returns a folder of the server's, which stays open until closeAll.
func (all *boards) makeFolder(folder string) (*os.Root, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if root := all.roots[folder]; root != nil {
		return root, nil
	}
	if err := all.root.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	root, err := all.root.OpenRoot(folder)
	if err == nil {
		all.roots[folder] = root
	}
	return root, err
}

// mount shows a folder of the server's under a name, to be read.
func (all *boards) mount(name, folder string, whyReadOnly error) store.Mount {
	return store.Mount{Name: name, ReadOnly: whyReadOnly, Open: func() (*os.Root, error) { return all.makeFolder(folder) }}
}

// make returns the board of a folder, and makes the folder if there is none.
func (all *boards) make(folder string) (*servedBoard, error) {
	if err := all.root.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	return all.at(folder), nil
}

// closeAll makes a last try at the boards that could not be saved.
func (all *boards) closeAll() error {
	all.mu.Lock()
	known := slices.Collect(maps.Values(all.byFolder))
	for _, root := range all.roots {
		_ = root.Close()
	}
	all.mu.Unlock()
	var failures []error
	for _, b := range known {
		failures = append(failures, b.closeAtShutdown(), all.putAwayIfDeleted(b))
	}
	return errors.Join(failures...)
}
