package sim

import (
	"sync"

	"vie/sim/board"
	"vie/sim/internal/memory"
)

// InstalledMemory returns the memory of the machine or, if that is less, of the process's
// container or other cgroup.
func InstalledMemory() int64 { return memory.Installed() }

// ErrCrowded is board.ErrTooLarge where the work would fit, but for other Budgets of a Pool.
var ErrCrowded error = crowded{}

type crowded struct{}

func (crowded) Error() string { return "other boards have the memory that it needs just now" }
func (crowded) Unwrap() error { return board.ErrTooLarge }

// A Pool shares one amount of memory among Budgets, such as those of a server's boards.
//
// Each Budget is assured of a part, whatever the others do. The rest is common, and goes to
// whichever asks first. One can take back the engines' caches of another, but never its undo
// history. Any goroutine may use a Pool.
type Pool struct {
	assured, common int64

	mu      sync.Mutex       // over its Budgets too
	budgets map[*Budget]bool // those that have a claim
}

// NewPool returns a Pool that keeps a process near a total. Half of that is assured, in
// equal parts, to so many Budgets.
func NewPool(total int64, budgets int) *Pool {
	capacity := capacityFor(min(total/2, mostMemory))
	return newPool(capacity/2/int64(budgets), capacity/2)
}

func newPool(assured, common int64) *Pool {
	return &Pool{assured: assured, common: common, budgets: map[*Budget]bool{}}
}

// NewBudget returns a Budget for a limit in bytes, whose memory comes out of the Pool.
func (p *Pool) NewBudget(limit int64) *Budget {
	limit = min(limit, mostMemory)
	return &Budget{pool: p, limit: limit, capacity: capacityFor(limit), claims: map[*claim]bool{}}
}

// mostFor returns what a Budget may hold beside the others' claims of a kind and above. It
// needs the mutex.
func (p *Pool) mostFor(b *Budget, kind claimKind) int64 {
	common := p.common
	for other := range p.budgets {
		if other != b {
			common -= max(0, other.claimed(min(kind, undoClaim))-p.assured)
		}
	}
	return p.assured + max(0, common)
}

// cachesBeside returns what gives up the caches that other Budgets keep in the common
// memory. It needs the mutex.
func (p *Pool) cachesBeside(b *Budget) (giveUps []func()) {
	for other := range p.budgets {
		if other != b && other.claimed(cacheClaim) > p.assured {
			giveUps = append(giveUps, other.giveUps(cacheClaim)...)
		}
	}
	return giveUps
}
