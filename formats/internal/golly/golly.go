// Package golly holds Golly's conventions, which several formats share: how it
// numbers states, spells a rule and places a pattern. It reads and writes nothing.
package golly

import (
	"fmt"

	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// States returns how many states Golly needs for a rule. It has no ants, so it
// gives each colour four more states, one for each heading of an ant on it.
func States(r rule.Rule) int {
	if r.Family() == rule.Ant {
		return 5 * r.States()
	}
	return r.States()
}

// AntState returns the state of a cell with an ant on it.
func AntState(colours int, colour uint8, h board.Heading) uint8 {
	return uint8(colours) + 4*colour + uint8(h&3)
}

// Board returns the cells of w with its ants among them.
func Board(w sim.World) board.Board {
	b := w.Board
	for _, ant := range w.Ants {
		b = b.Set(ant.At, AntState(w.Rule.States(), w.Board.Get(ant.At), ant.Heading))
	}
	return b
}

// Lost says what goes when ants are written as states of their cells, and what Golly
// will not be able to run.
func Lost(w sim.World) (lost []string) {
	lost = lostOfPlace(w)
	if w.Rule.Family() == rule.Larger && w.Rule.Delay() > 0 {
		lost = append(lost, "only vie runs this file: Golly has no birth delay under Larger than Life")
	}
	places := map[board.Point]bool{}
	for _, ant := range w.Ants {
		places[ant.At] = true
	}
	if len(places) > 1 {
		lost = append(lost, "the order in which the ants move is lost, and Golly moves them all at once; JSON keeps it")
	}
	hidden := len(w.Ants) - len(places)
	if hidden > 0 {
		lost = append(lost, fmt.Sprintf("a cell holds one ant here, which leaves out %s; JSON keeps them all", text.CountedInt(hidden, "ant")))
	}
	return lost
}

// Rule returns the rule and the grid of w as a file's header spells them.
func Rule(w sim.World) string {
	suffix := w.Grid.Suffix()
	if suffix == "" {
		return ruleName(w.Rule)
	}
	return ruleName(w.Rule) + ":" + suffix
}

// A Size is what a pattern with no position claims for itself.
type Size struct{ Width, Height int64 }

// At returns the cells that a pattern of this size covers from a corner, or nil if
// that is none or leaves the plane.
func (s Size) At(corner board.Point) *board.Rect {
	if s.Width <= 0 || s.Height <= 0 || s.Width-1 > board.Limit-corner.X || s.Height-1 > board.Limit-corner.Y {
		return nil
	}
	return &board.Rect{Min: corner, Max: corner.Add(board.Point{X: s.Width - 1, Y: s.Height - 1})}
}

// Corner returns where the top-left cell of such a pattern goes. On a finite grid
// it is centred if it fits, and else lies in the grid's own corner.
func (s Size) Corner(g rule.Grid) board.Point {
	width, height := g.Size()
	fits := func(side, room int64) bool { return side > 0 && (side <= room || room == 0) }
	switch {
	case g.Topology() == rule.Infinite:
		return board.Point{}
	case fits(s.Width, width) && fits(s.Height, height):
		return board.Point{X: -(s.Width / 2), Y: -(s.Height / 2)}
	}
	return board.Point{X: -(width / 2), Y: -(height / 2)}
}
