package circuit_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/circuit"
	"vie/sim/identify"
	"vie/sim/simtest"
)

var kit = sync.OnceValue(func() *circuit.Kit { return must(library.Kit(context.Background(), memory)) })

func glider(direction string, x, y, phase int64) board.Board {
	return must(circuit.NewGlider(direction, board.Point{X: x, Y: y}, phase))
}

func routeOf(cells board.Board, delay int64) circuit.Route {
	w := sim.NewWorld()
	w.Board = cells
	return circuit.Route{World: w, Delay: delay, Kit: kit(), Memory: memory}
}

// anyRoute has gliders 400 to 600 cells apart. Its number gives their directions.
func anyRoute(random *rand.Rand, number int) (circuit.Route, board.Board) {
	far := 400 + random.Int64N(201)
	aside := random.Int64N(far)
	if random.IntN(3) == 0 { // the hardest goals are on the glider's own lane, or beside it
		aside = far - random.Int64N(12)
	}
	goal := board.Orientation(random.IntN(8)).Apply(board.Point{X: far, Y: aside})
	from := glider(circuit.Directions()[number%4], 0, 0, random.Int64N(4))
	return routeOf(from, 12_000+random.Int64N(8<<random.IntN(8))), glider(circuit.Directions()[number/4%4], goal.X, goal.Y, random.Int64N(4))
}

// wantArrival has the oracle run a track. It must be just the goal and the still lifes then, or soon after.
func wantArrival(t *testing.T, q circuit.Route, track *circuit.Track, goal board.Board) {
	t.Helper()
	const settling, margin = 400, 120
	still := q.Around.Or(track.Cells)
	o := newOracle(q.World.Board.Or(still).Or(goal), margin)
	o.erase(goal.Minus(q.World.Board))
	if o.runTo(track.Delay); !o.holds(goal) || q.Delay > 0 && track.Delay != q.Delay {
		t.Fatalf("the glider is not there after %d generations, with %v", track.Delay, track.Parts)
	}
	if o.runTo(track.Delay + settling); !track.Obstructs && (!o.holds(still) || o.board().Minus(still).Occupied().Int64() != 5) {
		t.Errorf("the track %v is not left as it was", track.Parts)
	}
	var rebuilt board.Board
	for _, p := range track.Parts {
		machine := part(p.ID).Machine
		bounds, _ := machine.Bounds()
		rebuilt = rebuilt.Or(must(machine.Orient(p.Orientation, bounds, p.Corner)))
	}
	if !rebuilt.Equal(track.Cells) {
		t.Errorf("%v are not the parts of the track", track.Parts)
	}
}

func TestEveryTrackBringsItsGlider(t *testing.T) {
	random := simtest.Seeded(32)
	for number := range 16 {
		q, goal := anyRoute(random, number)
		if testing.Short() && number != 4 {
			continue
		}
		if number%5 == 3 {
			q.Delay = 0
		}
		for range number % 3 * 40 { // blocks in the way
			at := board.Point{X: 20 * (random.Int64N(60) - 30), Y: 20 * (random.Int64N(60) - 30)}
			block := board.Span(at, at.Add(board.Point{X: 1, Y: 1}))
			ahead := must(sim.Advance(t.Context(), sim.World{Board: goal, Rule: q.World.Rule}, 200)).Board
			if q.World.Board.Or(goal).Or(ahead).Crop(block.Grow(60)).IsEmpty() {
				q.Around = q.Around.Or(board.Solid(block, 1))
			}
		}
		track, err := q.Connect(t.Context(), goal)
		if err != nil {
			t.Fatalf("route %d: %v", number, err)
		}
		wantArrival(t, q, track, goal)
	}
}

func TestTheQuickestTrackRoundACornerIsOneSnark(t *testing.T) {
	skipIfShort(t)
	w, j := joined(t, life(southEast), part("snark"), board.Point{X: 60, Y: 60})
	later := must(sim.Advance(t.Context(), w, 601))
	q := routeOf(simtest.Board(southEast), 0)
	if track := must(q.Connect(t.Context(), later.Board.Minus(j.Cells))); track.Delay != 601 || !track.Cells.Equal(j.Cells) || track.RepeatTime != 43 {
		t.Errorf("%+v", track)
	}
	for _, delay := range []int64{1, 2, 400, 403} {
		goal := must(sim.Advance(t.Context(), q.World, delay)).Board
		if track := must(q.Connect(t.Context(), goal)); track.Delay != delay || len(track.Parts) > 0 {
			t.Errorf("straight ahead by %d: %+v", delay, track)
		}
	}
}

func TestAGoalBehindTheGliderIsReachedWithAWarning(t *testing.T) {
	skipIfShort(t)
	q, goal := routeOf(glider("se", 0, 0, 0), 12_001), glider("se", -400, -400, 0)
	track := must(q.Connect(t.Context(), goal))
	if wantArrival(t, q, track, goal); !track.Obstructs {
		t.Error("the goal's lane is said to be clear")
	}
}

func TestEachRephaserAddsWhatItsNameSays(t *testing.T) {
	skipIfShort(t)
	for _, lag := range []int64{1, 2, 3, 5} {
		q, id := routeOf(simtest.Board(southEast), 4000+lag), fmt.Sprint("rephaser-", lag)
		two := []circuit.Reflector{{ID: "snark", Cells: entry("snark").Board, RepeatTime: 43}, {ID: id, Cells: entry(id).Board, RepeatTime: must(shelves().Find(id)).Conduit.RepeatTime}}
		q.Kit = must(circuit.NewKit(t.Context(), two, memory))
		track := must(q.Loop(t.Context())) // a loop of Snarks has a period of 0 modulo 8
		if others := slices.DeleteFunc(track.Parts, func(p circuit.Placed) bool { return p.ID == "snark" }); len(others) != 1 {
			t.Errorf("a loop of period %d has %v", q.Delay, others)
		}
	}
}

func TestLoopsHaveTheirPeriods(t *testing.T) {
	skipIfShort(t)
	circuitry, _ := track(t, entry("syringe"), "fx77", "sw-2")
	for _, c := range []struct {
		cells  board.Board
		period int64
	}{{glider("nw", 5, 9, 1), 680}, {glider("se", 0, 0, 0), 1501}, {entry("snark").Board, 680}, {circuitry.Board, 2004}} {
		q := routeOf(c.cells, c.period)
		loop, err := q.Loop(t.Context())
		if err != nil {
			t.Errorf("period %d: %v", c.period, err)
			continue
		}
		q.World.Board = q.World.Board.Or(loop.Cells)
		if e := endingOf(t, q.World); e.Kind != identify.Oscillator || e.Period != c.period {
			t.Errorf("a %s of period %d, want %d", e.Kind, e.Period, c.period)
		}
	}
}

func TestATrackTakesTheStreamOfAGun(t *testing.T) {
	skipIfShort(t)
	q, goal := routeOf(entry("simkin-glider-gun").Board, 0), glider("nw", -200, 150, 0)
	track := must(q.Connect(t.Context(), goal))
	q.World.Board = q.World.Board.Or(track.Cells)
	if later := must(sim.Advance(t.Context(), q.World, track.Delay+20*120)); !holds(later.Board, goal) {
		t.Errorf("the twentieth glider does not come through %v", track.Parts)
	}
}

func TestATrackEndsInAnEaterHoweverThatLies(t *testing.T) {
	skipIfShort(t)
	eater := entry("eater-1").Board
	bounds, _ := eater.Bounds()
	for o := range board.Orientation(8) {
		q, goal := routeOf(glider("se", 0, 0, 0), 0), must(eater.Orient(o, bounds, board.Point{X: 200, Y: 90}))
		track, err := q.Connect(t.Context(), goal)
		if err != nil {
			t.Fatalf("orientation %d: %v", o, err)
		}
		oracle := newOracle(q.World.Board.Or(track.Cells), 30)
		if oracle.runTo(track.Delay + 400); !holds(track.Cells, goal) || !oracle.board().Equal(track.Cells) || len(oracle.escapes) > 0 {
			t.Errorf("orientation %d: the glider is not eaten, with %v", o, track.Parts)
		}
	}
}

func TestATrackLeadsAStreamIntoAPart(t *testing.T) {
	skipIfShort(t)
	for id, want := range map[string]identify.Kind{"eater-1": identify.Oscillator, "snark": identify.Gun} {
		q := routeOf(entry("simkin-glider-gun").Board, 0)
		q.World.Board = q.World.Board.Or(must(q.Connect(t.Context(), must(entry(id).Board.Shift(board.Point{X: 200, Y: 150})))).Cells)
		if e := endingOf(t, q.World); e.Kind != want || e.Period != 120 {
			t.Errorf("with %s it is a %s of period %d", id, e.Kind, e.Period)
		}
	}
}

func TestWhatCannotEndATrack(t *testing.T) {
	skipIfShort(t)
	far := func(id string) board.Board { return must(entry(id).Board.Shift(board.Point{X: 200})) }
	for _, id := range []string{"block", "lwss", "acorn", "syringe", "buckaroo", "semi-snark", "sw-2"} {
		if _, err := routeOf(glider("se", 0, 0, 0), 0).Connect(t.Context(), far(id)); err == nil || !strings.Contains(err.Error(), "must be one glider, or a stable part") {
			t.Errorf("%s: %v", id, err)
		}
	}
	for want, goal := range map[string]board.Board{
		"cannot take a glider every 30": far("snark"),
		"the place cannot be met":       entry("eater-1").Board,
		"its gliders come every 30":     glider("sw", -100, 100, 0), // behind the gun
	} {
		if _, err := routeOf(must(entry("gosper-glider-gun").Board.Shift(board.Point{Y: -3})), 0).Connect(t.Context(), goal); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestARouteSaysWhichDemandCannotBeMet(t *testing.T) {
	skipIfShort(t)
	goal := glider("ne", 300, 0, 0)
	for want, change := range map[string]func(*circuit.Route){
		"the delay cannot be met: the least that was found is": func(q *circuit.Route) { q.Delay = 500 },
		"the place cannot be met":                              func(q *circuit.Route) { q.Around = must(simtest.Board("OO OO").Shift(board.Point{X: 301})) },
		"clear of what is on the board": func(q *circuit.Route) {
			q.Around, q.Delay = must(simtest.Board("OO OO").Shift(board.Point{X: 6, Y: 6})), 4000
		},
		"there is no glider": func(q *circuit.Route) { q.World = entry("lwss") },
		"must be B3/S23":     func(q *circuit.Route) { q.World.Rule = simtest.Rule("B36/S23") },
		"the infinite plane": func(q *circuit.Route) { q.World.Grid = simtest.Grid("torus:900x900") },
	} {
		q := routeOf(simtest.Board(southEast), 0)
		change(&q)
		if _, err := q.Connect(t.Context(), goal); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// Each route starts from nothing, as the command does. The routes cover every pair of
// directions, and both colours and every delay modulo 8 at random.
func BenchmarkConnect(b *testing.B) {
	random, number := simtest.Seeded(1), 0
	var slowest time.Duration
	for b.Loop() {
		q, goal := anyRoute(random, number)
		if number++; number%3 == 0 {
			q.Delay += random.Int64N(1 << 30)
		}
		began := time.Now()
		q.Kit = must(library.Kit(b.Context(), memory))
		if _, err := q.Connect(b.Context(), goal); err != nil {
			b.Fatalf("route %d, of delay %d: %v", number, q.Delay, err)
		}
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(slowest.Seconds(), "s/slowest")
}
