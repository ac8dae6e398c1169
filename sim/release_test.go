package sim

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"vie/sim/board"
)

// resident returns the bytes that the process has in memory, once Go has given back
// all that it can.
func resident(t *testing.T) int64 {
	debug.FreeOSMemory()
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil || testing.Short() {
		t.Skip("it needs Linux's /proc, and no race detector or emulator")
	}
	var size, pages int64
	if _, err := fmt.Sscan(string(text), &size, &pages); err != nil {
		t.Fatal(err)
	}
	return pages * int64(os.Getpagesize())
}

// filledStepper returns a Stepper whose tables hold some tens of megabytes.
func filledStepper(t *testing.T) *Stepper {
	s := NewStepper(0)
	for seed := range uint64(40) {
		w := NewWorld()
		w.Board, _ = board.Random(board.Centred(64, 64), 0.5, seed)
		if _, err := s.Advance(t.Context(), w, 1<<14); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestAStepperGivesItsMemoryBackWhenClosedOrDropped(t *testing.T) {
	const large = 10 << 20
	for _, closed := range []bool{true, false} {
		before := resident(t)
		s := filledStepper(t)
		held := resident(t) - before
		runtime.KeepAlive(s)
		if held < large {
			t.Fatalf("it holds only %d bytes, too few to tell", held)
		}
		var left int64
		if closed {
			s.Close()
			left = resident(t) - before
			runtime.KeepAlive(s)
		} else {
			left = held
			for tries := 0; tries < 500 && left > held/3; tries++ { // a cleanup runs in its own time
				time.Sleep(10 * time.Millisecond)
				left = resident(t) - before
			}
		}
		if left > held/3 {
			t.Errorf("closed %v: %d of its %d bytes are left", closed, left, held)
		}
	}
}
