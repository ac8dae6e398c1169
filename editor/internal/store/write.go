package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"

	"vie/sim/lazy"
)

var (
	openDescriptor = lazy.Regexp(`^/dev/std(out|err)$|^/(dev|proc/[^/]+)/fd/`)

	errFolder   = errors.New("it is a folder")
	errReadOnly = errors.New("the file is read-only")
	errNotYours = errors.New("you may not write to this file; save under another name")

	errNoFolder       = errors.New("its folder does not exist")
	errReadOnlyFolder = errors.New("its folder is read-only")
)

// Write replaces a file with what content writes, or leaves it as it was. What the file
// held is kept in the Recovery.
//
// The content goes to a draft, which then takes the file's name. Where that would
// break a hard link, change the owner or be refused by the folder, the finished
// draft is copied into the file instead.
func (f Folder) Write(name string, content func(io.Writer) error) error {
	p, err := f.Locate(name)
	if err = cmp.Or(err, p.Mount.ReadOnly); err == nil {
		err = p.Holder.write(p.Name, content)
	}
	if err != nil {
		return cause(name, err)
	}
	return nil
}

// Rename gives a file another name, and keeps any file that had that name.
func (f Folder) Rename(from, to string) error {
	if err := f.keepOld(to, from); err != nil {
		return err
	}
	return f.disk().Rename(from, to)
}

// RefusesNew reports whether a file does not exist, and its folder is known to refuse it.
func (f Folder) RefusesNew(name string) bool {
	_, err := f.Stat(name)
	return errors.Is(err, fs.ErrNotExist) && f.Root == nil && isReadOnly(filepath.Dir(f.Expand(name)))
}

// NearestPlace returns a name if its folder takes new files. Otherwise it moves the name to
// the working directory, or else to the home folder, if one of those does.
func (f Folder) NearestPlace(name string) string {
	for _, place := range []string{name, filepath.Base(name), "~/" + filepath.Base(name)} {
		if _, err := f.Stat(filepath.Dir(place) + "/."); err == nil && (f.Root != nil || !isReadOnly(filepath.Dir(f.Expand(place)))) {
			return place
		}
	}
	return name
}

func (f Folder) write(name string, content func(io.Writer) error) error {
	path := f.Expand(name)
	old, err := f.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.create(f.followLinks(path), content)
	case err != nil:
		return err
	case old.IsDir():
		return errFolder
	case old.Mode()&0o222 == 0:
		return errReadOnly
	case f.Root == nil && (!old.Mode().IsRegular() || openDescriptor().MatchString(name)):
		return f.appendTo(path, content) // a pipe or a device cannot be replaced
	}
	return f.replace(f.followLinks(path), old, content)
}

// followLinks returns the file that a symbolic link names, even if that is missing.
func (f Folder) followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := f.disk().Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Join would cancel a .. against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

func (f Folder) appendTo(path string, content func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	err = f.fill(file, content)
	return cmp.Or(err, file.Close())
}

func (f Folder) create(path string, content func(io.Writer) error) error {
	if err := f.CheckRoom(); err != nil {
		return err
	}
	folder, _ := filepath.Split(path)
	d, err := f.newDraft(folder, 0o666)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errNoFolder
	case errors.Is(err, fs.ErrPermission):
		return errReadOnlyFolder
	case err != nil:
		return err
	}
	defer d.discard()
	if err := d.fill(content); err != nil {
		return err
	}
	return d.renameTo(path)
}

func (f Folder) replace(path string, old fs.FileInfo, content func(io.Writer) error) error {
	// Renaming needs only the folder's permission, so the file's own is asked for here.
	if err := f.mayWrite(path); err != nil {
		return err
	}
	folder, _ := filepath.Split(path)
	d, err := f.newDraft(folder, 0o600)
	besideFile := err == nil
	if errors.Is(err, fs.ErrPermission) && f.Root == nil {
		d, err = f.newDraft(os.TempDir()+string(filepath.Separator), 0o600)
	}
	if err != nil {
		return err
	}
	defer d.discard()
	if err := d.fill(content); err != nil {
		return err
	}
	if err := f.guardAgainst(path, d.path); err != nil {
		return err
	}
	if err := f.keepOld(path, d.path); err != nil {
		return err
	}
	if besideFile && !hasHardLinks(old) {
		err := d.takePlaceOf(path, old)
		if err == nil || f.context().Err() != nil {
			return err
		}
	}
	return d.copyInto(path)
}

func (f Folder) mayWrite(path string) error {
	file, err := f.disk().OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return errNotYours
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func (f Folder) fill(file io.Writer, content func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(&guardedWriter{to: file, folder: f}, 1<<16)
	if err := content(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// A guardedWriter fails once its Folder's context has ended, or a limit is passed.
type guardedWriter struct {
	to      io.Writer
	folder  Folder
	written int64
}

func (w *guardedWriter) Write(p []byte) (int, error) {
	size := w.written + int64(len(p))
	if err := cmp.Or(w.folder.context().Err(), w.folder.checkGrowth(w.written, size)); err != nil {
		return 0, err
	}
	w.written = size
	return w.to.Write(p)
}

// checkGrowth fails if a file may not grow from one size to another. One below 0 has overflowed.
func (f Folder) checkGrowth(from, to int64) error {
	const freeBytes = 64 << 10
	switch {
	case f.MaxBytes > 0 && (to > f.MaxBytes || to < 0):
		return fmt.Errorf("it would pass the limit of %s for a file", humanize.IBytes(uint64(f.MaxBytes)))
	case f.Quota != nil && to > max(from, freeBytes):
		return f.Quota(to - from)
	}
	return nil
}
