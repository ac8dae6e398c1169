package library_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"vie/library"
)

func ids(entries []library.Entry) (all []string) {
	for _, e := range entries {
		all = append(all, e.ID)
	}
	return all
}

func TestBestMatchComesFirst(t *testing.T) {
	l := library.Builtin()
	for query, want := range map[string]string{
		"":             "block",
		"glider":       "glider",
		"gosper":       "gosper-glider-gun",
		"glider gun":   "gosper-glider-gun",
		"gsprgldr":     "gosper-glider-gun",
		"pulsar":       "pulsar",
		"puls":         "pulsar",
		"LWSS":         "lightweight-spaceship",
		"fishhook":     "eater-1",
		"two eaters":   "two-eaters",
		"chess":        "sir-robin",
		"calclus":      "integral-sign",
		"ekström":      "fireship",
		"p30 guns":     "gosper-glider-gun",
		"(2,1)c/6":     "sir-robin",
		"c/7 diagonal": "lobster",
		"langton":      "langtons-ant",
	} {
		got := ids(l.Search(query))
		if len(got) == 0 || got[0] != want {
			t.Errorf("%q finds %v, want %s first", query, got[:min(3, len(got))], want)
		}
	}
	got := l.Search("qqqzzz")
	if len(got) != 0 {
		t.Errorf("nonsense finds %v", ids(got))
	}
}

func TestFiltersAreExact(t *testing.T) {
	l := library.Builtin()
	filters := map[string]func(library.Entry) bool{
		"p3":             func(e library.Entry) bool { return e.Period == 3 },
		"c/4":            func(e library.Entry) bool { return strings.Contains(e.Facts(), " c/4 ") },
		"2c/5":           func(e library.Entry) bool { return strings.Contains(e.Facts(), " 2c/5 ") },
		"P4 oscillators": func(e library.Entry) bool { return e.Period == 4 && e.Category == "oscillators" },
	}
	for _, category := range shelvesOf(l) {
		filters[category] = func(e library.Entry) bool { return e.Category == category }
	}
	for query, keep := range filters {
		want := ids(slices.DeleteFunc(l.Search(""), func(e library.Entry) bool { return !keep(e) }))
		got := ids(l.Search(query))
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
}

func TestFiltersAnswerABuildersQuestions(t *testing.T) {
	l := library.Builtin()
	for query, want := range map[string]string{
		"p31..36 guns":                          "p36-gun p33-gun",
		"still lifes pop<5":                     "block tub",
		"spaceships size:4x5":                   "glider lightweight-spaceship",
		"oscillators size:..3":                  "blinker",
		"makes:loaf":                            "loaf-synthesis",
		"makes:LWSS":                            "lwss-synthesis",
		"makes:ruche":                           "beehive-synthesis",
		"makes:xs4_33":                          "block-synthesis",
		`makes:"long boat"`:                     "long-boat-synthesis",
		"by:simkin":                             "simkin-glider-gun b60 brx46b",
		"by:callahan year:1998":                 "bx125 bx222 one-row-growth",
		"in:glider out:herschel repeat<100":     "syringe",
		"in:h out:mwss":                         "h-to-mwss",
		"in:herschel out:herschel delay:..64":   "b60 r64",
		"in:planeur out:planeur repeat:43":      "tremi-snark snark",
		"rule:highlife":                         "highlife-replicator highlife-bomber late-arrival",
		"lifespan:5000..6000 methuselahs year:": "acorn",
		"makes:nothing":                         "",
	} {
		got := strings.Join(ids(l.Search(query)), " ")
		if got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
}

func TestFrenchNamesWithAndWithoutAccents(t *testing.T) {
	l := library.Builtin()
	for name, want := range map[string]string{
		"planeur": "glider", "canon à planeurs": "gosper-glider-gun", "canon-a-planeurs": "gosper-glider-gun",
		"Clignotant": "blinker", "ruche": "beehive", "bloc": "block", "fourmi de Langton": "langtons-ant",
		"vaisseau": "lightweight-spaceship", "oscillateur": "blinker",
		"nature morte": "block", "ÉTOILE": "star", "etoile": "star", "e\u0301toile": "star",
	} {
		e, err := l.Find(name)
		first := l.Search(name)[0]
		if e.ID != want || first.ID != want {
			t.Errorf("%s names %s and finds %s, want %s (%v)", name, e.ID, first.ID, want, err)
		}
	}
}

func TestFrenchWordsSearchAsEnglishOnesDo(t *testing.T) {
	l := library.Builtin()
	for french, english := range map[string]string{
		"vaisseaux c/4": "spaceships c/4", "oscillateurs p3": "oscillators p3", "canon p46": "gun p46",
		"synthèse de la ruche": "synthesis beehive",
	} {
		got, want := ids(l.Search(french)), ids(l.Search(english))
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", french, got, want)
		}
	}
}

func TestFindSuggestsTheNearest(t *testing.T) {
	l := library.Builtin()
	for typed, hint := range map[string]string{
		"gospr":      "; did you mean gosper-glider-gun?",
		"gilder":     "; did you mean glider?",
		"pulser":     "; did you mean pulsar?",
		"simkin gun": "; did you mean simkin-glider-gun?",
		"xyzzyplugh": "",
		"":           "",
	} {
		_, err := l.Find(typed)
		want := `no library pattern "` + typed + `"` + hint
		if _, isMissing := errors.AsType[library.NotFoundError](err); !isMissing || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func shelvesOf(l *library.Library) (all []string) {
	for _, e := range l.Search("") {
		if !slices.Contains(all, e.Category) {
			all = append(all, e.Category)
		}
	}
	return all
}

func TestConduitsOfASignalRankAboveWhatOnlyMentionsIt(t *testing.T) {
	found := ids(library.Builtin().Search("herschel"))
	at := slices.Index(found, "r64")
	if at < 0 || at > slices.Index(found, "simkin-glider-gun") {
		t.Errorf("it finds %v", found)
	}
}

func TestAPeriodIsFoundInTheNameOfAFileThatIsUnread(t *testing.T) {
	root := folder(t, map[string]string{"p41loop.rle": "", "p412loop.rle": ""})
	found := ids(listed(t, root).Search("p41"))
	if !slices.Equal(found, []string{"p41loop"}) {
		t.Errorf("it finds %v", found)
	}
}
