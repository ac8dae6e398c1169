// Package memory finds out how much memory an engine may use, and gives it
// arrays that grow without being copied. It knows nothing of cells.
package memory

import (
	"math"
	"slices"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// DefaultLimit returns the lesser of 2 GiB and a quarter of the memory that is Installed.
func DefaultLimit() int64 { return min(2<<30, Installed()/4) }

// Installed returns the memory that the process can have: the machine's, or that of its
// container or other cgroup.
func Installed() int64 { return onceInstalled() }

var onceInstalled = sync.OnceValue(func() int64 {
	ofCgroup, _ := memlimit.FromCgroup() // 0 where there is none
	return leastKnown(uint64(installed()), ofCgroup)
})

// leastKnown takes amounts of memory, with 0 for one that is not known. If none is, it
// supposes 8 GiB.
func leastKnown(amounts ...uint64) int64 {
	known := slices.DeleteFunc(amounts, func(amount uint64) bool { return amount == 0 || amount > math.MaxInt64 })
	if len(known) == 0 {
		return 8 << 30
	}
	return int64(slices.Min(known))
}
