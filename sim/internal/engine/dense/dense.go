package dense

import (
	"context"
	"sync"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

const (
	// A slab smaller than this spends more on halos and barriers than it gains.
	minSlabBits = 1 << 22
	minSlabRows = 512
	// One call of Advance steps about this many cells, a millisecond's work.
	cellsPerCall = 1 << 26
)

// Bytes returns about how much memory a rectangle takes in this engine.
func Bytes(r rule.Rule, extent board.Rect) float64 {
	width, height := float64(extent.Width()), float64(extent.Height())
	const copies = 3 + 2 // the sheets, Remember's copy and the bitmap, and the exported tree at twice their size
	return copies*float64(bitcells.Layers(r))*(width+128)*(height+128)/8 + 200*(width+height)
}

// HasSeams reports whether a grid's edges twist, fold or slide. Such a grid is stepped
// on one core.
func HasSeams(g rule.Grid) bool {
	shiftX, shiftY := g.Shift()
	plainTorus := g.Topology() == rule.Torus && shiftX == 0 && shiftY == 0
	return !plainTorus && g.Topology() != rule.Bounded && g.Topology() != rule.Infinite
}

// Slabs returns how many of the workers step a rectangle that has no seams.
func Slabs(r rule.Rule, extent board.Rect, workers int) int {
	bits := extent.Area().Float() * float64(bitcells.Layers(r))
	return int(max(1, min(float64(workers), bits/minSlabBits, float64(extent.Height()/minSlabRows))))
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
func New(r rule.Rule, g rule.Grid, set bitcells.Set, workers int) *Engine {
	return newEngine(r, g, board.Centred(g.Size()), set, workers)
}

// Within is New for any rectangle of the plane, outside which the cells stay dead.
func Within(r rule.Rule, extent board.Rect, set bitcells.Set, workers int) *Engine {
	return newEngine(r, rule.Grid{}, extent, set, workers)
}

func newEngine(r rule.Rule, g rule.Grid, extent board.Rect, set bitcells.Set, workers int) *Engine {
	e := &Engine{extent: extent}
	width, height := int(extent.Width()), int(extent.Height())
	straight := !HasSeams(g)
	torus := straight && g.Topology() == rule.Torus
	count := 1
	if straight {
		count = Slabs(r, extent, workers)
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
		s.sheet = newSheet(bitcells.Compile(r, set), set, e.extent.Min.Y+int64(height*i/count-s.first), width, rows)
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
