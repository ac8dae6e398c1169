package store

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"vie/formats"

	"github.com/dustin/go-humanize"
)

// Each path that has been written over has a folder in versionsFolder. That holds a plain copy
// of each version, named TIME-ID, and the path itself in pathFile.
const (
	versionsFolder = "replaced"
	pathFile       = "path"
	prunedFile     = "pruned" // its time says when the budget was last enforced
	versionTime    = "20060102T150405.000000000"
)

// versionsKept is how many versions a path has: its first, and the latest others. So a loop
// that writes over a file cannot push out what was there before it.
const versionsKept = 5

// ErrCannotKeep is wrapped by the error for a write that would destroy a file for good.
var ErrCannotKeep = errors.New("no copy of it can be kept")

// A Version is what a file held until a write replaced it.
type Version struct {
	ID    string
	Of    string // the path of the file
	Copy  string // the path of what it held
	Time  time.Time
	Bytes int64
}

// Versions returns the replaced files that are kept, the newest first.
func (r Recovery) Versions() []Version {
	if r.Folder == "" {
		return nil
	}
	folders, _ := os.ReadDir(filepath.Join(r.Folder, versionsFolder)) // there is none before the first
	var all []Version
	for _, folder := range folders {
		all = append(all, versionsIn(filepath.Join(r.Folder, versionsFolder, folder.Name()))...)
	}
	slices.SortFunc(all, func(a, b Version) int { return b.Time.Compare(a.Time) })
	return all
}

// versionsIn returns the versions of one path, the oldest first.
func versionsIn(folder string) (versions []Version) {
	files, _ := os.ReadDir(folder)
	of, _ := os.ReadFile(filepath.Join(folder, pathFile))
	for _, file := range files {
		when, id, _ := strings.Cut(file.Name(), "-")
		at, notVersion := time.Parse(versionTime, when)
		info, err := file.Info()
		if notVersion == nil && err == nil {
			versions = append(versions, Version{ID: id, Of: string(of), Copy: filepath.Join(folder, file.Name()), Time: at.Local(), Bytes: info.Size()})
		}
	}
	return versions
}

// Discard deletes a version, and with a path's last one all trace of the path.
func (v Version) Discard() error {
	err := os.Remove(v.Copy)
	removeIfUnused(filepath.Dir(v.Copy))
	return err
}

func removeIfUnused(folder string) {
	if len(versionsIn(folder)) == 0 {
		_ = os.Remove(filepath.Join(folder, pathFile))
		_ = os.Remove(folder)
	}
}

// checkSize fails for a file that would push out too many others.
func (r Recovery) checkSize(old fs.FileInfo) error {
	most := r.Share() / 2
	if r.Folder != "" && old.Size() > most {
		return fmt.Errorf("%w, since it is larger than %s", ErrCannotKeep, humanize.IBytes(uint64(most)))
	}
	return nil
}

// keepOld keeps the file at a path, which the one at next is about to replace. Every write,
// upload and renaming comes through here.
func (f Folder) keepOld(path, next string) error {
	old, err := f.disk().Stat(path)
	if err != nil || f.Recovery.Folder == "" || !old.Mode().IsRegular() || old.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to keep.
	}
	err = f.Recovery.checkSize(old)
	if err == nil && !f.sameContent(path, next) {
		err = f.copyOld(path, old.Size())
	}
	switch {
	case f.context().Err() != nil:
		return f.context().Err()
	case err == nil || f.Force:
		return nil
	case errors.Is(err, ErrCannotKeep):
		return err
	}
	return fmt.Errorf("%w (%v)", ErrCannotKeep, WithoutPath(err)) //nolint:errorlint // cause would cut a wrapped one down.
}

func (f Folder) copyOld(path string, size int64) error {
	known, whole := f.namesOf(path)
	folder := filepath.Join(f.Recovery.Folder, versionsFolder, fmt.Sprintf("%.12x", sha256.Sum256([]byte(whole))))
	old, err := f.disk().OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }()
	if err := f.addVersion(folder, known, old); err != nil {
		removeIfUnused(folder)
		return err
	}
	versions := versionsIn(folder)
	for i := 1; i <= len(versions)-versionsKept; i++ {
		_ = versions[i].Discard()
	}
	f.Recovery.pruneVersions(size)
	return nil
}

// addVersion puts one more version in the folder of a path.
func (f Folder) addVersion(folder, known string, content io.Reader) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, pathFile), []byte(known), 0o600); err != nil {
		return err
	}
	d, err := Folder{ctx: f.ctx}.newDraft(folder+string(filepath.Separator), 0o600)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := d.fill(func(w io.Writer) error { _, err := io.Copy(w, content); return err }); err != nil {
		return err
	}
	return d.renameTo(filepath.Join(folder, time.Now().UTC().Format(versionTime)+"-"+NewID()))
}

// namesOf returns the path of a file as its owner knows it, and its whole path. Under a Root
// the first leaves out where the host keeps that.
func (f Folder) namesOf(path string) (known, whole string) {
	if f.Root != nil {
		return filepath.Clean(path), filepath.Join(f.Root.Name(), path)
	}
	whole, err := filepath.Abs(path)
	if err != nil {
		return path, path
	}
	return whole, whole
}

// pruneVersions deletes the versions that are too old, and then the oldest of those that pass
// the budget. That looks at them all, so a series of small writes does it once a second.
func (r Recovery) pruneVersions(added int64) {
	stamp := filepath.Join(r.Folder, versionsFolder, prunedFile)
	info, err := os.Stat(stamp)
	if err == nil && time.Since(info.ModTime()).Abs() < time.Second && added < r.Share()/4096 {
		return
	}
	_ = os.WriteFile(stamp, []byte("\n"), 0o600)
	left := r.Share()
	for _, v := range r.Versions() {
		left -= v.Bytes
		if left < 0 || time.Since(v.Time) > KeptFor {
			_ = v.Discard()
		}
	}
}

func (f Folder) sameContent(a, b string) bool {
	infoA, errA := f.disk().Stat(a)
	infoB, errB := f.disk().Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	sumA, sumB := f.checksum(a), f.checksum(b)
	return sumA != nil && bytes.Equal(sumA, sumB)
}

// checksum is nil for a file that cannot be read.
func (f Folder) checksum(path string) []byte {
	file, err := f.disk().OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return nil
	}
	return sum.Sum(nil)
}

// ReadVersion decodes a version as if it lay where its file does.
func (f Folder) ReadVersion(v Version, o formats.Options) (Opened, error) {
	file, err := os.Open(v.Copy)
	if err != nil {
		return Opened{}, cause(v.Of, err)
	}
	defer func() { _ = file.Close() }()
	o.Name, o.MaxBytes, o.Tables = v.Of, f.MaxBytes, f.TablesBeside(v.Of, o.Memory)
	p, report, err := Decode(f.context(), file, o)
	return Opened{Pattern: p, Report: report, Path: v.Of, Stem: Stem(v.Of)}, err
}

// WriteTo copies what the file held.
func (v Version) WriteTo(w io.Writer) (int64, error) {
	file, err := os.Open(v.Copy)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return io.Copy(w, file)
}

// Restore writes a version under a name, byte for byte. Under its own name it is no slip,
// whatever lies there now.
func (f Folder) Restore(v Version, name string) error {
	if _, whole := f.namesOf(name); whole == v.Of {
		f.Guard = nil
	}
	return f.Write(name, func(w io.Writer) error {
		_, err := v.WriteTo(w)
		return err
	})
}
