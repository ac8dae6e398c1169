package memory

import (
	"runtime/debug"
	"sync"
)

// Go's collector does not know of the Arrays that lie outside its heap, so its limit is
// lowered by as much as they take.
var process struct {
	sync.Mutex
	limit   int64 // 0 for none
	outside int64
}

// LimitProcess has the collector keep its heap and all Arrays together near a limit.
func LimitProcess(bytes int64) {
	process.Lock()
	defer process.Unlock()
	process.limit = bytes
	tellCollector()
}

// countOutside records that Arrays outside the heap have grown, or shrunk.
func countOutside(more int64) {
	if more == 0 {
		return
	}
	process.Lock()
	defer process.Unlock()
	const step = 1 << 20 // telling the collector stops every goroutine for a moment
	before := process.outside
	process.outside += more
	if process.limit > 0 && process.outside/step != before/step {
		tellCollector()
	}
}

func tellCollector() {
	debug.SetMemoryLimit(max(process.limit-process.outside, process.limit/4))
}
