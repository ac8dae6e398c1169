package formats

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Summary is the figures of a world. It marshals to what `vie run --json`
// prints, and a save holds the same keys.
type Summary struct {
	Generation int64       `json:"generation"`
	Rule       string      `json:"rule"`
	Grid       string      `json:"grid"`
	BirthDelay int         `json:"birth_delay"`
	Population board.Count `json:"population"`
	Nascent    board.Count `json:"nascent"`
	Dying      board.Count `json:"dying"`
	Dead       board.Count `json:"dead"`
	Births     board.Count `json:"births"`
	Deaths     board.Count `json:"deaths"`
	Bounds     *Bounds     `json:"bounds"` // nil on an empty board
	Ants       []Ant       `json:"ants"`

	// StateCounts has the cells in each state but 0 that is present. It is nil unless
	// the rule has marks, is a table, or is Larger than Life.
	StateCounts map[uint8]board.Count `json:"state_counts,omitzero"`
}

// Bounds encloses the cells that are not empty.
type Bounds struct {
	X      int64 `json:"x"`
	Y      int64 `json:"y"`
	Width  int64 `json:"width"`
	Height int64 `json:"height"`
}

// An Ant is a board.Ant as JSON spells it.
type Ant struct {
	X       int64  `json:"x"`
	Y       int64  `json:"y"`
	Heading string `json:"heading"` // N, E, S or W
}

// Figures returns the Summary of w.
func Figures(w sim.World) Summary {
	sample := w.Sample()
	s := Summary{
		Generation: w.Generation, Rule: w.Rule.String(), Grid: w.Grid.String(), BirthDelay: w.Rule.Delay(),
		Population: sample.Population, Nascent: sample.Nascent, Dying: sample.Dying,
		Births: sample.Births, Deaths: sample.Deaths, Ants: []Ant{},
	}
	s.Dead, _ = w.Dead()
	r, occupied := w.Board.Bounds()
	if occupied {
		s.Bounds = &Bounds{r.Min.X, r.Min.Y, r.Width(), r.Height()}
	}
	for _, ant := range w.Ants {
		s.Ants = append(s.Ants, Ant{ant.At.X, ant.At.Y, ant.Heading.String()})
	}
	if w.Rule.HasColours() || w.Rule.Family() == rule.Larger {
		s.StateCounts = map[uint8]board.Count{}
		for state, count := range w.Board.Histogram() {
			if !count.IsZero() {
				s.StateCounts[uint8(state)] = count
			}
		}
	}
	return s
}
