package library

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryFileIsAnEntry(t *testing.T) {
	l := Builtin()
	files, err := fs.Glob(patterns, "patterns/*/*")
	if err != nil || len(files) != len(l.entries) || len(files) < 450 {
		t.Errorf("%d files give %d entries (%v)", len(files), len(l.entries), err)
	}
	for shelf, least := range map[string]int{"birth delay": 10, "ants": 8, "conduits": 30, "wireworld": 7, "larger than life": 8} {
		n := len(l.Search(shelf))
		if n < least {
			t.Errorf("%s has %d entries", shelf, n)
		}
	}
}

func TestEveryNameLeadsToItsEntry(t *testing.T) {
	l := Builtin()
	for _, e := range l.entries {
		for _, name := range append([]string{e.ID, e.Name}, e.Aliases...) {
			found, err := l.Find(name)
			if found.member != e.member {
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

func TestEveryKnownPeriodUpToSixtyIsThere(t *testing.T) {
	l := Builtin()
	for period := 2; period <= 60; period++ {
		isInNoSource := slices.Contains([]int{19, 23, 38, 41}, period)
		found := l.Search(fmt.Sprintf("p%d oscillators", period))
		if len(found) == 0 && !isInNoSource {
			t.Errorf("no oscillator has period %d", period)
		}
	}
	for _, period := range []int{20, 22, 24, 30, 33, 36, 40, 44, 45, 46, 48, 50, 52, 57, 59, 60} {
		if len(l.Search(fmt.Sprintf("p%d guns", period))) == 0 {
			t.Errorf("no gun has period %d", period)
		}
	}
}

func TestEveryFrenchNameHasAnEntry(t *testing.T) {
	l := Builtin()
	for id := range frenchNames {
		_, found := l.byID[id]
		if !found {
			t.Errorf("there is no %s", id)
		}
	}
}

func TestLoadKeepsTheDescriptionAndDropsTheFacts(t *testing.T) {
	e, _ := Builtin().Find("glider")
	p, err := e.Load(t.Context(), nil)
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
		"glider":          "spaceship, period 4, c/4 diagonal; Richard Guy, 1970",
		"block":           "still life, 4 cells",
		"acorn":           "settles at 5206 with 633 cells; Charles Corderman",
		"r64":             "conduit, Herschel to Herschel (turned right, at 11,9), delay 64, repeat time 57, spare glider; Dave Buckingham, 1995",
		"glider-splitter": "conduit, glider to 2 gliders, delay 212, repeat time 78",
		"diehard":         "dies at 130",
		"space-rake":      "rake, period 20, c/2 orthogonal",
		"langtons-ant":    "highway from step 9977, period 104, c/52 diagonal",
		"pacing-ant":      "oscillator, period 276",
		"chaotic-ant":     "no highway seen",
	} {
		e, _ := l.Find(id)
		if e.Facts() != want {
			t.Errorf("%s: %q, want %q", id, e.Facts(), want)
		}
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for b.Loop() {
		Builtin()
	}
}
