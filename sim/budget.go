package sim

import (
	"context"
	"sync"
	"time"

	"vie/sim/board"
	"vie/sim/internal/memory"
)

const (
	// spareBytes is the part of a Budget that does not grow with the limit.
	spareBytes = 48 << 20
	// runtimeBytes is what the rest of the program may keep in Go's heap.
	runtimeBytes = 56 << 20
	// reclaimPatience bounds the wait for work that is using the memory that is wanted.
	reclaimPatience = 5 * time.Second
)

// LimitProcess has Go's collector keep the whole process, with the engines' tables that
// lie outside its heap, near twice a memory limit. It is for a main program to call.
func LimitProcess(limit int64) { memory.LimitProcess(2*min(limit, mostMemory) + runtimeBytes) }

// mostMemory is more than any machine has, and small enough to add up.
const mostMemory = 1 << 56

// A Budget shares one memory limit among States, their engines, and whatever else makes
// boards. A single board may be as large as the limit. An edit or a step needs the old
// board beside the new, so all together may take nearly twice as much.
//
// Some of that memory can be had back: an engine's cache, and the undo history of large
// boards. The Budget takes it back when something needs the room. Any goroutine may use it.
type Budget struct {
	limit    int64
	capacity int64

	mu     sync.Mutex
	claims map[*claim]bool
}

// A claim is some of a Budget's memory. The Budget's mutex guards its bytes.
type claim struct {
	kind   claimKind
	bytes  int64
	giveUp func() // asks its holder to lower it, and does not wait; nil for a firm one
}

// A claimKind says how much is lost by giving a claim up, the least first.
type claimKind uint8

const (
	cacheClaim claimKind = iota // only time
	undoClaim
	firmClaim // it is never asked for
)

// NewBudget returns a Budget for a limit in bytes, or for DefaultMemory if that is 0.
func NewBudget(limit int64) *Budget {
	if limit <= 0 {
		limit = DefaultMemory()
	}
	limit = min(limit, mostMemory)
	// A quarter of the limit is left for garbage, and for a board that is being written.
	return &Budget{limit: limit, capacity: 2*limit - limit/4 + spareBytes, claims: map[*claim]bool{}}
}

// Limit returns the limit that the Budget was made with.
func (b *Budget) Limit() int64 { return b.limit }

// Room returns the most that Reserve would give now.
func (b *Budget) Room() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(0, b.leftBy(firmClaim))
}

// Reserve sets memory aside for some work, until release is called. It may wait for
// other work to give way. If there is no room it fails with board.ErrTooLarge.
func (b *Budget) Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	return b.reserve(ctx, bytes, undoClaim)
}

// Hold counts memory that is in use already, until release is called.
func (b *Budget) Hold(bytes int64) (release func()) {
	c := &claim{kind: firmClaim}
	b.set(c, bytes)
	return func() { b.set(c, 0) }
}

// reserve takes back claims up to a kind, if it must.
func (b *Budget) reserve(ctx context.Context, bytes int64, upTo claimKind) (release func(), err error) {
	c := &claim{kind: firmClaim}
	release = func() { b.set(c, 0) }
	// It is counted from now on, so that nobody else takes what is given up for it.
	if !b.admit(c, bytes, upTo+1) {
		return nil, board.ErrTooLarge
	}
	patience := time.After(reclaimPatience)
	for b.reclaim(upTo) {
		select {
		case <-time.After(2 * time.Millisecond):
		case <-patience:
			release()
			return nil, board.ErrTooLarge
		case <-ctx.Done():
			release()
			return nil, ctx.Err()
		}
	}
	return release, nil
}

// admit adds a claim if it fits beside those of a kind and above.
func (b *Budget) admit(c *claim, bytes int64, kept claimKind) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if bytes > b.leftBy(kept) {
		return false
	}
	c.bytes, b.claims[c] = bytes, true
	return true
}

// reclaim asks for memory back if too much is claimed, and reports whether it had to.
func (b *Budget) reclaim(upTo claimKind) bool {
	b.mu.Lock()
	over := b.leftBy(cacheClaim) < 0
	if b.leftBy(undoClaim) >= 0 { // the caches will do
		upTo = cacheClaim
	}
	var asked []func()
	for c := range b.claims {
		if over && c.kind <= upTo {
			asked = append(asked, c.giveUp)
		}
	}
	b.mu.Unlock()
	for _, giveUp := range asked {
		giveUp()
	}
	return len(asked) > 0
}

// leftBy returns the memory that the claims of a kind and above leave. It needs the mutex.
func (b *Budget) leftBy(kind claimKind) int64 {
	left := b.capacity
	for c := range b.claims {
		if c.kind >= kind {
			left -= c.bytes
		}
	}
	return left
}

func (b *Budget) set(c *claim, bytes int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	c.bytes = bytes
	if bytes > 0 {
		b.claims[c] = true
	} else {
		delete(b.claims, c)
	}
}
