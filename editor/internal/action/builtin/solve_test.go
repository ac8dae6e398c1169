package builtin_test

import (
	"os"
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func (e *editor) wantTemplate(rows string) {
	e.t.Helper()
	if got := strings.Join(strings.Fields(e.Tab().Template.String()), " "); got != rows {
		e.t.Errorf("the template is %s, and not %s", got, rows)
	}
}

func TestEveryDrawingToolDrawsOnTheTemplateAlone(t *testing.T) {
	for commands, want := range map[string]string{
		"toggle":                               "o?? ??? ???",
		"mark; mark":                           ".?? ??? ???",
		"mark; mark; mark":                     "??? ??? ???",
		"erase":                                ".?? ??? ???",
		"select; by 1,1; erase":                "..? ..? ???",
		"pen; right; right":                    "ooo ??? ???",
		"mark-with; pen; down":                 ".?? .?? ???",
		"eraser; pen; down":                    ".?? .?? ???",
		"line; by 5,5; line":                   "o?? ?o? ??o",
		"rectangle; by 2,2; rectangle":         "ooo o?o ooo",
		"flood; mark-with; mark-with; pen":     "?oo ooo ooo",
		"draw-at 0,1; drag-to 2,1":             "??? ooo ???",
		"right; symmetry x; left; mark":        "o?o ??? ???",
		"mark; pen; right; right; undo-mark":   "o?? ??? ???",
		"mark; grow-box; undo-mark":            "o?? ??? ???",
		"mark; select; by 3,0; solve":          "o???",
		"mark; float-text ?.; undo-mark":       "o?? ??? ???",
		"mark; close-template; solve":          "o?? ??? ???",
		"mark; mark; grow-box; jump 3,3; mark": "????? ?.??? ????? ????? ????o",
	} {
		e := newEditor(t, sim.NewWorld())
		e.run("select", "by 2,2", "solve", "jump 0,0")
		e.run(strings.Split(commands, "; ")...)
		e.wantTemplate(want)
		if !e.Tab().World().IsEmpty() {
			t.Errorf("%s drew on the board", commands)
		}
	}
}

func TestTemplateFollowsTheBoardAndDropsAStaleAnswer(t *testing.T) {
	e := newEditor(t, drawn("... OOO"))
	e.run("jump 0,0", "select", "by 2,2", "solve oscillator period=2", "float block", "jump 20,20", "place")
	if !e.Tab().Template.HasAnswer() {
		t.Error("a change far off dropped the answer")
	}
	e.run("step")
	e.wantTemplate("?o? ?o? ?o?")
	if err := e.Do(t.Context(), "keep-answer"); err == nil || !strings.Contains(err.Error(), "no answer is showing") {
		t.Errorf("got %v", err)
	}
}

func TestWeldFitsTheCellsAroundTheBox(t *testing.T) {
	e := newEditor(t, drawn("OO. O.O ..O"))
	e.run("jump 1,3", "select", "by 2,1", "solve still", "keep-answer")
	if got := simtest.Picture(e.Tab().World().Board); got != "OO..\nO.O.\n..O.\n..OO" {
		t.Errorf("the board is\n%s", got)
	}
}

func TestBestSoFarIsKeptWhileTheSearchGoesOn(t *testing.T) {
	soup := sim.NewWorld()
	soup.Board, _ = board.Random(board.Centred(16, 16), 0.5, 1)
	child, err := sim.Advance(t.Context(), soup, 1)
	if err != nil {
		t.Fatal(err)
	}
	e := newEditor(t, child)
	var ended []string
	e.start("solve parent time=1h", &ended)
	e.waitUntil(func() bool { return e.Tab().Template.HasAnswer() })
	e.run("keep-answer")
	e.waitUntil(e.Idle)
	if e.Tab().World().Generation != 0 || !strings.HasPrefix(e.Status.Text, "Kept the parent") {
		t.Errorf("generation %d: %s", e.Tab().World().Generation, e.Status.Text)
	}
	if e.run("step"); !e.Tab().World().Board.Equal(child.Board) {
		t.Error("it is no parent")
	}
}

func TestShipIsFoundUnderABirthDelay(t *testing.T) {
	w := sim.NewWorld()
	w.Rule, _ = simtest.Rule("B3/S234").WithDelay(1)
	e := newEditor(t, w)
	e.run("select", "by 3,3", "solve ship period=4 move=1,0", "keep-answer", "identify")
	if !strings.Contains(e.Status.Text, "Plodder") {
		t.Errorf("it is %s", e.Status.Text)
	}
}

func TestSolvingSaysHowItEnded(t *testing.T) {
	for commands, want := range map[string]string{
		"solve still":                                            "select the box to solve first",
		"rule B2/S/C3; select-all; solve":                        "/2/3 has 3 states",
		"select; by 999,999; solve":                              "a box of 1000x1000 is too large",
		"select; by 299,299; solve still":                        "a box of 300x300 needs about",
		"select-all; solve ship period=4":                        "give the period and the move",
		"select-all; solve still period=2":                       `"period=2" is not one of symmetry=, time=`,
		"select-all; solve; jump 9,9; mark":                      "outside the box",
		"rule B/S0; solve parent":                                "a Garden of Eden, proven",
		"select-all; solve parent":                               "No parent in this 2x1 box, proven; :grow-box tries 4x3",
		"select-all; solve still; grow-box":                      "4 cells: the least still life",
		"jump 0,0; select; by 1,1; solve still; next-answer":     "No other still life in this 2x2 box, proven",
		"select; by 9,9; solve oscillator period=11 time=1ms":    "Gave up",
		"rule B36/S23; select-all; solve; save-template two.txt": "does not hold the rule",
		"find head.txt":                                          "head.txt is a template",
		"open ragged.txt":                                        "line 2: this row has 1 cells",
		"tabedit head.txt":                                       "Opened the template head",
		"float head.txt":                                         "Each ? is unknown",
	} {
		e := newEditor(t, drawn("OO"))
		for name, text := range map[string]string{"head.txt": "\ufeffo?\r\n??", "ragged.txt": "??\n?"} {
			if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var err error
		for command := range strings.SplitSeq(commands, "; ") {
			if err = e.Do(t.Context(), command); err != nil {
				e.Status.Say(err.Error())
				break
			}
		}
		if !strings.Contains(e.Status.Text, want) {
			t.Errorf("%s: got %q, want %q", commands, e.Status.Text, want)
		}
	}
}
