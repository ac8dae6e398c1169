package recovery

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"vie/editor/internal/store"
	"vie/formats"
)

// Release 0.1 kept each board as a save named KIND-TIME-ID, beside other files of that stem.
const (
	saveSuffix  = ".vie.json"
	lockSuffix  = ".lock"
	fromSuffix  = ".from"  // holds the path at which the work would have been saved
	quietSuffix = ".quiet" // is there once the person needs no reminder
)

// oldKinds says why a file of each kind was kept.
var oldKinds = map[string]string{
	"recovered": "not saved",
	"replaced":  "before it was replaced",
	"cut":       "cells that were cut",
	"edited":    "as last edited in mid-run",
}

type oldFile struct{ stem, kind, savePath string }

func oldEntries(folder string) (entries []Entry) {
	if folder == "" {
		return nil
	}
	files, _ := os.ReadDir(folder) // there may be none
	for _, file := range files {
		name, isSave := strings.CutSuffix(file.Name(), saveSuffix)
		kind, _, _ := strings.Cut(name, "-")
		if !isSave || oldKinds[kind] == "" {
			continue
		}
		info, err := file.Info()
		if err != nil {
			continue
		}
		stem := filepath.Join(folder, name)
		from, _ := os.ReadFile(stem + fromSuffix)
		_, notQuiet := os.Stat(stem + quietSuffix)
		entries = append(entries, Entry{
			ID: "old" + strings.ToLower(name[strings.LastIndex(name, "-"):]), Kind: OldFile, Unsaved: true,
			Name: filepath.Base(cmp.Or(string(from), "the board")), Time: info.ModTime(), Bytes: info.Size(),
			Interrupted: notQuiet != nil && kind != "edited", old: oldFile{stem: stem, kind: kind, savePath: string(from)},
		})
	}
	return entries
}

func (f oldFile) read(ctx context.Context, o formats.Options) (opened store.Opened, err error) {
	root, err := os.OpenRoot(filepath.Dir(f.stem)) // so that no error names a server's folder
	if err != nil {
		return opened, store.WithoutPath(err)
	}
	defer func() { _ = root.Close() }()
	disk, name := store.Folder{Root: root}.WithContext(ctx), filepath.Base(f.stem)+saveSuffix
	if o.Memory == 0 {
		opened, err = disk.ReadOwn(name)
	} else {
		opened, err = disk.Read(name, o)
	}
	return store.Opened{Pattern: opened.Pattern, Report: opened.Report, Path: f.savePath, Stem: store.Stem(cmp.Or(f.savePath, "recovered"))}, err
}

func (f oldFile) discard() error {
	for _, suffix := range []string{lockSuffix, fromSuffix, quietSuffix} {
		_ = os.Remove(f.stem + suffix) // most have only some of these
	}
	return os.Remove(f.stem + saveSuffix)
}
