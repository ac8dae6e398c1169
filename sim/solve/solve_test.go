package solve

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"vie/sim/board"
	"vie/sim/simtest"
)

const plenty = 1 << 30

func mustSolve(t *testing.T, p Problem) Result {
	t.Helper()
	result, err := Solve(t.Context(), p, plenty, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestProblemsOnWhichOtherSolversAgree(t *testing.T) {
	problems := quickProblems(t)
	if testing.Short() {
		problems = problems[:2]
	}
	for _, k := range problems {
		got, err := Solve(t.Context(), k.problem, plenty, nil)
		k.check(t, got, err)
	}
}

func TestWeldFitsTheCellsAroundItsBox(t *testing.T) {
	p := least(fromPicture(t, Still, "???\n???"))
	p.World.Board, _ = simtest.Board("OO. O.O ..O").Shift(board.Point{X: -1, Y: -3})
	whole := p.World.Board.Or(mustSolve(t, p).Cells)
	if got := simtest.Picture(whole); got != "OO..\nO.O.\n..O.\n..OO" {
		t.Errorf("the eater's head was completed as\n%s", got)
	}
}

func TestAnswersShrinkUntilTheSearchIsStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var populations []int
	got, err := Solve(ctx, least(parentOfSoup(t, 10)), plenty, func(r Result) {
		if populations = append(populations, r.Population()); len(populations) == 3 {
			stop()
		}
	})
	if err != nil || got.Verdict != Found || got.Population() != slices.Min(populations) || populations[2] >= populations[1] || populations[1] >= populations[0] {
		t.Errorf("got %s with %d cells after %v, error %v", got.Verdict, got.Population(), populations, err)
	}
}

func TestSearchThatIsStoppedAtOnceGivesUp(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	got, err := Solve(ctx, inBlankBox(30, 30, 19, 0, 0), 8*plenty, nil)
	known{name: "period 19", verdict: GaveUp}.check(t, got, err)
}

func TestSameProblemGivesTheSameAnswer(t *testing.T) {
	p := parentOfSoup(t, 12)
	if first, second := mustSolve(t, p), mustSolve(t, p); !first.Cells.Equal(second.Cells) {
		t.Errorf("got\n%s\nand then\n%s", simtest.Picture(first.Cells), simtest.Picture(second.Cells))
	}
}

// A box of 3×3 holds the block, the tub, the boat and the ship, in many places and orientations.
func TestEachNextAnswerIsAnotherObject(t *testing.T) {
	p := least(inBlankBox(3, 3, 1, 0, 0))
	var populations []int
	for r := mustSolve(t, p); r.HasAnswer() && len(populations) < 9; r = mustSolve(t, p) {
		populations, p.Unlike = append(populations, r.Population()), append(p.Unlike, r.Cells)
	}
	if !slices.Equal(populations, []int{4, 4, 5, 6}) {
		t.Errorf("the answers have %v cells", populations)
	}
}

func TestNextAnswerIsNotTheLastWithABlockFarOff(t *testing.T) {
	p := least(fromPicture(t, Still, "oo...??\noo...??"))
	p.Unlike = []board.Board{mustSolve(t, p).Cells}
	known{name: "beside a block", verdict: None}.check(t, mustSolve(t, p), nil)
}

func TestRuleIsReadAlikeInEverySpelling(t *testing.T) {
	p := least(stillFrom(t, "eater-head"))
	p.World.Rule = simtest.Rule("R1,C2,S2-3,B3")
	known{name: "Life as HROT", verdict: Least, population: 7}.check(t, mustSolve(t, p), nil)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	under := func(r string) Problem {
		p := inBlankBox(4, 4, 2, 0, 0)
		p.World.Rule = simtest.Rule(r)
		return p
	}
	with := func(p Problem, symmetry board.Orientation) Problem {
		p.Symmetry = []board.Orientation{symmetry}
		return p
	}
	crowded, cramped := inBlankBox(5, 5, 4, 1, 1), inBlankBox(5, 5, 2, 0, 0)
	crowded.World.Board, cramped.World.Grid = board.Board{}.Set(board.Point{X: 6}, 1), simtest.Grid("T4,4")
	for want, p := range map[string]Problem{
		"B03/S23 has B0":                    under("B03/S23"),
		"has 3 states":                      under("B2/S/C3"),
		"LifeHistory has marks; use B3/S23": under("LifeHistory"),
		"has range 5":                       under("R5,C2,S33-57,B34-45"),
		"ant:RL is an ant":                  under("ant:RL"),
		"does not have that symmetry":       with(under("B2/S34H"), board.MirrorX),
		"needs a square box":                with(inBlankBox(4, 5, 2, 0, 0), board.Transpose),
		"only a mirror along its path":      with(inBlankBox(5, 5, 4, 2, 0), board.MirrorX),
		"the limit is one cell":             inBlankBox(5, 5, 2, 3, 0),
		"from 1 to 1000":                    inBlankBox(5, 5, 0, 0, 0),
		"cells within 2 of the box":         crowded,
		"does not fit on the grid":          cramped,
		"no cells to find a parent of":      parentOf(board.Board{}),
	} {
		if _, err := Solve(t.Context(), p, plenty, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestProblemTooLargeForTheMemoryIsRefusedUnbuilt(t *testing.T) {
	_, err := Solve(t.Context(), inBlankBox(1e9, 1e9, 3, 0, 0), plenty, nil)
	if !errors.Is(err, board.ErrTooLarge) || !strings.Contains(err.Error(), "the memory limit leaves 1.0 GiB") {
		t.Errorf("got %v", err)
	}
}

func TestGiniLeavesTheRaceWhenItHasOutgrownItsMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("gini is first weighed after a hundred turns")
	}
	r, err := prepareRace(t.Context(), least(parentOfSoup(t, 10)), newEngine(t), plenty)
	if err != nil {
		t.Fatal(err)
	}
	r.memory = 1 << 16
	turns := 0
	for range r.turns(t.Context(), r.deduce) {
		if turns++; turns == 1000 {
			t.Fatal("it goes on")
		}
	}
	if r.over || r.best.Verdict != Found {
		t.Errorf("it left with the verdict %q", r.best.Verdict)
	}
}

func TestGardenOfEdenIsClaimedOnlyWhereNoBoxCouldHelp(t *testing.T) {
	barren, cramped, wrapped := parentOf(simtest.Board("OO")), parentOf(simtest.Board("O")), parentOf(simtest.Board("O"))
	barren.World.Rule = simtest.Rule("B/S0")
	cramped.Box, cramped.Open = board.Rect{}, true
	// Only all eight neighbours give this cell, and five of them lie across the edges.
	wrapped.World.Rule, wrapped.World.Grid = simtest.Rule("B8/S"), simtest.Grid("T6,6")
	wrapped.Box = board.Span(wrapped.World.Extent().Min, wrapped.World.Extent().Min)
	wrapped.World.Board = board.Solid(wrapped.Box, 1)
	for name, c := range map[string]struct {
		problem Problem
		verdict Verdict
		garden  bool
	}{
		"closed":           {barren, None, false},
		"open":             {barren.GardenTest(), None, true},
		"with no margin":   {cramped, None, false},
		"across the edges": {wrapped.GardenTest(), Found, false},
	} {
		if got := mustSolve(t, c.problem); got.Verdict != c.verdict || (got.Obstacle == GardenOfEden) != c.garden {
			t.Errorf("%s: %s, with the obstacle %q", name, got.Verdict, got.Obstacle)
		}
	}
}

func TestWrongAnswersFailInTheEngine(t *testing.T) {
	blinker, glider := simtest.Board("... OOO"), simtest.Board(".O. ..O OOO")
	for name, c := range map[string]struct {
		problem Problem
		answer  board.Board
	}{
		"not still":          {inBlankBox(4, 4, 1, 0, 0), blinker},
		"empty":              {inBlankBox(4, 4, 1, 0, 0), board.Board{}},
		"a shorter period":   {inBlankBox(4, 4, 4, 0, 0), blinker},
		"leaves the box":     {inBlankBox(3, 2, 2, 0, 0), blinker},
		"another direction":  {inBlankBox(5, 5, 4, -1, 1), glider},
		"a known cell moved": {fromPicture(t, Still, "???\n???\n??o"), simtest.Board("OO OO")},
		"another's parent":   {parentOf(glider), blinker},
	} {
		r, err := prepareRace(t.Context(), c.problem, newEngine(t), plenty)
		if err != nil {
			t.Fatal(err)
		}
		if r.offer(t.Context(), c.answer); !errors.Is(r.failure, errWrongAnswer) || r.best.HasAnswer() {
			t.Errorf("%s: got %s, error %v", name, r.best.Verdict, r.failure)
		}
	}
}

func TestTemplateIsReadAsPeopleSaveIt(t *testing.T) {
	const clean = "?o.\n..?\n"
	for _, text := range []string{clean, "?O.\r\n..?", "\n! a weld\n  ?*. \n\t..?\n\n"} {
		if got, err := ParseTemplate(text); err != nil || got.String() != clean {
			t.Errorf("%q gave %q, error %v", text, got, err)
		}
	}
	for text, want := range map[string]bool{clean: true, "! a weld\n?o\r\n": true, "! why?\n.O\nO.": false, "???\n3o!": false, "???\n?0?": true, "what?\n.O.": false} {
		if IsTemplate(text) != want {
			t.Errorf("%q: IsTemplate is not %v", text, want)
		}
	}
	for text, want := range map[string]string{
		"??\n?x": `line 2: 'x' is no cell`, "???\n?": "line 2: this row has 1 cells and the first has 3", "??\n\n??": "line 3: a blank line", "# only\n": "no rows",
	} {
		if _, err := ParseTemplate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave error %v, want %q", text, err, want)
		}
	}
}
