package formats

import (
	"fmt"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// lostAnts says what goes when ants are written as states of their cells.
func lostAnts(w sim.World) (lost []string) {
	places := map[board.Point]bool{}
	for _, ant := range w.Ants {
		places[ant.At] = true
	}
	if len(places) > 1 {
		lost = append(lost, "the order in which the ants move is lost, and Golly moves them all at once; JSON keeps it")
	}
	if hidden := len(w.Ants) - len(places); hidden > 0 {
		lost = append(lost, fmt.Sprintf("a cell holds one ant here, which leaves out %s; JSON keeps them all",
			counted(board.CountOf(uint64(hidden)), "ant")))
	}
	return lost
}

// liveCells returns what a format of two states holds of w, and says what is lost.
func liveCells(w sim.World, format string) (cells board.Board, lost []string) {
	lose := func(what string) { lost = append(lost, format+" cannot hold "+what) }
	if plain, _ := w.Rule.WithDelay(0); plain != rule.Life() {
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
		lose("the " + counted(board.CountOf(uint64(len(w.Ants))), "ant"))
	}
	switch others := w.Board.Occupied().Sub(w.Board.Alive()); {
	case others.IsZero():
	case w.Rule.IsAnt():
		lose("colours, so every coloured cell is written as alive")
		return w.Board.Recolour(func(uint8) uint8 { return 1 }), lost
	case w.Rule.IsGenerations():
		lose("the " + counted(others, "dying cell"))
	default:
		lose("the " + counted(others, "nascent cell"))
	}
	return w.Board.Living(), lost
}
