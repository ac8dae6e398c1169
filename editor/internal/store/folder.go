// Package store reads and writes patterns as files. It decides what a SOURCE
// means, makes every file appear whole or not at all, and keeps whatever a write
// replaces. It knows nothing of screens.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"vie/sim/lazy"
)

// A Folder is where file names are looked up. The zero Folder is the whole file
// system, seen from the working directory.
type Folder struct {
	// Root, if set, confines every name to one folder, symbolic links included.
	Root *os.Root
	// MaxBytes, if set, limits a file that is read or written.
	MaxBytes int64
	// MaxFiles, if set, limits how many files and folders it may come to hold.
	MaxFiles int
	// Quota, if set, is asked for the bytes by which a file is about to grow, and may refuse
	// them. The start of each file is free, so that small work can always be written.
	Quota func(bytes int64) error
	// Memory, if set, is the limit under which a pattern that is saved must open again.
	Memory int64
	// Mounts, if set, returns what appears in it but lies elsewhere. It needs a Root.
	Mounts func() []Mount
	// Searched are folders in which a name that is opened is looked for too.
	Searched []string
	// Recovery keeps whatever a write replaces. A write fails if it cannot, unless Force is set.
	Recovery Recovery
	Force    bool
	// Guard, if set, refuses to replace a file where that looks like a slip, unless Force is set.
	Guard *Guard

	ctx context.Context // nil if reads and writes cannot be cancelled
}

// WithContext returns a Folder whose reads and writes stop when ctx ends. A write then
// leaves the old file.
func (f Folder) WithContext(ctx context.Context) Folder {
	f.ctx = ctx
	return f
}

func (f Folder) context() context.Context {
	if f.ctx == nil {
		return context.Background()
	}
	return f.ctx
}

// Expand puts the home folder in place of a leading ~, unless the Folder has a Root.
func (f Folder) Expand(name string) string {
	rest, inHome := strings.CutPrefix(name, "~/")
	if inHome && f.Root == nil {
		home, err := os.UserHomeDir()
		if err == nil {
			return filepath.Join(home, rest)
		}
	}
	return name
}

func (f Folder) open(name string) (*os.File, error) {
	p, err := f.Locate(name)
	if err != nil {
		return nil, err
	}
	return p.Holder.disk().OpenFile(f.Expand(p.Name), os.O_RDONLY, 0)
}

// Stat describes a file.
func (f Folder) Stat(name string) (fs.FileInfo, error) {
	p, err := f.Locate(name)
	if err != nil {
		return nil, err
	}
	return p.Holder.disk().Stat(f.Expand(p.Name))
}

// Complete returns the paths that begin with prefix. Folders end with a slash.
func (f Folder) Complete(prefix string) []string {
	folder, start := filepath.Split(prefix)
	var paths []string
	for _, entry := range f.List(folder) {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		if entry.IsDir() {
			name += "/"
		}
		paths = append(paths, folder+name)
	}
	slices.Sort(paths)
	return paths
}

// CheckRoom fails if one more file or folder would pass MaxFiles.
func (f Folder) CheckRoom() error {
	if f.MaxFiles > 0 && f.count("") >= f.MaxFiles {
		return fmt.Errorf("the folder already holds its limit of %d files", f.MaxFiles)
	}
	return nil
}

func (f Folder) count(folder string) int {
	entries := f.list(folder)
	total := len(entries)
	for _, entry := range entries {
		if entry.IsDir() {
			total += f.count(folder + entry.Name() + "/")
		}
	}
	return total
}

// list returns what it can of a folder, whose name is empty or ends with a separator.
func (f Folder) list(folder string) []fs.DirEntry {
	info, err := f.Stat(folder + ".")
	if err != nil || !info.IsDir() {
		return nil
	}
	dir, err := f.open(folder + ".")
	if err != nil {
		return nil
	}
	defer func() { _ = dir.Close() }()
	entries, _ := dir.ReadDir(-1) // what could be listed is still of use
	return entries
}

// cause gives an error the name that the person knows the file by.
func cause(name string, err error) error { return fmt.Errorf("%s: %w", name, WithoutPath(err)) }

// WithoutPath strips the operation and the path from an error, since that may be
// the path of a draft, or on a server.
func WithoutPath(err error) error {
	pathErr, hasPath := errors.AsType[*fs.PathError](err)
	linkErr, hasTwoPaths := errors.AsType[*os.LinkError](err)
	if hasPath {
		err = pathErr.Err
	} else if hasTwoPaths {
		err = linkErr.Err
	}
	if err != nil && errors.Is(err, errPathEscapes()) {
		return errOutside
	}
	return err
}

var errOutside = errors.New("that is outside your own folder")

// errPathEscapes is what an os.Root says of a name that leads out of it. Package os does
// not export that error, so it is provoked once.
var errPathEscapes = sync.OnceValue(func() error {
	root, err := os.OpenRoot(string(filepath.Separator))
	if err != nil {
		return nil
	}
	defer func() { _ = root.Close() }()
	_, err = root.Stat("..")
	return errors.Unwrap(err)
})

// FreeName returns a name for a save that no file has, and that is not taken otherwise. It is
// the stem's, with a number if need be.
func (f Folder) FreeName(stem string, isTaken func(name string) bool) string {
	const extension = ".vie.json"
	name, unnumbered := stem+extension, copyNumber().ReplaceAllString(stem, "")
	for number := 2; ; number++ {
		if _, err := f.Stat(name); err != nil && !isTaken(name) {
			return name
		}
		name = fmt.Sprint(unnumbered, "-", number, extension)
	}
}

var copyNumber = lazy.Regexp(`-\d$`)

// Near returns a path from the working directory, if it lies within that.
func Near(path string) string {
	here, err := os.Getwd()
	if err != nil || !filepath.IsAbs(path) {
		return path
	}
	near, err := filepath.Rel(here, path)
	if err != nil || !filepath.IsLocal(near) {
		return path
	}
	return near
}

// SameFile reports whether two paths name one file, which need not exist.
func SameFile(a, b string) bool {
	areOne := func(a, b string) bool {
		infoA, errA := os.Stat(a)
		infoB, errB := os.Stat(b)
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	wholeA, errA := filepath.Abs(a)
	wholeB, errB := filepath.Abs(b)
	if a == "" || b == "" || errA != nil || errB != nil {
		return false
	}
	return wholeA == wholeB || areOne(a, b) || filepath.Base(a) == filepath.Base(b) && areOne(filepath.Dir(a), filepath.Dir(b))
}
