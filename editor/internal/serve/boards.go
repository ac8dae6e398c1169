package serve

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"
)

const (
	ownFolder    = "own"
	sharedFolder = "shared"
)

var boardName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)

// boards opens a board for its first visitor, and closes it after the last.
type boards struct {
	root   *os.Root
	config Config

	mu       sync.Mutex
	byFolder map[string]*servedBoard
}

func newBoards(root *os.Root, c Config) *boards {
	return &boards{root: root, config: c, byFolder: map[string]*servedBoard{}}
}

// join returns the named board, or for no name the key's own.
func (all *boards) join(name, key string) (*servedBoard, error) {
	folder := path.Join(sharedFolder, strings.ToLower(name))
	if name == "" {
		name, folder = "mine", path.Join(ownFolder, fmt.Sprintf("%.12x", sha256.Sum256([]byte(key))))
	} else if !boardName.MatchString(name) {
		return nil, errors.New("the command is a board's name: up to 32 letters, digits, - and _; there is no shell here")
	}
	b, err := all.find(folder, strings.ToLower(name))
	if err != nil {
		return nil, err
	}
	// Each board has its own lock, so that a slow load or save delays no other.
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.state == nil {
		if err := b.open(key); err != nil {
			return nil, fmt.Errorf("the board cannot be opened: %w", err)
		}
	}
	b.visitors++
	return b, nil
}

func (all *boards) find(folder, name string) (*servedBoard, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if b := all.byFolder[folder]; b != nil {
		return b, nil
	}
	shared, _ := fs.ReadDir(all.root.FS(), sharedFolder)
	if _, err := all.root.Stat(folder); err != nil && path.Dir(folder) == sharedFolder && len(shared) >= all.config.Limits.SharedBoards {
		return nil, fmt.Errorf("this server already has its limit of %d shared boards", len(shared))
	}
	if err := all.root.MkdirAll(path.Join(folder, filesFolder), 0o700); err != nil {
		return nil, err
	}
	all.byFolder[folder] = &servedBoard{root: all.root, folder: folder, name: name, config: all.config}
	return all.byFolder[folder], nil
}

func (all *boards) leave(b *servedBoard) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.visitors--; b.visitors > 0 {
		return
	}
	// A board that cannot be saved stays in memory, where its saver goes on trying.
	if b.state.Run("", false); b.save() == nil {
		b.close()
	}
}

// closeAll makes a last try at the boards that could not be saved.
func (all *boards) closeAll() (err error) {
	for _, b := range all.byFolder {
		if b.state != nil {
			err = errors.Join(err, b.save())
			b.close()
		}
	}
	return err
}
