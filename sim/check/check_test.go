package check

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// homework is a student's program. It shares no code with the package.
type homework struct {
	births, survivals    string
	delay                int
	wrapsLow, wrapsHigh  [2]bool // along x, and along y
	inPlace, countsSelf  bool
	countsNascent, swaps bool
	skipsRim             bool
	stride               int
}

type cells [][]int // by row: 0 is dead, 1 alive, and below 0 a nascent cell's wait

func (c cells) clone() cells {
	twin := slices.Clone(c)
	for y := range twin {
		twin[y] = slices.Clone(c[y])
	}
	return twin
}

func (h homework) count(c cells, x, y int) int {
	n, size := 0, [2]int{len(c[0]), len(c)}
	for i := range 9 {
		at, exists := [2]int{x + i%3 - 1, y + i/3 - 1}, i != 4 || h.countsSelf
		for axis, v := range at {
			exists = exists && (v >= 0 || h.wrapsLow[axis]) && (v < size[axis] || h.wrapsHigh[axis])
			at[axis] = (v + size[axis]) % size[axis]
		}
		if state := c[at[1]][at[0]]; exists && (state == 1 || state < 0 && h.countsNascent) {
			n++
		}
	}
	return n
}

func (h homework) step(c cells) cells {
	next := c.clone()
	if h.inPlace {
		c = next
	}
	for y, row := range c {
		for x, state := range row {
			digit := fmt.Sprint(h.count(c, x, y))
			switch {
			case h.skipsRim && (x == 0 || y == 0 || x == len(row)-1 || y == len(c)-1):
			case state == -1, state == 1 && strings.Contains(h.survivals, digit):
				next[y][x] = 1
			case state < 0:
				next[y][x]++
			case state == 0 && strings.Contains(h.births, digit) && h.delay > 0:
				next[y][x] = -h.delay
			case state == 0 && strings.Contains(h.births, digit):
				next[y][x] = 1
			default:
				next[y][x] = 0
			}
		}
	}
	if !h.swaps {
		return next
	}
	swapped := make(cells, len(c[0]))
	for _, row := range next {
		for x, state := range row {
			swapped[x] = append(swapped[x], state)
		}
	}
	return swapped
}

// run prints some generations from a random board, with nascent cells as 2 or as dead.
func (h homework) run(random *rand.Rand, showsNascent bool) []Picture {
	c, width := make(cells, 12+random.IntN(8)), 12+random.IntN(8)
	for y := range c {
		for range width {
			c[y] = append(c[y], random.IntN(5)/3)
		}
	}
	var pictures []Picture
	for generation := range int64(10) {
		frame := board.Span(board.Point{}, board.Point{X: int64(len(c[0]) - 1), Y: int64(len(c) - 1)})
		var b board.Board
		for y, row := range c {
			for x, state := range row {
				if state == 1 || state < 0 && showsNascent {
					b = b.Set(board.Point{X: int64(x), Y: int64(y)}, uint8(2-max(state, 0)))
				}
			}
		}
		pictures = append(pictures, Picture{generation, b, &frame})
		for range max(1, h.stride) {
			c = h.step(c)
		}
	}
	return pictures
}

func ruleOf(t *testing.T, text string, delay int) rule.Rule {
	r, err := rule.Parse(text)
	if err == nil {
		r, err = r.WithDelay(delay)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func judged(t *testing.T, run Run) Verdict {
	t.Helper()
	if run.Rule == (rule.Rule{}) {
		run.Rule = rule.Life()
	}
	verdict, err := Check(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func (v Verdict) summary() string {
	switch {
	case v.Fault == nil:
		return "right on " + strings.Split(v.Grids[0].String(), ":")[0]
	case v.Fault.Cause == OtherRule:
		return fmt.Sprint(OtherRule, " ", v.Fault.Rule)
	case v.Fault.Cause == OtherDelay:
		return fmt.Sprint(OtherDelay, " ", v.Fault.Rule.Delay())
	}
	return string(v.Fault.Cause)
}

func TestEachPlantedMistakeIsNamed(t *testing.T) {
	both := [2]bool{true, true}
	plants := []struct {
		want       string
		needsDelay bool
		plant      func(*homework)
	}{
		{"right on bounded", false, func(h *homework) { h.wrapsLow, h.wrapsHigh = [2]bool{}, [2]bool{} }},
		{"right on torus", false, func(h *homework) { h.wrapsLow, h.wrapsHigh = both, both }},
		{"in-place", false, func(h *homework) { h.inPlace = true }},
		{"counts-itself", false, func(h *homework) { h.countsSelf = true }},
		{"other-rule B34/S23", false, func(h *homework) { h.births = "34" }},
		{"other-rule B3/S234", false, func(h *homework) { h.survivals = "234" }},
		{"swapped-axes", false, func(h *homework) { h.swaps = true }},
		{"edges", false, func(h *homework) { h.wrapsLow, h.wrapsHigh = both, [2]bool{} }},
		{"edges", false, func(h *homework) { h.wrapsLow, h.wrapsHigh = [2]bool{}, both }},
		{"edges", false, func(h *homework) { h.wrapsLow, h.wrapsHigh = [2]bool{true, false}, [2]bool{true, false} }},
		{"edges", false, func(h *homework) { h.skipsRim = true }},
		{"nascent-counted", true, func(h *homework) { h.countsNascent = true }},
		{"other-delay 3", false, func(h *homework) { h.delay = 3 }},
		{"other-delay 0", true, func(h *homework) { h.delay = 0 }},
		{"skipped", false, func(h *homework) { h.stride = 2 }},
		{"unknown", false, func(h *homework) { h.inPlace, h.countsSelf = true, true }},
	}
	seeds := 12
	if testing.Short() {
		seeds = 3
	}
	for _, p := range plants {
		for seed := range seeds {
			h := homework{births: "3", survivals: "23", delay: seed % 3}
			if p.needsDelay && h.delay == 0 {
				continue
			}
			if seed%2 == 1 {
				h.wrapsLow, h.wrapsHigh = both, both
			}
			set := ruleOf(t, "B3/S23", h.delay)
			p.plant(&h)
			pictures := h.run(rand.New(rand.NewPCG(uint64(seed), 1)), seed%4 > 1)
			if got := judged(t, Run{Pictures: pictures, Rule: set}).summary(); got != p.want {
				t.Errorf("seed %d, %+v: %s, want %s", seed, h, got, p.want)
			}
		}
	}
}

// drawn returns generations from 0, each with the size of its text.
func drawn(texts ...string) []Picture {
	var pictures []Picture
	for i, text := range texts {
		rows := strings.Fields(text)
		frame := board.Span(board.Point{}, board.Point{X: int64(len(rows[0]) - 1), Y: int64(len(rows) - 1)})
		pictures = append(pictures, Picture{int64(i), simtest.Board(text), &frame})
	}
	return pictures
}

func TestTheFirstWrongCellIsShownAmongItsNeighbours(t *testing.T) {
	flat, upright := "..... ..... .OOO. ..... .....", "..... ..O.. ..O.. ..O.. ....."
	v := judged(t, Run{Pictures: drawn(flat, upright, "..... ..... .OO.. ..... O....")})
	want := Fault{2, 2, Cell{2, 3, board.Point{X: 1}, 1, 0, [3][3]uint8{{1}, {1}, {1}}, 3, 1}, Mistake{Cause: Unknown}}
	if *v.Fault != want || len(v.Steps) != 3 {
		t.Errorf("got %+v after %d pictures", *v.Fault, len(v.Steps))
	}
	if v := judged(t, Run{Pictures: drawn(flat, upright, flat)}); len(v.Grids) != 3 {
		t.Errorf("a blinker that touches no edge is right on %v", v.Grids)
	}
}

func TestEveryLayoutOfARightRunIsRight(t *testing.T) {
	window, torus := board.Centred(9, 7), rule.Grid{}
	for name, c := range map[string]struct {
		rule  string
		gap   int64
		frame func(board.Board) *board.Rect
	}{
		"a window":         {"B3/S23", 1, func(board.Board) *board.Rect { return &window }},
		"every fifth":      {"B3/S23", 5, func(board.Board) *board.Rect { return &window }},
		"coordinates":      {"B3/S23", 1, func(board.Board) *board.Rect { return nil }},
		"Generations":      {"B2/S/3", 1, func(board.Board) *board.Rect { return &window }},
		"Larger than Life": {"R2,C0,M1,S3..6,B3..4,NM", 1, func(board.Board) *board.Rect { return &window }},
		"its bounding box": {"B3/S23", 1, func(b board.Board) *board.Rect { r, _ := b.Bounds(); return &r }},
	} {
		w := sim.World{Board: simtest.Board(".OO OO. .O."), Rule: ruleOf(t, c.rule, 0)}
		var pictures []Picture
		for range 25 {
			p := Picture{w.Generation, w.Board, c.frame(w.Board)}
			if p.Frame != nil {
				p.Cells = p.Cells.Crop(*p.Frame)
			}
			pictures = append(pictures, p)
			w, _ = sim.Advance(t.Context(), w, c.gap)
		}
		if v := judged(t, Run{Pictures: pictures, Rule: w.Rule}); v.Fault != nil || !slices.Contains(v.Grids, rule.Grid{}) {
			t.Errorf("%s: %s", name, v.summary())
		}
		if name != "a window" {
			continue
		}
		torus, _ = rule.ParseGrid("torus:9x7")
		if v := judged(t, Run{Pictures: pictures, Grid: &torus}); v.summary() != "edges" {
			t.Errorf("a window, where a torus was asked for: %s", v.summary())
		}
	}
}

func TestCoordinatesShowTheGridThatTheyFill(t *testing.T) {
	both := [2]bool{true, true}
	for want, h := range map[string]homework{
		"right on bounded": {}, "right on torus": {wrapsLow: both, wrapsHigh: both}, "in-place": {inPlace: true}, "edges": {wrapsLow: both},
	} {
		h.births, h.survivals = "3", "23"
		pictures := h.run(rand.New(rand.NewPCG(1, 1)), false)
		for i := range pictures {
			pictures[i].Frame = nil
		}
		if got := judged(t, Run{Pictures: pictures}).summary(); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
	unborn := []Picture{{0, simtest.Board("OOO"), nil}, {1, simtest.Board(".O."), nil}}
	if judged(t, Run{Pictures: unborn}).Fault == nil {
		t.Error("a blinker with no births passed for a grid of one row")
	}
}

func TestARunMayStartWithNascentCellsOrLackOnePicture(t *testing.T) {
	pictures := homework{births: "3", survivals: "234", delay: 3}.run(rand.New(rand.NewPCG(1, 1)), true)
	set := ruleOf(t, "B3/S234", 3)
	if got := judged(t, Run{Pictures: pictures[2:], Rule: set}).summary(); got != "right on bounded" {
		t.Errorf("from generation 2: %s", got)
	}
	pictures = slices.Delete(pictures, 4, 5)
	for i := range pictures {
		pictures[i].Generation = int64(i)
	}
	if v := judged(t, Run{Pictures: pictures, Rule: set}); v.summary() != "skipped" || v.Fault.Generation != 4 {
		t.Errorf("without generation 4: %+v", v.Fault)
	}
}

func TestWhatCannotBeCheckedSaysWhy(t *testing.T) {
	two := drawn("OO OO", "OO OO")
	torus, _ := rule.ParseGrid("torus:9x7")
	for want, run := range map[string]Run{
		"only one generation":                          {Pictures: two[:1], Rule: rule.Life()},
		"generation 0 comes after generation 1":        {Pictures: []Picture{two[1], two[0]}, Rule: rule.Life()},
		"the pictures are 2x2, and the grid is torus:": {Pictures: two, Rule: rule.Life(), Grid: &torus},
		"an ant's run":                                 {Pictures: two, Rule: ruleOf(t, "ant:RL", 0)},
		"a rule with B0":                               {Pictures: two, Rule: ruleOf(t, "B03/S238", 0)},
	} {
		if _, err := Check(t.Context(), run); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Check(ctx, Run{Pictures: two, Rule: rule.Life()}); !errors.Is(err, context.Canceled) {
		t.Errorf("after its context had ended: %v", err)
	}
}

func TestABoardThatIsWipedIsPutDownToNoMistake(t *testing.T) {
	const empty = "..... ..... ..... ..... ....."
	for first, delay := range map[string]int{"..... .OO.. O..O. .OO.. .....": 0, "O.OO. .O..O OO.O. ..OO. O...O": 2} { // one never dies, and one later
		if got := judged(t, Run{Pictures: drawn(first, empty, empty), Rule: ruleOf(t, "B3/S23", delay)}).summary(); got != string(Unknown) {
			t.Errorf("%s: %s", first, got)
		}
	}
}
