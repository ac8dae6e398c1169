// Package transfer moves files by SFTP and by scp's older protocol. It shows one
// person a small tree made of folders that lie elsewhere:
//
//	/             their own files
//	/handouts     common to all, and written only by teachers
//	/class/NAME   for a teacher: a student's files and board, to read
//
// Each of those is an os.Root, which no name or link can leave. The package must
// not know keys, SSH or what a board is.
package transfer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"vie/editor/internal/store"
)

const className = "class"

var (
	errReadOnly = errors.New("a student's work can be read here, but not changed")
	errOddName  = errors.New("a name cannot hold a backslash or a control character")
	errReserved = errors.New("the server keeps that name for itself")
)

// A Tree is all that one person can reach.
type Tree struct {
	Own   store.Folder     // with its limits and its handouts
	Class func() []Student // nil unless the person is a teacher
}

// A Student is one folder of class/.
type Student struct {
	Name  string
	Files func() (*os.Root, error) // the caller closes it
	Board func() (*os.File, error) // as it is now; the caller closes it
}

// A place is where a name in the Tree leads.
type place struct {
	root     *os.Root // nil for class/ itself
	name     string   // within root
	student  *Student // whose folder root is, if it is in class/
	readOnly error    // why it cannot be changed, if it cannot
}

// find takes an absolute path. The place must be closed.
func (t Tree) find(name string) (place, error) {
	name = path.Clean("/" + name)
	if strings.Contains(name, `\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return place{}, errOddName
	}
	if store.IsDraft(path.Base(name)) {
		return place{}, errReserved
	}
	first, rest := splitFirst(name[1:])
	switch {
	case first == store.HandoutsName && t.Own.Handouts.Writable:
		return place{root: t.Own.Handouts.Root, name: rest}, nil
	case first == store.HandoutsName:
		return place{root: t.Own.Handouts.Root, name: rest, readOnly: store.ErrHandouts}, nil
	case first == className && t.Class != nil:
		return t.findInClass(rest)
	}
	return place{root: t.Own.Root, name: path.Join(first, rest)}, nil
}

func (t Tree) findInClass(name string) (place, error) {
	if name == "." {
		return place{name: name, readOnly: errReadOnly}, nil
	}
	first, rest := splitFirst(name)
	students := t.Class()
	i := slices.IndexFunc(students, func(s Student) bool { return s.Name == first })
	if i < 0 {
		return place{}, fs.ErrNotExist
	}
	root, err := students[i].Files()
	return place{root: root, name: rest, student: &students[i], readOnly: errReadOnly}, err
}

// splitFirst gives "." for a part that is empty.
func splitFirst(name string) (first, rest string) {
	first, rest, _ = strings.Cut(name, "/")
	return path.Clean(first), path.Clean(rest)
}

// findToChange is find for a name that is to be made, replaced or removed.
func (t Tree) findToChange(name string) (place, error) {
	p, err := t.find(name)
	if err != nil {
		return place{}, err
	}
	p.close() // only what is read-only has anything to close
	switch {
	case p.readOnly != nil:
		return place{}, p.readOnly
	case p.name == ".":
		return place{}, errReserved
	}
	return p, nil
}

func (p place) close() {
	if p.student != nil {
		_ = p.root.Close()
	}
}

// boardName returns what the board is called among a student's files, one of which
// may have the usual name.
func (p place) boardName() string {
	name := "board.vie.json"
	for n := 2; ; n++ {
		if _, err := p.root.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("board-%d.vie.json", n)
	}
}

func (p place) isBoard() bool { return p.student != nil && p.name == p.boardName() }

// open opens a regular file for reading.
func (p place) open() (*os.File, error) {
	if p.isBoard() {
		return p.student.Board()
	}
	info, err := p.stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder; scp -r copies those")
	}
	return p.root.Open(p.name)
}

func (p place) stat() (fs.FileInfo, error) {
	switch {
	case p.root == nil:
		return madeUpFolder(className), nil
	case p.isBoard():
		return p.statBoard()
	}
	info, err := p.root.Lstat(p.name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist // links and devices are not offered
	}
	return describe(info.Name(), info), nil
}

func (p place) statBoard() (fs.FileInfo, error) {
	board, err := p.student.Board()
	if err != nil {
		return nil, err
	}
	defer func() { _ = board.Close() }()
	info, err := board.Stat()
	if err != nil {
		return nil, err
	}
	return describe(p.boardName(), info), nil
}

// list returns what a folder of the Tree holds.
func (t Tree) list(p place) ([]fs.FileInfo, error) {
	var infos []fs.FileInfo
	if p.root == nil {
		for _, s := range t.Class() {
			infos = append(infos, madeUpFolder(s.Name))
		}
		return infos, nil
	}
	entries, err := fs.ReadDir(p.root.FS(), p.name)
	if err != nil {
		return nil, err
	}
	added := t.addedTo(p)
	for _, entry := range entries {
		info, err := place{root: p.root, name: path.Join(p.name, entry.Name())}.stat()
		isHidden := slices.ContainsFunc(added, func(other fs.FileInfo) bool { return other.Name() == entry.Name() })
		if err == nil && !isHidden && !store.IsDraft(entry.Name()) {
			infos = append(infos, info)
		}
	}
	return append(infos, added...), nil
}

// addedTo returns what a folder shows beside its files on the disk.
func (t Tree) addedTo(p place) []fs.FileInfo {
	var added []fs.FileInfo
	switch {
	case p.name != ".":
	case p.student != nil:
		board, err := p.statBoard()
		if err == nil {
			added = append(added, board)
		}
	case p.root == t.Own.Root && t.Class != nil:
		added = append(added, madeUpFolder(className), madeUpFolder(store.HandoutsName))
	case p.root == t.Own.Root:
		added = append(added, madeUpFolder(store.HandoutsName))
	}
	return added
}
