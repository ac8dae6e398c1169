package formats_test

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestEachFlagSettlesWhatIsInDoubt(t *testing.T) {
	for _, c := range []struct {
		text          string
		reading       formats.Reading
		picture, note string
	}{
		{"0 1\n1 1", formats.Reading{As: formats.AsMatrix}, ".O OO", "a 2×2 matrix"},
		{"0 1\n1 1", formats.Reading{As: formats.AsCoordinates}, "OO", "a list of 2 cells by x and y"},
		{"0 1\n1 1", formats.Reading{As: formats.AsCoordinates, RowsFirst: true}, "O O", "a list of 2 cells by row and column"},
		{"XO\nOX", formats.Reading{Live: "X"}, "O. .O", "a 2×2 picture, X alive"},
		{"p,b,c\nb,b,c", formats.Reading{Live: "b"}, ".O OO", "a 3×2 matrix, b alive"},
		{"010001111", formats.Reading{Width: 3}, ".O. ..O OOO", "a 3×3 picture"},
		{`{"m": [0, 1, 0, 0, 0, 1, 1, 1, 1], "cells": 9}`, formats.Reading{Width: 3}, ".O. ..O OOO", `a 3×3 matrix, under "m"`},
	} {
		p, report := decode(t, c.text, formats.Options{Reading: c.reading})
		wantPicture(t, p.World.Board, c.picture)
		wantSaid(t, report.Warnings, "")
		if report.Note != c.note {
			t.Errorf("%q is read as %q, want %q", c.text, report.Note, c.note)
		}
		_, _, err := formats.Decode(t.Context(), strings.NewReader(c.text), formats.Options{})
		flag, _, _ := strings.Cut(c.reading.String(), " ")
		if err == nil || !strings.Contains(err.Error(), flag) {
			t.Errorf("%q without %s gives %v", c.text, flag, err)
		}
	}
	_, report := decode(t, "3o!", formats.Options{Reading: formats.Reading{Width: 3}})
	wantSaid(t, report.Warnings, "--width 3 has no effect")
}

func TestARuleAndAJoinedEdgeAreHeededWhereverTheyStand(t *testing.T) {
	const cells = `"board": [[0, 1, 1], [1, 1, 0], [0, 1, 0], [0, 0, 0]]`
	for keys, want := range map[string]struct{ rule, grid, warning string }{
		`"config": {"game": {"ruleString": "23/36"}}`:                {rule: "B36/S23"},
		`"rules": {"birth": [3, 6], "survive": [2, 3]}`:              {rule: "B36/S23"},
		`"rule": {"b": "36", "s": "23"}`:                             {rule: "B36/S23"},
		`"born": [0,0,0,1,0,0,1,0,0], "stay": [0,0,1,1,0,0,0,0,0]`:   {warning: `"born: [0,0,0,1,0,0,1,0,0]" is passed over`},
		`"options": [{"rule": "HighLife"}]`:                          {rule: "B36/S23"},
		`"settings": {"wrapAround": true}, "window": {"width": 800}`: {grid: "torus:3x4"},
		`"boundary": "periodic"`:                                     {grid: "torus:3x4"},
		`"edges": "dead"`:                                            {grid: "bounded:3x4"},
		`"wrap": false`:                                              {},
		`"topology": "klein"`:                                        {warning: `"topology: klein" is passed over`},
		`"rule": "classic"`:                                          {warning: `"rule: classic" is passed over`},
		`"rule": "Life", "old": {"rule": "B2/S"}`:                    {warning: `"rule: B2/S" is passed over`},
	} {
		for _, text := range []string{"{" + keys + ", " + cells + "}", `{"a": {` + cells + "}, " + keys + "}"} {
			p, report := decode(t, text, formats.Options{})
			wantPicture(t, p.World.Board, ".OO OO. .O.")
			wantSaid(t, report.Warnings, want.warning)
			if want.rule == "" {
				want.rule = "Life"
			}
			if p.World.Rule != simtest.Rule(want.rule) || p.World.Grid != simtest.Grid(want.grid) {
				t.Errorf("%s gives %s on %s", text, p.World.Rule, p.World.Grid)
			}
		}
	}
	p, _ := decode(t, `{"torus": true, "size": [8, 6], "alive": [[7, 5], [0, 0]]}`, formats.Options{})
	if bounds, _ := p.World.Bounds(); bounds != p.World.Extent() {
		t.Errorf("opposite corners of a torus lie at %v", bounds)
	}
	for _, heading := range []string{"Rule: B36/S23", "rule = HighLife", "#R 23/36", "B36/S23"} {
		p, _ := decode(t, heading+"\n.O.\nOOO", formats.Options{})
		if p.World.Rule != simtest.Rule("B36/S23") {
			t.Errorf("%q above a picture gives %s", heading, p.World.Rule)
		}
	}
}

func TestHeadingsAreHeededAboveEveryGrammar(t *testing.T) {
	for _, rows := range []string{".OO\nOO.", "0,1,1,0\n1,1,0,0", "[0, 1, 1]\n[1, 1, 0]", "x,y\n1,0\n2,0\n0,1\n1,1"} {
		p, report := decode(t, "Name: Z\nAuthor: Ada\nRule: B36/S23\n"+rows, formats.Options{})
		wantPicture(t, p.World.Board, ".OO OO.")
		wantSaid(t, report.Warnings, "")
		if p.Info.Name != "Z" || p.Info.Author != "Ada" || p.World.Rule != simtest.Rule("B36/S23") {
			t.Errorf("above %q they give %+v under %s", rows, p.Info, p.World.Rule)
		}
		_, report = decode(t, "Mine (under B36/S23)\n"+rows, formats.Options{})
		wantSaid(t, report.Warnings[1:], `names the rule "B36/S23", but the pattern is read as Life; --rule`)
		_, report = decode(t, "My Game of Life\n"+rows, formats.Options{})
		wantSaid(t, report.Warnings[1:], "")
	}
}

func TestRowsFirstLeavesAMatrixAlone(t *testing.T) {
	p, report := decode(t, "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]", formats.Options{Reading: formats.Reading{RowsFirst: true}})
	wantPicture(t, p.World.Board, ".O. ..O OOO")
	wantSaid(t, report.Warnings, "--rows-first has no effect")
}

func TestACodeInTheProseOfAPostIsNoPattern(t *testing.T) {
	for _, post := range []string{"This hits xs4_33:\n3o!", "Two for xs4_33:\nx = 3, y = 1\n3o!\nand xs4_33 again:\nx = 2, y = 1\n2o!"} {
		p, _ := decode(t, post, formats.Options{})
		wantPicture(t, p.World.Board, "OOO")
	}
}

// each returns a line for each pattern of a text, with what describe says of it.
func each(t *testing.T, text string, o formats.Options, describe func(formats.Pattern, formats.Report) string) (lines []string) {
	t.Helper()
	err := formats.DecodeEach(t.Context(), strings.NewReader(text), o, func(p formats.Pattern, report formats.Report) error {
		lines = append(lines, describe(p, report))
		return nil
	})
	if err != nil {
		t.Fatalf("%v\nin %.300q", err, text)
	}
	return lines
}

func TestARunGivesEveryGenerationInItsFrame(t *testing.T) {
	describe := func(p formats.Pattern, report formats.Report) string {
		var frame board.Rect
		if report.Frame != nil {
			frame = *report.Frame
		}
		return fmt.Sprint(p.World.Generation, ":", p.World.Board.Occupied(), " in ", frame.Width(), "x", frame.Height())
	}
	const numbered, unnumbered = "4:2 in 3x2, 5:5 in 3x2, 6:0 in 3x2", "0:2 in 3x2, 0:5 in 3x2, 0:0 in 3x2"
	for text, want := range map[string]string{
		"Generation 4\nX..\n.X.\nGeneration 5\nXXX\nXX.\nGeneration 6\n...\n...\nNo cycle found":                                numbered,
		"--- Step 4 ---\nx  \n x \n--- Step 5 ---\nxxx\nxx \n--- Step 6 ---\n   \n   \n":                                        numbered,
		"O..\n.O.\n\nOOO\nOO.\n\n...\n...":                                                                                      unnumbered,
		"wqq\nqwq\n---\nwww\nwwq\n---\nqqq\nqqq":                                                                                unnumbered,
		"3 2\n1 0 0\n0 1 0\n\n1 1 1\n1 1 0\n\n0 0 0\n0 0 0":                                                                     unnumbered,
		"[1, 0, 0]\n[0, 1, 0]\n\n[1, 1, 1]\n[1, 1, 0]\n\n[0, 0, 0]\n[0, 0, 0]":                                                  unnumbered,
		`[{"gen": 4, "grid": [[1,0,0],[0,1,0]]}, {"gen": 5, "grid": [[1,1,1],[1,1,0]]}, {"gen": 6, "grid": [[0,0,0],[0,0,0]]}]`: numbered,
		"Gen 1\n5 5\n5 6\nGen 2\n5 7\nGen 3\n":                                                                                  "1:2 in 1x1, 2:1 in 1x1, 3:0 in 1x1",
	} {
		if got := strings.Join(each(t, text, formats.Options{}, describe), ", "); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	p, _ := decode(t, ".#+\n+#.", formats.Options{Delay: new(1)})
	wantPicture(t, p.World.Board, ".O2 2O.")
}

func TestAListGivesEveryPatternWithTheRuleOnItsLine(t *testing.T) {
	describe := func(p formats.Pattern, _ formats.Report) string {
		return fmt.Sprint(p.World.Board.Occupied(), " ", p.World.Rule, " ", p.World.Grid)
	}
	lines := map[string]string{
		"3, B2e3aij/S1c2-i, 1, 0, 4, obo$bo!":      "3 B2e3aij/S1c2-i infinite",
		"9. 2o$2o2$o2bo! B2/S":                     "6 B2/S infinite",
		"12 3 bo$2bo$3o!":                          "5 B3/S23 infinite",
		"xq4_153 HighLife":                         "5 B36/S23 infinite",
		"MWSS, xq4_27dee6, B3/S23":                 "15 B3/S23 infinite",
		"xs4_33":                                   "4 B3/S23 infinite",
		"catagolue.hatsya.com/object/xp2_7/b38s23": "3 B38/S23 infinite",
		"o!":                                          "1 B3/S23 infinite",
		"7o! b36s23 a line, found 2/4":                "7 B36/S23 infinite",
		"12\t2o$2o!\t345/2/4":                         "4 345/2/4 infinite",
		`"ship","B2/S:T20,10","2o!"`:                  "2 B2/S torus:20x10",
		"c/2,R2,C2,S2-3,B3-4,NN,3o!,p2":               "3 R2,C0,S2-3,B3-4,NN infinite",
		"x = 2, y = 1, rule = B3/S2-i34q 2o! (small)": "2 B3/S2-i34q infinite",
	}
	var list, want []string
	for range 3 {
		for _, line := range slices.Sorted(maps.Keys(lines)) {
			list, want = append(list, line), append(want, lines[line])
		}
	}
	if got := each(t, strings.Join(list, "\n"), formats.Options{}, describe); !slices.Equal(got, want) {
		t.Errorf("the list gives\n%q, want\n%q", got, want)
	}
	got := each(t, "code,count\nxs4_33,912\n# rare\nxq4_153/b36s23\nxq1_11_66_22 g4b2s345\n", formats.Options{}, describe)
	if !slices.Equal(got, []string{"4 B3/S23 infinite", "5 B36/S23 infinite", "6 345/2/4 infinite"}) {
		t.Errorf("the census gives %q", got)
	}
	if got := each(t, strings.Repeat("4, B2/S, 1, 0, 1, bo$o$o$bo!\n", 5640), formats.Options{}, describe); len(got) != 5640 || got[5639] != "4 B2/S infinite" {
		t.Errorf("a list of 5,640 ships holds %d", len(got))
	}
}

func TestAnApgcodeIsWrittenAndReadBack(t *testing.T) {
	for _, c := range []struct{ picture, rule, code string }{
		{".O. ..O OOO", "Life", "xq4_153"},
		{"O23 O23", "345/2/4", "xq1_11_66_22"},
		{"O. .O", "B2/S34H", "xp2_3"},
		{"", "Life", "xs0_0"},
	} {
		p := pattern(c.picture)
		p.World.Rule = simtest.Rule(c.rule)
		if got := encode(t, p, formats.Apgcode); got != c.code+"\n" {
			t.Errorf("%q is %q, want %s", c.picture, got, c.code)
		}
		back, _ := decode(t, c.code, withRule(c.rule))
		if got := encode(t, back, formats.Apgcode); got != c.code+"\n" {
			t.Errorf("%s comes back as %q", c.code, got)
		}
	}
	_, err := formats.Encode(t.Context(), io.Discard, pattern("OO O."), formats.Apgcode, 0)
	wantSaid(t, []string{fmt.Sprint(err)}, "only a still life, an oscillator or a spaceship")
}
