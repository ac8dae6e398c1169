package sim

import (
	"context"
	"errors"
	"time"

	"vie/sim/board"
	"vie/sim/internal/memory"
	"vie/sim/rule"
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
	pool     *Pool // whose mutex guards the rest

	claims map[*claim]bool
	totals [firmClaim + 1]int64 // of each kind
}

// A claim is some of a Budget's memory. The Pool's mutex guards its bytes.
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
	return newPool(capacityFor(min(limit, mostMemory)), 0).NewBudget(limit)
}

// capacityFor leaves a quarter of the limit for garbage, and for a board that is being written.
func capacityFor(limit int64) int64 { return 2*limit - limit/4 + spareBytes }

// Limit returns the limit that the Budget was made with.
func (b *Budget) Limit() int64 { return b.limit }

// Room returns the most that Reserve would give now.
func (b *Budget) Room() int64 { return b.room(firmClaim) }

// room returns what can be had without taking back claims of a kind and above.
func (b *Budget) room(kept claimKind) int64 {
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	return max(0, b.leftBy(kept))
}

// Allowance returns what a lesser use, such as a preview or the undo history that is never
// given up, may take without asking: an eighth of the limit, or less in a Pool.
func (b *Budget) Allowance() int64 { return min(b.limit/8, b.pool.assured/4) }

// Reserve sets memory aside for some work, until release is called. It may wait for
// other work to give way. If there is no room it fails with board.ErrTooLarge, which
// may be ErrCrowded.
func (b *Budget) Reserve(ctx context.Context, bytes int64) (release func(), err error) {
	return b.reserve(ctx, bytes, undoClaim)
}

// ForReading sets memory aside for work that reads a board, whose size is not known until
// then. The work is given the limit for that board: first what costs nobody anything and, each
// time that it fails for want of memory, more.
func (b *Budget) ForReading(ctx context.Context, read func(memory int64) error) (err error) {
	const least = 4 << 20
	// Reading takes twice as much as the board.
	most, tried := max(1, min(b.limit, b.Room()/2)), int64(0)
	for _, memory := range [...]int64{b.room(cacheClaim) / 4, b.room(undoClaim) / 2, most} {
		memory = min(max(memory, least), most)
		if memory <= tried {
			continue
		}
		tried = memory
		err = b.within(ctx, 2*memory-memory/4, func() error { return read(memory) }) // a run goes on in what is left
		if !errors.Is(err, board.ErrTooLarge) && !errors.Is(err, rule.ErrTableTooLarge) {
			return err
		}
	}
	if most < b.limit && b.isCrowded(2*most+2) {
		return ErrCrowded
	}
	return err
}

func (b *Budget) within(ctx context.Context, bytes int64, work func() error) error {
	release, err := b.Reserve(ctx, bytes)
	if err != nil {
		return err
	}
	defer release()
	return work()
}

// isCrowded reports whether so many more bytes would fit if the Pool had no other Budget.
func (b *Budget) isCrowded(bytes int64) bool {
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	alone := min(b.capacity, b.pool.assured+b.pool.common)
	return b.claimed(firmClaim)+bytes <= alone && b.pool.mostFor(b, cacheClaim) < alone
}

func (b *Budget) refusal(bytes int64) error {
	if b.isCrowded(bytes) {
		return ErrCrowded
	}
	return board.ErrTooLarge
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
		return nil, b.refusal(bytes)
	}
	patience := time.After(reclaimPatience)
	for b.reclaim(upTo) {
		select {
		case <-time.After(2 * time.Millisecond):
		case <-patience:
			release()
			return nil, b.refusal(bytes)
		case <-ctx.Done():
			release()
			return nil, ctx.Err()
		}
	}
	return release, nil
}

// admit adds a claim if it fits beside those of a kind and above.
func (b *Budget) admit(c *claim, bytes int64, kept claimKind) bool {
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	if bytes > b.leftBy(kept) {
		return false
	}
	b.record(c, bytes)
	return true
}

// reclaim asks for memory back if too much is claimed, and reports whether it had to.
func (b *Budget) reclaim(upTo claimKind) bool {
	asked := b.toReclaim(upTo)
	for _, giveUp := range asked {
		giveUp()
	}
	return len(asked) > 0
}

func (b *Budget) toReclaim(upTo claimKind) []func() {
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	if b.leftBy(cacheClaim) >= 0 {
		return nil
	}
	if b.leftBy(undoClaim) >= 0 { // the caches will do
		upTo = cacheClaim
	}
	asked := b.giveUps(upTo)
	if b.claimed(undoClaim) > b.pool.mostFor(b, cacheClaim) { // its own will not
		asked = append(asked, b.pool.cachesBeside(b)...)
	}
	return asked
}

func (b *Budget) set(c *claim, bytes int64) {
	b.pool.mu.Lock()
	defer b.pool.mu.Unlock()
	b.record(c, bytes)
}

// All that follows needs the mutex.

func (b *Budget) giveUps(upTo claimKind) (giveUps []func()) {
	for c := range b.claims {
		if c.kind <= upTo {
			giveUps = append(giveUps, c.giveUp)
		}
	}
	return giveUps
}

// claimed returns the bytes of the claims of a kind and above.
func (b *Budget) claimed(kind claimKind) (bytes int64) {
	for _, total := range b.totals[kind:] {
		bytes += total
	}
	return bytes
}

// leftBy returns the memory that the claims of a kind and above leave.
func (b *Budget) leftBy(kind claimKind) int64 {
	return min(b.capacity, b.pool.mostFor(b, kind)) - b.claimed(kind)
}

func (b *Budget) record(c *claim, bytes int64) {
	b.totals[c.kind] += bytes - c.bytes
	c.bytes, b.claims[c], b.pool.budgets[b] = bytes, true, true
	if bytes == 0 {
		delete(b.claims, c)
	}
	if len(b.claims) == 0 {
		delete(b.pool.budgets, b)
	}
}
