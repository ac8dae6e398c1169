package sim

import (
	"context"
	"runtime"

	"vie/sim/board"
	"vie/sim/internal/ant"
	"vie/sim/internal/dense"
	"vie/sim/internal/hashlife"
	"vie/sim/internal/kernel"
	"vie/sim/internal/stitch"
	"vie/sim/rule"
)

// An engine is a private cache of a board, in the form that steps it fastest.
type engine interface {
	Load(ctx context.Context, b board.Board, generation int64) error
	// Advance goes on by at least one generation and at most n, and says how many.
	// After an error the cells are as they were.
	Advance(ctx context.Context, n int64) (int64, error)
	Board(ctx context.Context) (board.Board, error)
	Close()
}

type engineKind uint8

const (
	planeEngine engineKind = iota
	denseEngine
	stitchEngine
	antEngine
	tileEngine    // a byte for each cell, a generation at a time
	historyEngine // HashLife on the planes of History
	stateEngine   // HashLife on a byte for each cell
)

// An engineChoice is all that an engine is built from.
type engineChoice struct {
	kind engineKind
	rule rule.Rule
	grid rule.Grid
}

const (
	// A finite grid of up to this many cells is stepped whole, however empty.
	smallGrid = 1 << 24
	// A larger one is stepped whole once one cell in this many is occupied.
	crowding = 1 << 12
)

func chooseEngine(w World, memory int64) engineChoice {
	choice := engineChoice{stitchEngine, w.Rule, w.Grid}
	width, height := w.Grid.Size()
	area := float64(width) * float64(height)
	switch {
	case w.Rule.IsAnt():
		choice.kind = antEngine
	case w.Rule.HasColours(), w.Rule.IsLarger():
		choice.kind = chooseForFamily(w)
	case w.Grid.Topology() == rule.Infinite:
		choice.kind = planeEngine
	case area == 0 || dense.Bytes(w.Rule, w.Grid) > float64(memory):
	case area <= smallGrid || w.Board.Occupied().Float()*crowding >= area:
		choice.kind = denseEngine
	}
	return choice
}

func (c engineChoice) build(set kernel.Set, memory int64) engine {
	cache := memory / 4 * 3 // the rest is for the boards that it exports
	switch c.kind {
	case antEngine:
		return ant.New(c.rule, c.grid, memory)
	case tileEngine, historyEngine, stateEngine:
		return c.buildForFamily(set, memory)
	case denseEngine:
		return dense.New(c.rule, c.grid, set, runtime.GOMAXPROCS(0))
	case stitchEngine:
		return stitch.New(c.rule, c.grid, set, cache)
	}
	return hashlife.New(c.rule, set, cache)
}
