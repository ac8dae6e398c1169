package store

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"vie/formats/tables"
	"vie/library"
	"vie/sim/rule"
)

// Tables returns where rule tables are looked for. Under a Root that is the root and what is
// Searched. Otherwise it is the working directory, the person's vie/rules, and an
// installed Golly.
func (f Folder) Tables(memory int64) *tables.Finder {
	if f.Root != nil {
		finder := &tables.Finder{Folders: []tables.Folder{f.tablesIn(".")}, Memory: memory}
		for _, folder := range f.Searched {
			finder.Folders = append(finder.Folders, f.tablesIn(folder))
		}
		return finder
	}
	home := filepath.Join(xdg.DataHome, "vie", "rules")
	folders := []tables.Folder{f.tablesIn("."), f.tablesIn(home), f.tablesIn(filepath.Join(xdg.ConfigHome, "vie", "rules"))}
	return &tables.Finder{Folders: append(folders, library.GollyTables().Folders...), Home: home, Memory: memory}
}

// TablesBeside is Tables, but looks first in the folder of a pattern's file.
func (f Folder) TablesBeside(pattern string, memory int64) *tables.Finder {
	return f.Tables(memory).Before(f.tablesIn(filepath.Dir(pattern)))
}

func (f Folder) tablesIn(folder string) tables.Folder {
	if f.Root == nil {
		return tables.Folder{Name: folder, Files: os.DirFS(f.Expand(folder + "/"))}
	}
	p, err := f.Locate(folder)
	if err != nil {
		return f.tablesIn(".")
	}
	files, err := fs.Sub(p.Holder.Root.FS(), filepath.ToSlash(p.Name))
	if err != nil { // it lies outside the root
		return f.tablesIn(".")
	}
	return tables.Folder{Name: folder, Files: files}
}

// ParseRule reads a rule as a person gives it: spelled out, by name, or as the path of
// a table's file. It also returns any grid suffix.
func (f Folder) ParseRule(text string, finder *tables.Finder) (r rule.Rule, suffix string, err error) {
	name, suffix := rule.Split(text)
	if tables.IsFile(text) { // a colon in it is the path's
		name, suffix = text, ""
	}
	if !tables.IsFile(name) {
		r, err = finder.Parse(name)
		return r, suffix, err
	}
	file, _ := f.lookUp(name)
	if file == "" {
		_, err = f.Stat(name)
		return r, suffix, cause(name, cmp.Or(err, errFolder))
	}
	r, err = finder.Open(f.tablesIn(filepath.Dir(file)), filepath.Base(file))
	return r, suffix, err
}
