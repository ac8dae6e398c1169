package store

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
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
