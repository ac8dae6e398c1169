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
		{0, 0, 2 * gib}, {64 * gib, 0, 2 * gib}, {4 * gib, 0, gib},
		{64 * gib, gib, gib / 4}, {4 * gib, 16 * gib, gib}, {4 * gib, math.MaxUint64, gib},
	} {
		got := limitWithin(c.machine, c.cgroup)
		if got != c.want {
			t.Errorf("with %d bytes, and %d in the cgroup: got %d, want %d", c.machine, c.cgroup, got, c.want)
		}
	}
}
