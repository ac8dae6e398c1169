package report_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"vie/editor/internal/store"
	"vie/editor/internal/words/report"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/simtest"
)

func reportOf(t *testing.T, source string) report.Report {
	t.Helper()
	opened, err := store.Folder{}.Open(source, library.Builtin, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// Generations bound the work, so that a busy machine gives the same answer.
	r, err := report.Of(t.Context(), opened.World, library.Builtin(), identify.Budget{Time: time.Hour, Generations: 1 << 24})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRepeatTimesOfReflectors(t *testing.T) {
	for source, want := range map[string]int64{"snark": 43, "rectifier": 106, "boojum-reflector": 202, "buckaroo": 30, "p4-bumper": 36, "loafer-synthesis": 0} {
		got := reportOf(t, source).RepeatTime
		if got != want {
			t.Errorf("%s has a repeat time of %d, want %d", source, got, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for source, want := range map[string]string{
		"gosper-glider-gun":    "Gosper glider gun: gun, period 30, fires Glider",
		"p44-mwss-gun":         "fires Middleweight spaceship",
		"space-rake":           "Space rake: grows as a rake, c/2 orthogonal, period 20",
		"blinker-puffer":       "Blinker puffer: grows as a puffer, c/2 orthogonal, period 8",
		"xs8_33w33":            "Still life",
		"testdata/parting.rle": "Already settled at generation 0 with 9 cells, period 4",
		"diehard":              "Diehard: dies out at generation 130",
	} {
		got := reportOf(t, source).Verdict()
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s: %q, want %q", source, got, want)
		}
	}
}

func TestPuffersAndRakesMoveAsTheLibrarySays(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs every puffer for thousands of generations")
	}
	for _, id := range strings.Fields("bi-block-puffer block-laying-switch-engine frothing-puffer noahs-ark puffer-1 puffer-train backrake-2 glider-train") {
		entry, err := library.Builtin().Find(id)
		r := reportOf(t, id)
		if err != nil || r.Kind != identify.Grows || r.Period != entry.Period || r.Drift != entry.Drift {
			t.Errorf("%s: %s with period %d and drift %v (%v)", id, r.Kind, r.Period, r.Drift, err)
		}
	}
}

func TestKeysOfTheJSON(t *testing.T) {
	for source, want := range map[string]string{
		"blinker":           `"mod":1,"volatility":0.8,"min_population":3,"max_population":3,"min_rule":"B3i/S2i","max_rule":"B2-a345678/S01c2345678"}`,
		"gosper-glider-gun": `"emits":[{"ship":"xq4_153","name":"Glider","direction":"south-east","lane":12,"timing":19,"period":30}]}`,
		"snark":             `"direction":"south-east","lane":0,"timing":-10}],"first_contact":28,"repeat_time":43}`,
	} {
		got, err := json.Marshal(reportOf(t, source).JSON())
		if err != nil || !strings.HasSuffix(string(got), want) {
			t.Errorf("%s: %s (%v), want it to end in %s", source, got, err, want)
		}
	}
}

func TestCensusOfOscillatorsWithNoPeriodInCommon(t *testing.T) {
	r := reportOf(t, "testdata/four-oscillators.rle")
	if r.Kind != identify.Oscillator || r.Period != 7*11*29*37 || len(r.Census) != 4 {
		t.Errorf("%s of period %d, with %d sorts of object", r.Kind, r.Period, len(r.Census))
	}
}

func TestCensusOfGollysCollections(t *testing.T) {
	for _, name := range []string{"billiard-table.rle", "low-period.rle"} {
		r := reportOf(t, simtest.Golly(t, "Patterns/Life/Oscillators/"+name))
		left := r.Final.Board
		for _, tally := range r.Census {
			for _, place := range tally.Places {
				left = left.Clear(place)
			}
		}
		if len(r.Census) < 50 || !left.IsEmpty() {
			t.Errorf("%s: %s with %d sorts of object, which leave out %s cells", name, r.Kind, len(r.Census), left.Occupied())
		}
	}
}

func TestABoardWithNoVerdictGetsAPartialCensus(t *testing.T) {
	w := sim.NewWorld()
	w.Board = simtest.Board(".OO OO. .O.") // still burning when the budget ends
	for i := range int64(20) {
		part, _ := simtest.Board([]string{"OO OO", "OOO"}[i%2]).Shift(board.Point{X: 30 * i, Y: 900})
		w.Board = w.Board.Or(part)
	}
	r, err := report.Of(t.Context(), w, library.Builtin(), identify.Budget{Time: time.Hour, Generations: 64})
	got, _ := json.Marshal(r.JSON())
	const want = `{"kind":"unknown","census":[{"apgcode":"xp2_7","name":"Blinker","count":10},{"apgcode":"xs4_33","name":"Block","count":10}],"uncounted_cells":5}`
	if err != nil || string(got) != want || !strings.HasSuffix(r.Verdict(), "a partial census leaves out 5 cells") {
		t.Errorf("%s: %s (%v)", r.Verdict(), got, err)
	}
}

func TestSignalsThatCannotBeToldFromAReactionAreSaidToBeMissing(t *testing.T) {
	w := sim.NewWorld()
	w.Board = simtest.Board(".O......... ..O........ OOO........ ........... ........... .......OOOO")
	r, err := report.Of(t.Context(), w, library.Builtin(), identify.Budget{Time: time.Hour})
	if err != nil || !strings.HasPrefix(r.SignalCounts(), "at least 0 in") || !strings.Contains(r.JSON().SignalsUnsure, "neither ships nor") {
		t.Errorf("%s, since %q (%v)", r.SignalCounts(), r.SignalsUnsure, err)
	}
}
