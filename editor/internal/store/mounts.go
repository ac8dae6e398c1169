package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// HandoutsName is the Mount under which a server shows the common handouts.
const HandoutsName = "handouts"

// ownPrefix goes before the name of a file that a Mount would hide or be mistaken for.
const ownPrefix = "own-"

// ErrReserved is the error for a change to a name that belongs to a Mount.
var ErrReserved = errors.New("the server keeps that name for itself")

// A Mount shows, under a name in a Folder, a file or a folder that lies elsewhere. That is
// how the editor and scp come to see the same tree on a server.
type Mount struct {
	Name string
	// Open returns where it lies, which stays open. If that fails, the Mount is not listed.
	Open     func() (*os.Root, error)
	File     string         // if set, it shows only this file of the root
	Hollow   bool           // whether it shows only its own Mounts, and nothing of the root
	Mounts   func() []Mount // those within it; may be nil
	ReadOnly error          // why it cannot be changed, if it cannot
}

// A Place is where a name really leads.
type Place struct {
	Holder Folder // which has no Mounts
	Name   string // within Holder
	Mount  Mount  // the innermost that it is in; the zero Mount for none
}

// Locate follows a name through the Mounts.
func (f Folder) Locate(name string) (Place, error) {
	if f.Mounts == nil {
		return Place{Holder: f, Name: name}, nil
	}
	p := Place{Holder: f, Name: path.Clean(filepath.ToSlash(name)), Mount: Mount{Mounts: f.Mounts}}
	p.Holder.Mounts, p.Holder.Searched = nil, nil
	for p.Name != "." && p.Mount.Mounts != nil {
		mounts := p.Mount.Mounts()
		first, rest, _ := strings.Cut(p.Name, "/")
		i := slices.IndexFunc(mounts, func(m Mount) bool { return m.Name == first })
		switch {
		case i >= 0:
		case p.Mount.Hollow:
			return Place{}, fs.ErrNotExist
		case !clashes(first, mounts):
			return p, nil
		case strings.HasPrefix(first, ownPrefix):
			p.Name = strings.TrimPrefix(p.Name, ownPrefix)
			return p, nil
		default:
			return Place{}, ErrReserved
		}
		root, err := mounts[i].Open()
		if err != nil {
			return Place{}, err
		}
		p.Holder.Root, p.Mount, p.Name = root, mounts[i], path.Join(".", mounts[i].File, rest)
	}
	return p, nil
}

// clashes reports whether a file of that name is shown with ownPrefix. It ignores case, as
// the disks do to which a teacher may copy the folder.
func clashes(name string, mounts []Mount) bool {
	name = strings.ToLower(name)
	for strings.HasPrefix(name, ownPrefix) {
		name = name[len(ownPrefix):]
	}
	return slices.ContainsFunc(mounts, func(m Mount) bool { return strings.EqualFold(m.Name, name) })
}

type renamedEntry struct {
	fs.DirEntry
	name string
}

func (e renamedEntry) Name() string { return e.name }

// List returns what it can of a folder, with its Mounts. The name is empty or ends with a
// separator.
func (f Folder) List(folder string) []fs.DirEntry {
	p, err := f.Locate(folder + ".")
	switch {
	case err != nil:
		return nil
	case p.Name != "." || p.Mount.Mounts == nil:
		return f.list(folder)
	}
	var entries []fs.DirEntry
	mounts := p.Mount.Mounts()
	for _, entry := range p.Holder.list("") {
		if clashes(entry.Name(), mounts) {
			entry = renamedEntry{entry, ownPrefix + entry.Name()}
		}
		if !p.Mount.Hollow {
			entries = append(entries, entry)
		}
	}
	for _, m := range mounts {
		if info, err := f.Stat(folder + m.Name); err == nil {
			entries = append(entries, renamedEntry{fs.FileInfoToDirEntry(info), m.Name})
		}
	}
	return entries
}

// lookUp returns the file that a name means, or "". Of several, in the Folder and in those
// that are Searched, it is the newest, so that a handout that has been corrected is not hidden
// by a copy. The warning then names the others.
func (f Folder) lookUp(name string) (found string, warnings []string) {
	candidates := []string{name}
	if filepath.IsLocal(name) && !strings.HasPrefix(name, "./") {
		for _, folder := range f.Searched {
			candidates = append(candidates, folder+"/"+name)
		}
	}
	var newest time.Time
	var others []string
	for _, candidate := range candidates {
		info, err := f.Stat(candidate)
		if err != nil || info.IsDir() {
			continue
		}
		if found == "" || info.ModTime().After(newest) {
			found, candidate, newest = candidate, found, info.ModTime()
		}
		if candidate == name {
			candidate = "your own ./" + name
		}
		if candidate != "" {
			others = append(others, candidate)
		}
	}
	if others != nil {
		warnings = []string{fmt.Sprintf("this is %s, which is newer than %s", found, strings.Join(others, " and "))}
	}
	return found, warnings
}

// NameOf returns what the person calls a file that the library lists by its whole path.
// On a served board that leaves out where the host keeps the handouts.
func (f Folder) NameOf(listed string) string {
	handouts, err := f.Locate(HandoutsName)
	if err != nil || handouts.Mount.Name == "" {
		return listed
	}
	folder, _ := filepath.Abs(handouts.Holder.Root.Name())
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
