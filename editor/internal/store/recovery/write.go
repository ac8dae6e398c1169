package recovery

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"vie/editor/internal/store"
	"vie/formats"
)

// catchUp writes the asides, and then the latest work.
func (k *Keeper) catchUp(ctx context.Context) error {
	k.disk.Lock()
	defer k.disk.Unlock()
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()

	k.mu.Lock()
	asides, count, quiet, latest := slices.Clone(k.asides), k.count, k.quiet, k.latest
	k.writing, k.abandon = latest.Version, abandon
	k.mu.Unlock()

	failed, asideErr := k.keepAsides(asides)
	k.noteTried(count, failed)
	k.markQuiet(quiet)
	var err error
	if asideErr == nil || latest.Unsaved { // else the board's file may be the only copy of one
		err = k.keep(ctx, latest)
	}

	k.mu.Lock()
	defer k.mu.Unlock()
	k.abandon = nil
	if k.written == k.latest.Version {
		k.latest.Pattern = formats.Pattern{}
	}
	return cmp.Or(asideErr, err)
}

// keepAsides returns the last one that failed, if any did, to be tried again. More would
// fill the memory for as long as the disk is full.
func (k *Keeper) keepAsides(asides []aside) (failed []aside, failure error) {
	for _, a := range asides {
		stem := a.kind.newStem(k.folder)
		if err := k.save(context.Background(), stem, a.work); err != nil {
			remove(stem)
			failed, failure = []aside{a}, err
			continue
		}
		k.noteKept(a, stem)
		prune(k.folder, a.kind)
	}
	return failed, failure
}

func (k *Keeper) noteKept(a aside, stem string) {
	if a.kind != Edited {
		k.loud[a.number] = stem
		return
	}
	if k.edited != "" {
		remove(k.edited)
	}
	k.edited = stem
}

// noteTried drops the asides up to a number, except those to be tried again.
func (k *Keeper) noteTried(upTo int, failed []aside) {
	k.mu.Lock()
	defer k.mu.Unlock()
	later := slices.DeleteFunc(k.asides, func(a aside) bool { return a.number <= upTo })
	k.asides, k.tried = slices.Concat(failed, later), upTo
}

// markQuiet marks the asides up to a number, unless they have been discarded.
func (k *Keeper) markQuiet(upTo int) {
	for number, stem := range k.loud {
		if number > upTo {
			continue
		}
		delete(k.loud, number)
		_, err := os.Stat(stem + saveSuffix)
		if err == nil {
			_ = os.WriteFile(stem+quietSuffix, nil, 0o600)
		}
	}
}

func (k *Keeper) keep(ctx context.Context, w Work) error {
	switch {
	case w.Version == k.written:
	case !w.Unsaved && k.written.Unsaved:
		remove(k.stem)
	case w.Unsaved:
		if err := k.takeLock(); err != nil {
			return err
		}
		if err := k.save(ctx, k.stem, w); err != nil {
			return err
		}
	}
	k.written = w.Version
	return nil
}

func (k *Keeper) takeLock() error {
	if k.lock != nil {
		return nil
	}
	if err := os.MkdirAll(k.folder, 0o700); err != nil {
		return err
	}
	k.lock = flock.New(k.stem + lockSuffix)
	_, _ = k.lock.TryLock() // where a file system has no locks the work is still worth keeping
	return nil
}

func write(ctx context.Context, stem string, w Work) error {
	if err := os.MkdirAll(filepath.Dir(stem), 0o700); err != nil {
		return err
	}
	noteSavePath(stem, w.SavePath)
	_, err := store.Folder{}.WithContext(ctx).Save(stem+saveSuffix, w.Pattern, formats.JSON, false)
	return err
}

// noteSavePath runs before the board is written, and rewrites nothing that is right,
// so that a kill finds the note whole. Without it the work is only untitled.
func noteSavePath(stem, path string) {
	if path == "" {
		return
	}
	path, err := filepath.Abs(path)
	noted, _ := os.ReadFile(stem + fromSuffix)
	if err == nil && string(noted) != path {
		_ = os.WriteFile(stem+fromSuffix, []byte(path), 0o600)
	}
}
