package overlay

import (
	"context"
	"sync"
	"sync/atomic"

	"vie/sim"
	"vie/sim/board"
)

// A share is one overlay's part of the memory: an engine, and the boards that it keeps.
type share struct {
	budget *sim.Budget
	engine *sim.Lease

	mu      sync.Mutex
	release func() // of the boards
	closed  atomic.Bool
}

// engineMemory returns the most that the engine of one overlay takes.
func engineMemory(budget *sim.Budget) int64 { return budget.Limit() / 4 }

func newShare(budget *sim.Budget) *share {
	return &share{budget: budget, engine: budget.NewLease(engineMemory(budget)), release: func() {}}
}

func sizeOf(b board.Board) int64 { return b.Weight(board.Board{}) }

// use runs work that makes so many bytes of boards, and leaves so many of them kept.
func (s *share) use(ctx context.Context, made, kept int64, work func(*sim.Stepper) error) error {
	err := s.engine.Use(ctx, made, work)
	if err == nil {
		s.keep(kept)
	}
	if s.closed.Load() { // while the work went on
		s.free()
	}
	return err
}

func (s *share) keep(bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release()
	s.release = s.budget.Hold(bytes)
}

// free gives it all back. The share can be used again.
func (s *share) free() {
	s.engine.Release()
	s.keep(0)
}

// close gives it all back for good, even what a job that is still running takes.
func (s *share) close() {
	s.closed.Store(true)
	s.free()
}
