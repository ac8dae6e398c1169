package dense

import (
	"context"
	"math/bits"
	"sync"

	"vie/sim/board"
	"vie/sim/internal/kernel"
	"vie/sim/rule"
)

const (
	// A slab smaller than this spends more on halos and barriers than it gains.
	minSlabBits = 1 << 22
	minSlabRows = 512
	// One call of Advance steps about this many cells, a millisecond's work.
	cellsPerCall = 1 << 26
)

func layersOf(r rule.Rule) int { return 1 + bits.Len(uint(r.States()-2)) }

// Bytes returns about how much memory a finite grid takes in this engine.
func Bytes(r rule.Rule, g rule.Grid) float64 {
	width, height := g.Size()
	const copies = 2 + 2 // sheets and bitmap, and the exported tree at twice their size
	return copies*float64(layersOf(r))*float64(width+128)*float64(height+128)/8 + 200*float64(width+height)
}

// An Engine runs one rule on one finite grid.
type Engine struct {
	extent     board.Rect
	slabs      []*slab
	bitmap     *bitmap
	root       *board.Node // the last export
	generation int64
	round      int
}

// New returns an engine that uses at most the given number of goroutines.
func New(r rule.Rule, g rule.Grid, set kernel.Set, workers int) *Engine {
	e := &Engine{extent: board.Centred(g.Size())}
	width, height := int(e.extent.Width()), int(e.extent.Height())
	shiftX, shiftY := g.Shift()
	torus := g.Topology() == rule.Torus && shiftX == 0 && shiftY == 0
	straight := torus || g.Topology() == rule.Bounded
	count := 1
	if straight {
		count = max(1, min(workers, width*height*layersOf(r)/minSlabBits, height/minSlabRows))
	}
	for i := range count {
		e.slabs = append(e.slabs, &slab{own: height*(i+1)/count - height*i/count})
	}
	for i, s := range e.slabs {
		rows := s.own
		if count > 1 && (torus || i > 0) {
			s.above, s.first, rows = e.slabs[(i+count-1)%count], halo, rows+halo
		}
		if count > 1 && (torus || i < count-1) {
			s.below, rows = e.slabs[(i+1)%count], rows+halo
		}
		s.sheet = newSheet(kernel.Compile(r, set), set, e.extent.Min.Y+int64(height*i/count-s.first), width, rows)
		s.wrapX, s.wrapY = torus, torus && count == 1
		if !straight {
			s.planSeams(g, e.extent.Min)
		}
	}
	e.bitmap = newBitmap(e.extent, e.slabs[0].program.Layers())
	return e
}

// each runs a job on every slab at once.
func (e *Engine) each(job func(*slab)) {
	var others sync.WaitGroup
	for _, s := range e.slabs[1:] {
		others.Go(func() { job(s) })
	}
	job(e.slabs[0])
	others.Wait()
}

// Load replaces the cells.
func (e *Engine) Load(_ context.Context, b board.Board, generation int64) error {
	e.generation = generation
	e.bitmap.read(b.Crop(e.extent))
	e.each(func(s *slab) {
		s.transfer(e.bitmap, e.extent.Min.X, false)
		if s.shared() {
			s.publishEdges(e.round)
		}
	})
	return nil
}

// Advance goes on by at least one generation and at most n, and says how many.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if e.slabs[0].shared() {
		n = min(n, halo)
	} else {
		n = min(n, 1+cellsPerCall/((e.extent.Width()+64)*(e.extent.Height()+128)))
	}
	e.each(func(s *slab) {
		s.borrowEdges(e.round)
		for i := range n {
			s.step(e.generation + i)
		}
		if s.shared() {
			s.publishEdges(e.round + 1)
		}
	})
	e.generation += n
	e.round++
	return n, nil
}

// Board returns the cells.
func (e *Engine) Board(context.Context) (board.Board, error) {
	e.each(func(s *slab) { s.transfer(e.bitmap, e.extent.Min.X, true) })
	e.root = e.bitmap.tree(e.root)
	return board.FromRoot(e.root)
}

// Close does nothing: all of the engine's memory is in Go's heap.
func (e *Engine) Close() {}
