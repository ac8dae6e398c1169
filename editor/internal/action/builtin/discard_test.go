package builtin

import (
	"io/fs"
	"os"
	"path/filepath"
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
	d.wantRefusal("discard-recovery zz", `nothing that is kept has the ID "zz"`)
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
