package rule

import (
	"strings"
	"testing"
)

func TestWellKnownNamesInAnyCaseOrSpacing(t *testing.T) {
	for name, want := range map[string]string{
		"DryLife": "B37/S23", "dry life": "B37/S23", "LEAPLIFE": "B2n3/S23-q", "T-Life": "B3/S2-i34q",
		"Pedestrian_Life": "B38/S23", "3-4 Life": "B34/S34", "Conway’s Game of Life": "B3/S23",
		"Vote 4/5": "B4678/S35678", "DryLifeHistory": "B37/S23History",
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
