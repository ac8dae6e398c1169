package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAReplacedFileGoesBackInItsPlaceOrIntoAnotherFormat(t *testing.T) {
	const mine = "#C as I typed it\r\nx = 3, y = 1\r\n3o!"
	w := workplace{t, t.TempDir()}
	w.put("a.rle", mine)
	w.vie("convert", "glider", "a.rle")
	glider, id := w.get("a.rle"), w.kept()[0].ID
	w.vie("recover", id, "-o", "a.cells")
	stdout, stderr, _ := w.vie("recover", id)
	if stdout != "Wrote a.rle\n" || w.get("a.rle") != mine || !strings.Contains(w.get("a.cells"), "OOO") {
		t.Errorf("said %q %q, and wrote %q and %q", stdout, stderr, w.get("a.rle"), w.get("a.cells"))
	}
	if back, _, _ := w.vie("recover", w.kept()[0].ID, "-o", "-"); back != glider {
		t.Errorf("what that replaced is kept as %q", back)
	}
}

// The folder was left by the first release, with a file of each kind. It is never regenerated,
// and only the home folder in its .from files has been changed.
func TestEveryRecoveryFileOfTheFirstReleaseComesBackWhole(t *testing.T) {
	w := workplace{t, t.TempDir()}
	if err := os.CopyFS(filepath.Join(w.dir, "state", "vie"), os.DirFS("testdata/recovery-0.1")); err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, kept := range w.kept() {
		w.vie("recover", kept.ID, "-o", "back.vie.json")
		save, _, _ := w.vie("convert", "back.vie.json", "-", "--to", "json")
		got = append(got, save)
	}
	files, _ := filepath.Glob(filepath.Join(w.dir, "state", "vie", "*.vie.json"))
	for _, file := range files {
		save, _, _ := w.vie("convert", file, "-", "--to", "json")
		want = append(want, save)
	}
	slices.Sort(got)
	slices.Sort(want)
	if len(got) < 4 || got[0] == "" || !slices.Equal(got, want) {
		t.Errorf("got\n%s\nand not\n%s", got, want)
	}
}

// The folder was left by a hang-up of the second release, and is never regenerated.
func TestTheJournalsAndKeptFilesOfTheSecondReleaseComeBack(t *testing.T) {
	w := workplace{t, t.TempDir()}
	if err := os.CopyFS(filepath.Join(w.dir, "state", "vie"), os.DirFS("testdata/recovery-0.2")); err != nil {
		t.Fatal(err)
	}
	for id, wanted := range map[string][]string{
		"nbwbgffn":   {"[0,0],[1,0],[2,0],[3,0]", `LABEL 2 0 16 \"a row\"`},
		"nbwbgffn.3": {"[0,0],[1,0]\n"},
		"cwhqncnq":   {`"rule": "WireWorld"`, `"population": 2`},
		"ktpfzcss":   {"3o!", `"a row"`},
		"hktwwbkh":   {"???\n???\n??o"},
	} {
		got, stderr, _ := w.vie("recover", id, "-o", "-")
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q: %s%s", id, want, got, stderr)
			}
		}
	}
}

func TestAScriptFindsWhatAFileHeldAndDiscardsIt(t *testing.T) {
	w := workplace{t, t.TempDir()}
	for _, name := range []string{"a.rle", "b.rle"} {
		w.put(name, "x = 3, y = 1\n3o!")
		w.vie("convert", "glider", name)
	}
	kept := w.kept("a.rle")
	if len(kept) != 1 {
		t.Fatalf("listed %v", kept)
	}
	stdout, _, _ := w.vie("recover", kept[0].ID, "--json")
	for _, want := range []string{`"kind":"file"`, `a.rle","unsaved":false`, `"population":3`, `"written":"a.rle"`} {
		if !strings.Contains(stdout, want) {
			t.Errorf("%s lacks %s", stdout, want)
		}
	}
	stdout, stderr, _ := w.vie("recover", "--discard", "a.rle")
	if stdout != "Deleted all that was kept of a.rle: 2 older versions\n" || len(w.kept()) != 1 || w.get("a.rle") == "" {
		t.Errorf("said %q %q, and left %v", stdout, stderr, w.kept())
	}
	if _, stderr, status := w.vie("recover", "a.rle"); status == 0 || !strings.Contains(stderr, `nothing that is kept has the ID or the path "a.rle"`) {
		t.Errorf("said %q", stderr)
	}
	if _, stderr, _ := w.vie("recover", "--discard", "moved/b.rle"); !strings.Contains(stderr, "still kept under") {
		t.Errorf("said %q", stderr)
	}
	if w.vie("recover", "--discard", w.kept()[0].ID); len(w.kept()) != 0 {
		t.Errorf("left %v", w.kept())
	}
}
