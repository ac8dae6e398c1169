package store

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

// HandoutsName is the folder under which a served board sees the common handouts.
const HandoutsName = "handouts"

// ErrHandouts is the error for a student's write to the handouts.
var ErrHandouts = errors.New("only a teacher can change the handouts")

// Handouts are files that every served board shares.
type Handouts struct {
	Root     *os.Root // nil if there are none
	Writable bool
}

// locate returns the Folder that really holds a name, and the name within it.
func (f Folder) locate(name string) (holder Folder, inner string, isHandout bool) {
	if f.Handouts.Root == nil {
		return f, name, false
	}
	name = path.Clean(filepath.ToSlash(name))
	first, rest, _ := strings.Cut(name, "/")
	if first != HandoutsName {
		return f, name, false
	}
	f.Root, f.Handouts = f.Handouts.Root, Handouts{}
	return f, path.Join(".", rest), true
}

// asHandout returns the name of the handout that a bare name may mean.
func (f Folder) asHandout(name string) (string, bool) {
	inHandouts := HandoutsName + "/" + name
	if f.Handouts.Root == nil || !filepath.IsLocal(name) {
		return "", false
	}
	info, err := f.Stat(inHandouts)
	return inHandouts, err == nil && !info.IsDir()
}

// NameOf returns what the person calls a file that the library lists by its whole path.
// On a served board that leaves out where the host keeps the handouts.
func (f Folder) NameOf(listed string) string {
	if f.Handouts.Root == nil {
		return listed
	}
	folder, _ := filepath.Abs(f.Handouts.Root.Name())
	inner, isInside := strings.CutPrefix(listed, folder+string(filepath.Separator))
	if !isInside {
		return listed
	}
	return path.Join(HandoutsName, filepath.ToSlash(inner))
}

// asHandoutAt returns the name of the handout that the library lists by its whole path.
// A pattern inside an archive has none.
func (f Folder) asHandoutAt(listed string) (string, bool) {
	name := f.NameOf(listed)
	if name == listed {
		return "", false
	}
	_, err := f.Stat(name)
	return name, !errors.Is(err, syscall.ENOTDIR)
}
