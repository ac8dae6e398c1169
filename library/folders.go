package library

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"vie/formats"
	"vie/library/internal/fold"
	"vie/library/internal/index"
	"vie/sim/lazy"
)

// With returns l and the pattern files in some folders and zip archives, at any
// depth. It lists their names and opens no pattern. A path that does not exist is
// skipped; anything else that cannot be listed adds an error, and the rest goes on.
func (l *Library) With(ctx context.Context, paths ...string) (*Library, []error) {
	s := survey{library: l.clone(), listed: map[string]bool{}, uses: map[string]int{}}
	for i := range l.entries {
		s.listed[l.entries[i].Path] = true
	}
	for _, root := range paths {
		err := s.root(ctx, root)
		if ctx.Err() != nil {
			return s.library, append(s.errs, ctx.Err())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			s.errs = append(s.errs, err)
		}
	}
	return s.library, s.errs
}

// A survey adds files to a library that nobody else has yet.
type survey struct {
	library *Library
	listed  map[string]bool // by Path
	uses    map[string]int  // how many numbers have been tried on each ID
	errs    []error
}

func (s *survey) root(ctx context.Context, root string) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	s.library.roots = append(s.library.roots, root)
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return s.file(ctx, root, filepath.Base(filepath.Dir(root)))
	}
	// The separator makes the walk follow a root that is a link.
	return filepath.WalkDir(root+string(filepath.Separator), func(name string, d fs.DirEntry, err error) error {
		name = filepath.Clean(name)
		hidden := name != root && isHidden(filepath.Base(name))
		switch {
		case err != nil:
		case hidden && d.IsDir():
			return filepath.SkipDir
		case !hidden && !d.IsDir():
			folder := strings.TrimPrefix(filepath.Dir(name), filepath.Dir(root))
			err = s.file(ctx, name, strings.TrimPrefix(filepath.ToSlash(folder), "/"))
		}
		if err != nil && ctx.Err() == nil {
			s.errs = append(s.errs, err)
		}
		return ctx.Err()
	})
}

func (s *survey) file(ctx context.Context, name, category string) error {
	if !strings.EqualFold(filepath.Ext(name), ".zip") {
		s.add(Entry{Path: name, Category: category})
		return nil
	}
	archive, err := openArchive(name)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	// Sorting keeps each folder together, as a walk does.
	slices.SortFunc(archive.File, func(a, b *zip.File) int {
		return cmp.Or(cmp.Compare(path.Dir(a.Name), path.Dir(b.Name)), cmp.Compare(a.Name, b.Name))
	})
	for _, f := range archive.File {
		inside := path.Clean("/" + f.Name)
		hidden := strings.Contains(inside, "/.")
		if hidden || f.FileInfo().IsDir() || ctx.Err() != nil {
			continue
		}
		s.add(Entry{
			Path:        filepath.Join(name, filepath.FromSlash(inside)),
			Category:    path.Join(filepath.Base(name), path.Dir(inside)),
			archive:     name,
			member:      f.Name,
			memberStamp: index.Stamp{Size: f.FileInfo().Size(), Checksum: f.CRC32},
		})
	}
	return ctx.Err()
}

// add names an entry after its file, and adds it if that is a pattern's.
func (s *survey) add(e Entry) {
	match := patternFile().FindStringSubmatch(filepath.Base(e.Path))
	if match == nil || s.listed[e.Path] {
		return
	}
	s.listed[e.Path] = true
	e.stem = fold.Printable(match[1])
	e.Name = e.stem
	e.Category = fold.Printable(e.Category)
	e.ID = s.freeID(cmp.Or(hyphenated(fold.Lower(e.stem)), "pattern"))
	s.library.add(e)
}

// freeID numbers an ID that is taken, or that would hide another entry's name.
func (s *survey) freeID(base string) string {
	for id := base; ; id = fmt.Sprint(base, "-", s.uses[base]+1) {
		_, taken := s.library.byName[fold.Key(id)]
		if !taken {
			return id
		}
		s.uses[base]++
	}
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// patternFile matches a pattern's file name, and captures it without its extensions.
var patternFile = lazy.Regexp(`(?is)^(.+?)(?:\.vie\.json|\` + strings.Join(formats.PatternExtensions(), `|\`) + `)(?:\.gz)?$`)
