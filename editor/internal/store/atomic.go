package store

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/dustin/go-humanize"
)

// Write replaces a file with what content writes, or leaves it as it was.
//
// It works through os.Root, since a served board needs that, and so one way serves
// Windows and a confined folder alike.
func (f Folder) Write(name string, content func(io.Writer) error) error {
	if err := f.write(name, content); err != nil {
		return cause(name, err)
	}
	return nil
}

func (f Folder) write(name string, content func(io.Writer) error) error {
	old, err := f.Stat(name)
	switch folder, _ := filepath.Split(name); {
	case err != nil && f.MaxFiles > 0 && len(f.list(folder)) >= f.MaxFiles:
		return fmt.Errorf("the folder already holds its limit of %d files", f.MaxFiles)
	case err != nil:
	case old.IsDir():
		return errFolder
	case old.Mode()&0o222 == 0:
		return errReadOnly
	case f.Root == nil && (!old.Mode().IsRegular() || openDescriptor.MatchString(name)): // these cannot be replaced
		file, err := os.OpenFile(f.expand(name), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return cmp.Or(f.fill(file, content), file.Close())
	}
	if f.Root != nil {
		return f.replace(f.Root, name, old, content)
	}
	path := f.expand(name)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	return f.replace(root, filepath.Base(path), old, content)
}

func (f Folder) replace(root *os.Root, name string, old fs.FileInfo, content func(io.Writer) error) error {
	draft := filepath.Join(filepath.Dir(name), ".vie-"+rand.Text()[:8])
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err = cmp.Or(f.fill(file, content), file.Sync(), file.Close()); err == nil {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft)
	}
	return err
}

func (f Folder) fill(file io.Writer, content func(io.Writer) error) error {
	if f.MaxBytes > 0 {
		file = &cappedWriter{file, f.MaxBytes, f.MaxBytes}
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := content(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

type cappedWriter struct {
	io.Writer
	left, limit int64
}

func (w *cappedWriter) Write(p []byte) (int, error) {
	if w.left -= int64(len(p)); w.left < 0 {
		return 0, fmt.Errorf("it would pass the limit of %s for a file", humanize.IBytes(uint64(w.limit)))
	}
	return w.Writer.Write(p)
}

var (
	openDescriptor = regexp.MustCompile(`^/dev/std(out|err)$|^/(dev|proc/[^/]+)/fd/`)

	errFolder   = errors.New("it is a folder")
	errReadOnly = errors.New("the file is read-only")
)
