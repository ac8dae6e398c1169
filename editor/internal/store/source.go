package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/solve"
)

// An Opened is a pattern and where it came from.
type Opened struct {
	formats.Pattern
	formats.Report
	Path string // the file, or "" for a pattern from elsewhere
	Stem string // what a save of it is named after, folder included

	Changed time.Time  // when the file had last changed as it was read
	Reach   board.Rect // what to show of a library entry, beside its cells

	Template *solve.Template // what an editor lays over the board; see TemplateError.Opened

	Pick    int             // which of the Choices was asked for, from 1; 0 if none was
	Reading formats.Reading // how it was asked to be read
	Reread  Reread          // nil for what can be read in only one way
}

// AwaitsPick reports whether this is the first of several patterns, for want of a choice.
func (o Opened) AwaitsPick() bool { return len(o.Choices) > 1 && o.Pick == 0 && o.Reread != nil }

// AwaitsReading reports whether the file can be read in several ways, and nobody has said which.
func (o Opened) AwaitsReading() bool {
	return o.InDoubt && o.Reading == (formats.Reading{}) && o.Reread != nil
}

// A Reread reads a file or a text again, with a change to the options that it was read with.
type Reread func(ctx context.Context, change func(*formats.Options)) (Opened, error)

// Read decodes a file.
func (f Folder) Read(name string, o formats.Options) (Opened, error) {
	info, err := f.Stat(name)
	if err == nil && info.IsDir() {
		return Opened{}, cause(name, errFolder)
	}
	file, err := f.open(name)
	if err != nil {
		return Opened{}, cause(name, err)
	}
	defer func() { _ = file.Close() }()
	o.Name, o.MaxBytes, o.Tables = name, f.MaxBytes, f.TablesBeside(name, o.Memory)
	p, report, err := Decode(f.context(), file, o)
	opened := Opened{Pattern: p, Report: report, Path: name, Stem: Stem(name), Pick: o.Pick, Reading: o.Reading}
	opened.Reread = func(ctx context.Context, change func(*formats.Options)) (Opened, error) {
		changed := o
		change(&changed)
		return f.WithContext(ctx).Read(name, changed)
	}
	if report.Format == formats.RuleTable { // a board cannot be saved there
		opened.Path = ""
	}
	if info != nil {
		opened.Changed = info.ModTime()
	}
	if p, _ := f.Locate(name); p.Mount.Name != "" { // so that a save lands among the person's own files
		opened.Stem = Stem(filepath.Base(name))
		if p.Mount.ReadOnly != nil {
			opened.Path = ""
		}
	}
	return opened, err
}

// ReadOwn reads a file that vie keeps for itself. No limit applies, since whatever
// was in memory when it was written must come back.
func (f Folder) ReadOwn(name string) (Opened, error) {
	const unlimited = 1 << 46
	f.MaxBytes = unlimited
	return f.Read(name, formats.Options{Memory: unlimited})
}

// Stem returns a file's name without the extensions that tell its format.
func Stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".vie")
}

// Open reads a SOURCE: an existing file, else a handout, else an apgcode or its
// address on Catagolue, else a library entry. The library is asked for only if it is
// needed. An error for a file that could be made wraps fs.ErrNotExist.
func (f Folder) Open(source string, shelves func() *library.Library, o formats.Options) (Opened, error) {
	_, err := f.Stat(source)
	file, twins := f.lookUp(source)
	switch {
	case file != "":
		opened, err := f.Read(file, o)
		opened.Warnings = append(opened.Warnings, twins...)
		return opened, err
	case formats.IsApgcode(source), formats.IsCatagolueAddress(source):
		o.Name = "apgcode"
		p, report, err := formats.Decode(f.context(), strings.NewReader(source), o)
		return Opened{Pattern: p, Report: report, Stem: p.Info.Name[:min(len(p.Info.Name), 40)]}, err
	}
	entry, notFound := shelves().Find(source)
	switch {
	case notFound == nil:
		return f.OpenEntry(entry, o)
	case err == nil:
		return Opened{}, cause(source, errFolder)
	case filepath.Ext(source) != "" || !errors.Is(err, fs.ErrNotExist):
		return Opened{}, cause(source, err)
	}
	missing, _ := errors.AsType[library.NotFoundError](notFound)
	if missing.Nearest != "" {
		return Opened{}, fmt.Errorf("no file or library pattern %q; did you mean %s?", source, missing.Nearest)
	}
	return Opened{}, fmt.Errorf("no file or library pattern %q; vie library lists them", source)
}

// OpenEntry reads an entry of the library.
func (f Folder) OpenEntry(entry library.Entry, o formats.Options) (Opened, error) {
	handout, isHandout := f.asHandoutAt(entry.Path)
	if isHandout { // through the root, and within the limits
		opened, err := f.Read(handout, o)
		opened.Path, opened.Stem = "", Stem(filepath.Base(handout))
		return opened, err
	}
	p, err := entry.Load(f.context(), f.Tables(o.Memory))
	if err != nil {
		return Opened{}, err
	}
	opened := Opened{Pattern: p, Report: formats.Report{HasRule: true}, Stem: Stem(filepath.Base(entry.ID))}
	opened.World, opened.Warnings, err = o.Apply(p.World)
	if err == nil {
		opened.Reach = entry.Reach(f.context(), opened.World)
	}
	return opened, err
}

// NewFile stands for a file that does not exist yet.
func NewFile(name string, w sim.World) Opened {
	return Opened{Pattern: formats.Pattern{World: w}, Path: name, Stem: Stem(name)}
}

// CopyTo writes out a file as it is.
func (f Folder) CopyTo(w io.Writer, name string) error {
	file, err := f.open(name)
	if err == nil {
		defer func() { _ = file.Close() }()
		_, err = io.Copy(w, file)
	}
	if err != nil {
		return cause(name, err)
	}
	return nil
}
