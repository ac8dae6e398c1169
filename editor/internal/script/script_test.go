package script

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/salvo"
)

// A bareEditor is a board and nothing more. It reads every text as a pattern.
type bareEditor struct{ Sight }

func (e *bareEditor) Do(string) error      { return errors.New("it has no actions") }
func (e *bareEditor) Look() (Sight, error) { return e.Sight, nil }

func (e *bareEditor) Put(cells sim.World) error {
	e.World = tool.Overlaid(e.World, cells)
	return nil
}

func (e *bareEditor) Erase(cells board.Board) error {
	e.World.Board = e.World.Board.Minus(cells)
	return nil
}

func (e *bareEditor) Open(text string) (sim.World, error) {
	p, _, err := formats.Decode(context.Background(), strings.NewReader(text), formats.Options{})
	return p.World, err
}

func (e *bareEditor) Identify(w sim.World) (string, error) {
	return fmt.Sprintf(`{"cells": %s}`, w.Board.Occupied()), nil
}

const testMemory = 32 << 20

// runOn returns what a script prints.
func runOn(ctx context.Context, sight Sight, text string) (string, error) {
	var output Output
	const prelude = "g = pattern('bo$2bo$3o!'); row = pattern([(5, 5), (6, 5), (7, 5)]); "
	err := Run(ctx, File{"s.star", prelude + text}, Options{Editor: &bareEditor{sight}, Print: output.Add, Budget: sim.NewBudget(testMemory), Args: map[string]string{"size": "3"}})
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
		"g.turn(2) == g.mirror_x().mirror_y(), g.turn(-1) == g.turn(3)":                                             "True True",
		"pattern([(0, 0), (1, 0), (0, 1)]).turn(1).cells()":                                                         "[(0, 0), (1, 0), (1, 1)]",
		"pattern([(0, 0), (1, 0), (0, 1)]).mirror_y().cells()":                                                      "[(0, 0), (0, 1), (1, 1)]",
		"[p.population for p in (row | row.step(1), row & row.step(1), row ^ row.step(1), row - row.step(1))]":      "[5, 1, 4, 2]",
		"len(set([row.step(n) for n in range(9)]))":                                                                 "2",
		"pattern(g.shift(7, 9).rle()) == g.shift(7, 9)":                                                             "True",
		"g.identify()['cells'], args, cursor(), generation(), rule()":                                               `5 {"size": "3"} (0, 0) 0 B3/S23`,
		"g.step(-4) == g.shift(-1, -1), row.step(n=-1) == row.step(1)":                                              "True True",
		"[p.bounds['x'] for p in (g | row | g.turn().shift(20, 0)).find(g)], row.find(g)":                           "[0, 20] []",
		"(g | row.shift(3, 3)).objects() == [g, row.shift(3, 3)]":                                                   "True",
		"soup(8, 4, 7, density=1), soup(9, 9, 7) == soup(9, 9, 7), soup(9, 9, 7) == soup(9, 9, 8)":                  "<pattern of 32 cells, 8x4 at -4,-2> True False",
		"attempt(g.step, n=4)[0] == g.shift(1, 1), attempt(len, ''), attempt(do, 'x')":                              `True (0, None) (None, "do: it has no actions")`,
		"[put(row | g), board(), erase(row), board()][3] == g":                                                      "True",
		"[put(row), erase(row | g), put(g), board()][3] == g":                                                       "True",
		"sum([1, 2]), sum([0.5], 2), sum([]), math.floor(math.sqrt(17))":                                            "3 2.5 0 4",
		"round(2.5), round(3.5), round(7), round(2.675, 2), round(1.5, 0)":                                          "2 4 7 2.67 2.0",
		"[format(7, '3'), format('é', '3'), format('a', '>3s'), format(7, '<3d'), format(2, '6.2f'), format(None)]": `["  7", "é  ", "  a", "7  ", "  2.00", "None"]`,
		"put(row), board() == row":                                                                                  "None True",
		"list(zip(range(1 << 50), 'ab'.elems()))":                                                                   `[(0, "a"), (1, "b")]`,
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
	got, err := runOn(t.Context(), Sight{World: w, Selection: board.Span(board.Point{X: 4, Y: 4}, board.Point{X: 9, Y: 9}), Selected: true}, "print(row.step(1).population, selection().cells())")
	want := "4 [(4, 4)]"
	if got != want || err != nil {
		t.Errorf("it printed %s (%v), and not %s", got, err, want)
	}
}

func TestMistakesAreToldWithTheirLine(t *testing.T) {
	w := sim.NewWorld()
	w.Grid, _ = rule.ParseGrid("torus:20x20")
	for line, want := range map[string]string{
		"g.shift(1)":                     "s.star:2: shift: missing argument for dy",
		"g.shift(1 << 62, 0)":            "s.star:2: shift: ",
		"g.shift(1 << 70, 0)":            "out of range",
		"pattern('b2o$2o$bo!').step(-1)": "s.star:2: step: the cells near 1,0 are " + salvo.ErrActive.Error(),
		"soup(9, 9, 1, 2)":               "density 2: it must be from 0 to 1",
		"soup(30000, 30000, 1)":          "too large to fill within the memory limit",
		"attempt(3)":                     "got int, want callable",
		"pattern([(1, 2, 3)])":           "(1, 2, 3): the states of B3/S23 are 0 to 1",
		"g.size":                         "a pattern has no .size",
		"g + g":                          "unknown binary op",
		"g < g":                          "only with == and !=",
		"put([(0, 0)])":                  "got list, want pattern",
		"put(g.shift(50, 0))":            "does not lie within the grid",
		"pattern([(1,)])":                "(1,) is not a cell",
		"pattern(7)":                     "got int, want a SOURCE",
		"selection()":                    "nothing is selected",
		"load('other.star', 'x')":        "there is no such script beside this one",
		"open('/etc/passwd')":            "s.star:2:1: undefined: open",
		"def f():\n  fail('no')\nf()":    "s.star:3: fail: no (called from s.star:4)",
		"patern('block')":                "undefined: patern (did you mean pattern?)",
		"sortd([])":                      "undefined: sortd (did you mean sorted?)",
		"format(1, '^4')":                `"^4" is not a side, a width and decimals`,
		"format('a', 'd')":               `"d" does not fit a string`,
		"round('a')":                     "round: got string, want a number",
		"round(1.5, -1)":                 "the digits are -1",
		"sum(['a'])":                     "sum: unknown binary op: int + string",
	} {
		_, err := runOn(t.Context(), Sight{World: w}, "\n"+line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, and not %q", line, err, want)
		}
	}
}

func TestEachHabitOfPythonsGetsItsAdvice(t *testing.T) {
	lines := []string{
		"import golly as g", "from os import path", "try: pass", "raise Oops()", "assert g", "class A: pass", "global x",
		"del g", "g is None", "with a: pass", "2 ** 8", "{1, 2}", "max(x for x in [1])", "print(f'{g}')", "1 < 2 < 3",
		"__name__", "input()", "'%5d' % 1", "[].sort()", "print(1, end='')", "def f(): f()\nf()", "g.population()",
		"g.bounds.x", "[c for c in g]", "len(g)", "g + g", "put('block')", "put(g, 1, 2)", "g.step(4 / 2)", "g.step(args['size'])",
	}
	if len(lines) != len(habits) {
		t.Fatalf("there are %d lines for %d habits", len(lines), len(habits))
	}
	for i, line := range lines {
		_, err := runOn(t.Context(), Sight{World: sim.NewWorld()}, "\n"+line)
		if err == nil || !strings.HasPrefix(err.Error(), "s.star:2:") || !strings.Contains(err.Error(), habits[i].advice) {
			t.Errorf("%s gave %v, without %q", line, err, habits[i].advice)
		}
	}
}

func TestAnEndlessScriptEndsWithItsContext(t *testing.T) {
	for _, endless := range []string{"while True: pass", "max(range(1 << 60))", "pattern('2o$b2o$bo!').step(1 << 61).step(1)\nwhile True: pass"} {
		ctx, cancel := context.WithCancel(t.Context())
		options := Options{Editor: &bareEditor{Sight{World: sim.NewWorld()}}, Print: func(string) { cancel() }, Budget: sim.NewBudget(testMemory)}
		err := Run(ctx, File{"s.star", "print()\n" + endless}, options)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s ended with %v", endless, err)
		}
	}
}

func TestWhateverAScriptDoesTheErrorNamesTheCause(t *testing.T) {
	const memory = "the script needs more than the memory limit"
	for text, want := range map[string]string{
		"x = [0] * 1000000000":                    "s.star: " + memory,
		"list(range(1 << 40))":                    "s.star: " + memory,
		"list(range(1 << 60))":                    "s.star: " + memory,
		"x = 'a'\nwhile True: x += x":             memory,
		"x = []\nwhile True: x.append('a' * 999)": memory,
		"x = []\ndef grow():\n  while True: x.append('a' * 999)\nattempt(grow)\nx = 0": memory,
		"x = ()\nfor i in range(300000): x = (x,)\nstr(x)":                             "too deep",
		"print('a' * 9000000)": "s.star:2: print: the text is longer than",
	} {
		_, err := runOn(t.Context(), Sight{World: sim.NewWorld()}, "\n"+text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, and not %q", text, err, want)
		}
	}
}

func TestFunctionsMayReturnEachOther(t *testing.T) {
	got, err := runOn(t.Context(), Sight{World: sim.NewWorld()}, `
def pair():
    def a(): return b
    def b(): return a
    return a
f = pair()
print(f()() == f)`)
	if got != "True" || err != nil {
		t.Errorf("it printed %q (%v)", got, err)
	}
}

func TestEveryKindOfRuleAndGridReachesTheScriptWithItsStates(t *testing.T) {
	table, err := rule.ParseTable("", "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n", testMemory)
	if err != nil {
		t.Fatal(err)
	}
	delayed, _ := rule.Life().WithDelay(2)
	rules := []rule.Rule{table, delayed}
	for _, name := range []string{"B2/S/4", "B2-a/S12", "B2/S34H", "LifeHistory", "LifeSuper", "WireWorld", "ant:RLR", "R2,C3,S2-5,B3-4"} {
		r, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, r)
	}
	for i, r := range rules {
		w := sim.World{Rule: r, Board: board.Board{}.Set(board.Point{}, 1).Set(board.Point{X: 2}, uint8(min(2, r.States()-1)))}
		w.Grid, _ = rule.ParseGrid([]string{"infinite", "K40*,20", "T30+1,20", "P0,20"}[i%4])
		stepper := sim.NewStepper(testMemory)
		later, err := stepper.Advance(t.Context(), sim.World{Rule: r, Board: w.Board}, 2)
		stepper.Close()
		if err != nil {
			t.Fatal(err)
		}
		editor := &bareEditor{Sight{World: w}}
		const text = "p = board()\nput(pattern(p.step(2).cells(states=True)))"
		err = Run(t.Context(), File{"s.star", text}, Options{Editor: editor, Budget: sim.NewBudget(testMemory)})
		if err != nil || !editor.World.Board.Equal(w.Board.Or(later.Board)) {
			t.Errorf("under %s on %s the script came to another board (%v)", r, w.Grid, err)
		}
	}
}

func TestCellsCrossTheWireOnceEach(t *testing.T) {
	soup, _ := board.Random(board.Centred(500, 500), 0.5, 1)
	for name, c := range map[string]struct {
		known, cells board.Board
		mostBytes    int
	}{
		"a soup":        {cells: soup, mostBytes: 500 * 500 / 7},
		"one cell more": {soup, soup.Set(board.Point{X: 9}, 200), 2000},
		"a vast square": {soup, board.Solid(board.Centred(1<<40, 1<<40), 3), 2000},
		"nothing":       {known: soup, mostBytes: 1},
	} {
		var pipe bytes.Buffer
		w := newWire(&pipe, &pipe)
		w.sendCells(c.cells, c.known.Root())
		sent := pipe.Len()
		if got := w.receiveCells(c.known.Root()); !got.Equal(c.cells) || w.err != nil || sent > c.mostBytes {
			t.Errorf("%s took %d bytes, and came as %s cells (%v)", name, sent, got.Occupied(), w.err)
		}
	}
}

func TestAScriptLoadsThoseBesideItAndThePersonsOwn(t *testing.T) {
	beside, own := t.TempDir(), t.TempDir()
	for path, text := range map[string]string{
		filepath.Join(beside, "near.star"): "print('once')\ndef dot(x): return pattern([(x, 0)])",
		filepath.Join(own, "mine.star"):    "load('near', 'dot')\ndef two(): return dot(0) | dot(1)",
		filepath.Join(own, "loop.star"):    "load('loop', 'x')",
		filepath.Join(own, "broken.star"):  "\nx = 1 // 0",
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for text, want := range map[string]string{
		"load('mine', 'two'); load('near.star', 'dot'); print((two() | dot(5)).population)": "once\n3<nil>",
		"load('loop', 'x')":   "cannot load loop: it leads back to itself",
		"load('broken', 'x')": "cannot load broken: broken.star:2: floored division by zero",
		"load('../" + filepath.Base(own) + "/mine', 'two')": "there is no such script",
	} {
		var output Output
		options := Options{Editor: &bareEditor{Sight{World: sim.NewWorld()}}, Print: output.Add, Folder: own, Budget: sim.NewBudget(testMemory)}
		err := Run(t.Context(), File{filepath.Join(beside, "s.star"), text}, options)
		if got := fmt.Sprintf("%s%v", strings.Join(output.Lines(), "\n"), err); !strings.Contains(got, want) {
			t.Errorf("%s gave %q, and not %q", text, got, want)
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
