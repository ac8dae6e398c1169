package search_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/search"
	"vie/sim/simtest"
)

func survey(t *testing.T, w sim.World, ship string) search.Survey {
	t.Helper()
	s, err := search.Query{World: w, Piece: pieceOf(life(ship)), Area: board.Plane()}.Outcomes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func spelled(census []identify.Tally) string {
	var all []string
	for _, t := range census {
		all = append(all, fmt.Sprint(t.Count, " ", t.Apgcode))
	}
	return strings.Join(all, ", ")
}

func censusOf(t *testing.T, w sim.World) string {
	r, err := identify.Identify(t.Context(), w, identify.Budget{Time: time.Hour, Generations: 1 << 14, Memory: 32 << 20})
	if err != nil || !r.Settled {
		t.Fatalf("it is %s (%v)", r.Kind, err)
	}
	return spelled(r.Census)
}

func TestTheKnownCollisionsOfAGlider(t *testing.T) {
	for target, want := range map[string]string{southEast: "22 outcomes of 71 collisions", "OO OO": "4 outcomes of 6 collisions"} {
		s := survey(t, life(target), southWest)
		if s.String() != want || !s.Window.Whole || !slices.IsSortedFunc(s.Outcomes, func(a, b search.Outcome) int { return int(a.Count - b.Count) }) {
			t.Errorf("%s: %s, in %+v", target, s, s.Window)
		}
		for _, o := range s.Outcomes {
			e, placed := o.Examples[0], life(target)
			ship, _ := e.Piece.Now.Shift(e.At)
			placed.Board = placed.Board.Or(ship)
			if got := censusOf(t, placed); got != spelled(o.Census) || !placed.Board.Equal(e.Rewound.Board) {
				t.Errorf("an example of %q leaves %q", spelled(o.Census), got)
			}
		}
	}
}

func oracleOf(b board.Board, w sim.World) *simtest.Oracle {
	return &simtest.Oracle{Cells: simtest.Cells(b), Rule: w.Rule}
}

// beforeContact has the oracle run a board and a ship, together and apart. It returns the last
// generation in which those agree, if that is soon.
func beforeContact(w sim.World, ship board.Board, generations int) (sim.World, bool) {
	whole, a, b := oracleOf(w.Board.Or(ship), w), oracleOf(w.Board, w), oracleOf(ship, w)
	for range generations {
		before := whole.Cells
		whole.Step()
		a.Step()
		b.Step()
		apart := maps.Clone(a.Cells)
		if maps.Copy(apart, b.Cells); !maps.Equal(apart, whole.Cells) {
			w.Board = board.Board{}
			for at := range before {
				w.Board = w.Board.Set(at, 1)
			}
			return w, true
		}
	}
	return w, false
}

// The naive way puts a glider on every cell of a ring around the target, in every phase of
// both, and has the oracle see whether it touches.
func TestOutcomesAgreeWithANaiveEnumeration(t *testing.T) {
	skipIfShort(t)
	targets := []string{"OOO", ".O. O.O .OO", ".OO. O..O .OO.", "OO.. OO.. ..OO ..OO", "OO...O OO...O .....O", "OO.. O.O. ..O. ..OO"}
	simtest.Seeded(32).Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	for _, target := range targets[:3] {
		w, want, seen := life(target), map[string]int64{}, map[string]bool{}
		for o := range board.Orientation(4) {
			for lane := int64(-10); lane <= 10; lane++ {
				for wait := range int64(2) { // no target has a longer period
					ship, _ := simtest.Board(southEast).Shift(board.Point{X: lane/2 - 11, Y: lane/2 - lane - 11})
					box := board.Centred(64, 64)
					ship, _ = ship.Orient(o, box, box.Min.Add(board.Point{X: 3, Y: 2}))
					later, _ := sim.Advance(t.Context(), w, wait)
					last, touches := beforeContact(later, ship, 72)
					if shape := identify.Shape(last); touches && !seen[shape] {
						seen[shape] = true
						want[censusOf(t, last)]++
					}
				}
			}
		}
		got := map[string]int64{}
		for _, o := range survey(t, w, southWest).Outcomes {
			got[spelled(o.Census)] = o.Count
		}
		if len(got) == 0 || !maps.Equal(got, want) {
			t.Errorf("%s has\n%v, want\n%v", target, got, want)
		}
	}
}

const twoOnCourse = ".O....O.. ..O...O.O OOO...OO."

func TestAThirdGliderComesRewoundAndOnlyInAWindow(t *testing.T) {
	skipIfShort(t)
	q := search.Query{World: life(twoOnCourse), Piece: pieceOf(life(southEast)), Area: area(0, 0, 1, 3)}
	s, err := q.Outcomes(t.Context())
	if err != nil || len(s.Outcomes) == 0 || s.Window.Whole || s.Window.First != 1 {
		t.Fatalf("%s in %+v (%v)", s, s.Window, err)
	}
	for _, o := range s.Outcomes[:5] {
		if e := o.Examples[0].Rewound; censusOf(t, e) != spelled(o.Census) || e.Board.Occupied().Int64() != 15 {
			t.Errorf("this does not leave %s:\n%s", spelled(o.Census), simtest.Picture(e.Board))
		}
	}
}

func TestAShipHasOneHitForEachLaneAndThoseFromAfarComeFirst(t *testing.T) {
	skipIfShort(t)
	w := life("OO OO")
	r := run(t, search.Query{World: w, Piece: pieceOf(life(southEast)), Area: area(-10, -10, 14, 14), Goal: search.Goal{Aim: search.Vanishes}})
	if !strings.HasSuffix(r.String(), "of which 6 can fly in") {
		t.Error(r)
	}
	for i, hit := range r.Hits {
		ship, _ := hit.Piece.Now.Shift(hit.At.Sub(board.Point{X: 16, Y: 16}))
		_, touches := beforeContact(w, ship, 4*16)
		if hit.FromAfar == touches || hit.FromAfar != (i < 6) {
			t.Errorf("hit %d, at %v, is from afar: %v", i, hit.At, hit.FromAfar)
		}
	}
}

func TestWhatHasNoOutcomes(t *testing.T) {
	for want, change := range map[string]func(*search.Query){
		"need a ship":        func(q *search.Query) { q.Piece = pieceOf(life("OO OO")) },
		"the infinite plane": func(q *search.Query) { q.World.Grid = simtest.Grid("torus:30x30") },
		"no cells":           func(q *search.Query) { q.Area = area(9, 9, 1, 1) },
	} {
		q := search.Query{World: life("OO OO"), Piece: pieceOf(life(southEast)), Area: board.Plane()}
		change(&q)
		if _, err := q.Outcomes(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs many long reactions")
	}
}
