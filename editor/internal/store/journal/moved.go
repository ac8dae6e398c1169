package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"vie/editor/internal/store"
)

// IsOf reports whether the board was opened from a file, or has been saved in it. The file's
// folder may have been moved or renamed since.
func (s Step) IsOf(path string) bool {
	isAt := func(was string, seen int64) bool { return store.SameFile(was, path) || hasMoved(was, seen, path) }
	return isAt(s.Path, s.PathSeen) || isAt(s.SavePath, s.SavePathSeen)
}

// hasMoved reports whether a file is gone from one path, and lies at another with the same name
// and the same time of its last change, which a move leaves as it is.
func hasMoved(from string, seen int64, to string) bool {
	if seen == 0 || filepath.Base(from) != filepath.Base(to) {
		return false
	}
	_, gone := os.Stat(from)
	info, err := os.Stat(to)
	return errors.Is(gone, fs.ErrNotExist) && err == nil && info.ModTime().UnixNano() == seen
}

// FollowInto gives their new paths to the files that have moved to a folder.
func (h *History) FollowInto(folder string) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return
	}
	moved := func(path string) string { return filepath.Join(folder, filepath.Base(path)) }
	for source, f := range h.Files {
		pathMoved := hasMoved(f.Path, f.PathSeen, moved(f.Path))
		// A save that is yet to be written goes beside the open file.
		if hasMoved(f.SavePath, f.SavePathSeen, moved(f.SavePath)) || pathMoved && filepath.Dir(f.SavePath) == filepath.Dir(f.Path) {
			f.SavePath = moved(f.SavePath)
		}
		if pathMoved {
			f.Path = moved(f.Path)
		}
		h.Files[source] = f
	}
}
