package sim

import (
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/manystate"
	"vie/sim/internal/engine/tiles"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/kernel/larger"
	"vie/sim/internal/kernel/markplanes"
	"vie/sim/internal/ruledef/marks"
	"vie/sim/rule"
)

// chooseForFamily picks the engine for a rule with marks, a table or Larger than Life.
func chooseForFamily(w World) engineKind {
	switch {
	case w.Rule.Family() == rule.Larger:
		return tileEngine
	case w.Rule.Family() == rule.Marked && w.Board.Highest() < marks.HistoryStates:
		return historyEngine
	}
	return stateEngine
}

func (c engineChoice) buildForFamily(set bitcells.Set, memory int64) engine {
	switch {
	case c.kind == tileEngine:
		return tiles.New(c.rule, larger.New(c.rule, set), c.grid, memory)
	case c.kind == stateEngine:
		return manystate.New(c.rule, c.grid, memory)
	case c.grid.Topology() != rule.Infinite:
		return manystate.History(c.rule, c.grid, set, memory)
	}
	// With no edges to stitch, tiles never beat planes of bits.
	cache := memory / 4 * 3 // the rest is for the boards that it exports
	return hashlife.WithKernel(markplanes.New(c.rule, set), cache)
}
