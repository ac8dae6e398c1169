package formats_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// inGolly has bgolly read w in a format and run it, and returns the result. Only
// the algorithms that hash write macrocell, which alone keeps the position.
func inGolly(t *testing.T, w sim.World, f formats.Format, generations int64) sim.World {
	t.Helper()
	bgolly, dir := simtest.Program(t, "bgolly"), t.TempDir()
	p := formats.Pattern{World: w, Info: sim.Info{Name: "A test", Comments: []string{strings.Repeat("3o$", 9000)}}}
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("in."+string(f), encode(t, p, f))
	algorithm := "HashLife"
	if w.Rule.IsGenerations() {
		algorithm = "Generations"
	} else if w.Rule.Family() == rule.Ant || w.Rule.Delay() > 0 {
		algorithm = "RuleLoader"
		write(w.Rule.GollyName()+".rule", encode(t, p, formats.RuleTable))
	}
	run := exec.Command(bgolly, "-q", "-q", "-a", algorithm, "-s", "./", "-i", "1",
		"-m", strconv.FormatInt(w.Generation+generations, 10), "-o", "out.mc", "in."+string(f))
	run.Dir = dir
	said, err := run.CombinedOutput()
	text, missing := os.ReadFile(filepath.Join(dir, "out.mc"))
	if err != nil || missing != nil {
		t.Fatalf("bgolly: %v, %v\n%s", err, missing, said)
	}
	got, _ := decode(t, string(text), formats.Options{})
	return got.World
}

// colourfulSoup has cells in every state of a rule, off the centre of its grid.
func colourfulSoup(t *testing.T, ruleText, gridText string) sim.World {
	t.Helper()
	w := sim.World{Rule: simtest.Rule(ruleText), Grid: simtest.Grid(gridText), Generation: 10}
	for state := w.Rule.States() - 1; state > 0; state-- {
		density := 0.3 / float64(w.Rule.States())
		if state == 1 {
			density = 0.4
		}
		cells, err := board.Random(board.Span(at(-19, -7), at(15, 12)), density, uint64(state))
		if err != nil {
			t.Fatal(err)
		}
		w.Board = w.Board.Or(cells.Recolour(func(uint8) uint8 { return uint8(state) }))
	}
	if w.Rule.Family() == rule.Ant {
		w.Ants = []board.Ant{{At: at(2, -3), Heading: board.West}}
	}
	return w
}

func TestGollyRunsOurFilesToTheSameCells(t *testing.T) {
	for _, c := range []struct {
		rule, grid  string
		generations int64
	}{
		{"Life", "", 0},
		{"Life", "K40*,30", 12},
		{"B3/S2-i34q", "T41+3,30", 12},
		{"345/2/4", "", 12},
		{"2/13/200", "P40,30", 0},
		{"B3S23-Delay1", "", 12},
		{"B3S234-Delay3", "T40,30", 20},
		{"B2S23-Delay250", "", 6},
		{"B2-aS12-Delay2", "", 12},
		{"B2S34H-Delay2", "", 12},
		{"B13S13V-Delay1", "", 12},
		{"W30-Delay1", "", 12},
		{"ant:RL", "", 300},
		{"ant:LLRR", "T40,30", 300},
		{"ant:LRRL", "", 300},
		{"ant:RULNRRLLRLRLNRLR", "P40,30", 300},
	} {
		for _, f := range []formats.Format{formats.RLE, formats.Macrocell} {
			t.Run(c.rule+" "+c.grid+" "+string(f), func(t *testing.T) {
				t.Parallel()
				w := colourfulSoup(t, c.rule, c.grid)
				got := inGolly(t, w, f, c.generations)
				want := advance(t, w, c.generations)
				if !sameWorld(got, want) {
					t.Errorf("Golly has\n%s\nwant\n%s", encode(t, formats.Pattern{World: got}, formats.RLE), encode(t, formats.Pattern{World: want}, formats.RLE))
				}
			})
		}
	}
}

func TestGollyReadsOurSimpleFormats(t *testing.T) {
	w := colourfulSoup(t, "Life", "")
	for _, f := range []formats.Format{formats.Life106, formats.Plaintext} {
		w.Generation = 0
		wantPicture(t, inGolly(t, w, f, 0).Board, simtest.Picture(w.Board))
	}
	got := inGolly(t, sim.NewWorld(), formats.Macrocell, 0)
	if !got.Board.IsEmpty() {
		t.Error("an empty board came back with cells")
	}
}

func TestRLECarriesATableWhereGollyHasNone(t *testing.T) {
	for text, carried := range map[string]bool{"B3S23-Delay2": true, "ant:LRRL": true, "ant:RL": false, "ant:LLRR": false} {
		p := formats.Pattern{World: colourfulSoup(t, text, "")}
		got := strings.HasSuffix(encode(t, p, formats.RLE), "!\n\n"+encode(t, p, formats.RuleTable))
		if got != carried {
			t.Errorf("%s: the table is carried: %v", text, got)
		}
	}
}
