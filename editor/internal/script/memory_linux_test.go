//go:build !race

package script

import (
	"errors"
	"syscall"
	"testing"

	"vie/sim"
)

func TestOneGreedyStepIsEndedLongBeforeItIsDone(t *testing.T) {
	for _, text := range []string{"[0] * 60000000", "'a' * 1000000000"} { // a gigabyte each
		_, err := runOn(t.Context(), Sight{World: sim.NewWorld()}, text)
		var children syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children)
		if peak := children.Maxrss << 10; !errors.Is(err, errMemory) || peak > 600<<20 {
			t.Errorf("%s took %d MB, and gave %v", text, peak/1e6, err)
		}
	}
}
