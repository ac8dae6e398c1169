// Package engine chooses the engine for a rule and a grid. An engine is a private cache of
// a board, in the form that steps it fastest. The cells never depend on which one ran.
// The engines themselves are in the folders below, and know nothing of this package.
package engine

import (
	"context"
	"runtime"

	"vie/sim/board"
	"vie/sim/internal/engine/adaptive"
	"vie/sim/internal/engine/ant"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/tiles"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/kernel/larger"
	"vie/sim/internal/kernel/markplanes"
	"vie/sim/internal/ruledef/marks"
	"vie/sim/rule"
)

// An Engine must be closed.
type Engine interface {
	Load(ctx context.Context, b board.Board, generation int64) error
	// Advance goes on by at least one generation and at most n, and says how many.
	// After an error the cells are as they were.
	Advance(ctx context.Context, n int64) (int64, error)
	Board(ctx context.Context) (board.Board, error)
	Close()

	caching
	walking
}

// caching is what an engine does with HashLife's cache, and noCache is for one without.
type caching interface {
	// Tidy is told whether the latest steps were easy, and may then shrink the cache.
	Tidy(easy bool)
	// Sweep goes on by up to n generations, perhaps none, and gives the figures of each.
	Sweep(ctx context.Context, n int64) ([]hashlife.Figures, error)
}

type noCache struct{}

func (noCache) Tidy(bool)                                                {}
func (noCache) Sweep(context.Context, int64) ([]hashlife.Figures, error) { return nil, nil }

// walking is what an engine does with ants, and noAnts is for one without.
type walking interface {
	// Place replaces the ants, before a Load.
	Place([]board.Ant)
	Ants() []board.Ant
	// Highway reports whether a lone ant repeats its steps from now on for ever.
	Highway(ctx context.Context) (period int64, drift board.Point, found bool)
}

type noAnts struct{}

func (noAnts) Place([]board.Ant)                                  {}
func (noAnts) Ants() []board.Ant                                  { return nil }
func (noAnts) Highway(context.Context) (int64, board.Point, bool) { return 0, board.Point{}, false }

// These make each kind of engine an Engine.
type (
	adaptiveEngine struct {
		*adaptive.Engine
		noAnts
	}
	hashLifeEngine struct {
		*hashlife.Engine
		noAnts
	}
	tileEngine struct {
		*tiles.Engine
		noCache
		noAnts
	}
	antEngine struct {
		*ant.Walker
		noCache
	}
)

// A Choice is all that an engine is built from. One engine serves all equal choices.
type Choice struct {
	rule rule.Rule
	grid rule.Grid
	// history means that the rule has marks, and the board only those of History.
	history bool
}

// Choose returns the Choice for a board.
func Choose(r rule.Rule, g rule.Grid, b board.Board) Choice {
	return Choice{r, g, r.Family() == rule.Marked && b.Highest() < marks.HistoryStates}
}

// Build returns an engine that takes about so many bytes at most.
func (c Choice) Build(set bitcells.Set, memory int64) Engine {
	switch c.rule.Family() {
	case rule.LifeLike:
		return adaptiveEngine{Engine: adaptive.Bits(c.rule, c.grid, set, memory, runtime.GOMAXPROCS(0))}
	case rule.Larger:
		return tileEngine{Engine: tiles.New(c.rule, larger.New(c.rule, set), c.grid, memory)}
	case rule.Ant:
		return antEngine{Walker: ant.New(c.rule, c.grid, memory)}
	}
	switch {
	case !c.history:
		return adaptiveEngine{Engine: adaptive.Bytes(c.rule, c.grid, memory)}
	case c.grid.Topology() != rule.Infinite:
		return adaptiveEngine{Engine: adaptive.History(c.rule, c.grid, set, memory)}
	}
	// With no edges to stitch, tiles never beat planes of bits.
	cache := memory / 4 * 3 // the rest is for the boards that it exports
	return hashLifeEngine{Engine: hashlife.WithKernel(markplanes.New(c.rule, set), cache)}
}

// Leaps reports whether the engine finds repetition for itself, as HashLife does on
// the plane.
func (c Choice) Leaps() bool {
	return c.grid.Topology() == rule.Infinite && c.rule.Family() != rule.Ant && c.rule.Family() != rule.Larger
}
