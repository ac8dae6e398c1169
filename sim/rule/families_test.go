package rule_test

import (
	"errors"
	"fmt"
	"image/color"
	"strings"
	"testing"

	"vie/sim/rule"
	"vie/sim/simtest"
)

func TestSpellingsOfTheOtherFamilies(t *testing.T) {
	for canonical, spellings := range map[string][]string{
		"LifeHistory":                  {"lifehistory", "B3/S23History", "23/3 history"},
		"B36/S23Super":                 {"HighLifeSuper"},
		"B2/S34HHistory":               {"b2s34hhistory"},
		"WireWorld":                    {"Wireworld"},
		"Nobili32":                     {"JvN-32"},
		"R5,C0,M1,S34..58,B34..45,NM":  {"5,34,45,34,58", "Bosco", "r5, c2, m1, s34..58, b34..45, nm", "R5,C1,M1,S34..58,B34..45"},
		"R5,C0,S33-57,B34-45":          {"R5,C2,S33-57,B34-45,NM", "R5,S33-40,41,42-57,B34-45"},
		"R2,C0,S0,7-12,B8,NN":          {"R2,C2,S7-12,0,B8,NN"},
		"R3,C4,S,B,N#":                 {"r3,c4,s,b,n#"},
		"R2,C0,S2,B3,N@891891H":        {"R2,C2,S2,B3,N@891891h"},
		"R1,C3,S2,B3,NW1234F1323,012L": {"R1,C3,S2,B3,NW1234f1323,012l"},
	} {
		for _, text := range append(spellings, canonical) {
			r, err := rule.Parse(text)
			if err != nil || r != simtest.Rule(canonical) || r.String() != canonical {
				t.Errorf("%q is %v, %v; want %s", text, r, err, canonical)
			}
		}
	}
}

func TestABadRuleOfTheOtherFamiliesNamesItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"/2/3History": "two states", "B03/S23Super": "only with S8", "LifeHistory-Delay1": "7 states", "WireWorld-Delay1": "4 states",
		"B9/S2History": "at most 8", "R501,C2,S1,B1": "1 to 500", "R251,C2,S1,B1,NL": "at most 250", "R51,C2,S1,B1,NG": "at most 50",
		"R1,C2,S9,B3": "at most 8", "R1,C2,S3-2,B3": "backwards", "R1,C3,S2,B0": "cannot have B0", "R1,C257,S2,B3": "256 states",
		"R1,C2,S2,B3,NQ": "no neighbourhood NQ", "R2,C2,S2,B3,N@89": "6 hexadecimal digits", "R1,C2,S2,B3,NW12340132G": "not hexadecimal",
		"R1,C2,S2,B3,NW123401323,011": "weights for 3", "R2,C2,B3": "not spelled like R5", "R2,C2,M1,S2,5,B3": "one span",
		"R2,C2,S2,B0-Delay1": "without B0",
	} {
		_, err := rule.Parse(text)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for text, family := range map[string]string{
		"LifeInvestigator": "Investigator", "B36/S23Investigator": "Investigator", "StateInvestigator": "Investigator", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15": "Margolus",
		"B45/S34L": "triangular", "B2o/S2m34H": "isotropic hexagonal", "B3/S23|B2/S": "alternating", "3D4,5/5": "three-dimensional", "B3_S23_F0_K8_L": "BSFKL",
	} {
		_, err := rule.Parse(text)
		if !errors.Is(err, rule.ErrUnsupported) || !strings.Contains(err.Error(), family+" rule") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestARuleSaysWhatItsStatesMean(t *testing.T) {
	for text, want := range map[string]string{
		"Life":         "empty, alive*",
		"B3S23-Delay1": "empty, alive*, nascent 1",
		"/2/3":         "empty, alive*, dying 1",
		"ant:RLR":      "empty, colour 1*, colour 2*",
		"LifeHistory":  "empty, alive*, history, marked alive*, marked, start*, wall",
		"WireWorld":    "empty, electron head*, electron tail*, wire*",
	} {
		var names []string
		r := simtest.Rule(text)
		for n := range r.States() {
			state := r.State(uint8(n))
			if state.Alive {
				state.Name += "*"
			}
			names = append(names, state.Name)
			if r.HasColours() != (state.Colour != color.RGBA{}) {
				t.Errorf("%s colours state %d %v", text, n, state.Colour)
			}
		}
		got := strings.Join(names, ", ")
		if got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestAColourIsChangedOnlyWhereItWouldBeLost(t *testing.T) {
	black, white := color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}
	tail, trail := simtest.Rule("WireWorld").State(2), simtest.Rule("LifeHistory").State(2)
	if tail.ColourOn(black) != white || tail.ColourOn(white).G > 220 {
		t.Errorf("white is %v on black and %v on white", tail.ColourOn(black), tail.ColourOn(white))
	}
	lit := trail.ColourOn(black)
	if trail.ColourOn(white) != trail.Colour || lit.G < 20 || lit.B < 128 {
		t.Errorf("navy is %v on black and %v on white", lit, trail.ColourOn(white))
	}
}

func TestLargerThanLifeFitsItsGrid(t *testing.T) {
	for text, want := range map[string]string{"": "infinite", "T40,30": "torus:40x30", "P4,0": "bounded:10x10", "T40+1,30": "no shift", "S40": "no shift"} {
		g, err := simtest.Rule("Bosco").FitGrid(simtest.Grid(text))
		if err == nil && g.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q becomes %s; %v", text, g, err)
		}
	}
}

func ExampleRule_WithHistory() {
	r, _ := simtest.Rule("HighLife").WithHistory()
	fmt.Println(r, r.State(4).Name, r.WithoutMarks())
	// Output: B36/S23History marked B36/S23
}
