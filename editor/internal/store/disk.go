package store

import (
	"io/fs"
	"os"
)

// A disk is what os.Root and the whole file system have in common.
type disk interface {
	OpenFile(name string, flag int, mode fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	Rename(from, to string) error
	Remove(name string) error
}

func (f Folder) disk() disk {
	if f.Root != nil {
		return f.Root
	}
	return wholeDisk{}
}

type wholeDisk struct{}

func (wholeDisk) OpenFile(name string, flag int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, mode)
}

func (wholeDisk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (wholeDisk) Readlink(name string) (string, error)  { return os.Readlink(name) }
func (wholeDisk) Rename(from, to string) error          { return os.Rename(from, to) }
func (wholeDisk) Remove(name string) error              { return os.Remove(name) }
