package action

import (
	"context"
	"errors"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/dustin/go-humanize"

	"vie/editor/internal/workspace"
	"vie/sim"
	"vie/sim/board"
)

// An action says what its next job needs, and await sets that aside in the budget or
// refuses the job.

// A need returns a number of bytes. It runs in the background, since it may weigh a board.
type need func() int64

// WillCopy says that the next job makes new cells of all that a board has in an area.
func (c *Call) WillCopy(cells board.Board, area board.Rect) {
	// A turn and a move each make a copy, and keep a table of the nodes that they have done.
	c.need = func() int64 { return cells.Crop(area).Weight(board.Board{}) * 5 / 2 }
}

// WillTake says that the next job takes so many bytes.
func (c *Call) WillTake(bytes int64) { c.need = func() int64 { return bytes } }

// WillRepeat says that the next job does what it has said once for each symmetric image.
func (c *Call) WillRepeat() {
	once, copies := c.need, int64(c.Tab.Brush.Symmetry.Copies())
	c.need = func() int64 { return once() * copies }
}

// EngineMemory returns the limit for the engines of the next job, which runs a board.
func (c *Call) EngineMemory() int64 {
	memory := max(1, min(c.Workspace.Budget().Limit()/2, c.Workspace.Budget().Room()/3))
	cells := c.Tab.World().Board
	c.need = func() int64 { return memory + min(memory, 2*cells.Weight(board.Board{})) }
	return memory
}

// MemoryToRead returns how large a board can be read now. Reading takes twice as much.
func (c *Call) MemoryToRead() int64 {
	return max(1, min(c.Workspace.Budget().Limit(), c.Workspace.Budget().Room()/2))
}

// WaitForAsides starts a job that makes a board to take the place of the tab's.
func WaitForAsides(ctx context.Context, tab *workspace.Tab, tell Progress) error {
	tell("first keeping the last board for :recover")
	defer tell("")
	return tab.WaitForAsides(ctx)
}

// reserve meets a need, which may be nil.
func (n need) reserve(ctx context.Context, budget *sim.Budget) (release func(), err error) {
	if n == nil {
		return func() {}, nil
	}
	release, err = budget.Reserve(ctx, n())
	return release, wordRefusal(err, budget)
}

// wordRefusal tells a person what follows from a lack of memory.
func wordRefusal(err error, budget *sim.Budget) error {
	if !errors.Is(err, board.ErrTooLarge) {
		return err
	}
	return fmt.Errorf("not done: %w of %s; --memory raises it", err, humanize.IBytes(uint64(budget.Limit())))
}

// ReserveWhileReading makes room for a board whose size is not known until it has been
// read. It reserves as much as the heap grows by, until ctx ends.
func ReserveWhileReading(ctx context.Context, budget *sim.Budget) {
	ticker := time.NewTicker(20 * time.Millisecond)
	defer ticker.Stop()
	for covered := heapBytes(); ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		// What is left is for a run, which would stop if it had no room at all.
		growth := min(heapBytes()-covered, budget.Room()/2)
		if growth < 1<<20 {
			continue
		}
		release, err := budget.Reserve(ctx, growth)
		if err == nil {
			defer release()
			covered += growth
		}
	}
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
