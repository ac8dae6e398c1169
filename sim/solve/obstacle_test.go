package solve

import (
	"testing"

	"vie/sim/board"
	"vie/sim/simtest"
)

func TestClashIsNarrowedToTheCellsThatCauseIt(t *testing.T) {
	crowded := fromPicture(t, Still, "oo??????\n?????o??\n????ooo?\n?????o??\n????????")
	want := board.Rect{Min: board.Point{X: 4, Y: 1}, Max: board.Point{X: 6, Y: 3}}
	if got := mustSolve(t, crowded); got.Obstacle != Clash || got.Clash != want {
		t.Errorf("got the obstacle %q in %v", got.Obstacle, got.Clash)
	}
	if got := mustSolve(t, fromPicture(t, Still, "oo?\no?o")); got.Verdict != None || got.Obstacle != "" {
		t.Errorf("a box that is merely small gave %s, with the obstacle %q", got.Verdict, got.Obstacle)
	}
}

// The race, which brute force checks, knows nothing of obstacles.
func TestNoLargerBoxGetsRoundAnObstacle(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many problems to meet each obstacle")
	}
	random, seen, engine := simtest.Seeded(7), map[Obstacle]int{}, newEngine(t)
	for range 100 {
		p := randomProblem(t, random, pick(random, Still, Oscillator, Ship))
		if random.IntN(3) > 0 {
			p.Box = board.Centred(4, 4)
			p.Unknown = simtest.Soup(random, p.Box, 0.15, 2)
			p.World.Board = p.World.Board.Clear(p.Box).Or(simtest.Soup(random, p.Box, 0.5, 2).Minus(p.Unknown))
		}
		got, err := Solve(t.Context(), p, plenty, nil)
		if seen[got.Obstacle]++; err != nil || got.Obstacle == "" {
			continue
		}
		larger := p.Widened(1)
		larger.Symmetry = nil
		r, err := prepareRace(t.Context(), larger, engine, plenty)
		if err != nil {
			t.Fatal(err)
		}
		if r.run(t.Context(), r.sweep, r.deduce); r.best.Verdict != None {
			t.Errorf("%s in %+v, but a larger box holds\n%s", got.Obstacle, p, simtest.Picture(r.best.Cells))
		}
	}
	if seen[Clash] < 10 || seen[ShortPeriod] == 0 {
		t.Errorf("the problems met only %v", seen)
	}
}
