package library

import (
	"archive/zip"
	"fmt"
	"io"
	"os"

	"vie/formats"
)

// Load reads the pattern. That of a built-in entry has the description as its only
// comment, and a Speed if it would be dull at the default one. The error for a
// user's file says why it cannot be read.
func (e Entry) Load() (formats.Pattern, error) {
	switch {
	case e.archive != "":
		return e.loadFromArchive()
	case e.Path != "":
		return e.loadFile()
	}
	p, err := e.decode(patterns.Open(e.member))
	p.Info.Comments = []string{e.Description}
	p.Speed = e.speed()
	return p, err
}

func (e Entry) loadFile() (formats.Pattern, error) {
	// A link may lead to a pipe, which would block for ever.
	if info, err := os.Stat(e.Path); err == nil && !info.Mode().IsRegular() {
		return formats.Pattern{}, fmt.Errorf("%s: not a regular file", e.Path)
	}
	return e.decode(os.Open(e.Path))
}

func (e Entry) loadFromArchive() (formats.Pattern, error) {
	archive, err := openArchive(e.archive)
	if err != nil {
		return formats.Pattern{}, err
	}
	defer func() { _ = archive.Close() }()
	for _, f := range archive.File {
		if f.Name == e.member {
			return e.decode(openMember(e.Path, f))
		}
	}
	return formats.Pattern{}, fmt.Errorf("%s: %w", e.Path, os.ErrNotExist)
}

func openMember(path string, f *zip.File) (io.ReadCloser, error) {
	r, err := f.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// decode takes the results of opening a file.
func (e Entry) decode(file io.ReadCloser, err error) (formats.Pattern, error) {
	if err != nil {
		return formats.Pattern{}, err
	}
	defer func() { _ = file.Close() }()
	name := e.Path
	if name == "" {
		name = e.member
	}
	p, _, err := formats.Decode(file, formats.Options{Name: name})
	return p, err
}
