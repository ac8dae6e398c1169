// Package recovery keeps work that is not saved in files, and finds them again. Each file
// is an ordinary save. Beside that of a board which is being edited is a lock, which its
// editor holds while it lives and the system frees when it dies. The package knows nothing
// of tabs or screens.
package recovery

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"vie/formats"
	"vie/sim/board"
)

// delay gathers a burst of changes into one write.
const delay = time.Second

// Work is what an editor holds.
type Work struct {
	Pattern formats.Pattern
	Version
}

// A Version tells one Work from the next. A move of the view makes no new one.
type Version struct {
	Revision uint64
	SavePath string
	Unsaved  bool
}

// An aside is work that is about to leave the board, and gets a file of its own.
type aside struct {
	kind   Kind
	work   Work
	number int // counted from 1
}

// A Keeper writes the recovery files of one tab, on a goroutine of its own.
type Keeper struct {
	folder   string
	wake     chan struct{}
	failures chan error
	stop     context.CancelFunc
	running  sync.WaitGroup

	mu      sync.Mutex
	latest  Work    // its Pattern is dropped once it is written
	asides  []aside // that are not yet written
	count   int     // of all the asides so far
	tried   int     // how many of those have been written, or have failed
	quiet   int     // how many of those need no reminder
	writing Version
	abandon context.CancelFunc // ends the write of that version; nil if there is none

	disk    sync.Mutex // is held over each write, and guards the rest
	stem    string
	lock    *flock.Flock
	written Version
	edited  string         // the stem of the last aside of that kind
	loud    map[int]string // by number, the stems of the asides that are not yet marked as quiet

	// save is write, unless a test is watching.
	save func(ctx context.Context, stem string, w Work) error
}

// Start returns a Keeper, which must be closed. It touches no file until there is
// unsaved work.
func Start(folder string) *Keeper {
	ctx, stop := context.WithCancel(context.Background())
	k := &Keeper{
		folder: folder, stem: Unsaved.newStem(folder), save: write, loud: map[int]string{},
		wake: make(chan struct{}, 1), failures: make(chan error, 1), stop: stop,
	}
	k.running.Go(func() { k.run(ctx) })
	return k
}

// Offer replaces the work that waits to be written. It never waits for the disk.
func (k *Keeper) Offer(w Work) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if w.Version != k.latest.Version {
		k.latest = w
		k.wakeWriter()
	}
}

// SetAside keeps work that is about to leave the board. It reaches the disk before any
// work that is offered later, and so before the file that now holds it is replaced. One
// that is Edited takes the place of the Keeper's last.
func (k *Keeper) SetAside(kind Kind, w Work) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if kind == Edited {
		k.asides = slices.DeleteFunc(k.asides, func(a aside) bool { return a.kind == Edited })
	}
	k.count++
	k.asides = append(k.asides, aside{kind, w, k.count})
	k.wakeWriter()
}

// WaitForAsides waits until what has been set aside has left the memory, unless that
// takes no more than so many bytes. Large boards are made faster than they are written.
func (k *Keeper) WaitForAsides(ctx context.Context, harmless int64) error {
	bytes, count := k.backlog()
	for bytes > harmless && !k.hasTried(count) {
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// backlog returns the memory that the unwritten asides take, and the count of all so far.
func (k *Keeper) backlog() (bytes int64, count int) {
	k.mu.Lock()
	waiting, count := slices.Clone(k.asides), k.count
	k.mu.Unlock()
	for _, a := range waiting {
		bytes += a.work.Pattern.World.Board.Weight(board.Board{})
		if a.work.Pattern.Origin != nil {
			bytes += a.work.Pattern.Origin.Board.Weight(board.Board{})
		}
	}
	return bytes, count
}

func (k *Keeper) hasTried(count int) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.tried >= count
}

func (k *Keeper) wakeWriter() {
	select {
	case k.wake <- struct{}{}:
	default:
	}
}

// Failures tells of the first of each series of failed writes.
func (k *Keeper) Failures() <-chan error { return k.failures }

// Flush writes all that waits, now. A write of older work is abandoned, and one of the
// latest is not repeated.
func (k *Keeper) Flush() error {
	k.mu.Lock()
	if k.abandon != nil && k.writing != k.latest.Version {
		k.abandon()
	}
	k.mu.Unlock()
	return k.catchUp(context.Background())
}

// Quieten marks what has been set aside so far as needing no reminder.
func (k *Keeper) Quieten() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.quiet = k.count
	k.wakeWriter()
}

// Close writes all that waits, or removes the board's file if that is saved.
func (k *Keeper) Close() error {
	err := k.Flush()
	k.stop()
	k.running.Wait()
	k.disk.Lock()
	defer k.disk.Unlock()
	if k.lock == nil {
		return err
	}
	_ = k.lock.Close()
	if k.written.Unsaved {
		prune(k.folder, Unsaved)
	} else {
		Entry{Path: k.stem + saveSuffix}.Discard()
	}
	return err
}

func (k *Keeper) run(ctx context.Context) {
	failing := false
	for rest := delay / 4; ; {
		select {
		case <-k.wake:
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(rest):
		case <-ctx.Done():
			return
		}
		began := time.Now()
		err := k.catchUp(ctx)
		if errors.Is(err, context.Canceled) {
			continue
		}
		rest = min(delay+4*time.Since(began), 3*delay) // a large board is written less often
		if err != nil {
			k.wakeWriter() // to try again
		}
		if err != nil && !failing {
			select {
			case k.failures <- err:
			default:
			}
		}
		failing = err != nil
	}
}
