package rule

import (
	"errors"
	"strings"
	"testing"
)

func TestWellKnownNamesInAnyCaseOrSpacing(t *testing.T) {
	for name, want := range map[string]string{
		"DryLife": "B37/S23", "dry life": "B37/S23", "LEAPLIFE": "B2n3/S23-q", "T-Life": "B3/S2-i34q",
		"Pedestrian_Life": "B38/S23", "3-4 Life": "B34/S34", "Conway’s Game of Life": "B3/S23",
		"Vote 4/5": "B4678/S35678", "DryLifeHistory": "B37/S23History", "Conway--": "B3/S2-ei3",
		"Faders": "2/2/25", "Ebb&FlowII": "012468/37/18", "LivingOn TheEdge": "345/3/6",
		"r5b34t45s34t58": "R5,C0,M1,S34..58,B34..45,NM", "g3r2b5t6s5t9": "R2,C3,M1,S5..9,B5..6,NM",
		"r2b60s38": "R2,C0,S4-6,B6-7", "g4r2b000060s000038z": "R2,C4,S0,4-6,B6-7",
	} {
		r, err := Parse(name)
		if err != nil || r.String() != want {
			t.Errorf("%q gives %v and %v, want %s", name, r, err, want)
		}
	}
	for name := range otherNames {
		if _, err := Parse(name); err != nil {
			t.Error(err)
		}
	}
}

func TestANameWithMorePunctuationIsAnotherName(t *testing.T) {
	for _, name := range []string{"Life-", "-Life", "HighLife--", "Conway+", "Conway+-1", "Dry--Life", "Maze_"} {
		if r, err := Parse(name); !errors.As(err, new(*MissingError)) {
			t.Errorf("%q gives %v and %v", name, r, err)
		}
	}
}

func TestTurnsAloneSuggestTheAnt(t *testing.T) {
	_, err := Parse("llrr")
	if err == nil || !strings.Contains(err.Error(), "ant:LLRR") {
		t.Errorf("llrr gives %v", err)
	}
}

func TestThousandsInAGridAreNotTwoSides(t *testing.T) {
	g, err := ParseGrid("torus:1,024")
	if err == nil {
		t.Errorf("it is %s", g)
	}
}
