package search

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"vie/sim"
)

// onEveryCore makes the tries that are numbered from 0 up to a total, with a judge for each
// core. It stops at the first error. A panic counts as one, since nothing else could catch it.
func (q Query) onEveryCore(ctx context.Context, total int64, try func(ctx context.Context, j *judge, number int64) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var workers sync.WaitGroup
	var next atomic.Int64
	cores := min(int64(runtime.GOMAXPROCS(0)), total)
	for range cores {
		workers.Go(func() {
			defer func() {
				if p := recover(); p != nil {
					stop(fmt.Errorf("a fault in vie stopped the search: %v\n%s", p, debug.Stack()))
				}
			}()
			j := q.newJudge(cmp.Or(q.Memory, sim.DefaultMemory()) / cores)
			defer j.close()
			for number := next.Add(1) - 1; number < total && ctx.Err() == nil; number = next.Add(1) - 1 {
				if err := try(ctx, j, number); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
