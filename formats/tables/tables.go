// Package tables finds the file that defines a rule table, by the rule's name, as Golly
// does. It looks only in the folders that it is given, and knows nothing of patterns.
package tables

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/rule"
)

// extensions are those of a table's file, in the order in which they are tried.
var extensions = []string{".rule", ".table", ".tree"}

// IsFile reports whether a name is that of a table's file.
func IsFile(name string) bool { return slices.Contains(extensions, strings.ToLower(path.Ext(name))) }

// A Folder is a place where tables may be.
type Folder struct {
	Name  string // for messages
	Files fs.FS
	// Stock says that the folder is another program's. Only a file that is not stock
	// takes the place of a table that is built in.
	Stock bool
}

// A Finder says where tables are. A nil Finder knows only those that are built in.
type Finder struct {
	// Known is a table that is already in use, such as that of the open board. It is
	// found before any file.
	Known   rule.Rule
	Folders []Folder // in the order in which they are searched
	// Home names the folder in which a person should put a table that is missing.
	Home   string
	Memory int64 // for compiling one; 0 means sim.DefaultMemory()
}

// Before returns a Finder that looks in one more folder, before the others.
func (f *Finder) Before(folder Folder) *Finder {
	var wider Finder
	if f != nil {
		wider = *f
	}
	wider.Folders = append([]Folder{folder}, wider.Folders...)
	return &wider
}

// InArchive returns a Finder that looks in a zip archive first, in whichever of its
// folders hold tables.
func (f *Finder) InArchive(name string, archive *zip.Reader) *Finder {
	seen := map[string]bool{}
	for _, member := range archive.File {
		folder := path.Dir(member.Name)
		if !IsFile(member.Name) || seen[folder] {
			continue
		}
		seen[folder] = true
		files, err := fs.Sub(archive, folder)
		if err == nil {
			f = f.Before(Folder{Name: path.Join(name, folder), Files: files})
		}
	}
	return f
}

// Parse is rule.Parse, but a text that is no other rule may name a table. The error
// for a table that is nowhere wraps a rule.MissingError.
func (f *Finder) Parse(spelled string) (rule.Rule, error) {
	if f == nil {
		f = &Finder{}
	}
	name := strings.TrimSpace(spelled)
	if f.Known.Family() == rule.Tabled && f.Known.String() == name {
		return f.Known, nil
	}
	r, parseErr := rule.Parse(name)
	if parseErr == nil && r.Family() != rule.Tabled && !rule.YieldsToTable(name) {
		return r, nil
	}
	stem, folders := strings.ReplaceAll(name, "/", "_"), f.Folders
	if parseErr == nil {
		folders = slices.DeleteFunc(slices.Clone(folders), func(folder Folder) bool { return folder.Stock })
	}
	table, found, err := f.find(stem, folders)
	var missing *rule.MissingError
	shown := text.OneLine(stem)
	switch {
	case found:
		return table, err
	case !errors.As(parseErr, &missing):
		return r, parseErr
	case f.Home == "":
		return r, fmt.Errorf("%w; put %s.rule beside the pattern", parseErr, shown)
	}
	return r, fmt.Errorf("%w; put %s.rule beside the pattern or in %s", parseErr, shown, f.Home)
}

// find compiles the first table of a name. An earlier file that has only colours or
// names gives them to it.
func (f *Finder) find(stem string, folders []Folder) (r rule.Rule, found bool, err error) {
	var style string
	for _, extension := range extensions {
		for _, folder := range folders {
			name, exists := folder.locate(stem + extension)
			if !exists {
				continue
			}
			body, err := folder.read(name)
			if err == nil && extension == ".rule" && !definesRule(body) {
				style = styleOf(body) + style
				continue
			}
			if err == nil {
				r, err = f.compile(folder, name, body, style)
			}
			return r, true, err
		}
	}
	return r, false, nil
}

// Open compiles the table in a file of a folder.
func (f *Finder) Open(folder Folder, name string) (rule.Rule, error) {
	body, err := folder.read(name)
	if err != nil {
		return rule.Rule{}, err
	}
	return f.Before(folder).compile(folder, name, body, "")
}

func (f *Finder) compile(folder Folder, name, body, style string) (rule.Rule, error) {
	stem, memory := strings.TrimSuffix(name, path.Ext(name)), f.Memory
	if memory <= 0 {
		memory = sim.DefaultMemory()
	}
	r, err := rule.ParseTable(stem, body+"\n"+f.sharedStyle(stem, body)+style, memory)
	if errors.Is(err, rule.ErrTableTooLarge) {
		err = fmt.Errorf("%w; --memory raises it", err)
	}
	fault, ok := errors.AsType[*rule.TableError](err)
	if ok && !errors.Is(err, rule.ErrTableTooLarge) {
		return r, fmt.Errorf("%s:%d: %w", folder.path(name), fault.Line, fault.Cause)
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", folder.path(name), err)
	}
	return r, nil
}

// sharedStyle returns the colours and names that Foo-x lacks, from Foo-shared.rule.
func (f *Finder) sharedStyle(stem, body string) (style string) {
	cut := strings.LastIndexByte(stem, '-')
	if cut < 0 {
		return ""
	}
	for _, folder := range f.Folders {
		shared, err := folder.read(stem[:cut] + "-shared.rule")
		if err != nil {
			continue
		}
		for _, title := range styleTitles {
			if section(body, title) == "" {
				style += section(shared, title)
			}
		}
		break
	}
	return style
}

// Names returns the names of the table files in the folders, sorted, without reading them.
func (f *Finder) Names() (names []string) {
	if f == nil {
		return nil
	}
	for _, folder := range f.Folders {
		for _, file := range folder.list() {
			stem := strings.TrimSuffix(file, path.Ext(file))
			if IsFile(file) && !strings.HasSuffix(stem, "-shared") {
				names = append(names, stem)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
