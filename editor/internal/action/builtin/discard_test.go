package builtin

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// stateHolds reports whether any file in the recovery folder has some words.
func stateHolds(words string) (holds bool) {
	_ = filepath.WalkDir(stateFolder, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		holds = holds || strings.Contains(string(content), words)
		return nil
	})
	return holds
}

func TestDiscardingReallyDeletesEachKindAndNothingElse(t *testing.T) {
	for kind, c := range map[string]struct {
		story, after []string
		hangsUp      bool
		title        string
	}{
		"a board":                          {story: []string{"toggle", "info name=secret"}, hangsUp: true, title: "untitled, not saved"},
		"a board that was cleared":         {story: []string{"toggle", "info name=secret", "clear"}, hangsUp: true, title: "before clear"},
		"one that another followed":        {story: []string{"toggle", "info name=secret", "clear", "toggle"}, hangsUp: true, title: "before clear"},
		"one that this editor has cleared": {story: []string{"toggle", "info name=secret", "clear"}, after: []string{"toggle"}, title: "before clear"},
		"a file":                           {story: []string{"toggle", "write old.rle"}, title: "an older version"},
	} {
		t.Run(kind, func(t *testing.T) {
			d := newDesk(t, 0)
			d.do("edit glider", "toggle", "info name=precious")
			d.hangUp()
			d = nextDesk(t, 0)
			d.write("old.rle", "secret")
			d.Answers = "y"
			d.do(c.story...)
			if c.hangsUp {
				d.hangUp()
				d = nextDesk(t, 0)
			}
			line := "discard-recovery " + d.keptTitled(c.title).ID
			d.Answers = "n"
			d.wantRefusal(line, "cancelled")
			if !stateHolds("secret") {
				t.Fatal("it is gone though the answer was no")
			}
			d.Answers = "y"
			d.do(line)
			d.do(c.after...)
			d.hangUp()
			if stateHolds("secret") || !stateHolds("precious") {
				t.Errorf("what is left is %v", keptWork())
			}
		})
	}
}

func TestDiscardingFromTheListEndsTheRemindersAndSparesARunningEditor(t *testing.T) {
	d := newDesk(t, 0)
	d.wantRefusal("discard-recovery", "there is nothing to recover")
	d.do("toggle")
	d.hangUp()
	d = nextDesk(t, 0)
	d.wantRefusal("discard-recovery 2", "the list runs from 1 to 1")
	d.wantRefusal("discard-recovery zz", `nothing that is kept has the ID or the path "zz"`)
	d.Answers = "y"
	d.do("discard-recovery")
	if left, _ := os.ReadDir(stateFolder); d.isOffered() || len(left) > 0 {
		t.Errorf("left %v", left)
	}

	other := nextDesk(t, 0)
	other.do("toggle", "clear")
	d.Answers = "y"
	d.wantRefusal("discard-recovery "+other.keptTitled("before clear").ID, "open in an editor")
}

func TestDiscardingABoardSparesTheOthersThatWereInItsTab(t *testing.T) {
	for _, ending := range [][]string{nil, {"clear"}} {
		d := newDesk(t, 0)
		d.do("toggle", "info name=first", "clear")
		d.drawRow()
		d.do("clear", "toggle", "info name=secret")
		d.do(ending...)
		d.hangUp()
		d = nextDesk(t, 0)
		d.Answers = "y"
		d.do("discard-recovery 1")
		if stateHolds("secret") || !stateHolds("first") || len(keptWork()) != 2 || d.isOffered() {
			t.Errorf("after %q what is left is %v", ending, keptWork())
		}
		d.do("recover")
		d.wantBoard("OOO")
	}
}

func TestDiscardingAFileLeavesNoTraceOfItWhereverItLies(t *testing.T) {
	precious := []string{"toggle", "info name=precious"}
	secret := []string{"toggle", "info name=secret", "save secret", "jump 3,3", "toggle", "save"}
	for name, story := range map[string][]string{
		"alone in its tab":     slices.Concat(secret, []string{"tabnew"}, precious),
		"with unsaved changes": slices.Concat(secret, []string{"toggle", "tabnew"}, precious),
		"before other work":    slices.Concat(secret, []string{"new"}, precious),
		"after other work":     slices.Concat(precious, []string{"e! pulsar"}, secret),
		"between other work":   slices.Concat(precious, []string{"e! pulsar"}, secret, []string{"reload", "edit glider", "toggle"}),
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, 0)
			d.Recent = deskRecovery.RecentList()
			d.do(story...)
			d.Answers = "y"
			d.wantRefusal("discard-recovery secret.vie.json", "in the history of a tab that is open")
			d.hangUp()
			d = nextDesk(t, 0)
			d.Recent = deskRecovery.RecentList()
			d.Answers = "y"
			d.do("edit secret.vie.json", "discard-recovery secret.vie.json", "recover")
			if got := d.Tab().Snapshot.Info.Name; got != "precious" && got != "Glider" {
				t.Errorf("the other work came back as %q", got)
			}
			d.hangUp()
			if _, err := os.Stat("secret.vie.json"); err != nil || stateHolds("secret") || !stateHolds("precious") {
				t.Errorf("got %v, and what is left is %v", err, keptWork())
			}
		})
	}
}
