package identify

import (
	"strings"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/internal/ruledef/marks"
	"vie/sim/rule"
)

// Beyond this reach, finding which cells share a neighbour costs too much.
const longestSeparableReach = 16

// isSeparable reports whether the boards of a rule can be taken apart into objects.
func isSeparable(r rule.Rule) bool {
	return r.Family() != rule.Ant && r.Reach() <= longestSeparableReach && !isTriangular(r)
}

// isTriangular reports whether r treats cells by the parity of x + y, so that a
// pattern which moves by an odd number of them is no longer the same.
func isTriangular(r rule.Rule) bool {
	return r.Family() == rule.Larger && strings.HasSuffix(r.String(), "L")
}

// WithoutMarks returns w as this package sees it. That is w itself, unless the rule is
// History or Super: then it is the live cells, under the plain rule.
// Walls act on them, so where there are any, those stay. The cells then take
// the state of Super that leaves no trail.
func WithoutMarks(w sim.World) sim.World {
	if w.Rule.Family() != rule.Marked {
		return w
	}
	counts := w.Board.Histogram()
	if len(counts) <= marks.Wall || counts[marks.Wall].IsZero() {
		return w.WithRule(w.Rule.WithoutMarks())
	}
	w.Rule, _ = rule.Parse(w.Rule.WithoutMarks().String() + "Super") // what takes History takes Super
	w.Board = w.Board.Recolour(func(state uint8) uint8 {
		if state == marks.Wall {
			return marks.Wall
		}
		return state & 1 * marks.Traceless
	})
	return w
}

// isDead reports whether nothing is left on w but walls.
func isDead(w sim.World) bool {
	return w.IsEmpty() || w.Rule.Family() == rule.Marked && w.Sample().Population.IsZero()
}

// spelledCells returns the cells of w that its apgcode spells.
func spelledCells(w sim.World) board.Board {
	if w.Rule.Family() == rule.Marked {
		return w.Living()
	}
	return w.Board
}
