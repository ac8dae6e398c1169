package memory

import (
	"math"
	"testing"
)

func TestTheDefaultLimitHeedsTheMachineAndTheCgroup(t *testing.T) {
	const gib = 1 << 30
	for _, c := range []struct {
		machine, cgroup uint64
		want            int64
	}{
		{0, 0, 8 * gib}, {64 * gib, 0, 64 * gib}, {64 * gib, gib, gib}, {4 * gib, 16 * gib, 4 * gib}, {4 * gib, math.MaxUint64, 4 * gib},
	} {
		got := leastKnown(c.machine, c.cgroup)
		if got != c.want {
			t.Errorf("with %d bytes, and %d in the cgroup: got %d, want %d", c.machine, c.cgroup, got, c.want)
		}
	}
}
