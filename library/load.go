package library

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"vie/formats"
	"vie/formats/tables"
	"vie/library/internal/index"
)

// Load reads the pattern. That of a built-in entry has the description as its only
// comment, and a Speed if it would be dull at the default one. The error for a
// user's file says why it cannot be read.
//
// The finder looks for a rule table that is not beside the pattern. For nil that is
// an installed Golly. Its memory limit holds for the pattern too.
func (e Entry) Load(ctx context.Context, finder *tables.Finder) (formats.Pattern, error) {
	options := formats.Options{Tables: finder}
	if finder != nil {
		options.Memory = finder.Memory
	}
	var files opener
	defer files.close()
	p, err := files.decode(ctx, e, options)
	if e.isBuiltIn() {
		p.Info.Comments = []string{e.Description}
		p.Speed = e.speed()
	}
	return p, err
}

// An opener reads the files of entries. It keeps the archives open, since listing a
// large one costs more than reading a pattern from it.
type opener struct {
	archives map[string]*zip.ReadCloser
}

func (o *opener) close() {
	for _, archive := range o.archives {
		_ = archive.Close()
	}
}

func (o *opener) decode(ctx context.Context, e Entry, options formats.Options) (formats.Pattern, error) {
	file, err := o.open(e)
	if err != nil {
		return formats.Pattern{}, err
	}
	defer func() { _ = file.Close() }()
	options.Name = cmp.Or(e.Path, e.member)
	options.Tables = o.tablesBeside(e, options.Tables)
	p, _, err := formats.Decode(ctx, file, options)
	return p, err
}

// tablesBeside puts the folder or the archive of an open entry before other places.
func (o *opener) tablesBeside(e Entry, others *tables.Finder) *tables.Finder {
	if e.isBuiltIn() {
		return nil
	}
	if others == nil {
		others = GollyTables()
	}
	if e.archive != "" {
		return others.InArchive(e.archive, &o.archives[e.archive].Reader)
	}
	folder := filepath.Dir(e.Path)
	return others.Before(tables.Folder{Name: folder, Files: os.DirFS(folder)})
}

func (o *opener) open(e Entry) (io.ReadCloser, error) {
	if e.isBuiltIn() {
		return patterns.Open(e.member)
	}
	if e.archive != "" {
		return o.openMember(e)
	}
	if err := checkRegular(e.Path); err != nil {
		return nil, err
	}
	return os.Open(e.Path)
}

func (o *opener) openMember(e Entry) (io.ReadCloser, error) {
	if o.archives[e.archive] == nil {
		archive, err := openArchive(e.archive)
		if err != nil {
			return nil, err
		}
		if o.archives == nil {
			o.archives = map[string]*zip.ReadCloser{}
		}
		o.archives[e.archive] = archive
	}
	for _, f := range o.archives[e.archive].File {
		if f.Name != e.member {
			continue
		}
		member, err := f.Open()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Path, err)
		}
		return member, nil
	}
	return nil, fmt.Errorf("%s: %w", e.Path, os.ErrNotExist)
}

func openArchive(name string) (*zip.ReadCloser, error) {
	if err := checkRegular(name); err != nil {
		return nil, err
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return archive, nil
}

// checkRegular refuses a pipe or a device, on which a read could block for ever.
func checkRegular(name string) error {
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: not a regular file", name)
	}
	return err
}

// stamp is the zero Stamp for a file that has gone.
func (e *Entry) stamp() index.Stamp {
	if e.archive != "" {
		return e.memberStamp
	}
	info, err := os.Stat(e.Path)
	if err != nil {
		return index.Stamp{}
	}
	return index.Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Mode: info.Mode()}
}
