package sim

import (
	"context"
	"sync"
	"sync/atomic"
)

// leastEngine is enough for the engine of a small board.
const leastEngine = 1 << 20

// A Lease is a Stepper that lives within a Budget. It keeps its cache from one use to
// the next, unless the Budget needs the room. It must be released.
type Lease struct {
	budget *Budget
	most   int64
	takes  claimKind // the most that others must give up for it

	inUse    sync.Mutex
	stepper  *Stepper
	engine   claim
	boards   claim       // of the work in progress
	unwanted atomic.Bool // whether the engine is to go once that work has ended
}

// NewLease returns a Lease whose engine takes at most so many bytes. It takes none
// until it is used.
func (b *Budget) NewLease(most int64) *Lease {
	l := &Lease{budget: b, most: max(most, 1), stepper: NewStepper(most)}
	l.engine.giveUp = l.Release
	l.boards.giveUp = func() {} // the work is waited for
	return l
}

// Use lends the Stepper to work that also makes so many bytes of boards. It serves one
// goroutine at a time. If there is no room it fails with board.ErrTooLarge.
func (l *Lease) Use(ctx context.Context, boards int64, work func(*Stepper) error) error {
	// An engine takes less than half as much as the boards that go in and come out.
	least := min(l.most, max(leastEngine, boards/4))
	release, err := l.budget.reserve(ctx, boards+least, l.takes)
	if err != nil {
		return err
	}
	l.inUse.Lock()
	defer l.endUse()
	l.budget.set(&l.boards, boards)
	l.fitEngine(least)
	release()
	return work(l.stepper)
}

// fitEngine gives the engine most of the room that there is. A new size costs it its
// cache, so it grows only to twice what it had.
func (l *Lease) fitEngine(least int64) {
	b := l.budget
	b.pool.mu.Lock()
	held := l.engine.bytes
	room := b.leftBy(cacheClaim) + held + l.boards.bytes + least // less what Use has reserved
	share := min(l.most, max(least, room/4*3))
	resize := held < least || share >= 2*held
	if resize {
		b.record(&l.engine, share)
	}
	b.pool.mu.Unlock()
	if resize {
		l.stepper.Close()
		l.stepper.memory = share
	}
}

func (l *Lease) endUse() {
	l.budget.set(&l.boards, 0)
	l.inUse.Unlock()
	if l.unwanted.Load() {
		l.Release()
	}
}

// Release frees the engine now or, if it is in use, as soon as that ends. Any goroutine
// may call it, and the Lease can be used again.
func (l *Lease) Release() {
	l.unwanted.Store(true)
	if !l.inUse.TryLock() {
		return
	}
	defer l.inUse.Unlock()
	l.unwanted.Store(false)
	l.stepper.Close()
	l.budget.set(&l.engine, 0)
}
