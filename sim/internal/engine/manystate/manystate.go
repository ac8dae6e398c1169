// Package manystate runs a table or a rule with marks, on any grid, with HashLife or
// with tiles, as suits what the board is doing.
//
// HashLife starts. It may spend somewhat more than tiles would, since a machine has to
// be learnt before it can be leapt over. If it goes on losing, the board is chaos, and
// tiles take over. They hand back once they have spent many times what HashLife lost,
// and it may then lose twice as much as before. So a wrong guess costs a small share of
// a run. The accounts are counts of work and never read a clock.
package manystate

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

// Costs are in about nanoseconds. Only their ratios matter.
const (
	nodeCost           = 500 // of HashLife's look-ups for a new node
	leafGenerationCost = 150
	exchangeCost       = 2000 // of a board's leaf or node, which goes in and out for each stitch
	cellCost           = 1    // of a generation of one cell, in tiles
	// Under History a strip of cells is seldom met twice, since the trails all differ.
	historyCellCost = 8

	firstAllowance = 4e6
	tilesShare     = 16 // how many times HashLife's loss the tiles spend before it tries again
)

// An Engine runs one rule. It must be closed.
type Engine struct {
	rule     rule.Rule
	grid     rule.Grid
	memory   int64
	kernel   hashlife.Kernel
	cellCost float64
	// Just one of these is set.
	hashed stitch.Hashed
	tiled  *tiles.Engine

	lastLeap           int64
	generation         int64
	leaves, population float64 // of the board, when it was last looked at
	// The account of the engine in use: what it may spend, and what it has. HashLife's is
	// only what it spends beyond the price of tiles.
	allowed, spent float64
}

// New returns an engine that takes about so many bytes at most.
func New(r rule.Rule, g rule.Grid, memory int64) *Engine {
	return newEngine(r, g, memory, bytecells.NewKernel(r), cellCost)
}

// History is New for boards that have only the states of History, which HashLife steps
// as planes of bits.
func History(r rule.Rule, g rule.Grid, set bitcells.Set, memory int64) *Engine {
	return newEngine(r, g, memory, markplanes.New(r, set), historyCellCost)
}

func newEngine(r rule.Rule, g rule.Grid, memory int64, k hashlife.Kernel, cellCost float64) *Engine {
	e := &Engine{rule: r, grid: g, memory: memory, kernel: k, cellCost: cellCost, allowed: firstAllowance}
	e.hashed = e.newHashed()
	return e
}

func (e *Engine) newHashed() stitch.Hashed {
	cache := e.memory / 4 * 3 // the rest is for the boards that it exports
	return stitch.Fit(hashlife.WithKernel(e.kernel, cache), e.rule, e.grid)
}

// hashedCost is the price of one call of HashLife.
func (e *Engine) hashedCost(work hashlife.Work) float64 {
	cost := work.Nodes*nodeCost + work.LeafGenerations*leafGenerationCost
	if stitch.IsNeeded(e.grid) {
		cost += stitch.Cost + work.Exchanged*exchangeCost
	}
	return float64(cost)
}

// tiledCost is the price of a generation of so many leaves in tiles. It is as if all of
// every leaf changed, so that a close contest goes to the engine that can learn.
func (e *Engine) tiledCost(leaves float64) float64 {
	cells := leaves * board.LeafSize * board.LeafSize
	return min(cells, board.Centred(e.grid.Size()).Area().Float()) * e.cellCost
}

// Close gives back the engine's memory.
func (e *Engine) Close() {
	if e.hashed != nil {
		e.hashed.Close()
	}
	e.hashed, e.tiled = nil, nil
}

// Tidy is HashLife's.
func (e *Engine) Tidy(easy bool) {
	if e.hashed != nil {
		e.hashed.Tidy(easy)
	}
}

// Load replaces the cells, and keeps to the engine in use if they fit in it.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	e.generation = generation
	population := b.Occupied().Float()
	if population > 2*e.population || 2*population < e.population { // it is more than an edit
		e.leaves, e.population = countLeaves(b), population
	}
	var err error
	if e.hashed != nil {
		err = e.hashed.Load(ctx, b, generation)
	} else {
		err = e.tiled.Load(ctx, b, generation)
	}
	if errors.Is(err, board.ErrTooLarge) {
		return e.change(ctx, b)
	}
	return err
}

// Board returns the cells.
func (e *Engine) Board(ctx context.Context) (board.Board, error) {
	if e.hashed != nil {
		return e.hashed.Board(ctx)
	}
	return e.tiled.Board(ctx)
}

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	if err := e.settleAccount(ctx); err != nil {
		return 0, err
	}
	done, err := e.advance(ctx, n)
	if !errors.Is(err, board.ErrTooLarge) {
		return done, err
	}
	b, exportErr := e.Board(ctx)
	if exportErr != nil || e.change(ctx, b) != nil {
		return 0, err
	}
	return e.advance(ctx, n)
}

func (e *Engine) advance(ctx context.Context, n int64) (done int64, err error) {
	if e.hashed != nil {
		done, err = e.hashed.Advance(ctx, n)
		e.spent = max(0, e.spent+e.hashedCost(e.hashed.TakeWork())-float64(done)*e.tiledCost(e.leaves))
		e.lastLeap = done
	} else {
		done, err = e.tiled.Advance(ctx, n)
		e.spent += float64(e.tiled.TakeWork()) * e.cellCost
	}
	e.generation += done
	return done, err
}

// settleAccount changes engines if the one in use has spent what it may.
func (e *Engine) settleAccount(ctx context.Context) error {
	if e.spent <= e.allowed {
		return nil
	}
	b, err := e.Board(ctx)
	if err != nil {
		return err
	}
	before := e.leaves
	e.leaves, e.population = countLeaves(b), b.Occupied().Float()
	if e.hashed != nil { // tiles were priced for the board as it was
		e.spent -= float64(e.lastLeap) * (e.tiledCost(e.leaves) - e.tiledCost(before))
	}
	if e.spent <= e.allowed {
		return nil
	}
	err = e.change(ctx, b)
	if errors.Is(err, board.ErrTooLarge) {
		e.allowed, e.spent = 2*e.allowed, 0
		return nil
	}
	return err
}

// change moves the cells to the other engine. After an error nothing has changed.
func (e *Engine) change(ctx context.Context, b board.Board) error {
	if e.hashed != nil {
		tiled := tiles.New(e.rule, bytecells.For(e.rule), e.grid, e.memory)
		if err := tiled.Load(ctx, b, e.generation); err != nil {
			return err
		}
		e.Close()
		e.tiled, e.allowed, e.spent = tiled, tilesShare*max(e.allowed, e.spent), 0
		return nil
	}
	hashed := e.newHashed()
	if err := hashed.Load(ctx, b, e.generation); err != nil {
		hashed.Close()
		return err
	}
	e.hashed, e.tiled, e.allowed, e.spent = hashed, nil, 2*e.allowed/tilesShare, 0
	return nil
}

// countLeaves counts a shared leaf as often as it occurs.
func countLeaves(b board.Board) float64 {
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
