package builtin

import (
	"os"
	"strings"
	"testing"

	"vie/editor/internal/action"
)

func (d *desk) write(name, text string) {
	d.t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		d.t.Fatal(err)
	}
}

func TestAScriptIsOneUndoEntryWhateverItDoes(t *testing.T) {
	d := newDesk(t, roomy)
	d.drawRow()
	d.write("s.star", `
do("edit glider")
do("goto 40")
do("rule HighLife")
put(pattern("block").shift(-50, 0))
do("grid torus:8x8")
do("step")`)
	d.do("source s", "undo")
	d.wantBoard("OOO")
	d.do("redo")
	w := d.world()
	if w.Generation != 41 || w.Grid.String() != "torus:8x8" {
		t.Errorf("redo led to generation %d on %s", w.Generation, w.Grid)
	}
}

func TestAnErrorNamesItsLineAndLeavesTheBoardAsItWas(t *testing.T) {
	for line, want := range map[string]string{
		`do("jump nowhere")`:       "s.star:4: do: :jump X,Y:",
		`do("undo")`:               "s.star:4: do: a macro or a script cannot do :undo",
		`do("quit!")`:              "cannot do :quit!",
		`do("help")`:               "a script cannot open",
		`do("jump")`:               "needs its argument",
		`do("source s")`:           "s.star:4: do: s.star leads back to itself",
		`pattern("no-such-thing")`: "s.star:4: pattern:",
		`1 // 0`:                   "s.star:4: floored division by zero",
		`put(`:                     "s.star:4:5: got end of file",
	} {
		d := newDesk(t, roomy)
		d.drawRow()
		before := d.Tab().Camera
		d.write("s.star", "put(pattern('glider').shift(9, 9))\ndo('jump 99,99')\ndo('goto 8')\n"+line)
		d.wantRefusal("source s.star", want)
		d.wantBoard("OOO")
		d.wantRefusal("redo", "nothing to redo")
		if d.world().Generation != 0 || d.Tab().Camera != before {
			t.Errorf("%s left generation %d, and the cursor at %v", line, d.world().Generation, d.Tab().Camera.Cursor)
		}
	}
}

func TestAScriptNeverReplacesAFileThatAPersonWouldBeAskedAbout(t *testing.T) {
	for _, command := range []string{"write", "save", "export", "write-macro"} {
		d := newDesk(t, roomy)
		d.do("record", "toggle", "record")
		d.write("theirs.rle", "precious")
		d.write("s.star", `do("`+command+` new.rle"); do("`+command+` new.rle"); do("`+command+` theirs.rle")`)
		d.Answers = "yyy"
		d.wantRefusal("source s", "only a person can answer this: theirs.rle already exists")
		text, _ := os.ReadFile("theirs.rle")
		if string(text) != "precious" {
			t.Errorf(":%s replaced the file with %q", command, text)
		}
	}
}

func TestALoopOfClearsDoesNotPushThePersonsWorkOutOfRecovery(t *testing.T) {
	d := newDesk(t, roomy)
	d.drawRow()
	d.write("s.star", "for i in range(30):\n  put(pattern([(i, 5)]))\n  do('clear')")
	d.do("source s")
	d.hangUp()
	kept := keptWork()
	if len(kept) != 1 || kept[0].Population.Int64() != 3 || !kept[0].Interrupted {
		t.Errorf("what is kept is %v", kept)
	}
}

func TestAScriptIsFoundByNameAmongThePersonsOwn(t *testing.T) {
	d := newDesk(t, roomy)
	d.ScriptsFolder = "mine/scripts"
	d.do("record pair", "toggle", "right", "record", "write-macro", "source pair")
	d.wantBoard("OO")
	suggestions := action.NewCommandLine(d.Dispatcher).Suggest("source pa")
	if len(suggestions) != 1 || suggestions[0].Line != "source pair" {
		t.Errorf("the prompt suggests %v", suggestions)
	}
	for _, home := range []string{"HOME", "USERPROFILE"} {
		t.Setenv(home, "mine")
	}
	d.do("source ~/scripts/pair.star")
	d.wantBoard("OOO")
	d.wantRefusal("source other", `no script "other", here or in mine/scripts`)
}

func TestAScriptHasItsArgumentsAndSeesTheTab(t *testing.T) {
	d := newDesk(t, roomy)
	d.write("my script.star", `do("jump 3,4"); do("rule HighLife"); do("goto 2")
print(args, cursor(), generation(), rule(), attempt(do, "cut")[1] != None, pattern("glider").identify()["name"])`)
	d.do(`source my script n=5 Title="a \"b\"" path='c d'`)
	if want := `{"Title": "a \"b\"", "n": "5", "path": "c d"} (3, 4) 2 B36/S23 True `; !strings.Contains(d.Status.Text, want) {
		t.Errorf("the status is %q, without %q", d.Status.Text, want)
	}
	d.wantRefusal("source my script n=5 loose", `"loose" is not NAME=VALUE`)
}

func TestNoPatternFileStartsAScript(t *testing.T) {
	d := newDesk(t, roomy)
	const script = `do("write ran.rle")`
	d.write("s.star", script)
	d.write("p.rle", "#C source s.star\n#C "+script+"\nx = 1, y = 1\no!")
	d.do("edit p.rle")
	for _, line := range []string{"edit s.star", "float s.star", "tabnew s.star", "float-text s.star", "float-text " + script} {
		err := d.try(line)
		if err == nil {
			t.Errorf(":%s took a script for a pattern", line)
		}
	}
	_, err := os.Stat("ran.rle")
	if err == nil {
		t.Error("the script ran")
	}
}

func TestAScriptPassesOnTheWarningsOfItsActions(t *testing.T) {
	d := newDesk(t, roomy)
	d.write("s.star", `do("toggle"); do("right 50"); do("toggle"); do("grid torus:8x8")`)
	d.do("source s")
	if !strings.Contains(d.Status.Text, "It cut 1 cell") {
		t.Errorf("the status is %q", d.Status.Text)
	}
}

func TestUndoIsOfferedOnlyForAScriptThatChangedTheBoard(t *testing.T) {
	d := newDesk(t, roomy)
	d.drawRow()
	d.write("s.star", "if args: erase(pattern(board().cells()[:1]))")
	for _, run := range []struct {
		line    string
		changes bool
	}{{"source s", false}, {"source s cut=1", true}, {"source s", false}, {"source s cut=1", true}} {
		d.do(run.line)
		if strings.Contains(d.Status.Text, "takes it back") != run.changes {
			t.Errorf("after :%s the status is %q", run.line, d.Status.Text)
		}
	}
	d.wantBoard("O")
	d.do("undo")
	d.wantBoard("OO")
}

func TestAFailedScriptSaysWhereItsOutputIs(t *testing.T) {
	d := newDesk(t, roomy)
	d.write("s.star", "print('so far')\nfail('no')")
	d.wantRefusal("source s", "s.star:2: fail: no; :output has what it printed")
}
