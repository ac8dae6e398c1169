package workspace

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"vie/sim"
)

// turnRest is how many times as long as a fruitless search its core rests, if others wait.
const turnRest = 3

// turns share some cores among the searches for boards' fates. A class may run thirty boards
// that never settle, and their keys must not wait behind those searches.
type turns struct {
	taken   chan struct{} // a token for each core that searches or rests
	waiting atomic.Int64
}

var fateTurns = &turns{taken: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))}

// take waits for a turn, and searches. The longer the queue, the less of the time it gives.
func (t *turns) take(ctx context.Context, limit time.Duration, search func(time.Duration) sim.Fate) (fate sim.Fate) {
	t.waiting.Add(1)
	select {
	case t.taken <- struct{}{}:
	case <-ctx.Done():
		t.waiting.Add(-1)
		return sim.Fate{}
	}
	others, began := t.waiting.Add(-1), time.Now()
	defer func() {
		if fate.Outcome == "" && ctx.Err() == nil && t.waiting.Load() > 0 {
			time.AfterFunc(turnRest*time.Since(began), func() { <-t.taken })
		} else {
			<-t.taken
		}
	}()
	return search(limit / time.Duration(max(1, others)))
}
