package workspace

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"vie/sim"
)

func TestFruitlessSearchesLeaveMostOfTheCoreToAClass(t *testing.T) {
	for boards, want := range map[int]struct{ leastShare, mostShare float64 }{1: {1, 1}, 30: {0.2, 0.35}} {
		synctest.Test(t, func(t *testing.T) { // whose clock is not the real one
			turns, began := &turns{taken: make(chan struct{}, 1)}, time.Now()
			var busy time.Duration
			var class sync.WaitGroup
			for range boards {
				class.Go(func() {
					turns.take(t.Context(), time.Second, func(limit time.Duration) sim.Fate {
						time.Sleep(limit)
						busy += limit
						return sim.Fate{}
					})
				})
			}
			class.Wait()
			took := time.Since(began)
			share := busy.Seconds() / took.Seconds()
			if share < want.leastShare || share > want.mostShare || took > time.Duration(boards)*time.Second || len(turns.taken) > 0 {
				t.Errorf("%d boards searched for %v of %v, and %d turns are still taken", boards, busy, took, len(turns.taken))
			}
		})
	}
}
