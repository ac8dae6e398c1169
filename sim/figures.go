package sim

import (
	"vie/sim/board"
	"vie/sim/rule"
)

// A Sample is the figures of one generation.
type Sample struct {
	Generation int64
	Population board.Count // the live cells; under an ant or a table, all that are not empty
	Births     board.Count
	Deaths     board.Count
	Nascent    board.Count
	Dying      board.Count
}

// Sample returns the figures of w. It takes constant time, but for live cells that are
// marked under History or Super, which it has to count.
func (w World) Sample() Sample { return w.sample(w.Board.Count(liveClass(w.Rule)), w.Board.Occupied()) }

func (w World) sample(alive, occupied board.Count) Sample {
	s := Sample{Generation: w.Generation, Population: alive, Births: w.Births, Deaths: w.Deaths}
	others := occupied.Sub(alive)
	switch {
	case w.Rule.Family() == rule.Ant:
		s.Population = occupied
	case w.Rule.HasColours(): // marks are neither nascent nor dying
	case w.Rule.IsGenerations():
		s.Dying = others
	default:
		s.Nascent = others
	}
	return s
}

// Dead returns how many cells of the grid are empty, or only marked. On a grid
// without an end it counts those inside the bounds of the board, and says so.
func (w World) Dead() (dead board.Count, inBounds bool) {
	taken := w.Board.Occupied()
	if w.Rule.Family() == rule.Marked {
		taken = w.Board.Count(board.OddStates)
	}
	width, height := w.Grid.Size()
	if width > 0 && height > 0 {
		return w.Extent().Area().Sub(taken), false
	}
	r, occupied := w.Board.Bounds()
	if !occupied {
		return board.Count{}, true
	}
	return r.Area().Sub(taken), true
}
