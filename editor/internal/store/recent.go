package store

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// mostRecent is how many files are remembered.
const mostRecent = 20

// A RecentList is the file that names those a person last opened or wrote, as a JSON array
// of paths. The empty one remembers nothing.
type RecentList string

// RecentList returns the one in the folder.
func (r Recovery) RecentList() RecentList {
	if r.Folder == "" {
		return ""
	}
	return RecentList(filepath.Join(r.Folder, "recent.json"))
}

// A RecentFile is one of those.
type RecentFile struct {
	Path    string
	Changed time.Time
}

// paths puts newer paths before those of the list. A list that cannot be read is as good as empty.
func (l RecentList) paths(newer []string) []string {
	var stored, paths []string
	if text, err := os.ReadFile(string(l)); err == nil {
		_ = json.Unmarshal(text, &stored)
	}
	for _, path := range slices.Concat(newer, stored) {
		if len(paths) < mostRecent && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// Files returns some newer paths and then those of the list, without any that have gone.
// One in the working directory goes by its name alone.
func (l RecentList) Files(newer []string) []RecentFile {
	var files []RecentFile
	here, _ := os.Getwd()
	for _, path := range l.paths(newer) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if filepath.Dir(path) == here {
			path = filepath.Base(path)
		}
		files = append(files, RecentFile{path, info.ModTime()})
	}
	return files
}

// Add puts absolute paths at the head of the list.
func (l RecentList) Add(newer []string) error {
	if l == "" || len(newer) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(string(l)), 0o700); err != nil {
		return err
	}
	return l.write(l.paths(newer))
}

// Paths returns all that the list names, even files that have gone.
func (l RecentList) Paths() []string { return l.paths(nil) }

// Forget takes a file off the list.
func (l RecentList) Forget(path string) error {
	paths := l.Paths()
	others := slices.DeleteFunc(paths, func(p string) bool { return SameFile(p, path) })
	if len(others) == len(paths) {
		return nil
	}
	return l.write(others)
}

func (l RecentList) write(paths []string) error {
	return Folder{}.Write(string(l), func(w io.Writer) error { return json.NewEncoder(w).Encode(paths) })
}
