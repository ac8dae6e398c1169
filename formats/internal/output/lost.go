package output

import (
	"fmt"

	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// LiveCells returns what a format of two states holds of w, and says what is lost.
func LiveCells(w sim.World, format string) (cells board.Board, lost []string) {
	lose := func(what string) { lost = append(lost, format+" cannot hold "+what) }
	plain, _ := w.Rule.WithDelay(0)
	if plain != rule.Life() {
		lose("the rule " + plain.String())
	}
	if w.Rule.Delay() > 0 {
		lose(fmt.Sprint("the birth delay of ", w.Rule.Delay()))
	}
	if w.Grid.Topology() != rule.Infinite {
		lose("the grid " + w.Grid.String())
	}
	if w.Generation != 0 {
		lose(fmt.Sprint("the generation, ", w.Generation))
	}
	if len(w.Ants) > 0 {
		lose("the " + text.CountedInt(len(w.Ants), "ant"))
	}
	others := w.Board.Occupied().Sub(w.Board.Alive())
	switch {
	case others.IsZero():
	case w.Rule.Family() == rule.Ant:
		lose("colours, so every coloured cell is written as alive")
	case w.Rule.Family() == rule.Tabled:
		lose("states, so every cell that is not empty is written as alive")
	case w.Rule.Family() == rule.Marked:
		lose("the marks on " + text.Counted(others, "cell"))
	case w.Rule.IsGenerations():
		lose("the " + text.Counted(others, "dying cell"))
	default:
		lose("the " + text.Counted(others, "nascent cell"))
	}
	return w.Living(), lost
}
