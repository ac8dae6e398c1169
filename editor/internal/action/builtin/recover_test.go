package builtin

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/store"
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
			if !w.SameCells(drawn) || w.Rule != drawn.Rule || w.Grid != drawn.Grid || len(keptWork()) > 0 {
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

func TestCutCellsComeBackAfterAHangUp(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("select-all", "cut")
	d.hangUp()
	d = nextDesk(t, 0)
	if !d.isOffered() {
		t.Error("nothing is offered")
	}
	d.do("recover", "place")
	d.wantBoard("OOO")
}

func TestQuittingAsksAboutCutCellsUntilTheyArePlacedOrTheBoardIsSaved(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("select-all", "cut")
	err := d.try("quit")
	if !errors.Is(err, action.ErrCancelled) || !strings.Contains(d.Asked.Text, "You cut 3 cells") {
		t.Fatalf("got %v after asking %q", err, d.Asked.Text)
	}
	d.do("save", "quit")
	d.hangUp()
	d = nextDesk(t, 0)
	if d.isOffered() || len(keptWork()) != 1 {
		t.Errorf("%v should be kept, and not spoken of", keptWork())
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
			d.do("recover " + argument.Number(len(keptWork())).String())
			d.wantBoard("OO")
		})
	}
}

func TestEditsInMidRunComeBackAfterAReset(t *testing.T) {
	d := newDesk(t, 0)
	d.drawRow()
	d.do("goto 2", "save", "jump 4,0", "toggle", "reset", "save", "recover")
	d.wantBoard("OOO.O")
}

func TestADrawingMadeInMidRunComesBackThoughItDiedOut(t *testing.T) {
	d := newDesk(t, 0)
	d.do("toggle", "goto 5", "float diehard", "place")
	drawn := d.world()
	d.do("goto 200")
	d.hangUp()
	d = nextDesk(t, 0)
	d.do("recover 2")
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
	d.do("recover 2") // the first is the last soup, which was laid in mid-run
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
			if err := os.Remove("Drift.rule"); err != nil { // the recovery file holds the table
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

// The last edit by hand must be in a recovery file or the save: as the board, or as where
// the board started, or else as cut cells.
func TestTheLastUnsavedEditSurvivesAHangUpAtAnyPoint(t *testing.T) {
	edits := [][]string{
		{"toggle"}, {"float glider", "place"}, {"float diehard", "place"}, {"select-all", "invert"}, {"turn"}, {"select-all", "cut"},
	}
	others := [][]string{
		{"step"}, {"goto +150"}, {"reset"}, {"reload"}, {"save"}, {"clear"}, {"new"}, {"edit pulsar"},
		{"select-all", "copy"}, {"select-all", "move"}, {"rule B36/S23"}, {"recover"}, {"envelope"},
	}
	seeds := uint64(150)
	if testing.Short() {
		seeds = 25
	}
	for seed := range seeds {
		random := rand.New(rand.NewPCG(seed, 0))
		d := newDesk(t, 0)
		var story []string
		play := func(lines []string) {
			d.SetMode(d.Tab(), nil)
			d.Answers = "nn" // never save when asked, nor replace a stranger's file
			for _, line := range lines {
				_ = d.try(line) // such as a cut of nothing
			}
			story = append(story, lines...)
		}
		var made sim.World
		for range 1 + random.IntN(4) {
			before := d.world()
			play([]string{"jump " + argument.Number(random.IntN(9)).String() + ",0"})
			edit := edits[random.IntN(len(edits))]
			play(edit)
			switch {
			case d.world().SameCells(before):
			case slices.Contains(edit, "cut"):
				made = d.Clipboard.Piece.First
			default:
				made = d.world()
			}
			for range random.IntN(4) {
				play(others[random.IntN(len(others))])
			}
		}
		d.hangUp()
		if !made.IsEmpty() && !isOnTheDisk(t, made) {
			t.Fatalf("seed %d: the last edit is lost after %q", seed, story)
		}
	}
}

// isOnTheDisk reports whether any file holds the cells of a world.
func isOnTheDisk(t *testing.T, made sim.World) bool {
	paths := []string{"untitled.vie.json", "pulsar.vie.json"}
	for _, entry := range keptWork() {
		paths = append(paths, entry.Path)
	}
	for _, path := range paths {
		found, err := store.Folder{}.ReadOwn(path)
		if err != nil {
			continue
		}
		if found.World.SameCells(made) || found.Origin != nil && found.Origin.SameCells(made) {
			return true
		}
	}
	return false
}
