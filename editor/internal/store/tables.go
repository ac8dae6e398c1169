package store

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"vie/formats/tables"
	"vie/library"
	"vie/sim/rule"
)

// Tables returns where rule tables are looked for. Under a Root that is the root and the
// handouts. Otherwise it is the working directory, the person's vie/rules, and an
// installed Golly.
func (f Folder) Tables(memory int64) *tables.Finder {
	if f.Root != nil {
		return &tables.Finder{Folders: []tables.Folder{f.tablesIn("."), f.tablesIn(HandoutsName)}, Memory: memory}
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
	holder, inner, _ := f.locate(folder)
	files, err := fs.Sub(holder.Root.FS(), filepath.ToSlash(inner))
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
	_, err = f.Stat(name)
	handout, isHandout := f.asHandout(name)
	if err != nil && !isHandout {
		return r, suffix, cause(name, err)
	}
	if err != nil {
		name = handout
	}
	r, err = finder.Open(f.tablesIn(filepath.Dir(name)), filepath.Base(name))
	return r, suffix, err
}
