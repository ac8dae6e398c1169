package rule_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"vie/sim/rule"
	"vie/sim/simtest"
)

func TestSpellings(t *testing.T) {
	for canonical, spellings := range map[string][]string{
		"B3/S23": {"b3s23", "S23/B3", "23/3", "Life", " B3 / S23 ", "B3_S32", "23/3/2", "conway's life", "B3cekainyqjr/S23",
			"MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA=="},
		"B2/S":          {"B2", "/2", "seeds", "b2s"},
		"B/S23":         {"S23", "23/"},
		"B3/S23-a4ei6":  {"B3_S23-a4ei6"},
		"B2-a/S12":      {"B2cekin/S12"},
		"B4aceikny/S":   {"B4-qjrtwz/S"},
		"345/2/4":       {"B2/S345/4", "B2/S345/C4", "g4b2s345", "StarWars"},
		"/2/3":          {"Brian's Brain", "B2/S/3"},
		"B2/S34H":       {"b2s34h", "34/2H"},
		"B13/S012V":     {"012/13v"},
		"W110":          {"w110"},
		"ant:RL":        {"ANT:rl", "Langtons-Ant", "LangtonsAnt_RL"},
		"B3678/S34678":  {"Day & Night", "day-and-night"},
		"B013568/S01":   {"01/013568"},
		"ant:LRUNLRUNL": {"LangtonsAnt_LRUNLRUNL"},
	} {
		for _, text := range append(spellings, canonical) {
			r, err := rule.Parse(text)
			if err != nil || r.String() != canonical {
				t.Errorf("%q is %v, %v; want %s", text, r, err, canonical)
			}
		}
	}
}

func TestABadRuleNamesItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"B9/S23": "at most 8 neighbours", "B5/S2V": "at most 4", "B1a/S": `no arrangement "a"`, "B3/S23/1": "2 to 256 states",
		"B03/S23/4": "cannot have B0", "B03S23-Delay1": "without B0", "B3S23-Delay251": "0 to 250", "ant:R": "2 to 16",
		"MAPabc": "86, 22 or 6", "W31": "even", "": "empty", "B3/S2/3/4": "not spelled like",
	} {
		_, err := rule.Parse(text)
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", text, err)
		}
	}
	for _, text := range []string{"LifeInvestigator", "Banks-I", "Sand", "B2o/S2m34H"} {
		_, err := rule.Parse(text)
		if !errors.Is(err, rule.ErrUnsupported) || !strings.Contains(err.Error(), text) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestRulesAndGridsReadBackAsTheyPrint(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		r, g := simtest.AnyRule(t), simtest.AnyFiniteGrid(t, 99)
		if simtest.Rule(r.GollyName()) != r || simtest.Grid(g.String()) != g || simtest.Grid(g.Suffix()) != g {
			t.Fatalf("%s on %s", r.GollyName(), g)
		}
	})
	for _, p := range rule.Presets() {
		got := simtest.Rule(p.Name).String()
		if got != p.Rule {
			t.Errorf("%s is %s", p.Name, got)
		}
	}
}

func TestGridSpellings(t *testing.T) {
	for text, want := range map[string]string{
		":T8": "torus:8x8", "p4,3": "bounded:4x3", "T0,0": "infinite", "K4,3": "K4,3*", "K4*+3,3": "K4*+1,3", "K5*+1,3": "K5*,3", "T4+4,3": "torus:4x3",
		"torus:0x5": "at least 1", "S3,4": "sides are equal", "T3*,4": "Klein", "C0,4": "endless", "T3+1,4+1": "one side", "T3000000000": "at most", "round": "write infinite",
	} {
		g, err := rule.ParseGrid(text)
		if err == nil && g.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q is %v, %v; want %s", text, g, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"B3/S23:T30+7,20", "B2-a/S12:K40*,20", "345/2/4H:S3", "ant:RL:P1,0", "MAPAAD//w/3", "B3S23-Delay2", "B36/S23History", "R2,C3,S0,7-9,B8,N@891891:P9,9", "R1,C0,M1,S2..3,B3..3,NW123401323"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name, suffix := rule.Split(text)
		r, err := rule.Parse(name)
		if err == nil && simtest.Rule(r.GollyName()) != r {
			t.Errorf("%q prints as %q, which is another rule", name, r.GollyName())
		}
		g, err := rule.ParseGrid(suffix)
		if err == nil && simtest.Grid(g.String()) != g {
			t.Errorf("%q prints as %q, which is another grid", suffix, g)
		}
	})
}

func ExampleParse() {
	r, _ := rule.Parse("23/36")
	r, _ = r.WithDelay(2)
	fmt.Println(r, r.States(), r.GollyName())
	// Output: B36/S23 4 B36S23-Delay2
}
