package serve

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"time"

	"vie/editor/internal/store"
)

// A shared board that is deleted moves to deletedFolder, from where the host can move it back.
const (
	deletedFolder = "deleted"
	deletedTime   = "2006-01-02_15.04.05.000"
	mostDeleted   = 20
)

var errDeleted = errors.New("the board has been deleted")

// putAwayIfDeleted moves a deleted board's folder, unless somebody has yet to leave it. Its
// name is then free.
func (all *boards) putAwayIfDeleted(b *servedBoard) error {
	if b.deletedBy.Load() == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	all.making.Lock()
	defer all.making.Unlock()
	if b.open.Load() != nil || !all.forget(b) {
		return nil
	}
	if err := all.root.MkdirAll(deletedFolder, 0o700); err != nil {
		return err
	}
	defer all.pruneDeleted()
	return all.root.Rename(b.folder, path.Join(deletedFolder, time.Now().UTC().Format(deletedTime)+"-"+b.name))
}

// forget reports whether the board was still known.
func (all *boards) forget(b *servedBoard) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.byFolder[b.folder] != b {
		return false
	}
	delete(all.byFolder, b.folder)
	for folder, root := range all.roots {
		if strings.HasPrefix(folder, b.folder+"/") {
			_ = root.Close()
			delete(all.roots, folder)
		}
	}
	return true
}

func (all *boards) pruneDeleted() {
	entries, _ := fs.ReadDir(all.root.FS(), deletedFolder) // the oldest first
	for i, entry := range entries {
		at, err := time.Parse(deletedTime, entry.Name()[:min(len(entry.Name()), len(deletedTime))])
		if err == nil && (i < len(entries)-mostDeleted || time.Since(at) > store.KeptFor) {
			_ = all.root.RemoveAll(path.Join(deletedFolder, entry.Name()))
		}
	}
}
