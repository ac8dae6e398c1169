// Package memory finds out how much memory an engine may use, and gives it
// arrays that grow without being copied. It knows nothing of cells.
package memory

import (
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// DefaultLimit returns the lesser of 2 GiB and a quarter of the memory that the
// process can have: the machine's, or that of its container or other cgroup.
func DefaultLimit() int64 { return defaultLimit() }

var defaultLimit = sync.OnceValue(func() int64 {
	ofCgroup, _ := memlimit.FromCgroup() // 0 where there is none
	return limitWithin(uint64(installed()), ofCgroup)
})

// limitWithin takes amounts of memory, with 0 for one that is not known.
func limitWithin(amounts ...uint64) int64 {
	limit := uint64(2 << 30)
	for _, amount := range amounts {
		if amount > 0 {
			limit = min(limit, amount/4)
		}
	}
	return int64(limit)
}
