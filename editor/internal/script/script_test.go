package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

var builtinLibrary = sync.OnceValue(library.Builtin)

// A bareEditor is a board and nothing more. It reads every text as a pattern.
type bareEditor struct{ Sight }

func (e *bareEditor) Do(string) error      { return errors.New("it has no actions") }
func (e *bareEditor) Look() (Sight, error) { return e.Sight, nil }

func (e *bareEditor) Put(cells sim.World) error {
	e.World = tool.Overlaid(e.World, cells)
	return nil
}

func (e *bareEditor) Open(text string) (sim.World, error) {
	p, _, err := formats.Decode(context.Background(), strings.NewReader(text), formats.Options{})
	return p.World, err
}

// runOn returns what a script prints.
func runOn(ctx context.Context, sight Sight, text string) (string, error) {
	var output Output
	const prelude = "g = pattern('bo$2bo$3o!'); row = pattern([(5, 5), (6, 5), (7, 5)]); "
	err := Run(ctx, File{"s.star", prelude + text}, Options{Editor: &bareEditor{sight}, Print: output.Add, Memory: 32 << 20, Library: builtinLibrary})
	return strings.Join(output.Lines(), "\n"), err
}

func TestWhatPatternsGive(t *testing.T) {
	for expression, want := range map[string]string{
		"row":                                        "<pattern of 3 cells, 3x1 at 5,5>",
		"g.population, bool(g), not g - g":           "5 True True",
		"row.bounds, (g - g).bounds":                 `{"x": 5, "y": 5, "width": 3, "height": 1} None`,
		"row.step(1).cells()":                        "[(6, 4), (6, 5), (6, 6)]",
		"row.turn(1).cells()":                        "[(5, 5), (5, 6), (5, 7)]",
		"row.shift(1 << 60, -5).cells()[0]":          "(1152921504606846981, 0)",
		"g.step(4) == g.shift(1, 1), g.step(1) == g": "True False",
		"g.turn(2) == g.mirror_x().mirror_y(), g.turn(-1) == g.turn(3)":                                        "True True",
		"pattern([(0, 0), (1, 0), (0, 1)]).turn(1).cells()":                                                    "[(0, 0), (1, 0), (1, 1)]",
		"pattern([(0, 0), (1, 0), (0, 1)]).mirror_y().cells()":                                                 "[(0, 0), (0, 1), (1, 1)]",
		"[p.population for p in (row | row.step(1), row & row.step(1), row ^ row.step(1), row - row.step(1))]": "[5, 1, 4, 2]",
		"len(set([row.step(n) for n in range(9)]))":                                                            "2",
		"pattern(g.shift(7, 9).rle()) == g.shift(7, 9)":                                                        "True",
		"g.identify()['speed'], row.identify()['name']":                                                        "c/4 diagonal Blinker",
		"put(row), board() == row":                                                                             "None True",
		"list(zip(range(1 << 50), 'ab'.elems()))":                                                              `[(0, "a"), (1, "b")]`,
	} {
		got, err := runOn(t.Context(), Sight{World: sim.NewWorld()}, "print("+expression+")")
		if got != want || err != nil {
			t.Errorf("%s is %s (%v), and not %s", expression, got, err, want)
		}
	}
}

func TestAPatternStepsUnderTheBoardsRuleAndTheSelectionIsWhereItLies(t *testing.T) {
	seeds, _ := rule.Parse("B2/S")
	w := sim.World{Rule: seeds, Board: board.Solid(board.Centred(9, 9), 1)}
	got, err := runOn(t.Context(), Sight{w, board.Span(board.Point{X: 4, Y: 4}, board.Point{X: 9, Y: 9}), true}, "print(row.step(1).population, selection().cells())")
	want := "4 [(4, 4)]"
	if got != want || err != nil {
		t.Errorf("it printed %s (%v), and not %s", got, err, want)
	}
}

func TestMistakesAreToldWithTheirLine(t *testing.T) {
	w := sim.NewWorld()
	w.Grid, _ = rule.ParseGrid("torus:20x20")
	for line, want := range map[string]string{
		"g.shift(1)":              "s.star:2: shift: got 1 arguments, want 2",
		"g.shift(1 << 62, 0)":     "s.star:2: shift: ",
		"g.shift(1 << 70, 0)":     "out of range",
		"g.step(-1)":              "cannot step back",
		"g.size":                  "a pattern has no .size",
		"g + g":                   "unknown binary op",
		"g < g":                   "only with == and !=",
		"put([(0, 0)])":           "got list, want pattern",
		"put(g.shift(50, 0))":     "does not lie within the grid",
		"pattern([(1, 2, 3)])":    "(1, 2, 3) is not a cell",
		"pattern(7)":              "got int, want a SOURCE",
		"selection()":             "nothing is selected",
		"load('other.star', 'x')": "cannot load another",
		"open('/etc/passwd')":     "s.star:2:1: undefined: open",
		"list(range(1 << 40))":    "s.star:2: the script needs more than the memory limit",
		"x = []\nwhile True: x.append('a' * 999)": "s.star:3: the script needs more than the memory limit",
		"x = 'a'\nwhile True: x += x":             "the script needs more than the memory limit",
		"def f():\n  fail('no')\nf()":             "s.star:3: fail: no",
	} {
		_, err := runOn(t.Context(), Sight{World: w}, "\n"+line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, and not %q", line, err, want)
		}
	}
}

func TestAnEndlessScriptEndsWithItsContext(t *testing.T) {
	for _, endless := range []string{"while True: pass", "pattern('2o$b2o$bo!').step(1 << 61).step(1)\nwhile True: pass"} {
		ctx, cancel := context.WithCancel(t.Context())
		options := Options{Editor: &bareEditor{Sight{World: sim.NewWorld()}}, Print: func(string) { cancel() }, Memory: 32 << 20}
		err := Run(ctx, File{"s.star", "print()\n" + endless}, options)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", endless, err)
		}
	}
}

func TestAScriptFromWindowsIsRead(t *testing.T) {
	folder := t.TempDir()
	for _, text := range []string{"\xef\xbb\xbfx=1\r\n", "\xff\xfex\x00=\x001\x00\r\x00\n\x00"} {
		if err := os.WriteFile(filepath.Join(folder, "w.star"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		file, err := Read("w", folder)
		if file.Text != "x=1\r\n" || err != nil {
			t.Errorf("%q was read as %q (%v)", text, file.Text, err)
		}
	}
}

func TestOutputKeepsTheLastLinesAndCountsTheRest(t *testing.T) {
	var output Output
	output.Add(strings.Repeat("early\n", maxLines+1) + "last")
	lines := output.Lines()
	if len(lines) != maxLines+1 || lines[0] != "(2 earlier lines are not kept)" || output.Last() != "last" {
		t.Errorf("it has %d lines, from %q to %q", len(lines), lines[0], output.Last())
	}
}
