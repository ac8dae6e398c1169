package identify_test

import (
	"fmt"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// spreading is a table in which a cell is born beside one in state 1 that has one in state 2
// next to it, clockwise. So it has just the symmetries that it declares.
func spreading(t *testing.T, hood, symmetries, line string) rule.Rule {
	t.Helper()
	r, err := rule.ParseTable("Spread", fmt.Sprintf("n_states:3\nneighborhood:%s\nsymmetries:%s\n%s\n", hood, symmetries, line), 1<<24)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAnObjectHasOneShapeInEveryTurnThatItsRuleDoesNotNotice(t *testing.T) {
	quarter := func(p board.Point) board.Point { return board.Point{X: -p.Y, Y: p.X} }
	sixth := func(p board.Point) board.Point { return board.Point{X: p.X - p.Y, Y: p.X} }
	const square, hexagon = "0,1,2,0,0,1", "0,1,2,0,0,0,0,1"
	for _, c := range []struct {
		rule         rule.Rule
		turn         func(board.Point) board.Point
		turns, wants int // the shapes among its turns and their mirrors
	}{
		{simtest.Rule("B2/S34H"), sixth, 6, 1},
		{simtest.Rule("34/2/4H"), sixth, 6, 1},
		{simtest.Rule("R2,C0,S3-5,B4,NH"), sixth, 6, 1},
		{simtest.Rule("R2,C0,S3-5,B4,N3"), sixth, 6, 2},
		{spreading(t, "hexagonal", "rotate6reflect", hexagon), sixth, 6, 1},
		{spreading(t, "hexagonal", "rotate6", hexagon), sixth, 6, 2},
		{spreading(t, "hexagonal", "rotate2", hexagon), sixth, 6, 6},
		{simtest.Rule("WireWorld"), quarter, 4, 1},
		{spreading(t, "vonNeumann", "permute", square), quarter, 4, 1},
		{spreading(t, "vonNeumann", "rotate4", square), quarter, 4, 2},
		{spreading(t, "vonNeumann", "none", square), quarter, 4, 8},
		{simtest.Rule("JvN29"), quarter, 4, 8}, // its states have directions
	} {
		shapes := map[string]bool{}
		cells := []board.Point{{}, {X: 1}, {X: 2}, {X: 3}, {X: 3, Y: 1}, {X: 1, Y: 4}}
		for range c.turns {
			var plain, mirrored board.Board
			for i, p := range cells {
				plain, mirrored = plain.Set(p, 1), mirrored.Set(board.Point{X: p.Y, Y: p.X}, 1)
				cells[i] = c.turn(p)
			}
			shapes[identify.Shape(sim.World{Rule: c.rule, Board: plain})] = true
			shapes[identify.Shape(sim.World{Rule: c.rule, Board: mirrored})] = true
		}
		if len(shapes) != c.wants {
			t.Errorf("under %s it has %d shapes, want %d\n%s", c.rule, len(shapes), c.wants, c.rule.TableText())
		}
	}
}
