package library

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryFileIsAnEntry(t *testing.T) {
	l := Builtin()
	files, err := fs.Glob(patterns, "patterns/*/*")
	if err != nil || len(files) != len(l.entries) || len(files) < 250 {
		t.Errorf("%d files give %d entries (%v)", len(files), len(l.entries), err)
	}
	for shelf, least := range map[string]int{"birth delay": 10, "ants": 8} {
		if n := len(l.Search(shelf)); n < least {
			t.Errorf("%s has %d entries", shelf, n)
		}
	}
}

func TestEveryNameLeadsToItsEntry(t *testing.T) {
	l := Builtin()
	for _, e := range l.entries {
		for _, name := range append([]string{e.ID, e.Name}, e.Aliases...) {
			if found, err := l.Find(name); found.member != e.member {
				t.Errorf("%q of %s finds %s (%v)", name, e.member, found.member, err)
			}
		}
		if e.Apgcode != "" && l.NameOf(e.Rule, e.Apgcode) != e.Name {
			t.Errorf("%s is %s again", e.ID, l.NameOf(e.Rule, e.Apgcode))
		}
		// A misspelt fact would be taken for more of the description.
		if !strings.HasSuffix(e.Description, ".") {
			t.Errorf("%s is described as %q", e.ID, e.Description)
		}
	}
}

func TestLoadKeepsTheDescriptionAndDropsTheFacts(t *testing.T) {
	e, _ := Builtin().Find("glider")
	p, err := e.Load()
	if err != nil || p.Info.Name != "Glider" || p.Info.Author != "Richard Guy" || !slices.Equal(p.Info.Comments, []string{e.Description}) {
		t.Errorf("got %+v, %v", p.Info, err)
	}
}

func TestBadFactNamesItsFile(t *testing.T) {
	_, err := readShelves(fstest.MapFS{"patterns/guns/new.rle": {Data: []byte("#C period: soon\n")}})
	if err == nil || !strings.Contains(err.Error(), `new.rle: "period: soon"`) {
		t.Errorf("got %v", err)
	}
}

func TestFacts(t *testing.T) {
	l := Builtin()
	for id, want := range map[string]string{
		"glider":       "spaceship, period 4, c/4 diagonal; Richard Guy, 1970",
		"block":        "still life, 4 cells",
		"acorn":        "settles at 5206 with 633 cells; Charles Corderman",
		"diehard":      "dies at 130",
		"space-rake":   "rake, period 20, c/2 orthogonal",
		"langtons-ant": "highway from step 9977, period 104, c/52 diagonal",
		"pacing-ant":   "oscillator, period 276",
		"chaotic-ant":  "no highway seen",
	} {
		if e, _ := l.Find(id); e.Facts() != want {
			t.Errorf("%s: %q, want %q", id, e.Facts(), want)
		}
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for b.Loop() {
		Builtin()
	}
}
