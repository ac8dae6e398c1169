package builtin

import (
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/store/recovery"
	"vie/sim"
	"vie/sim/board"
)

const roomy = 256 << 20

// wantRefusal runs a command that must fail with some words.
func (d *desk) wantRefusal(line, words string) {
	d.t.Helper()
	err := d.try(line)
	if err == nil || !strings.Contains(err.Error(), words) {
		d.t.Errorf(":%s gave %v, and not %q", line, err, words)
	}
}

func (d *desk) wantTitles(want ...string) {
	d.t.Helper()
	var titles []string
	for _, tab := range d.Tabs() {
		titles = append(titles, tab.Title())
	}
	if !slices.Equal(titles, want) {
		d.t.Errorf("the tabs are %q, and not %q", titles, want)
	}
}

func (d *desk) waitUntil(holds func() bool) {
	d.t.Helper()
	if err := d.WaitUntil(d.t.Context(), holds); err != nil {
		d.t.Fatal(err)
	}
}

func TestEachTabHasItsOwnRuleAndHistoryAndAllShareTheClipboardAndTheMemory(t *testing.T) {
	d := newDesk(t, roomy)
	d.drawRow()
	d.do("copy", "tabnew", "rule HighLife", "paste", "place", "tab 1", "undo")
	d.wantBoard("OO")
	got := d.world().Rule.String()
	if got != "B3/S23" {
		t.Errorf("the first tab's rule is %s", got)
	}
	d.do("tabnext")
	d.wantBoard("OOO")
	tabs := d.Tabs()
	if tabs[0].State.Budget() != tabs[1].State.Budget() {
		t.Error("the tabs have a budget each")
	}
	d.wantRefusal("tab 3", "the last is 2")
}

func TestNoTwoNewTabsAreSavedInOneFile(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("tabnew", "tabnew glider", "tabcopy", "tabnew glider", "tabnew new.rle")
	d.wantTitles("untitled", "untitled-2", "glider", "glider-2", "glider-3", "new.rle")
}

func TestClosingATabAsksAndThenGivesItsMemoryBack(t *testing.T) {
	d := newDesk(t, 8<<20)
	d.wantRefusal("tabclose", "the only tab")
	room := d.Budget().Room()
	d.do("random 2000x2000", "tabnew", "tab 1")
	d.wantRefusal("tabclose", "cancelled")
	d.Answers = "n"
	d.do("tabclose")
	d.wantTitles("untitled-2")
	d.waitUntil(func() bool { return d.Budget().Room() > room-(64<<10) })
	d.hangUp()
	left := leftUnsaved(keptWork())
	if len(left) > 0 {
		t.Errorf("the work that was dropped is offered: %v", left)
	}
}

func TestEveryWayToQuitAsksAboutTheOtherTabs(t *testing.T) {
	for _, line := range []string{"quit", "interrupt", "wq", "wq out.rle"} {
		d := newDesk(t, roomy)
		d.do("toggle", "tabnew glider")
		d.wantRefusal(line, "cancelled")
		if d.Ended || !strings.Contains(d.Asked.Text, "untitled.vie.json") {
			t.Errorf(":%s asked %q", line, d.Asked.Text)
		}
	}
}

func TestRecoveringOneBoardAfterAnotherGivesEachATab(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("toggle", "tabnew", "toggle", "tabnew", "toggle")
	d.hangUp()
	d = nextDesk(t, roomy)
	d.do("recover", "recover", "recover")
	if len(d.Tabs()) != 3 || d.Asked.Text != "" {
		t.Errorf("there are %d tabs, after the question %q", len(d.Tabs()), d.Asked.Text)
	}
	d.hangUp()
	unsaved := slices.DeleteFunc(keptWork(), func(e recovery.Entry) bool { return !e.Interrupted })
	if len(unsaved) != 3 {
		t.Errorf("a second hang-up left %d boards", len(unsaved))
	}
}

func TestLinkedSidesShowOneGenerationEvenFlatOut(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("grid torus:256x256", "random seed=1", "compare", "delay 1", "other-side", "speed max", "run")
	d.waitUntil(func() bool {
		f := d.Frame()
		if f.World.Generation != f.Beside.World.Generation && !f.Beside.Travelling {
			t.Fatalf("the sides show generations %d and %d", f.World.Generation, f.Beside.World.Generation)
		}
		return f.World.Generation > 300
	})
	d.do("pause", "far-right 30", "zoom-out")
	d.waitUntil(func() bool { return d.Beside().World().Generation == d.world().Generation })
	f := d.Frame()
	if f.Camera != f.Beside.Camera {
		t.Errorf("the views are %v and %v", f.Camera, f.Beside.Camera)
	}
	want := f.World.Board.Minus(f.Beside.World.Board.Living())
	if want.IsEmpty() || !f.Differing.Equal(want) {
		t.Errorf("%v cells are marked, and not %v", f.Differing.Occupied(), want.Occupied())
	}
	d.do("link", "other-side", "undo")
	w := d.world()
	if w.Generation != 0 || w.Rule.Delay() != 1 {
		t.Errorf("one undo took the follower to generation %d, at delay %d", w.Generation, w.Rule.Delay())
	}
}

func TestALiftedObjectGoesToAnotherTabAsACopy(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("tabnew glider", "move", "tabprevious", "place", "tabnext")
	for _, tab := range d.Tabs() {
		got := tab.World().Board.Alive()
		if got != board.CountOf(5) || tab.Mode != nil {
			t.Errorf("%s has %v cells, and holds %v", tab.Title(), got, tab.Mode)
		}
	}
}

func TestAMessageFromAnotherTabNamesIt(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("toggle", "tabnew")
	d.must(d.Tabs()[0].State.Load(sim.Change{Who: "ada", Announce: "opened a board"}, sim.Document{World: sim.NewWorld()}))
	d.Update()
	want := "Tab 1: ada opened a board"
	if d.Status.Text != want {
		t.Errorf("the status is %q", d.Status.Text)
	}
}

func TestWorkThatEndsAfterItsTabWasLeftNamesTheTab(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("tabnew glider")
	d.Dispatch(action.Invoke(Identify), nil)
	d.Dispatch(action.Invoke(NextTab), nil)
	d.waitUntil(d.Idle)
	if !strings.HasPrefix(d.Status.Text, "glider: ") || d.Tab().Findings.Open {
		t.Errorf("the status is %q", d.Status.Text)
	}
}

func TestALinkThatAScriptMakesStillFollowsAsOneEntry(t *testing.T) {
	d := newDesk(t, roomy)
	d.write("s.star", `do("edit glider"); do("compare")`)
	d.do("source s")
	for generation := range int64(3) {
		d.do("step")
		d.waitUntil(func() bool { return d.Beside().World().Generation > generation })
	}
	d.do("link", "other-side", "undo")
	w := d.world()
	if w.Generation != 0 || w.IsEmpty() {
		t.Errorf("one undo led to generation %d, with %v cells", w.Generation, w.Board.Alive())
	}
}

func TestASplitShowsTheTabThatWasLastOnTheScreen(t *testing.T) {
	d := newDesk(t, roomy)
	d.do("tabnew glider", "compare", "split", "split")
	got := d.Beside().Title()
	if got != "glider" {
		t.Errorf("%s is beside the copy", got)
	}
	d.do("tabclose", "split")
	got = d.Beside().Title()
	if got != "untitled" {
		t.Errorf("%s is beside the glider", got)
	}
}
