package sim

import (
	"context"
	"runtime"

	"vie/sim/board"
	"vie/sim/internal/engine/adaptive"
	"vie/sim/internal/engine/ant"
	"vie/sim/internal/kernel/bitcells"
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
	adaptiveEngine engineKind = iota // HashLife or the dense engine, as the board changes
	antEngine
	tileEngine    // Larger than Life, a generation at a time
	historyEngine // HashLife on the planes of History
	stateEngine   // HashLife or tiles, on a byte for each cell
)

// An engineChoice is all that an engine is built from.
type engineChoice struct {
	kind engineKind
	rule rule.Rule
	grid rule.Grid
}

func chooseEngine(w World) engineChoice {
	choice := engineChoice{adaptiveEngine, w.Rule, w.Grid}
	switch {
	case w.Rule.Family() == rule.Ant:
		choice.kind = antEngine
	case w.Rule.HasColours(), w.Rule.Family() == rule.Larger:
		choice.kind = chooseForFamily(w)
	}
	return choice
}

func (c engineChoice) build(set bitcells.Set, memory int64) engine {
	switch c.kind {
	case antEngine:
		return ant.New(c.rule, c.grid, memory)
	case tileEngine, historyEngine, stateEngine:
		return c.buildForFamily(set, memory)
	}
	return adaptive.New(c.rule, c.grid, set, memory, runtime.GOMAXPROCS(0))
}

// leaps reports whether the engine finds repetition for itself, as HashLife does on
// the plane.
func (c engineChoice) leaps() bool {
	return c.grid.Topology() == rule.Infinite && c.kind != antEngine && c.kind != tileEngine
}
