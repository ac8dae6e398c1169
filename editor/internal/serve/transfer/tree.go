// Package transfer moves files by SFTP and by scp's older protocol. It shows one person
// a store.Folder with its mounts, which no name or link can leave, and answers as
// OpenSSH's own server would. It must not know keys, SSH or what a board is.
package transfer

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"unicode"

	"vie/editor/internal/store"
)

// A name in this package is an absolute path. If it ends with a slash, only a folder will do.

var (
	errOddName      = errors.New("a name cannot hold a backslash or a control character")
	errFolderExists = errors.New("there is a file or folder of that name")
	errTaken        = errors.New("it is there already")
	errNoFolder     = errors.New("there is no such folder; mkdir in sftp makes one")
)

// denied is why a person may not change something.
type denied struct{ error }

func namesFolder(name string) bool {
	return strings.HasSuffix(name, "/") || strings.HasSuffix(name, "/.")
}

func relative(name string) string { return path.Join(".", path.Clean("/"+name)) }

func (s *server) find(name string) (store.Place, error) {
	switch {
	case strings.Contains(name, `\`) || strings.ContainsFunc(name, unicode.IsControl):
		return store.Place{}, errOddName
	case store.IsDraft(path.Base(name)):
		return store.Place{}, store.ErrReserved
	}
	return s.files.Locate(relative(name))
}

// findToChange is find for a name that is to be made, replaced or removed.
func (s *server) findToChange(name string) (store.Place, error) {
	p, err := s.find(name)
	switch {
	case err != nil:
		return p, err
	case p.Mount.ReadOnly != nil:
		return p, denied{p.Mount.ReadOnly}
	case p.Name == ".":
		return p, store.ErrReserved
	}
	return p, nil
}

func (s *server) stat(name string) (fs.FileInfo, error) {
	if u := s.uploadAt(name); u != nil {
		info, err := u.file.Stat()
		if err != nil {
			return nil, err
		}
		return describe(path.Base(name), info), nil
	}
	p, err := s.find(name)
	if err != nil {
		return nil, err
	}
	info, err := p.Holder.Root.Lstat(p.Name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
	case !info.Mode().IsRegular():
		return nil, fs.ErrNotExist // links and devices are not offered
	case namesFolder(name):
		return nil, syscall.ENOTDIR
	}
	return describe(path.Base(name), info), nil
}

func (s *server) exists(name string) bool {
	_, err := s.stat(name)
	return err == nil
}

// openFile opens a regular file for reading.
func (s *server) openFile(name string) (*os.File, error) {
	info, err := s.stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, errors.New("it is a folder; scp -r copies those")
	}
	p, err := s.find(name)
	if err != nil {
		return nil, err
	}
	return p.Holder.Root.Open(p.Name)
}

func (s *server) list(name string) ([]fs.FileInfo, error) {
	if _, err := s.stat(name + "/"); err != nil {
		return nil, err
	}
	var infos []fs.FileInfo
	for _, entry := range s.files.List(relative(name) + "/") {
		if info, err := s.stat(path.Join(name, entry.Name())); err == nil {
			infos = append(infos, info)
		}
	}
	return infos, nil
}

func (s *server) makeFolder(name string) error {
	if s.exists(path.Clean(name)) {
		return errFolderExists
	}
	p, err := s.findToChange(name)
	if err != nil {
		return err
	}
	if err := p.Holder.CheckRoom(); err != nil {
		return err
	}
	return p.Holder.Root.Mkdir(p.Name, 0o700)
}

// remove deletes a file, or else an empty folder, and never one in place of the other.
func (s *server) remove(name string, isFolder bool) error {
	p, err := s.findToChange(name)
	if err != nil {
		return err
	}
	info, err := s.stat(name)
	switch {
	case err != nil:
		return err
	case isFolder && !info.IsDir():
		return errors.New("it is a file; rm deletes those")
	case !isFolder && info.IsDir():
		return errors.New("it is a folder; rmdir deletes those")
	}
	return p.Holder.Root.Remove(p.Name)
}

func (s *server) rename(name, target string, mayReplace bool) error {
	from, err := s.findToChange(name)
	if err != nil {
		return err
	}
	to, err := s.findToChange(target)
	if err != nil {
		return err
	}
	info, err := s.stat(name)
	if err != nil {
		return err
	}
	old, missing := s.stat(path.Clean(target))
	switch {
	case to.Holder.Root != from.Holder.Root:
		return errors.New("a file cannot be moved into or out of the handouts; copy it")
	case missing == nil && (!mayReplace || old.IsDir() != info.IsDir()):
		return errors.New("the new name is taken")
	case namesFolder(target) && !info.IsDir():
		return errNoFolder
	case from.Name == to.Name:
		return nil
	case missing == nil && old.IsDir() && !strings.HasPrefix(to.Name, from.Name+"/"):
		if err := to.Holder.Root.Remove(to.Name); err != nil { // an empty one makes way
			return err
		}
	}
	return from.Holder.Rename(from.Name, to.Name)
}
