package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"vie/sim/lazy"
)

var draftName = lazy.Regexp(`^\.vie-[A-Z2-7]{8}$`)

// IsDraft reports whether a file's name is that of a write in progress.
func IsDraft(name string) bool { return draftName().MatchString(name) }

// A draft is a hidden file that holds new content until all of it is on the disk.
// Its writer locks it, so one that is not locked was left by a kill.
type draft struct {
	folder  Folder
	path    string
	file    *os.File
	keep    bool        // whether it is the only whole copy
	unwatch func() bool // stops the context from removing it
}

// newDraft takes a folder that is empty or ends with a separator.
func (f Folder) newDraft(folder string, mode fs.FileMode) (*draft, error) {
	f.sweepDrafts(folder)
	path := folder + ".vie-" + rand.Text()[:8]
	file, err := f.disk().OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	tryLock(file) // where there are no locks, none is swept either
	// The writer may be too busy to notice the end of the context before the process ends.
	unwatch := context.AfterFunc(f.context(), func() { _ = f.disk().Remove(path) })
	return &draft{folder: f, path: path, file: file, unwatch: unwatch}, nil
}

func (f Folder) sweepDrafts(folder string) {
	for _, entry := range f.list(folder) {
		if entry.Type().IsRegular() && IsDraft(entry.Name()) && f.isAbandoned(folder+entry.Name()) {
			_ = f.disk().Remove(folder + entry.Name())
		}
	}
}

func (f Folder) isAbandoned(path string) bool {
	file, err := f.disk().OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	notYetLocked := info.Size() == 0 && time.Since(info.ModTime()) < time.Minute
	return !notYetLocked && tryLock(file)
}

func (d *draft) fill(content func(io.Writer) error) error {
	if err := d.folder.fill(d.file, content); err != nil {
		return err
	}
	return d.file.Sync()
}

// discard closes the draft, and removes it if it is still there and not needed.
func (d *draft) discard() {
	d.unwatch()
	_ = d.file.Close()
	if !d.keep {
		_ = d.folder.disk().Remove(d.path)
	}
}

// takePlaceOf replaces a file, with that file's owner and mode.
func (d *draft) takePlaceOf(path string, old fs.FileInfo) error {
	if err := copyOwner(d.file, old); err != nil {
		return err
	}
	_ = d.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	return d.renameTo(path)
}

func (d *draft) renameTo(path string) error {
	if err := d.rename(path); err != nil {
		return err
	}
	folder, _ := filepath.Split(path)
	d.folder.syncFolder(folder)
	return nil
}

func (d *draft) rename(path string) error {
	beforeRename(d.file)
	err := d.folder.disk().Rename(d.path, path)
	if err != nil {
		return cmp.Or(d.folder.context().Err(), err)
	}
	return nil
}

// syncFolder makes a new name survive a power cut. A folder that cannot be read,
// such as one for handing work in, cannot be synced, and the save is good even so.
func (f Folder) syncFolder(folder string) {
	dir, err := f.disk().OpenFile(folder+".", os.O_RDONLY, 0)
	if err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// copyInto overwrites a file where it lies. Meanwhile the draft is the only whole
// copy, so it first takes a name that is never swept.
func (d *draft) copyInto(path string) error {
	whole := d.path + "-whole"
	if err := d.rename(whole); err != nil {
		return err
	}
	d.path = whole
	source, err := d.folder.disk().OpenFile(whole, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := d.folder.disk().OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = target.Close() }()

	size, err := makeRoom(target, source)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.NewOffsetWriter(target, 0), source)
	err = cmp.Or(err, target.Truncate(size), target.Sync())
	if err != nil {
		d.keep = true
		return fmt.Errorf("it is damaged (%v), and the whole of it is in %s", err, whole) //nolint:errorlint // cause would cut a wrapped one down.
	}
	return nil
}

// makeRoom copies the part of source that lies beyond the end of target, so that a
// full disk shows before any old byte is lost. It returns the size of source.
func makeRoom(target, source *os.File) (int64, error) {
	old, err := target.Stat()
	if err != nil {
		return 0, err
	}
	next, err := source.Stat()
	if err != nil {
		return 0, err
	}
	tail := io.NewSectionReader(source, old.Size(), max(next.Size()-old.Size(), 0))
	if _, err := io.Copy(io.NewOffsetWriter(target, old.Size()), tail); err != nil {
		_ = target.Truncate(old.Size())
		return 0, err
	}
	return next.Size(), nil
}
