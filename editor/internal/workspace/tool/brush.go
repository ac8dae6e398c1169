package tool

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Brush is how cells get drawn.
type Brush struct {
	Paint    uint8 // the state that it draws; 0 erases
	Symmetry Symmetry
}

// NewBrush returns a brush that draws live cells.
func NewBrush() Brush { return Brush{Paint: 1} }

// Paints returns how many states can be drawn under a rule, the empty one included.
// Nascent cells cannot.
func Paints(r rule.Rule) int { return r.States() - r.Delay() }

// For returns the brush with a paint that the rule has.
func (b Brush) For(r rule.Rule) Brush {
	if int(b.Paint) >= Paints(r) {
		b.Paint = 1
	}
	return b
}

// Toggled returns the state that a toggle gives to a cell in some state.
func (b Brush) Toggled(state uint8) uint8 {
	paint := max(1, b.Paint)
	if state == paint {
		return 0
	}
	return paint
}

// Apply gives a state to the marked cells, and to their symmetric images.
func (b Brush) Apply(w sim.World, marks board.Board, state uint8) sim.World {
	marks = b.Symmetry.Images(marks.Recolour(func(uint8) uint8 { return max(1, state) }))
	if state == 0 || int(state) >= Paints(w.Rule) {
		w.Board = w.Board.Minus(marks)
	} else {
		w.Board = w.Board.Or(marks)
	}
	return w
}
