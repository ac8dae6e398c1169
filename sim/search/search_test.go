package search_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/search"
	"vie/sim/simtest"
)

const (
	southEast = ".O. ..O OOO"
	southWest = ".O. O.. OOO"
)

func life(picture string) sim.World {
	w := sim.NewWorld()
	w.Board = simtest.Board(picture)
	return w
}

func entry(t testing.TB, id string) sim.World {
	t.Helper()
	e, err := library.Builtin().Find(id)
	if err != nil {
		t.Fatal(err)
	}
	p, err := e.Load(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return p.World
}

func pieceOf(w sim.World) *search.Piece { return search.NewPiece(w.Board) }

func makes(w sim.World) search.Goal {
	return search.Goal{Aim: search.Makes, Object: w, Name: "it"}
}

func area(x, y, width, height int64) board.Rect {
	return board.Span(board.Point{X: x, Y: y}, board.Point{X: x + width - 1, Y: y + height - 1})
}

func run(t testing.TB, q search.Query) search.Result {
	t.Helper()
	r, err := q.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func places(r search.Result) string {
	var all []string
	for _, hit := range r.Hits {
		all = append(all, fmt.Sprintf("%d,%d/%d", hit.At.X, hit.At.Y, hit.Piece.Phase))
	}
	return strings.Join(all, " ")
}

func twoGliders(t testing.TB, goal search.Goal) search.Query {
	return search.Query{World: life(southEast), Piece: pieceOf(life(southWest)), Area: area(12, -8, 2, 17), Phases: 4, Goal: goal}
}

func TestTwoGlidersMakeAnEaterOrVanish(t *testing.T) {
	r := run(t, twoGliders(t, makes(entry(t, "eater-1"))))
	if r.String() != "2 hits in 136 tries" || places(r) != "12,-3/3 13,2/1" {
		t.Errorf("%s: %s", r, places(r))
	}
	r = run(t, twoGliders(t, search.Goal{Aim: search.Vanishes}))
	if len(r.Hits) != 22 {
		t.Errorf("vanishing: %s", r)
	}
}

func TestAnEaterStopsTheGosperGunAlongADiagonal(t *testing.T) {
	var want []string
	for i := range 12 {
		want = append(want, fmt.Sprintf("%d,%d/0", 28+i, 15+i))
	}
	q := search.Query{World: entry(t, "gosper-glider-gun"), Piece: pieceOf(entry(t, "eater-1")), Area: area(28, 14, 12, 14), Goal: search.Goal{Aim: search.Period, Period: 30}}
	r := run(t, q)
	if places(r) != strings.Join(want, " ") || r.Tried != 168 {
		t.Errorf("%s: %s", r, places(r))
	}
	q.Area, q.Goal = area(30, 19, 6, 1), search.Goal{Aim: search.Survives}
	r = run(t, q)
	if places(r) != "32,19/0" {
		t.Errorf("survivors: %s", places(r))
	}
}

func TestABlockCompletesAGun(t *testing.T) {
	gun := entry(t, "gosper-glider-gun")
	q := search.Query{World: gun, Piece: pieceOf(life("OO OO")), Area: area(33, 2, 3, 2)}
	q.World.Board = gun.Board.Clear(area(34, 2, 2, 2))
	for _, goal := range []search.Goal{search.Goal{Aim: search.Gun, Period: 30}, makes(gun)} {
		q.Goal = goal
		r := run(t, q)
		if !strings.HasPrefix(places(r), "34,2/0") {
			t.Errorf("%s: %s", goal, places(r))
		}
	}
}

func TestOrientationsThatLookAlikeAreTriedOnce(t *testing.T) {
	for picture, want := range map[string]int64{"OO OO": 1, "OOO": 2 * 2, southEast: 8 * 4, ".OO OO. .O.": 8} {
		q := search.Query{World: life(""), Piece: pieceOf(life(picture)), Area: area(0, 0, 1, 1), Orientations: true, Goal: search.Goal{Aim: search.Vanishes}}
		r := run(t, q)
		if r.Tried != want {
			t.Errorf("%s: %s, want %d", picture, r, want)
		}
	}
}

func TestAnObjectMadeAcrossTheSeamOfATorus(t *testing.T) {
	w := life("")
	w.Grid = simtest.Grid("torus:12x12")
	q := search.Query{World: w, Piece: pieceOf(life("OOOO")), Area: area(-99, -99, 999, 999), Goal: makes(entry(t, "beehive"))}
	q.Landing = func(p *search.Piece, at board.Point) (board.Board, sim.World, error) {
		placed := w
		for cell := range p.Now.Cells() {
			x, y, _ := w.Grid.Wrap(at.X+cell.X, at.Y+cell.Y)
			placed.Board = placed.Board.Set(board.Point{X: x, Y: y}, 1)
		}
		return placed.Board, placed, nil
	}
	r := run(t, q)
	if r.String() != "144 hits in 144 tries" {
		t.Error(r)
	}
}

func TestWhatGrowsIsUndecided(t *testing.T) {
	w := life(".OO OO. .O.").WithRule(simtest.Rule("B2/S23"))
	r := run(t, search.Query{World: w, Piece: pieceOf(life("O")), Area: area(9, 9, 2, 1), Goal: search.Goal{Aim: search.Vanishes}})
	if r.String() != "0 hits in 2 tries, 2 undecided" {
		t.Error(r)
	}
}

func TestCancellingKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	q := twoGliders(t, search.Goal{Aim: search.Vanishes})
	q.Progress = func(r search.Result) {
		if len(r.Hits) > 0 {
			cancel()
		}
	}
	r, err := q.Run(ctx)
	if !errors.Is(err, context.Canceled) || len(r.Hits) == 0 || r.Tried == r.Total {
		t.Errorf("%s, with error %v", r, err)
	}
}

func TestQueriesThatMakeNoSense(t *testing.T) {
	for want, change := range map[string]func(*search.Query){
		"does not repeat":  func(q *search.Query) { q.Goal = makes(entry(t, "r-pentomino")) },
		"an ant":           func(q *search.Query) { q.World = q.World.WithRule(simtest.Rule("ant:RL")) },
		"outside the grid": func(q *search.Query) { q.World.Grid = simtest.Grid("bounded:8x8") },
		"smaller range":    func(q *search.Query) { q.Area = board.Plane() },
		"that repeats":     func(q *search.Query) { q.Piece, q.Goal = pieceOf(life("OO O.")), search.Goal{Aim: search.Survives} },
	} {
		q := twoGliders(t, search.Goal{Aim: search.Vanishes})
		change(&q)
		_, err := q.Run(t.Context())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// Each search starts with empty caches, and runs on one core.
func BenchmarkTwoGliderTries(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	q := twoGliders(b, makes(entry(b, "eater-1")))
	var tries int64
	for b.Loop() {
		tries += run(b, q).Tried
	}
	b.ReportMetric(float64(tries)/b.Elapsed().Seconds(), "tries/s")
}

func BenchmarkEaterBesideAGun(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	q := search.Query{World: entry(b, "gosper-glider-gun"), Piece: pieceOf(entry(b, "eater-1")), Area: area(28, 14, 12, 14), Goal: search.Goal{Aim: search.Period, Period: 30}}
	var tries int64
	for b.Loop() {
		tries += run(b, q).Tried
	}
	b.ReportMetric(float64(tries)/b.Elapsed().Seconds(), "tries/s")
}

// These rules are all Life, with marks or spelled another way.
func TestOtherFamiliesOfRuleGiveTheHitsOfLife(t *testing.T) {
	for _, name := range []string{"LifeHistory", "LifeSuper", "R1,C2,S2-3,B3"} {
		r := simtest.Rule(name)
		q := twoGliders(t, makes(entry(t, "eater-1").WithRule(r)))
		q.World = q.World.WithRule(r)
		got := places(run(t, q))
		if got != "12,-3/3 13,2/1" {
			t.Errorf("%s makes an eater at %s", name, got)
		}
		q.Piece, q.Area, q.Phases, q.Goal = pieceOf(entry(t, "eater-1")), area(7, 10, 7, 1), 0, search.Goal{Aim: search.Survives}
		got = places(run(t, q))
		if got != "9,10/0" {
			t.Errorf("%s has survivors at %s", name, got)
		}
	}
}
