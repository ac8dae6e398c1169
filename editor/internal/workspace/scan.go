package workspace

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"vie/library"
)

// namingWait is how long an identification waits for files that are still unread.
const namingWait = 500 * time.Millisecond

// indexing has the editors of a server take turns, so that the first reads a new handout and
// the others find it in the index.
var indexing sync.Mutex

// A scan is the background job that lists the person's folders, and then reads them.
type scan struct {
	cancel context.CancelFunc
	latest atomic.Pointer[library.Library] // with all that it has learnt
	ended  chan struct{}
}

// Rescan brings the person's own entries up to date, in the background. The listing
// gains their names first, and then their facts as those are learnt.
func (c *Catalogue) Rescan() {
	if c.scan != nil {
		c.scan.cancel()
	}
	s := &scan{ended: make(chan struct{})}
	c.scan = s
	builtin, folders, indexFile, jobs := c.builtin, c.folders, c.indexFile, c.jobs
	may := library.Resources{Cores: runtime.GOMAXPROCS(0) - 1, Memory: c.memory} // with no core to spare, keys would wait their turn
	s.cancel = jobs.Go(func(ctx context.Context) func() {
		defer close(s.ended)
		publish := func(l *library.Library, unread int) {
			s.latest.Store(l)
			jobs.Post(func() { c.hear(s, unread) })
		}
		all, problems := builtin().With(ctx, folders...)
		publish(all, 0)
		var unsaved error
		if indexFile != "" {
			indexing.Lock()
			defer indexing.Unlock()
			all, unsaved = all.Indexed(ctx, indexFile, may, func(p library.Progress) { publish(p.Library, p.Total-p.Done) })
			publish(all, 0)
		}
		return func() { c.warnOf(s, problems, unsaved) }
	})
}

// hear takes what a scan has learnt, unless another has replaced it.
func (c *Catalogue) hear(s *scan, unread int) {
	if c.scan == s {
		c.library, c.indexing = s.latest.Load(), unread > 0
	}
}

func (c *Catalogue) warnOf(s *scan, unlisted []error, unsaved error) {
	switch {
	case c.scan != s:
	case len(unlisted) > 0:
		c.status.Warn(fmt.Sprintf("Part of the library cannot be read: %v", unlisted[0]))
	case unsaved != nil:
		c.status.Warn(unsaved.Error())
	}
}

// Names returns a function that gives a library to name objects from. Any goroutine may
// call that. It never waits long, so it may lack files that have yet to be read.
func (c *Catalogue) Names() func(context.Context) *library.Library {
	c.Load()
	s, known := c.scan, c.library
	return func(ctx context.Context) *library.Library {
		select {
		case <-s.ended:
		case <-ctx.Done():
		case <-time.After(namingWait):
		}
		latest := s.latest.Load()
		if latest != nil {
			return latest
		}
		return known
	}
}
