package formats

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// gollyStates returns how many states Golly needs for a rule. It has no ants, so
// it gives each colour four more states, one for each heading of an ant on it.
func gollyStates(r rule.Rule) int {
	if r.IsAnt() {
		return 5 * r.States()
	}
	return r.States()
}

func antState(colours int, colour uint8, h board.Heading) uint8 {
	return uint8(colours) + 4*colour + uint8(h&3)
}

// gollyBoard returns the cells of w with its ants among them.
func gollyBoard(w sim.World) board.Board {
	b := w.Board
	for _, ant := range w.Ants {
		b = b.Set(ant.At, antState(w.Rule.States(), w.Board.Get(ant.At), ant.Heading))
	}
	return b
}

// gollyRule returns the rule and the grid of w as a file's header spells them.
func gollyRule(w sim.World) string {
	if suffix := w.Grid.Suffix(); suffix != "" {
		return w.Rule.GollyName() + ":" + suffix
	}
	return w.Rule.GollyName()
}

// findAnts lifts the ants out of the cells, in reading order.
func (d *decoder) findAnts() error {
	w := &d.pattern.World
	if !w.Rule.IsAnt() {
		w.Ants = nil
		return nil
	}
	colours := uint8(w.Rule.States())
	ground := w.Board.Recolour(func(state uint8) uint8 {
		if state >= colours {
			return (state - colours) / 4
		}
		return state
	})
	ants := w.Board.And(w.Board.Diff(ground))
	if ants.Occupied().Int64() > maxListed {
		return d.errorf(nowhere, "there are %s, and the most is %d", counted(ants.Occupied(), "ant"), maxListed)
	}
	for at, state := range ants.Cells() {
		w.Ants = append(w.Ants, board.Ant{At: at, Heading: board.Heading((state - colours) % 4)})
	}
	if w.Board = ground; !d.antsListed {
		*w = w.WithRule(w.Rule)
	}
	return nil
}
