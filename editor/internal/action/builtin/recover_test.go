package builtin

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"vie/editor/internal/action"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/workspace"
	"vie/sim"
	"vie/sim/simtest"
)

func TestADrawingThatDiedOutComesBackAfterAHangUp(t *testing.T) {
	for name, meanwhile := range map[string][]string{
		"as it is":           nil,
		"under another rule": {"rule B36/S23"},
		"on another grid":    {"grid torus:4x4", "step"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, 0)
			d.do("float diehard", "place")
			drawn := d.world()
			d.do("goto 140")
			d.do(meanwhile...)
			d.hangUp()

			// A second hang-up must not lose it either, nor a save.
			d = nextDesk(t, 0)
			d.do("recover")
			d.hangUp()
			d = nextDesk(t, 0)
			d.do("recover", "save", "new", "edit untitled.vie.json", "reset")
			w := d.world()
			if !w.SameCells(drawn) || w.Rule != drawn.Rule || w.Grid != drawn.Grid || d.isOffered() {
				t.Errorf("went back to %v cells under %s on %s, and left %v", w.Board.Alive(), w.Rule, w.Grid, keptWork())
			}
		})
	}
}

func TestAnotherStartIsUnsavedThoughTheBoardEndsTheSame(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("goto 2", "save", "reset", "jump 20,20", "toggle", "goto 2")
	d.wantBoard("OOO")
	if !d.Tab().Unsaved() {
		t.Error("the lone cell at the start is taken to be saved")
	}
}

func TestOnlyRunningIsNotUnsavedWork(t *testing.T) {
	d := newDesk(t, 0)
	for _, story := range [][]string{
		{"edit glider", "goto 9"}, {"back"}, {"reset"},
		{"toggle", "goto 4", "toggle", "goto 8", "save a", "goto 12"}, {"goto 5"},
		{"edit a.vie.json", "step"}, {"reset", "step"},
	} {
		d.do(story...)
		if d.Tab().Unsaved() {
			t.Errorf("the board counts as unsaved after %q", story)
		}
	}
	d.do("toggle", "step")
	if !d.Tab().Unsaved() {
		t.Error("running has made an edit count as saved")
	}

	d = newDesk(t, 0)
	d.do("edit glider", "goto 9")
	d.hangUp()
	if left, _ := os.ReadDir(stateFolder); len(left) > 0 {
		t.Errorf("a run has left %v", left)
	}
}

func TestWorkThatAnEditWipedOutComesBackAfterQuitting(t *testing.T) {
	for _, wiping := range [][]string{{"select-all", "cut"}, {"jump 90,90", "select", "clear-outside"}, {"grid torus:4x4"}, {"clear"}} {
		d := newDesk(t, 0)
		d.do("jump 30,30", "float acorn", "place")
		drawn := d.world()
		d.Answers = "yn"
		d.do(wiping...)
		d.Answers = "n"
		d.do("quit")
		d.hangUp()
		d = nextDesk(t, 0)
		d.do("recover")
		if !d.world().SameCells(drawn) {
			t.Errorf("after %q came back\n%s", wiping, simtest.Picture(d.world().Board))
		}
	}
}

func TestWritingAPatternThatDiedOutAsksBeforeQuittingAndKeepsTheDrawing(t *testing.T) {
	for _, opening := range []string{"new", "edit mine.rle"} {
		d := newDesk(t, 0)
		d.do(opening, "float diehard", "place", "goto 200")
		d.wantRefusal("wq mine.rle", "cancelled")
		if !strings.Contains(d.Status.Text, "has died out") || d.Asked.Title != "Unsaved work" {
			t.Errorf("said %q, and asked %q", d.Status.Text, d.Asked.Text)
		}
		d.do("quit!")
		d.hangUp()
		d = nextDesk(t, 0)
		d.do("recover", "reset")
		if got := d.world().Board.Alive().Int64(); got != 7 {
			t.Errorf("went back to %d cells", got)
		}
	}
}

func TestUndoAndRedoGoOnAfterAHangUp(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("undo")
	d.hangUp()
	d = nextDesk(t, 0)
	d.do("recover")
	d.wantBoard("OO")
	d.do("redo")
	d.wantBoard("OOO")
	d.do("undo 2", "jump 2,0", "toggle")
	d.hangUp()
	d = nextDesk(t, 0)
	d.do("recover")
	d.wantBoard("O.O")
	d.do("undo")
	d.wantBoard("O")
	if len(d.Tabs()) != 1 || len(keptWork()) != 0 {
		t.Errorf("there are %d tabs, and beside them %v", len(d.Tabs()), keptWork())
	}
}

func TestOpeningAFileAgainOffersItsHistory(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("save mine", "tabnew", "toggle")
	d.hangUp()
	d = nextDesk(t, 0)
	d.do("edit mine.vie.json")
	if !strings.Contains(d.Status.Text, ":recover has its history") {
		t.Errorf("said %q", d.Status.Text)
	}
	d.do("tabnew mine.vie.json")
	d.wantRefusal("undo", "nothing to undo; :recover has its history")
	d.do("tabclose", "recover")
	if d.Tab().Unsaved() || len(d.Tabs()) != 1 {
		t.Errorf("it is unsaved, or one of %d tabs", len(d.Tabs()))
	}
	d.do("undo", "quick-save")
	d.wantBoard("OO")
	if d.Status.Text != "Saved mine.vie.json, 2 cells" {
		t.Errorf("said %q", d.Status.Text)
	}

	d.hangUp()
	d.write("mine.vie.json", "someone else's")
	d = nextDesk(t, 0)
	d.recoverTitled("with its history")
	d.wantRefusal("quick-save", "cancelled")
	if !d.Tab().Unsaved() || !strings.Contains(d.Asked.Text, "has changed") {
		t.Errorf("a file that has changed is taken to hold the board; asked %q", d.Asked.Text)
	}
}

func TestSixtyUnsavedTabsComeBackInTheirOrder(t *testing.T) {
	tabs := 60
	if testing.Short() {
		tabs = 12
	}
	d := newDesk(t, roomy)
	for i := range tabs {
		d.do(fmt.Sprint("jump 0,", i), "toggle", "tabnew")
	}
	d.hangUp()
	d = nextDesk(t, roomy)
	d.do("recover-all")
	if len(d.Tabs()) != tabs {
		t.Fatalf("%d tabs came back", len(d.Tabs()))
	}
	for i, tab := range d.Tabs() {
		if bounds, _ := tab.World().Bounds(); bounds.Min.Y != int64(i) || !tab.Unsaved() {
			t.Errorf("tab %d has its cell at %v", i+1, bounds.Min)
		}
	}
}

func TestAChangeOfRuleSaysWhatStatesItDropped(t *testing.T) {
	for text, want := range map[string]string{
		"x = 3, y = 1, rule = WireWorld\nABC!":   "2 cells had a mark or a state that B3/S23 lacks",
		"x = 3, y = 1, rule = LifeHistory\nAAD!": "1 cell had a mark or a state that B3/S23 lacks",
		"x = 3, y = 1, rule = B36/S23\n3o!":      "Rule ",
	} {
		d := newDesk(t, 0)
		d.write("a.rle", text)
		d.do("edit a.rle", "rule Life")
		if !strings.Contains(d.Status.Text, want) || strings.Contains(d.Status.Text, "lacks") != strings.Contains(want, "lacks") {
			t.Errorf("for %q it said %q", text, d.Status.Text)
		}
		d.do("wq")
		if versions := deskRecovery.Versions(); len(versions) != 1 || versions[0].Bytes != int64(len(text)) {
			t.Errorf("kept %v", versions)
		}
	}
}

func TestAReplacedBoardComesBackAfterAHangUp(t *testing.T) {
	for _, replacing := range []string{"reload", "clear", "random 9x9", "new", "edit pulsar"} {
		t.Run(replacing, func(t *testing.T) {
			d := newDesk(t, 0)
			d.do("toggle", "save", "jump 1,0", "toggle")
			d.Answers = "n"
			d.do(replacing)
			d.hangUp()
			d = nextDesk(t, 0)
			d.recoverTitled(", before ")
			d.wantBoard("OO")
		})
	}
}

func TestEditsInMidRunComeBackAfterAReset(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("goto 2", "save", "jump 4,0", "toggle", "reset", "save")
	d.recoverTitled("before reset")
	d.wantBoard("OOO.O")
}

func TestADrawingMadeInMidRunComesBackThoughItDiedOut(t *testing.T) {
	d := newDesk(t, 0)
	d.do("toggle", "goto 5", "float diehard", "place")
	drawn := d.world()
	d.do("goto 200")
	d.hangUp()
	d = nextDesk(t, 0)
	d.do("recover", "undo")
	w := d.world()
	if !w.SameCells(drawn) || w.Generation != 5 {
		t.Errorf("got %v cells at generation %d", w.Board.Alive(), w.Generation)
	}
}

func TestEditWithABangAsksNothingAndKeepsTheWork(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("write a.rle", "e! a.rle", "jump 4,0", "toggle", "e!")
	d.wantBoard("OOO")
	d.do("recover 1")
	d.wantBoard("OOO.O")
}

func TestOneSoupAfterAnotherPushesNoDrawingOut(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	for range 12 {
		d.do("random 9x9", "step")
	}
	d.Answers = "n"
	d.do("recover")
	d.wantBoard("OOO")
}

func TestWritingTheOpenFileAsksIfThatLosesWhatItHolds(t *testing.T) {
	const marked = "x = 3, y = 1, rule = LifeHistory\nADF!\n"
	const several = "x = 1, y = 1\no!\n\nx = 2, y = 1\n2o!\n"
	d := newDesk(t, 0)
	for name, text := range map[string]string{"marked.rle": marked, "several.rle": several} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	d.do("edit marked.rle", "jump 0,5", "toggle", "write")
	text, _ := os.ReadFile("marked.rle")
	if !strings.Contains(string(text), "ADF") {
		t.Errorf("the marks are gone from\n%s", text)
	}

	d.do("edit several.rle", "jump 0,5", "toggle")
	for _, line := range []string{"wq", "write ./several.rle", "export several.rle"} {
		err := d.try(line)
		text, _ := os.ReadFile("several.rle")
		if !errors.Is(err, action.ErrCancelled) || string(text) != several || !strings.Contains(d.Asked.Text, "its other patterns") {
			t.Fatalf(":%s gave %v after asking %q", line, err, d.Asked.Text)
		}
	}
	d.Answers = "y"
	d.do("write", "toggle", "write")
}

func TestOneBoardIsNotSavedOverAnotherUnasked(t *testing.T) {
	for _, story := range [][]string{
		{"save", "new", "toggle", "save"},
		{"write a.rle", "edit a.rle", "edit pulsar", "write a.rle"},
		{"write a.json", "new", "edit a.json", "edit pulsar", "save a.json"},
	} {
		d := newDesk(t, 0)
		d.drawRow()
		d.Answers = "n"
		last := len(story) - 1
		d.do(story[:last]...)
		d.Answers = ""
		err := d.try(story[last])
		if !errors.Is(err, action.ErrCancelled) || !strings.Contains(d.Asked.Text, "already exists") {
			t.Errorf("%q gave %v after asking %q", story, err, d.Asked.Text)
		}
	}
}

func TestABoardOfEachFamilyComesBackWholeAfterAHangUp(t *testing.T) {
	const drift = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,0,0,0,1,1\n1,0,0,0,0,2\n"
	for rule, cells := range map[string]string{
		"LifeHistory":                     ".A$2.C$3A2$DEF",
		"LifeSuper":                       ".A$2.M$3G2$DEF",
		"WireWorld":                       ".BA$C2.C$.2C",
		"Drift":                           "A.B",
		"R2,C4,S0,4-7,B3,N+":              "3AB$AC2A",
		"R2,C0,M1,S5..12,B4..6,NM:T40,30": "3o$obo$3o",
	} {
		t.Run(rule, func(t *testing.T) {
			d := newDesk(t, 0)
			for name, text := range map[string]string{"Drift.rule": drift, "a.rle": "x = 4, y = 5, rule = " + rule + "\n" + cells + "!\n"} {
				if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			d.do("edit a.rle", "jump 9,9", "toggle")
			drawn := d.world()
			d.do("goto 3")
			ran := d.world()
			d.do("step")
			next := d.world()
			d.do("back")
			d.hangUp()
			if err := os.Remove("Drift.rule"); err != nil { // the journal holds the table
				t.Fatal(err)
			}

			d = nextDesk(t, 0)
			for _, c := range []struct {
				line string
				want sim.World
			}{{"recover", ran}, {"step", next}, {"reset", drawn}} {
				d.do(c.line)
				got := d.world()
				if !got.SameCells(c.want) || got.Rule.String() != c.want.Rule.String() || got.Grid != c.want.Grid || got.IsEmpty() {
					t.Errorf("after :%s the board is\n%s\nunder %s on %s", c.line, simtest.Picture(got.Board), got.Rule, got.Grid)
				}
			}
		})
	}
}

// The files were left by the first release, and are never regenerated.
func TestARecoveryFileOfTheFirstReleaseComesBackWhole(t *testing.T) {
	left, err := filepath.Abs("testdata/recovery-0.1")
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, 0)
	if err := os.CopyFS(stateFolder, os.DirFS(left)); err != nil {
		t.Fatal(err)
	}
	if !d.isOffered() {
		t.Error("nothing is offered")
	}
	d.do("recover")
	d.wantBoard("2. OO .O")
	w, tab := d.world(), d.Tab()
	got := fmt.Sprint(w.Rule, " ", w.Rule.Delay(), " ", w.Grid, " ", w.Generation, " ", len(tab.Snapshot.History), " ", tab.Camera.Cursor, " ", tab.Files.Current.SavePath)
	want := "B36/S23 1 torus:20x12 1 2 {2 1} /home/ada/mine.json"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// recoverTitled brings back the first thing in the list whose title has some words.
func (d *desk) recoverTitled(words string) {
	d.t.Helper()
	d.do("recover " + d.keptTitled(words).ID)
}

func (d *desk) keptTitled(words string) recovery.Entry {
	d.t.Helper()
	if err := d.RecoveryFlusher()(); err != nil {
		d.t.Fatal(err)
	}
	for _, entry := range keptWork() {
		if strings.Contains(entry.Title(), words) {
			return entry
		}
	}
	d.t.Fatalf("nothing is %q among %v", words, keptWork())
	return recovery.Entry{}
}

func TestHistoryAndSavesFollowAFolderThatHasMoved(t *testing.T) {
	for name, comeBack := range map[string][]string{"by its file": {"edit mine.vie.json", "recover"}, "from its folder": {"recover-all"}} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, 0)
			d.must(os.Mkdir("old", 0o777))
			d.drawRow()
			d.do("save old/mine", "jump 3,0", "toggle")
			d.hangUp()
			d.must(os.Rename("old/mine.vie.json", "mine.vie.json"))
			d.must(os.Remove("old"))
			d = nextDesk(t, 0)
			d.do(comeBack...)
			d.wantBoard("OOOO")
			d.do("undo 2", "quick-save")
			if d.Status.Text != "Saved mine.vie.json, 2 cells" || len(d.Tabs()) != 1 {
				t.Errorf("said %q, in one of %d tabs", d.Status.Text, len(d.Tabs()))
			}
		})
	}
}

func TestAnotherFileOfTheSameNameIsOfferedNoHistory(t *testing.T) {
	d := newDesk(t, 0)
	d.must(os.Mkdir("old", 0o777))
	d.do("toggle", "save old/mine", "write mine.rle")
	d.hangUp()
	d.must(os.Rename("old/mine.vie.json", "mine.vie.json"))
	d.must(os.Chtimes("mine.vie.json", time.Time{}, time.Now().Add(time.Minute)))
	d = nextDesk(t, 0)
	d.do("edit mine.vie.json")
	if strings.Contains(d.Status.Text, ":recover") {
		t.Errorf("said %q", d.Status.Text)
	}
}

func TestASaveWhoseFolderIsGoneLeadsToAnotherPlace(t *testing.T) {
	d := newDesk(t, 0)
	d.must(os.Mkdir("old", 0o777))
	d.do("toggle", "save old/mine")
	d.must(os.RemoveAll("old"))
	d.wantRefusal("quick-save", "old/mine.vie.json: its folder does not exist; :save-as saves elsewhere")
	d.do("save-as")
	if d.Status.Text != "Saved mine.vie.json, 1 cell" {
		t.Errorf("said %q", d.Status.Text)
	}
}

func TestAnOlderVersionGoesBackInItsPlaceOrOpensBesideTheWork(t *testing.T) {
	const mine = "#C as I typed it\r\nx = 2, y = 1\r\n2o!"
	d := newDesk(t, 0)
	d.write("a.rle", mine)
	d.drawRow()
	d.Answers = "yy"
	d.do("write a.rle", "recover")
	d.wantBoard("OOO")
	if text, _ := os.ReadFile("a.rle"); string(text) != mine {
		t.Errorf("the file holds %q", text)
	}
	d.wantRefusal("write a.rle", "cancelled") // the file is not this board's any more
	d.Answers = "o"
	d.do("recover 2")
	d.wantBoard("OO")
	if len(d.Tabs()) != 2 {
		t.Errorf("there are %d tabs", len(d.Tabs()))
	}
}

func TestATabThatBeginsUnsavedComesBackThoughItWasNeverEdited(t *testing.T) {
	for _, story := range [][]string{{"float glider", "open-piece"}, {"toggle", "tabcopy"}, {"toggle", "compare"}} {
		d := newDesk(t, roomy)
		d.do(story...)
		unsaved := slices.DeleteFunc(slices.Clone(d.Tabs()), func(tab *workspace.Tab) bool { return !tab.Unsaved() })
		d.hangUp()
		if left := recovery.Interrupted(deskRecovery); len(unsaved) == 0 || len(left) != len(unsaved) {
			t.Errorf("%q left %d tabs unsaved, and kept %d", story, len(unsaved), len(left))
		}
	}
}
