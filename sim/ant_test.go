package sim

import (
	"testing"

	"pgregory.net/rapid"

	"vie/sim/board"
	"vie/sim/simtest"
)

func TestAntsWalkAndLeapAsTheNaiveOnesDo(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		w := World{Rule: simtest.Rule("ant:" + rapid.OneOf(
			rapid.SampledFrom([]string{"RL", "RL", "LLR", "RRLL", "NL"}), rapid.StringMatching("[LRUN]{2,16}")).Draw(t, "turns"))}
		w.Grid = simtest.Grid(rapid.SampledFrom([]string{"", "", "", "torus:300x257", "bounded:301x400", "torus:7x5", "K90*,70"}).Draw(t, "grid"))
		for i := range rapid.SampledFrom([]int64{1, 1, 1, 3}).Draw(t, "ants") {
			w.Ants = append(w.Ants, board.Ant{At: pt(i, -i), Heading: board.Heading(rapid.IntRange(0, 3).Draw(t, "heading"))})
		}
		if rapid.Bool().Draw(t, "obstacles") {
			w.Board, _ = board.Random(board.Centred(900, 900).Intersect(w.Extent()), 0.0005, rapid.Uint64().Draw(t, "seed"))
		}
		oracle, n := oracleOf(w), 40_000-rapid.Int64Range(0, 39_999).Draw(t, "steps")
		for range n {
			oracle.Step()
		}
		got, err := Advance(t.Context(), w, n)
		if err != nil {
			t.Fatal(err)
		}
		wantOracle(t, got, oracle)
	})
}

func TestLangtonsHighwayIsLeaptExactly(t *testing.T) {
	start := NewWorld().WithRule(simtest.Rule("ant:RL"))
	w := mustAdvance(t, start, 1<<40)
	got := w.Board.Set(w.Ants[0].At, 1).Occupied()
	if got != board.CountOf(126_866_725_848) {
		t.Errorf("%v cells with the ant's own", got)
	}
	s := NewStepper(0)
	defer s.Close()
	_, found := s.Highway(t.Context(), mustAdvance(t, start, 9000))
	if found {
		t.Error("a highway at step 9000")
	}
	fate, _ := s.Highway(t.Context(), w)
	if fate.Period != 104 || fate.Drift != pt(-2, 2) {
		t.Errorf("the highway is %+v", fate)
	}
}

func TestAHighwayLaidInManyLeapsWeighsLikeOneLaidInOne(t *testing.T) {
	if testing.Short() {
		t.Skip("it lays billions of cells, and a few leaps would prove nothing")
	}
	const leaps, length = 200, 1 << 32
	w := NewWorld().WithRule(simtest.Rule("ant:RL"))
	whole := mustAdvance(t, w, leaps*length)
	s := NewStepper(0)
	defer s.Close()
	for range leaps {
		var err error
		w, err = s.Advance(t.Context(), w, length)
		if err != nil {
			t.Fatal(err)
		}
	}
	got, want := w.Board.Weight(board.Board{}), whole.Board.Weight(board.Board{})
	if !w.SameCells(whole) || got > 3*want {
		t.Errorf("%d bytes against %d, or other cells", got, want)
	}
}
