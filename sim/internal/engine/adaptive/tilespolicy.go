package adaptive

import (
	"context"
	"errors"

	"vie/sim/board"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/stitch"
	"vie/sim/internal/engine/tiles"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/kernel/bytecells"
	"vie/sim/internal/kernel/markplanes"
	"vie/sim/rule"
)

// These are on the scale of costs.go.
const (
	leafGenerationCost = 150
	bytesExchangeCost  = 2000 // of a board's leaf or node, which goes in and out for each stitch
	cellCost           = 1    // of a generation of one cell, in tiles
	// Under History a strip of cells is seldom met twice, since the trails all differ.
	historyCellCost = 8

	firstAllowance = 4e6
	tilesShare     = 16 // how many times HashLife's loss the tiles spend before it tries again
)

// A tilesPolicy sets HashLife against tiles, for a table or a rule with marks.
//
// HashLife starts. It may spend somewhat more than tiles would, since a machine has to
// be learnt before it can be leapt over. If it goes on losing, the board is chaos, and
// tiles take over. They hand back once they have spent many times what HashLife lost,
// and it may then lose twice as much as before. So a wrong guess costs a small share of
// a run.
type tilesPolicy struct {
	*run
	kernel   hashlife.Kernel
	cellCost float64
	// Just one of these is set.
	hashed stitch.Hashed
	tiled  *tiles.Engine

	lastLeap int64
	leaves   float64 // of the board, when it was last looked at
	// The account of the engine in use: what it may spend, and what it has. HashLife's is
	// only what it spends beyond the price of tiles.
	allowed, spent float64
}

// Bytes returns an engine for a table or a rule with marks, which takes about so many bytes at most.
func Bytes(r rule.Rule, g rule.Grid, memory int64) *Engine {
	return withTiles(r, g, memory, bytecells.NewKernel(r), cellCost)
}

// History is Bytes for boards that have only the states of History, which HashLife steps
// as planes of bits.
func History(r rule.Rule, g rule.Grid, set bitcells.Set, memory int64) *Engine {
	return withTiles(r, g, memory, markplanes.New(r, set), historyCellCost)
}

func withTiles(r rule.Rule, g rule.Grid, memory int64, k hashlife.Kernel, cellCost float64) *Engine {
	shared := &run{rule: r, grid: g, memory: memory}
	p := &tilesPolicy{run: shared, kernel: k, cellCost: cellCost, allowed: firstAllowance}
	p.hashed = p.newHashed()
	return &Engine{run: shared, policy: p}
}

func (p *tilesPolicy) newHashed() stitch.Hashed {
	return stitch.Fit(hashlife.WithKernel(p.kernel, p.cacheLimit()), p.rule, p.grid)
}

// hashedCost is the price of one call of HashLife.
func (p *tilesPolicy) hashedCost(work hashlife.Work) float64 {
	cost := work.Nodes*nodeCost + work.LeafGenerations*leafGenerationCost
	if stitch.IsNeeded(p.grid) {
		cost += stitch.Cost + work.Exchanged*bytesExchangeCost
	}
	return float64(cost)
}

// tiledCost is the price of a generation of so many leaves in tiles. It is as if all of
// every leaf changed, so that a close contest goes to the engine that can learn.
func (p *tilesPolicy) tiledCost(leaves float64) float64 {
	cells := leaves * board.LeafSize * board.LeafSize
	return min(cells, board.Centred(p.grid.Size()).Area().Float()) * p.cellCost
}

func (p *tilesPolicy) close() {
	if p.hashed != nil {
		p.hashed.Close()
	}
	p.hashed, p.tiled = nil, nil
}

func (p *tilesPolicy) hashLife() stitch.Hashed { return p.hashed }

// chooseSweep has nothing to do, since no kernel of these rules counts cells.
func (p *tilesPolicy) chooseSweep(context.Context) error { return nil }

// load keeps to the engine in use if the cells fit in it.
func (p *tilesPolicy) load(ctx context.Context, b board.Board, edited bool) error {
	if !edited {
		p.leaves = allLeaves(b)
	}
	var err error
	if p.hashed != nil {
		err = p.hashed.Load(ctx, b, p.generation)
	} else {
		err = p.tiled.Load(ctx, b, p.generation)
	}
	if errors.Is(err, board.ErrTooLarge) {
		return p.change(ctx, b)
	}
	return err
}

func (p *tilesPolicy) board(ctx context.Context) (board.Board, error) {
	if p.hashed != nil {
		return p.hashed.Board(ctx)
	}
	return p.tiled.Board(ctx)
}

func (p *tilesPolicy) escape(ctx context.Context, b board.Board) bool { return p.change(ctx, b) == nil }

func (p *tilesPolicy) advance(ctx context.Context, n int64) (done int64, err error) {
	if p.hashed != nil {
		done, err = p.hashed.Advance(ctx, n)
		p.spent = max(0, p.spent+p.hashedCost(p.hashed.TakeWork())-float64(done)*p.tiledCost(p.leaves))
		p.lastLeap = done
	} else {
		done, err = p.tiled.Advance(ctx, n)
		p.spent += float64(p.tiled.TakeWork()) * p.cellCost
	}
	return done, err
}

// choose changes engines if the one in use has spent what it may.
func (p *tilesPolicy) choose(ctx context.Context, _ int64) error {
	if p.spent <= p.allowed {
		return nil
	}
	b, err := p.board(ctx)
	if err != nil {
		return err
	}
	before := p.leaves
	p.leaves = allLeaves(b)
	if p.hashed != nil { // tiles were priced for the board as it was
		p.spent -= float64(p.lastLeap) * (p.tiledCost(p.leaves) - p.tiledCost(before))
	}
	if p.spent <= p.allowed {
		return nil
	}
	err = p.change(ctx, b)
	if errors.Is(err, board.ErrTooLarge) {
		p.allowed, p.spent = 2*p.allowed, 0
		return nil
	}
	return err
}

// change moves the cells to the other engine. After an error nothing has changed.
func (p *tilesPolicy) change(ctx context.Context, b board.Board) error {
	if p.hashed != nil {
		tiled := tiles.New(p.rule, bytecells.For(p.rule), p.grid, p.memory)
		if err := tiled.Load(ctx, b, p.generation); err != nil {
			return err
		}
		p.close()
		p.tiled, p.allowed, p.spent = tiled, tilesShare*max(p.allowed, p.spent), 0
		return nil
	}
	hashed := p.newHashed()
	if err := hashed.Load(ctx, b, p.generation); err != nil {
		hashed.Close()
		return err
	}
	p.hashed, p.tiled, p.allowed, p.spent = hashed, nil, 2*p.allowed/tilesShare, 0
	return nil
}

// allLeaves counts a shared leaf as often as it occurs.
func allLeaves(b board.Board) float64 {
	known := map[*board.Node]float64{}
	var count func(n *board.Node) float64
	count = func(n *board.Node) float64 {
		if n == nil {
			return 0
		}
		if n.Level() == board.LeafLevel {
			return 1
		}
		total, found := known[n]
		if !found {
			for _, kid := range n.Children() {
				total += count(kid)
			}
			known[n] = total
		}
		return total
	}
	return count(b.Root())
}
