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
		if err := s.root(ctx, root); ctx.Err() != nil {
			return s.library, append(s.errs, ctx.Err())
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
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
	info, err := os.Stat(root)
	if err != nil {
		return err
	}
	if root, err = filepath.Abs(root); err != nil {
		return err
	}
	if !info.IsDir() {
		return s.file(ctx, root, filepath.Base(filepath.Dir(root)))
	}
	// The separator makes the walk follow a root that is a link.
	return filepath.WalkDir(root+string(filepath.Separator), func(name string, d fs.DirEntry, err error) error {
		name = filepath.Clean(name)
		switch hidden := name != root && isHidden(filepath.Base(name)); {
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
		if inside := path.Clean("/" + f.Name); ctx.Err() == nil && !f.FileInfo().IsDir() && !strings.Contains(inside, "/.") {
			s.add(Entry{
				Path: filepath.Join(name, filepath.FromSlash(inside)), archive: name, member: f.Name,
				Category: path.Join(filepath.Base(name), path.Dir(inside)),
			})
		}
	}
	return ctx.Err()
}

func openArchive(name string) (*zip.ReadCloser, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", name)
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return archive, nil
}

// add names an entry after its file, and adds it if that is a pattern's.
func (s *survey) add(e Entry) {
	stem, isPattern := stemOf(filepath.Base(e.Path))
	if !isPattern || s.listed[e.Path] {
		return
	}
	s.listed[e.Path] = true
	e.Name, e.Category = printable(stem), printable(e.Category)
	e.ID = s.freeID(cmp.Or(hyphenated(fold(stem)), "pattern"))
	s.library.add(e)
}

// freeID numbers an ID that is taken, or that would hide another entry's name.
func (s *survey) freeID(base string) string {
	for id := base; ; id = fmt.Sprint(base, "-", s.uses[base]+1) {
		if _, taken := s.library.byName[keyOf(id)]; !taken {
			return id
		}
		s.uses[base]++
	}
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// stemOf returns a file's name without its extensions, and whether they are a pattern's.
func stemOf(name string) (string, bool) {
	without := func(extension string) bool {
		at := len(name) - len(extension)
		found := at > 0 && strings.EqualFold(name[at:], extension)
		if found {
			name = name[:at]
		}
		return found
	}
	without(".gz")
	found := slices.ContainsFunc([]string{".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".vie.json", ".json"}, without)
	return name, found
}
