package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"vie/editor/internal/store"
)

// This file deletes what a person asks to have deleted. One journal holds every board that has
// been in a tab, so each way to delete spares the others.

// Discard deletes the board that the journal ends on, with its history. Unsaved boards that
// were replaced are listed on their own, and stay.
func (k Kept) Discard() error {
	return k.keepOnly(func(x *index) []step {
		began, spared := x.beginnings(), map[uint64]bool{}
		for id := range x.replacedWork() {
			spared[began[id]] = true
		}
		delete(spared, began[x.ending().ID])
		return x.stepsExcept(func(s step) bool { return !spared[began[s.ID]] })
	})
}

// Forget deletes a board that was replaced, with all the steps by which it was made.
func (k Kept) Forget(id uint64) error { return k.keepOnly(without(id)) }

// Forget is Kept.Forget for a journal that is being written.
func (j *Journal) Forget(id uint64) error {
	j.disk.Lock()
	defer j.disk.Unlock()
	return j.rewrite(without(id), unlimited)
}

// HoldsFile reports whether any board in the journal was opened from a file, or saved in it.
func (k Kept) HoldsFile(path string) bool {
	holds, _ := withIndex(k, false, func(_ *source, x *index) (bool, error) {
		return len(withoutFile(path)(x)) < len(x.steps), nil
	}) // one that cannot be read cannot be trimmed either
	return holds
}

// ForgetFile deletes those boards.
func (k Kept) ForgetFile(path string) error { return k.keepOnly(withoutFile(path)) }

// without keeps all but the steps of one board, from its beginning on.
func without(id uint64) choice {
	return func(x *index) []step {
		began := x.beginnings()
		return x.stepsExcept(func(s step) bool { return began[s.ID] == began[id] })
	}
}

func withoutFile(path string) choice {
	return func(x *index) []step {
		isOf := map[string]bool{}
		for source, file := range x.files {
			isOf[source] = describe(step{}, file, false).IsOf(path)
		}
		return x.stepsExcept(func(s step) bool { return isOf[s.Source] })
	}
}

func (x *index) stepsExcept(unwanted func(step) bool) []step {
	return slices.DeleteFunc(slices.Clone(x.steps), unwanted)
}

// keepOnly deletes all but the chosen steps, be it the present one. If they have no cells, the
// whole journal goes.
func (k Kept) keepOnly(choose choice) error {
	lock, err := k.lock()
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	hasCells, err := withIndex(k, true, func(_ *source, x *index) (bool, error) {
		return slices.ContainsFunc(choose(x), func(s step) bool { return !s.isBlank() }), nil
	})
	if err != nil {
		return err
	}
	if !hasCells {
		return k.remove(lock)
	}
	_, err = k.trim(func(x *index) []step {
		kept := choose(x)
		x.endAmong(kept)
		return kept
	}, unlimited)
	return err
}

// endAmong makes one of some steps the present one, unless one is. That is the last unsaved
// work among them, or else the last of all. It was left on purpose, so it needs no reminder.
func (x *index) endAmong(steps []step) {
	if slices.ContainsFunc(steps, func(s step) bool { return s.ID == x.present.ID }) {
		return
	}
	ending, replaced := steps[len(steps)-1], x.replacedWork()
	for _, s := range steps {
		if _, isWork := replaced[s.ID]; isWork {
			ending = s
		}
	}
	x.present, x.last.Quit, x.last.Chart, x.last.View = ending, true, 0, nil
}

func (k Kept) remove(lock *flock.Flock) error {
	err := os.Remove(k.path(journalSuffix))
	_ = os.Remove(k.path(draftSuffix))
	_ = lock.Close()
	_ = os.Remove(k.path(lockSuffix))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("it cannot be deleted: %w", store.WithoutPath(err))
	}
	return nil
}
