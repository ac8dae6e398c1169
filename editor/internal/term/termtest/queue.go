package termtest

import (
	"bytes"
	"io"
	"math"
	"sync"
)

const unbounded = math.MaxInt

// A queue is a pipe with a buffer. A write goes in whole once there is any room.
type queue struct {
	mu       sync.Mutex
	changed  sync.Cond
	buf      bytes.Buffer
	capacity int
	stalled  bool
	closed   bool
}

func newQueue(capacity int) *queue {
	q := &queue{capacity: capacity}
	q.changed.L = &q.mu
	return q
}

func (q *queue) Read(p []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.buf.Len() == 0 {
		if q.closed {
			return 0, io.EOF
		}
		q.changed.Wait()
	}
	q.changed.Broadcast()
	return q.buf.Read(p)
}

func (q *queue) Write(p []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.closed && (q.stalled || q.buf.Len() >= q.capacity) {
		q.changed.Wait()
	}
	if q.closed {
		return 0, io.ErrClosedPipe
	}
	q.changed.Broadcast()
	return q.buf.Write(p)
}

func (q *queue) len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.buf.Len()
}

func (q *queue) stall(stalled bool) { q.change(func() { q.stalled = stalled }) }
func (q *queue) close()             { q.change(func() { q.closed = true }) }
func (q *queue) discard()           { q.change(q.buf.Reset) }

func (q *queue) change(apply func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	apply()
	q.changed.Broadcast()
}
