package script

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"

	"vie/sim"
)

const (
	// bytesForAValue is about what a number or a cell takes in a list.
	bytesForAValue = 128
	// ownBytes is what the process keeps before the script has begun.
	ownBytes = 8 << 20
	// mostStack is reached only by values that lie within each other 100,000 deep.
	mostStack = 32 << 20
)

// holdToLimit keeps the script's process within the bound of any vie: twice the limit, and
// 100 MB. Its engines take half the limit, and its heap the rest.
//
// A script that gathers more than the limit is stopped at its next step, which gives the
// error a line. One step that takes too much at once cannot be waited for, so the process
// ends. Such a step can hold up every goroutine, this watch too, so watchMemory is the one
// to rely on where it works.
func holdToLimit(limit int64, thread *starlark.Thread) {
	debug.SetMaxStack(mostStack)
	sim.LimitProcess(limit / 4 * 3)
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	go func() {
		for range time.Tick(2 * time.Millisecond) {
			metrics.Read(samples)
			live, withGarbage := int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
			if withGarbage > limit/2*3+72<<20 {
				fmt.Fprintln(os.Stderr, "out of memory")
				os.Exit(1)
			}
			if live > limit+ownBytes {
				thread.Cancel(errMemory.Error())
			}
		}
	}()
}

// watchMemory kills the process if it nears the bound, until the context ends. It runs in the
// editor's process, and only where the system has /proc.
func (p *process) watchMemory(ctx context.Context, limit int64) {
	figures := fmt.Sprintf("/proc/%d/statm", p.cmd.Process.Pid)
	ticker := time.NewTicker(4 * time.Millisecond)
	defer ticker.Stop()
	for ; ctx.Err() == nil; <-ticker.C {
		var all, resident, ofFiles int64 // in pages
		text, _ := os.ReadFile(figures)
		if _, err := fmt.Sscan(string(text), &all, &resident, &ofFiles); err != nil {
			return
		}
		if (resident-ofFiles)*int64(os.Getpagesize()) > 2*limit+64<<20 {
			p.outgrown.Store(true)
			_ = p.cmd.Process.Kill() // which fails if it has ended
			return
		}
	}
}
