// Package recovery keeps unsaved work in a file, and finds the files that editors
// which did not end well have left. Each file is an ordinary save. Beside it is a
// lock, which its editor holds while it lives and the system frees when it dies.
package recovery

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"vie/editor/internal/store"
	"vie/formats"
)

const (
	// delay gathers a burst of changes into one write.
	delay = time.Second

	prefix     = "recovered-"
	saveSuffix = ".vie.json"
	lockSuffix = ".lock"
	fromSuffix = ".from" // holds the path at which the work would have been saved
)

// Work is what an editor holds.
type Work struct {
	Pattern  formats.Pattern
	SavePath string
	Unsaved  bool
}

// A Keeper writes one editor's recovery file, on a goroutine of its own.
type Keeper struct {
	stem     string
	lock     *flock.Flock
	latest   chan Work // the newest offer that is not yet written
	failures chan error
	stop     chan struct{}
	done     chan struct{}
	written  bool
	failing  bool
}

// Start returns a Keeper, which must be closed. It touches no file until there is
// unsaved work.
func Start(folder string) *Keeper {
	k := &Keeper{
		stem:   filepath.Join(folder, prefix+time.Now().Format("20060102-150405-")+rand.Text()[:6]),
		latest: make(chan Work, 1), failures: make(chan error, 1),
	}
	k.resume()
	return k
}

// Offer replaces the work that waits to be written. It never blocks. Only one
// goroutine may offer.
func (k *Keeper) Offer(w Work) {
	select {
	case <-k.latest:
	default:
	}
	k.latest <- w
}

// Failures tells of the first of each series of failed writes.
func (k *Keeper) Failures() <-chan error { return k.failures }

// Flush writes the work now, as before the process is stopped.
func (k *Keeper) Flush(w Work) error {
	k.halt()
	defer k.resume()
	return k.keep(w)
}

func (k *Keeper) resume() {
	k.stop, k.done = make(chan struct{}), make(chan struct{})
	go k.run()
}

func (k *Keeper) halt() {
	close(k.stop)
	<-k.done
}

// Close writes the last work now, or removes the file if that is saved.
func (k *Keeper) Close(last Work) error {
	k.halt()
	err := k.keep(last)
	if k.lock != nil {
		_ = k.lock.Close()
		if !k.written {
			remove(k.stem)
			_ = os.Remove(k.stem + lockSuffix)
		}
	}
	return err
}

func (k *Keeper) run() {
	defer close(k.done)
	for rest := delay / 4; ; {
		var w Work
		select {
		case w = <-k.latest:
		case <-k.stop:
			return
		}
		select {
		case <-time.After(rest):
		case <-k.stop:
			return
		}
		select {
		case w = <-k.latest:
		default:
		}
		began := time.Now()
		err := k.keep(w)
		rest = min(delay+4*time.Since(began), 3*delay) // a large board is written less often
		if err != nil && !k.failing {
			select {
			case k.failures <- err:
			default:
			}
		}
		k.failing = err != nil
	}
}

func (k *Keeper) keep(w Work) error {
	if !w.Unsaved {
		if k.written {
			k.written = false
			remove(k.stem)
		}
		return nil
	}
	if k.lock == nil {
		if err := os.MkdirAll(filepath.Dir(k.stem), 0o700); err != nil {
			return err
		}
		// Where a file system has no locks the work is still worth keeping.
		k.lock = flock.New(k.stem + lockSuffix)
		_, _ = k.lock.TryLock()
	}
	k.noteSavePath(w.SavePath)
	if _, err := (store.Folder{}).Save(k.stem+saveSuffix, w.Pattern, formats.JSON, false); err != nil {
		return err
	}
	k.written = true
	return nil
}

// noteSavePath runs before the board is written, and rewrites nothing that is right,
// so that a kill finds the note whole. Without it the work is only untitled.
func (k *Keeper) noteSavePath(path string) {
	path, err := filepath.Abs(path)
	if noted, _ := os.ReadFile(k.stem + fromSuffix); err == nil && string(noted) != path {
		_ = os.WriteFile(k.stem+fromSuffix, []byte(path), 0o600)
	}
}

func remove(stem string) {
	_ = os.Remove(stem + saveSuffix)
	_ = os.Remove(stem + fromSuffix)
}
