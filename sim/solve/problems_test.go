package solve

import (
	"os"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

// fromPicture returns a question about a template under Life.
func fromPicture(t testing.TB, q Question, picture string) Problem {
	t.Helper()
	template, err := ParseTemplate(picture)
	if err != nil {
		t.Fatal(err)
	}
	p := Problem{World: sim.NewWorld(), Box: template.Box, Unknown: template.Unknown, Question: q}
	p.World.Board = template.Alive
	return p
}

func stillFrom(t testing.TB, name string) Problem {
	t.Helper()
	picture, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return fromPicture(t, Still, string(picture))
}

// inBlankBox returns the search for a ship, or for an oscillator if it does not move.
func inBlankBox(width, height int64, period int, dx, dy int64) Problem {
	box := board.Rect{Max: board.Point{X: width - 1, Y: height - 1}}
	p := Problem{World: sim.NewWorld(), Box: box, Unknown: board.Solid(box, 1), Question: Oscillator, Generations: period}
	if dx != 0 || dy != 0 {
		p.Question, p.Move = Ship, board.Point{X: dx, Y: dy}
	}
	return p
}

func parentOf(cells board.Board) Problem {
	bounds, _ := cells.Bounds()
	p := Problem{World: sim.NewWorld(), Box: bounds.Grow(2), Question: Parent, Generations: 1}
	p.World.Board = cells
	return p
}

// parentOfSoup has an answer, since the soup has run for a generation.
func parentOfSoup(t testing.TB, side int64) Problem {
	t.Helper()
	w := sim.NewWorld()
	w.Board, _ = board.Random(board.Centred(side, side), 0.51, 1)
	w, err := sim.Advance(t.Context(), w, 1)
	if err != nil {
		t.Fatal(err)
	}
	return parentOf(w.Board)
}

func least(p Problem) Problem {
	p.Least = true
	return p
}

// A known problem has an answer on which other solvers agree.
type known struct {
	name       string
	problem    Problem
	verdict    Verdict
	population int // if it is the least
}

func (k known) check(t testing.TB, got Result, err error) {
	t.Helper()
	if err != nil || got.Verdict != k.verdict || k.verdict == Least && got.Population() != k.population {
		t.Errorf("%s: %s with %d cells, error %v; want %s with %d", k.name, got.Verdict, got.Population(), err, k.verdict, k.population)
	}
}

func quickProblems(t testing.TB) []known {
	eater := simtest.Board("OO.. O.O. ..O. ..OO")
	return []known{
		{"eater-head-least", least(stillFrom(t, "eater-head")), Least, 7},
		{"weld-least", least(stillFrom(t, "weld")), Least, 18},
		{"no-weld", stillFrom(t, "no-weld"), None, 0},
		{"head-and-line", stillFrom(t, "head-and-line"), Found, 0},
		{"eater-parent-least", least(parentOf(eater)), Least, 7},
		{"soup10", parentOfSoup(t, 10), Found, 0},
		{"c3-16x5", inBlankBox(16, 5, 3, 0, -1), Found, 0},
		{"c3-12x6", inBlankBox(12, 6, 3, 0, -1), None, 0},
		{"c4-8x8", inBlankBox(8, 8, 4, 1, 1), Found, 0},
	}
}

func newEngine(t testing.TB) *sim.Stepper {
	engine := sim.NewStepper(engineMemory)
	t.Cleanup(engine.Close)
	return engine
}
