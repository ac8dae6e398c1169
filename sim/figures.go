package sim

import "vie/sim/board"

// A Sample is the figures of one generation.
type Sample struct {
	Generation int64
	Population board.Count // the live cells; under an ant, those whose colour is not 0
	Births     board.Count
	Deaths     board.Count
	Nascent    board.Count
	Dying      board.Count
}

// Sample returns the figures of w, in constant time.
func (w World) Sample() Sample { return w.sample(w.Board.Alive(), w.Board.Occupied()) }

func (w World) sample(alive, occupied board.Count) Sample {
	s := Sample{Generation: w.Generation, Population: alive, Births: w.Births, Deaths: w.Deaths}
	others := occupied.Sub(alive)
	switch {
	case w.Rule.IsAnt():
		s.Population = occupied
	case w.Rule.IsGenerations():
		s.Dying = others
	default:
		s.Nascent = others
	}
	return s
}

// Dead returns how many cells of the grid are empty. On a grid without an end
// it counts those inside the bounds of the board, and says so.
func (w World) Dead() (dead board.Count, inBounds bool) {
	width, height := w.Grid.Size()
	if width > 0 && height > 0 {
		return w.Extent().Area().Sub(w.Board.Occupied()), false
	}
	r, occupied := w.Board.Bounds()
	if !occupied {
		return board.Count{}, true
	}
	return r.Area().Sub(w.Board.Occupied()), true
}
