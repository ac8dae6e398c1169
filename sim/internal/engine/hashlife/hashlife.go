package hashlife

import (
	"context"
	"errors"
	"math/bits"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// An Engine runs one rule. It must be closed.
type Engine struct {
	store
	exchange
	sweeper
	walls      walls
	work       Work
	kernel     Kernel
	bits       layerKernel // the kernel again if the engine came from New, or else zero
	baseLevel  int         // of four leaves, which the kernel steps
	alternates bool

	tree        tree
	generation  int64
	stride      int64 // the longest leap to try: it grows with success and shrinks at the memory limit
	growthDelay int   // how many leaps must fit before the stride grows again
	easyGrowth  easyGrowth
	single      singleStep
	parting     parting

	batches  [maxLevel + 1]*batch // by level
	keys     [maxJoins]key        // for joinAll
	joined   [maxJoins]id         // from it
	lastFilm film

	ctx   context.Context // of the call in progress
	polls uint32
}

// New returns an engine for a rule that package bitcells compiles. Its store takes at
// most so many bytes.
func New(r rule.Rule, set bitcells.Set, limit int64) *Engine {
	k := layerKernel{bitcells.Compile(r, set)}
	e := WithKernel(k, limit)
	e.bits, e.alternates = k, r.Alternates()
	e.parting.possible = k.Layers() == 1 && !e.alternates
	return e
}

// WithKernel returns an engine for the rule that k steps.
func WithKernel(k Kernel, limit int64) *Engine {
	e := &Engine{kernel: k, baseLevel: k.LeafLevel() + 1, tree: tree{0, minRootLevel}, stride: firstStride}
	e.init(limit, k.LeafWords())
	return e
}

// Close gives back the engine's memory.
func (e *Engine) Close() { e.free() }

// cancelled is the panic by which poll unwinds a leap.
type cancelled struct{}

func (e *Engine) poll() {
	e.polls++
	if e.polls%64 == 0 && e.ctx.Err() != nil {
		panic(cancelled{})
	}
}

// attempt runs deep recursive work that may be cancelled or run out of memory.
// Unwinding by panic keeps error checks out of the hottest code. Every result
// remembered so far stays true.
func (e *Engine) attempt(ctx context.Context, work func()) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	e.ctx = ctx
	defer func() {
		cause := recover()
		switch cause {
		case nil:
		case cancelled{}:
			err = ctx.Err()
		case storeFull{}:
			err = board.ErrTooLarge
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

const (
	firstStride = 64
	// After the store has been full, this many leaps must fit before the stride grows.
	leapsAfterFull = 16
)

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	if done := e.resume(ctx, n); done > 0 {
		return done, nil
	}
	for collected := false; ; collected = true {
		length := e.nextLeap(n)
		var next tree
		err := e.attempt(ctx, func() { next = e.after(length) })
		if err == nil {
			return e.accept(ctx, next, length)
		}
		if !errors.Is(err, board.ErrTooLarge) {
			return 0, err
		}
		if !e.makeRoom(collected) || collected && length == 1 {
			return 0, err
		}
		e.growthDelay = leapsAfterFull
		if collected { // the leap itself is too long for the memory
			e.stride = max(1, int64(1)<<bits.Len64(uint64(length))/8)
		}
	}
}

// makeRoom collects a full store, and reports whether half of it is now free. It
// first tries to keep the known leaps, unless that has just been tried.
func (e *Engine) makeRoom(triedBefore bool) bool {
	if !triedBefore {
		e.collect(true)
		if e.bytes() <= e.limit/2 {
			return true
		}
	}
	e.collect(false)
	return e.bytes() <= e.limit/2
}

// nextLeap takes first what is left over from whole strides.
func (e *Engine) nextLeap(n int64) int64 {
	if e.alternates { // remembered leaps all start from an even generation
		if e.generation&1 != 0 || n == 1 {
			return 1
		}
		n &^= 1
	}
	return (n-1)%e.stride + 1
}

func (e *Engine) after(generations int64) tree {
	e.reviewParting()
	if e.parting.on && generations > 1 { // one generation is too few to repay the merging
		return e.afterParted(generations)
	}
	t := e.padFor(e.tree, generations)
	if e.alternates && e.generation&1 != 0 {
		generations = oddStep
	}
	centre := e.stepWalled(t.root, e.wallsAt(t.level), t.level, generations)
	return e.trim(tree{centre, t.level - 1})
}

// padFor adds so much empty space that light stays within the centre for some generations.
func (e *Engine) padFor(t tree, generations int64) tree {
	t = e.pad(t)
	for t.level < 2+bits.Len64(uint64(generations-1)) {
		t = e.pad(t)
	}
	return e.pad(t)
}

func (e *Engine) accept(ctx context.Context, next tree, length int64) (int64, error) {
	before := e.tree
	e.tree = next
	if next.level >= 63 {
		if _, err := e.Board(ctx); err != nil {
			e.tree = before
			return 0, err
		}
	}
	e.generation, e.single = e.generation+length, singleStep{before, next, length == 1}
	if e.growthDelay > 0 {
		e.growthDelay--
	} else if length == e.stride && e.stride < 1<<61 {
		e.stride *= 2
	}
	return length, nil
}
