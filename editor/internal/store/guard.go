package store

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"vie/formats"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// ErrNeedsForce is wrapped by the error for a write that a Guard refuses.
var ErrNeedsForce = errors.New("--force replaces it")

// A Guard stands in for the questions that the editor would ask, where a command has nobody
// to ask. It lets a command replace its own earlier output. It refuses to replace a file of
// another kind than is written, or a source with something that holds less.
type Guard struct{ sources []guardedSource }

type guardedSource struct {
	file     fs.FileInfo
	report   formats.Report
	occupied bool
}

// NoteSource tells the Guard, if there is one, of a pattern that the command has read.
func (f Folder) NoteSource(o Opened) {
	info, err := f.Stat(o.Path)
	if err == nil && f.Guard != nil {
		f.Guard.sources = append(f.Guard.sources, guardedSource{info, o.Report, !o.World.IsEmpty()})
	}
}

// A Kind is what a file holds: a formats.Format, or one of these.
type Kind string

// The kinds that are not patterns.
const (
	Figures Kind = "csv"
	unknown Kind = ""
)

// guarded describes the file of that name, if a Guard has a say in replacing it.
func (f Folder) guarded(name string) (fs.FileInfo, bool) {
	if f.Guard == nil || f.Force || openDescriptor().MatchString(name) {
		return nil, false
	}
	old, err := f.Stat(name)
	return old, err == nil && old.Mode().IsRegular() && old.Size() > 0
}

// MayReplace fails if a write of that kind would be refused. Write checks for itself, so
// this only spares long work whose result could not be written.
func (f Folder) MayReplace(name string, with Kind) error {
	if err := f.mayReplace(name, with); err != nil {
		return cause(name, err)
	}
	return nil
}

func (f Folder) mayReplace(name string, with Kind) error {
	old, isGuarded := f.guarded(name)
	if !isGuarded {
		return nil
	}
	switch kind := f.kindOf(name); {
	case kind == with:
		return f.Recovery.checkSize(old)
	case kind == unknown:
		return fmt.Errorf("it is not a file that vie would write; %w", ErrNeedsForce)
	case with == unknown:
		return fmt.Errorf("it holds %s, which is not what is being written; %w", kind.title(), ErrNeedsForce)
	default:
		return fmt.Errorf("it holds %s, and not %s; %w", kind.title(), with.title(), ErrNeedsForce)
	}
}

// guardAgainst fails if the finished draft at next may not replace a file.
func (f Folder) guardAgainst(path, next string) error {
	if _, isGuarded := f.guarded(path); !isGuarded {
		return nil
	}
	return f.mayReplace(path, f.kindOf(next))
}

// GuardSource fails if a file is a source of the command, and holds more than the pattern
// does once a format has lost some of that.
func (f Folder) GuardSource(name string, p formats.Pattern, format formats.Format, lostByFormat []string) error {
	old, isGuarded := f.guarded(name)
	if !isGuarded {
		return nil
	}
	for _, source := range f.Guard.sources {
		lost := source.report.LostByOverwriting(format)
		switch {
		case !os.SameFile(source.file, old):
		case len(lost) > 0:
			return fmt.Errorf("it is the source, and would lose %s; %w", strings.Join(lost, ", and "), ErrNeedsForce)
		case source.occupied && p.World.IsEmpty():
			return fmt.Errorf("it is the source, and would be left with no cells; %w", ErrNeedsForce)
		case len(lostByFormat) > 0:
			return fmt.Errorf("it is the source, and would hold less: %s; %w", lostByFormat[0], ErrNeedsForce)
		}
	}
	return nil
}

func (k Kind) title() string {
	switch k {
	case Figures:
		return "a table of figures"
	case Kind(formats.JSON):
		return "a vie save"
	case Kind(formats.Matrix), Kind(formats.Coordinates):
		return "another program's pattern"
	}
	return "the format " + string(k)
}

// openings tell the kinds that their first bytes give away.
var openings = map[Kind]func() *regexp.Regexp{
	"png":                   lazy.Regexp(`^.PNG\r\n`),
	"gif":                   lazy.Regexp(`^GIF8[79]a`),
	"svg":                   lazy.Regexp(`^(<\?xml[^>]*>\s*)?<svg\b`),
	Figures:                 lazy.Regexp(`^generation,population,`),
	Kind(formats.JSON):      lazy.Regexp(`^\s*\{\s*"format"\s*:\s*"vie"`),
	Kind(formats.RuleTable): lazy.Regexp(`^@RULE `),
}

// kindOf goes by the start of a file, since the whole may take long to read.
func (f Folder) kindOf(name string) Kind {
	const headBytes = 256 << 10
	head := f.headOf(name, headBytes)
	for kind, opening := range openings {
		if opening().Match(head) {
			return kind
		}
	}
	_, report, err := formats.Decode(f.context(), bytes.NewReader(head), formats.Options{Memory: 64 << 20})
	// Any JSON counts as a save until it has been read.
	excused := report.Format != formats.JSON && (len(head) == headBytes || errors.Is(err, rule.ErrUnsupported))
	if err != nil && !excused {
		return unknown
	}
	return Kind(report.Format)
}

// headOf returns what can be read of the start of a file, unzipped.
func (f Folder) headOf(name string, most int64) []byte {
	file, err := f.open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	buffered := bufio.NewReader(file)
	var content io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		content, err = gzip.NewReader(buffered)
	}
	if err != nil {
		return nil
	}
	head, _ := io.ReadAll(io.LimitReader(content, most))
	return head
}
