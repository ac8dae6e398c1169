package serve

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"sync"
)

const (
	ownFolder    = "own"
	sharedFolder = "shared"
)

// boards holds one servedBoard for each folder that has been asked for.
type boards struct {
	root   *os.Root
	config Config

	making   sync.Mutex // over counting the shared boards and adding one
	mu       sync.Mutex
	byFolder map[string]*servedBoard

	counting sync.Mutex
	open     int64
}

func newBoards(root *os.Root, c Config) *boards {
	return &boards{root: root, config: c, byFolder: map[string]*servedBoard{}}
}

func ownFolderOf(key string) string {
	return path.Join(ownFolder, fmt.Sprintf("%.12x", sha256.Sum256([]byte(key))))
}

// at returns the board of a folder, which need not be on the disk.
func (all *boards) at(folder string) *servedBoard {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byFolder[folder] == nil {
		all.byFolder[folder] = &servedBoard{root: all.root, folder: folder, name: path.Base(folder), config: all.config, countOpen: all.countOpen}
	}
	return all.byFolder[folder]
}

// countOpen records that a board has been opened, or with -1 closed.
func (all *boards) countOpen(more int64) {
	all.counting.Lock()
	defer all.counting.Unlock()
	all.open += more
	if all.config.LimitProcess != nil {
		all.config.LimitProcess(max(1, all.open) * all.config.Limits.Memory)
	}
}

// onDisk returns the boards in ownFolder or sharedFolder, by name.
func (all *boards) onDisk(kind string) []*servedBoard {
	entries, _ := fs.ReadDir(all.root.FS(), kind) // there is no folder before the first board
	var found []*servedBoard
	for _, entry := range entries {
		if entry.IsDir() {
			found = append(found, all.at(path.Join(kind, entry.Name())))
		}
	}
	return found
}

// own returns a key's own board, and makes its folder if there is none.
func (all *boards) own(key string) (*servedBoard, error) { return all.make(ownFolderOf(key)) }

// shared is own for a shared board.
func (all *boards) shared(name string) (*servedBoard, error) {
	all.making.Lock()
	defer all.making.Unlock()
	folder := path.Join(sharedFolder, name)
	_, err := all.root.Stat(folder)
	limit := all.config.Limits.SharedBoards
	if err != nil && len(all.onDisk(sharedFolder)) >= limit {
		return nil, fmt.Errorf("this server already has its limit of %d shared boards", limit)
	}
	return all.make(folder)
}

func (all *boards) make(folder string) (*servedBoard, error) {
	if err := all.root.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	return all.at(folder), nil
}

// closeAll makes a last try at the boards that could not be saved.
func (all *boards) closeAll() error {
	all.mu.Lock()
	defer all.mu.Unlock()
	var failures []error
	for _, b := range all.byFolder {
		failures = append(failures, b.closeAtShutdown())
	}
	return errors.Join(failures...)
}
