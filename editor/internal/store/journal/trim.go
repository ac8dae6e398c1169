package journal

import (
	"cmp"
	"errors"
	"math/bits"
	"os"
	"slices"
	"time"

	"vie/editor/internal/store"
	"vie/sim"
)

// A choice picks the steps that a trimmed journal keeps beside the present one, the most
// precious first.
type choice func(*index) []step

// byWorth puts the end of the work first. Then comes unsaved work that was replaced, the
// smallest first, so that no run of soups pushes out a drawing. Other edits follow, and last
// mere runs, which can be run again. Among equals the newest come first.
func byWorth(x *index) []step {
	const edits, runs = 100, 101 // beyond the bits of any population
	replaced, ending := x.replacedWork(), x.ending()
	rank := func(s step) int {
		_, isWork := replaced[s.ID]
		switch {
		case isWork && s.ID == ending.ID:
			return -1
		case isWork:
			return bits.Len64(uint64(s.Population.Int64()))
		case s.Kind != sim.Ran:
			return edits
		}
		return runs
	}
	return slices.SortedFunc(slices.Values(x.steps), func(a, b step) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.ID, a.ID))
	})
}

func onlyUnsavedWork(x *index) []step { return byWorth(x)[:len(x.replacedWork())] }

// onlyTheEnding is the least that is ever kept of unsaved work.
func onlyTheEnding(x *index) []step {
	if ending := x.ending(); ending.ID != x.present.ID {
		return []step{ending}
	}
	return nil
}

// A trimmed says what a journal holds after a trim.
type trimmed struct {
	size  int64
	moved map[ref]ref       // the new offsets of the objects that are left
	edits map[uint64]uint64 // the Edit of each step that is left
}

// trim rewrites a journal whose lock the caller holds. It keeps the present step, and those
// that are chosen until it has passed so many bytes.
func (k Kept) trim(choose choice, bytes int64) (trimmed, error) {
	draft := k.path(draftSuffix)
	defer func() { _ = os.Remove(draft) }()
	t, err := withIndex(k, true, func(s *source, x *index) (trimmed, error) {
		file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE, 0o600)
		if err != nil {
			return trimmed{}, err
		}
		c := copier{from: s, to: newAppender(file, 0), moved: map[ref]ref{}}
		edits := c.copyJournal(x, choose(x), bytes)
		err = cmp.Or(c.to.commit(), file.Close())
		if old, statErr := s.file.Stat(); statErr == nil { // its age is that of its last change
			_ = os.Chtimes(draft, time.Time{}, old.ModTime())
		}
		return trimmed{c.to.committed, c.moved, edits}, err
	})
	if err == nil {
		err = os.Rename(draft, k.path(journalSuffix))
	}
	if err == nil {
		syncFolder(k.In.Folder)
	}
	return t, store.WithoutPath(err)
}

// syncFolder makes a new name survive a power cut, where the system has a way.
func syncFolder(path string) {
	folder, err := os.Open(path)
	if err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// A copier copies objects from one journal to another, each once, without building a board.
type copier struct {
	from  *source
	to    *appender
	moved map[ref]ref
}

func (c *copier) copyJournal(x *index, chosen []step, bytes int64) (edits map[uint64]uint64) {
	const stepBytes = 400 // about, for its record
	last := x.last
	last.Present, last.Chart, last.Saved = x.describe(x.present), c.copy(last.Chart), map[uint64]bool{}
	kept, ending := map[uint64]step{x.present.ID: c.copyStep(x.present)}, x.ending()
	for _, s := range chosen {
		if c.to.size()+stepBytes*int64(len(kept)) > bytes {
			break
		}
		kept[s.ID] = c.copyStep(s)
	}
	if _, isKept := kept[ending.ID]; isKept {
		last.Present.Unsaved = x.isUnsaved(ending)
	}
	edits = map[uint64]uint64{}
	nearest, noted := map[uint64]uint64{}, map[string]bool{} // for each step, the last one that is kept on its line
	replacedBy := map[uint64]step{}                          // for a step that is dropped, the first replacement since that one
	for _, old := range x.steps {
		parent, _ := x.parentOf(old)
		s, isKept := kept[old.ID]
		replacement, wasReplaced := replacedBy[parent.ID]
		switch {
		case !isKept:
			nearest[old.ID] = nearest[parent.ID]
			if wasReplaced {
				replacedBy[old.ID] = replacement
			} else if old.Kind == sim.Replaced {
				replacedBy[old.ID] = old
			}
			continue
		case s.Kind == sim.Replaced:
		case wasReplaced: // or the work before it would seem to have gone on
			s.Kind, s.Label, s.Merged = sim.Replaced, replacement.Label, true
		case s.Parent != nearest[parent.ID]:
			s.Label = "several changes"
		}
		nearest[s.ID], s.Parent, edits[s.ID] = s.ID, nearest[parent.ID], s.Edit
		putRecord(c.to, stepFrame, s)
		if x.saved[s.Edit] {
			last.Saved[s.Edit] = true
		}
		if file, has := x.files[s.Source]; has && !noted[s.Source] {
			noted[s.Source] = true
			putRecord(c.to, fileFrame, fileNote{s.Source, file})
		}
	}
	putRecord(c.to, markFrame, last)
	return edits
}

func (c *copier) copyStep(s step) step {
	s.Info, s.Comments = c.copy(s.Info), c.copy(s.Comments)
	for _, w := range []*world{&s.World, &s.Origin, &s.Start} {
		w.Cells, w.Ants, w.Setting = c.copy(w.Cells), c.copy(w.Ants), c.copy(w.Setting)
	}
	return s
}

func (c *copier) copy(at ref) ref {
	if at == 0 || c.moved[at] != 0 || c.to.err != nil {
		return c.moved[at]
	}
	body, kids, err := c.from.object(at)
	switch {
	case err != nil:
		c.to.err = err
	case kids == nil:
		c.moved[at] = c.to.putObject(body, false)
	default:
		for q, kid := range kids {
			kids[q] = c.copy(kid)
		}
		c.moved[at] = c.to.putNode(*kids)
	}
	return c.moved[at]
}

// prune holds the journals of a folder to their age and their budget, the oldest first. The
// journals of saved work go before any other is touched. Then go the steps that led to unsaved
// work, and last the boards that were replaced. The board that unsaved work ends on never goes.
func prune(in store.Recovery) {
	type sized struct {
		Kept
		bytes   int64
		changed time.Time
	}
	var all []sized
	over := -in.Share()
	for _, k := range List(in) {
		if info, err := os.Stat(k.path(journalSuffix)); err == nil {
			all = append(all, sized{k, info.Size(), info.ModTime()})
			over += info.Size()
		}
	}
	slices.SortFunc(all, func(a, b sized) int { return a.changed.Compare(b.changed) })
	for pass, keep := range []choice{byWorth, onlyUnsavedWork, onlyTheEnding} {
		for i, k := range all {
			isOld := pass < 2 && time.Since(k.changed) > store.KeptFor
			if k.bytes > 0 && (over > 0 || isOld) && !k.InUse() {
				all[i].bytes = k.shrink(keep, k.bytes)
				over -= k.bytes - all[i].bytes
			}
		}
	}
}

// shrink deletes a journal that holds no unsaved work, and trims another. It returns the bytes
// that are left. One that cannot be read is left alone, since a later release may have written it.
func (k Kept) shrink(keep choice, bytes int64) int64 {
	lock, err := k.lock()
	if err != nil {
		return bytes
	}
	defer func() { _ = lock.Close() }()
	var hasWork, hasSpare bool
	_, err = withIndex(k, false, func(_ *source, x *index) (struct{}, error) {
		hasWork = x.isUnsaved(x.present) || len(x.replacedWork()) > 0
		hasSpare = len(keep(x))+1 < len(x.steps)
		return struct{}{}, nil
	})
	switch {
	case errors.Is(err, errEmpty), err == nil && !hasWork:
		if k.remove(lock) == nil {
			return 0
		}
	case hasSpare:
		if t, err := k.trim(keep, unlimited); err == nil {
			return t.size
		}
	}
	return bytes
}
