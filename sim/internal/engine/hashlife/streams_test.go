package hashlife

import (
	"math/rand/v2"
	"testing"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// addStream draws gliders at random gaps along a lane, each in a random phase. Unturned,
// they fly south-east.
func addStream(cells *board.Builder, random *rand.Rand, lane, length int64, turn func(board.Point) board.Point) {
	phases := [4][5][2]int64{
		{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}},
		{{0, 1}, {2, 1}, {1, 2}, {2, 2}, {1, 3}},
		{{2, 1}, {0, 2}, {2, 2}, {1, 3}, {2, 3}},
		{{1, 1}, {2, 2}, {3, 2}, {1, 3}, {2, 3}},
	}
	for along := -length / 2; along < length/2; along += 7 + random.Int64N(30) {
		for _, cell := range phases[random.IntN(len(phases))] {
			cells.Set(turn(board.Point{X: along + lane + cell[0], Y: along + cell[1]}), 1)
		}
	}
}

// traffic returns streams that fly each way in turn, with so many lanes from one to the
// next, along the falling diagonal or else the rising one.
func traffic(random *rand.Rand, gaps []int64, length int64, rising bool) board.Board {
	var cells board.Builder
	lane, way := int64(0), int64(1)
	for _, gap := range append(gaps, 0) {
		addStream(&cells, random, way*lane, length, func(p board.Point) board.Point {
			if rising {
				return board.Point{X: -way * p.X, Y: way * p.Y}
			}
			return board.Point{X: way * p.X, Y: way * p.Y}
		})
		lane, way = lane+gap, -way
	}
	b, _ := cells.Board()
	return b
}

// runFor runs a board on an engine, which it closes, and calls before ahead of each leap.
func runFor(t *testing.T, e *Engine, b board.Board, generations int64, before func()) board.Board {
	t.Helper()
	defer e.Close()
	err := e.Load(t.Context(), b, 0)
	for err == nil && e.generation < generations {
		before()
		_, err = e.Advance(t.Context(), generations-e.generation)
	}
	if err == nil {
		b, err = e.Board(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// The streams are from too close to pass to well apart, and some meet debris. Every rule
// here has Life's glider.
func TestCellsInTwoPartsRunAsTheyDoWhole(t *testing.T) {
	rules := []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B38/S238"}
	var passed int64
	for seed := range 150 {
		random := simtest.Seeded(seed)
		gaps := make([]int64, 1+random.IntN(8))
		for i := range gaps {
			gaps[i] = 5 + random.Int64N(12)*random.Int64N(4)
		}
		start := traffic(random, gaps, 200, seed%2 == 0)
		if seed%3 == 0 {
			start = start.Or(simtest.Soup(random, board.Centred(6, 6), 0.4, 2))
		}
		r, generations := simtest.Rule(rules[seed%5%len(rules)]), 2+random.Int64N(400)

		whole, parted := New(r, bitcells.Best(), 1<<28), New(r, bitcells.Best(), 1<<28)
		whole.parting.possible = false
		want := runFor(t, whole, start, generations, func() {})
		got := runFor(t, parted, start, generations, func() {
			passed += parted.parting.passed
			parted.parting.on = true
			if random.IntN(8) == 0 {
				parted.collect(true)
			}
		})
		if !got.Equal(want) {
			t.Errorf("seed %d, gaps %v: %v cells in two parts, and %v whole", seed, gaps, got.Alive(), want.Alive())
		}
	}
	if passed == 0 {
		t.Error("no streams were leapt apart")
	}
}

func TestCellsArePartedOnlyWhileStreamsPassEachOther(t *testing.T) {
	streams := traffic(simtest.Seeded(1), []int64{20, 20, 20}, 20_000, false)
	soup, _ := board.Random(board.Centred(384, 384), 0.4, 1)
	for _, c := range []struct {
		name          string
		start         board.Board
		before, after bool
	}{
		{"streams", streams, false, true},
		{"streams, once parted", streams, true, true},
		{"a soup", soup, false, false},
		{"a soup, once parted", soup, true, false},
	} {
		e := New(rule.Life(), bitcells.Best(), 1<<28)
		e.parting.on, e.parting.fresh = c.before, c.before
		runFor(t, e, c.start, 2047, func() {
			if e.generation >= 511 {
				e.parting.wait = -leastBetweenReviews // which makes a review due
			}
		})
		if e.parting.on != c.after {
			t.Errorf("%s: parted is %v", c.name, e.parting.on)
		}
	}
}

func TestLaneSetHoldsEveryLaneThatWasAdded(t *testing.T) {
	for seed := range 300 {
		random := simtest.Seeded(seed)
		var set laneSet
		var added []span
		for range 1 + random.IntN(8) {
			low := random.Int32N(200) - 100
			added = append(added, span{low, low + random.Int32N(6)})
			set.add(added[len(added)-1])
		}
		for _, s := range added {
			for lane := s.low - neighbourLanes; lane <= s.high+neighbourLanes; lane++ {
				if set.clearOf(&laneSet{1, [3]span{{lane, lane}}}) {
					t.Fatalf("%v is clear of lane %d, after %v", set, lane, added)
				}
			}
		}
	}
}
