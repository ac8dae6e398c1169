package serve

import (
	"fmt"
	"io/fs"
	"path"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"vie/editor/internal/store"
	"vie/sim/board"
)

const (
	// smallSave is what a board may always add to its save on a visit: 40,000 cells.
	smallSave = 1 << 20
	// A measure of the disk is believed for so long.
	measureLasts = time.Second
)

// A quota is the disk that some boards may take, with their files and their history.
//
// A save is never refused, since work would be lost. So the quota refuses the edit, or the
// step of a run, whose save might not fit.
type quota struct {
	limit  int64
	what   string // that it is for, in a message
	boards func() []*servedBoard

	mu       sync.Mutex
	used     int64 // at the last measure, and what has been taken since
	measured time.Time
}

// A quotaKey names one of a person's two quotas. The second is for the shared boards that they
// made, so that no visitor there can use up the first.
type quotaKey struct {
	owner  string // the folder of their own board
	shared bool
}

// quota returns the one that a board counts against, if it belongs to a key.
func (b *servedBoard) quota(owner string) *quota {
	if path.Dir(b.folder) == sharedFolder {
		return b.all.sharedQuota(owner)
	}
	return b.all.ownQuota(b)
}

// ownQuota returns that of an own board.
func (all *boards) ownQuota(b *servedBoard) *quota {
	return all.quota(quotaKey{b.folder, false}, "your own board and files", func() []*servedBoard { return []*servedBoard{b} })
}

// sharedQuota returns that of the shared boards that belong to a key.
func (all *boards) sharedQuota(owner string) *quota {
	return all.quota(quotaKey{ownFolderOf(owner), true}, "one person's shared boards", func() (made []*servedBoard) {
		for _, b := range all.onDisk(sharedFolder) {
			if r, err := b.readRights(); err == nil && r.Owner == owner {
				made = append(made, b)
			}
		}
		return made
	})
}

func (all *boards) quota(key quotaKey, what string, boards func() []*servedBoard) *quota {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.quotas[key] == nil {
		all.quotas[key] = &quota{limit: all.config.Limits.Disk, what: what, boards: boards}
	}
	return all.quotas[key]
}

// take counts bytes that are about to be written, if there is room for them.
func (q *quota) take(bytes int64) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.fits(bytes) {
		return fmt.Errorf("it would pass the quota of %s of disk for %s", humanize.IBytes(uint64(q.limit)), q.what)
	}
	q.used += bytes
	return nil
}

// saveOf returns about the most that the save of a board takes, from its bytes in memory. A
// save lists a small board cell by cell, and also holds the board as it was before it ran.
func saveOf(cells board.Board, bytes int64) int64 {
	const mostListed, perListedCell, perByte = 1_000_000, 24, 9
	return max(perListedCell*min(cells.Occupied().Int64(), mostListed), perByte*bytes)
}

// mayGrow returns the sim.Options.MayGrow of a board that opens with some cells.
func (q *quota) mayGrow(b *servedBoard, opened board.Board) func(board.Board, int64) error {
	allowed := saveOf(opened, opened.Weight(board.Board{})) + smallSave
	return func(next board.Board, bytes int64) error {
		save := saveOf(next, bytes)
		if save <= allowed {
			return nil
		}
		q.mu.Lock()
		defer q.mu.Unlock()
		if !q.fits(save - b.saveBytes()) {
			return fmt.Errorf("so large a board would pass the quota of %s of disk for %s", humanize.IBytes(uint64(q.limit)), q.what)
		}
		return nil
	}
}

// fits measures again before it says no, since something may have been deleted.
func (q *quota) fits(bytes int64) bool {
	if q.used+bytes > q.limit || time.Since(q.measured) > measureLasts {
		q.used, q.measured = 0, time.Now()
		for _, b := range q.boards() {
			q.used += b.diskBytes()
		}
	}
	return q.used+bytes <= q.limit
}

// diskBytes returns the size of all that is in the board's folder, but for a save that is about
// to take the place of the last.
func (b *servedBoard) diskBytes() (total int64) {
	// What cannot be looked at has just been renamed or removed.
	_ = fs.WalkDir(b.root.FS(), b.folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && (path.Dir(name) != b.folder || !store.IsDraft(entry.Name())) {
			total += sizeOf(entry.Info())
		}
		return nil
	})
	return total
}

func (b *servedBoard) saveBytes() int64 { return sizeOf(b.root.Stat(b.path(saveFile))) }

// sizeOf is 0 for a file that is not there.
func sizeOf(info fs.FileInfo, err error) int64 {
	if err != nil {
		return 0
	}
	return info.Size()
}
