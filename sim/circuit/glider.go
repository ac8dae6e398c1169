package circuit

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"vie/sim/board"
	"vie/sim/find"
)

// A direction is one of a glider's four, counted clockwise from south-east.
type direction uint8

func (d direction) step() board.Point {
	return [...]board.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}[d]
}

// A glider is a flight, given by a time at which it is in phase 0. That phase is ".O. ..O OOO"
// going south-east, and is turned, never mirrored, for the other directions.
type glider struct {
	direction direction
	nose      board.Point // the corner of its box that leads
	time      int64
}

// gliders holds one for each direction, with its nose at 0,0.
var gliders = func() (all [4]Signal) {
	s := Signal{Kind: Glider, Heading: board.Point{X: 1, Y: 1}}
	for _, rows := range []string{".O. ..O OOO", "... O.O .OO .O.", "... ..O O.O .OO", ".... .O.. ..OO .OO."} {
		s.phases = append(s.phases, picture(rows))
	}
	s.Cells = s.phases[0]
	for d, o := range []board.Orientation{0, board.Clockwise, board.HalfTurn, board.Anticlockwise} {
		all[d] = move{orientation: o, by: times(o.Apply(board.Point{X: 2, Y: 2}), -1)}.signal(s)
	}
	return all
}()

func (g glider) signal() Signal { return move{by: g.nose, lag: g.time}.signal(gliders[g.direction]) }

// after returns the same flight, so many periods on.
func (g glider) after(laps int64) glider {
	return glider{g.direction, g.nose.Add(times(g.direction.step(), laps)), g.time + 4*laps}
}

// gliderOf reports whether some cells are a glider, and returns it as it was last in phase 0.
func gliderOf(cells board.Board, generation int64) (glider, bool) {
	for d, s := range gliders {
		for phase, shape := range s.phases {
			if nose, same := find.Moved(shape, cells); same {
				return glider{direction(d), nose, generation - int64(phase)}, true
			}
		}
	}
	return glider{}, false
}

// glidersOn returns the gliders that stand alone on a small board of Life.
func glidersOn(b board.Board, generation int64) (found []Signal) {
	for at := range b.Cells() {
		key, corner := islandAt(b, at)
		if bits.OnesCount64(uint64(key)) != 5 {
			continue
		}
		cells := b.Crop(board.Span(corner, corner.Add(board.Point{X: 2, Y: 2})))
		first, _ := cells.First()
		if g, is := gliderOf(cells, generation); is && first == at {
			found = append(found, g.signal().dated(generation))
		}
	}
	return found
}

// Colour returns that of a glider, and "" for any other signal. On a chessboard with a black
// 0,0, it is the colour of the cell at the glider's nose in phase 0, which flying keeps.
func (s Signal) Colour() string {
	g, isGlider := gliderOf(s.Cells, s.Time)
	if !isGlider || s.Kind != Glider {
		return ""
	}
	return [...]string{"black", "white"}[(g.nose.X+g.nose.Y)&1]
}

// Directions returns the names that NewGlider takes.
func Directions() []string { return []string{"se", "sw", "nw", "ne"} }

// NewGlider returns the glider whose phase 0 has its top-left corner on a cell, stepped
// there to a phase.
func NewGlider(directionName string, corner board.Point, phase int64) (board.Board, error) {
	d := slices.Index(Directions(), strings.ToLower(directionName))
	switch {
	case d < 0:
		return board.Board{}, fmt.Errorf("%q is not one of a glider's directions: %s", directionName, strings.Join(Directions(), ", "))
	case phase < 0 || phase > 3:
		return board.Board{}, errors.New("a glider's phase is from 0 to 3")
	}
	return gliders[d].phases[phase].Shift(corner.Sub(boundsOf(gliders[d].Cells).Min))
}
