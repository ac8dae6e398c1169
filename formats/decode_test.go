package formats_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func decode(t testing.TB, text string, o formats.Options) (formats.Pattern, formats.Report) {
	t.Helper()
	p, report, err := formats.Decode(t.Context(), strings.NewReader(text), o)
	if err != nil {
		t.Fatalf("%v\nin %.300q", err, text)
	}
	return p, report
}

func wantPicture(t testing.TB, b board.Board, picture string) {
	t.Helper()
	got, want := simtest.Picture(b), strings.Join(strings.Fields(picture), "\n")
	if got != want {
		t.Errorf("the board is\n%s\nwant\n%s", got, want)
	}
}

// wantSaid checks that something was said if and only if it should be.
func wantSaid(t testing.TB, sentences []string, part string) {
	t.Helper()
	all := strings.Join(sentences, "\n")
	if !strings.Contains(all, part) || part == "" && all != "" {
		t.Errorf("it said %q, want %q", all, part)
	}
}

func at(x, y int64) board.Point { return board.Point{X: x, Y: y} }

func withRule(text string) formats.Options { return formats.Options{Rule: new(simtest.Rule(text))} }
func withGrid(text string) formats.Options { return formats.Options{Grid: new(simtest.Grid(text))} }

func zipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	if err != nil || w.Close() != nil {
		panic("writing to memory failed")
	}
	return packed.String()
}

func TestReadings(t *testing.T) {
	for name, c := range map[string]struct {
		text       string
		options    formats.Options
		picture    string
		corner     board.Point
		rule, grid string
		warning    string
	}{
		"a count before $":           {text: "x = 1, y = 4\no3$o!", picture: "O . . O"},
		"a count split by wrapping":  {text: "x = 0, y = 0\n1\n2o!", picture: "OOOOOOOOOOOO"},
		"a position":                 {text: "#CXRLE Pos=-40,12\nx = 1, y = 1\no!", picture: "O", corner: at(-40, 12)},
		"a position after comments":  {text: "#N a\n#cxrle pos = -4, 2\nx = 1, y = 1\no!", picture: "O", corner: at(-4, 2)},
		"a rule in #r":               {text: "#r 23/36\nx = 1, y = 1\no!", picture: "O", rule: "B36/S23"},
		"a rule on its own line":     {text: "x = 1, y = 1,\nRule = B36 / S23,\no!", picture: "O", rule: "B36/S23"},
		"a rule before the size":     {text: "rule = HighLife; x = 1; y = 1\no!", picture: "O", rule: "B36/S23"},
		"no end mark":                {text: "x = 9, y = 9\n2o$3", picture: "OO", warning: "end mark"},
		"a second pattern":           {text: "x = 1, y = 1\no!\nx = 2, y = 1\n2o!", picture: "O", warning: "2 patterns"},
		"runs in a sentence":         {text: "Try this: 2o$\no!", picture: "OO O.", warning: "Try this"},
		"a long first row":           {text: "obo\nbo$o!", picture: "O.O.O O...."},
		"Generations":                {text: "x = 3, y = 1, rule = 345/2/4\nABC!", picture: "O23", rule: "345/2/4"},
		"a birth delay":              {text: "x = 3, y = 1, rule = B3S23-Delay2\nABC!", picture: "O23", rule: "B3S23-Delay2"},
		"LifeHistory":                {text: "x = 6, y = 1, rule = LifeHistory\nABCDEF!", picture: "O23456", rule: "LifeHistory"},
		"LifeHistory flattened":      {text: "x = 6, y = 1, rule = LifeHistory\nABCDEF!", options: withRule("B3/S23"), picture: "O.O.O", warning: "state 6"},
		"History with more states":   {text: "x = 2, y = 1, rule = LifeHistory\nAI!", picture: "O9", rule: "LifeSuper", warning: "does not have"},
		"another history rule":       {text: "x = 3, y = 1, rule = B36/S23Super\nABC!", options: withRule("HighLife"), picture: "O.O", rule: "B36/S23", warning: "odd states"},
		"centred by the header":      {text: "x = 5, y = 4, rule = B3/S23:T8,6\no!", picture: "O", corner: at(-2, -2), grid: "torus:8x6"},
		"a header of 0":              {text: "x = 0, y = 0, rule = B3/S23:P8,6\no!", picture: "O", corner: at(-4, -3), grid: "bounded:8x6"},
		"cut by the grid":            {text: "x = 6, y = 1, rule = B3/S23:T4,4\n6o!", picture: "OOOO", corner: at(-2, -2), grid: "torus:4x4", warning: "cut 2 cells"},
		"a tube":                     {text: "x = 3, y = 1, rule = B3/S23:T0,4\n3o!", picture: "OOO", corner: at(-1, 0), grid: "T0,4"},
		"a grid from the options":    {text: "OOO", options: withGrid("torus:9x9"), picture: "OOO", corner: at(-1, 0), grid: "torus:9x9"},
		"a grid taken away":          {text: "x = 6, y = 1, rule = B3/S23:T4,4\n6o!", options: withGrid("infinite"), picture: "OOOOOO"},
		"an unknown rule replaced":   {text: "x = 3, y = 1, rule = WireWorld\nABC!", options: withRule("B2/S"), picture: "OOO", rule: "B2/S", warning: "2 cells as alive"},
		"states for a given rule":    {text: "x = 2, y = 1\nAB!", options: withRule("/2/3"), picture: "O2", rule: "/2/3"},
		"dying cells under Life":     {text: "x = 2, y = 1, rule = /2/3\nAB!", options: withRule("Life"), picture: "O", warning: "1 cell changed"},
		"a new rule keeps the delay": {text: "x = 2, y = 1, rule = B3S23-Delay2\nAC!", options: withRule("B2/S"), picture: "O3", rule: "B2S-Delay2"},
		"a shorter delay":            {text: "x = 2, y = 1, rule = B3S23-Delay2\nAC!", options: formats.Options{Delay: new(1)}, picture: "O2", rule: "B3S23-Delay1", warning: "changed"},

		"a blank row":           {text: "!a\n\nOO\n\nOO\n\n", picture: "OO .. OO"},
		"nascent blocks":        {text: "█▒.", picture: "O2", rule: "B3S23-Delay1", warning: "delay is set to 1"},
		"spaces for dead cells": {text: " O\nO O", picture: ".O. O.O"},
		"prose around rows":     {text: "Look:\n.O\nO.\nNice, is it not?", picture: ".O O.", warning: "Look"},
		"a rule in a comment":   {text: "!Rule: B36/S23\nO", picture: "O", warning: "B36/S23"},
		"dots alone":            {text: "...\n..."},

		"blocks of Life 1.05":  {text: "#Life 1.05\n#R 23/36\n#P -1 -2\n*\n\n.*\n#P 2 -2\n*", picture: "O..O .... .O..", corner: at(-1, -2), rule: "B36/S23"},
		"pairs with no header": {text: "5 7\n6 7\n", picture: "OO", corner: at(5, 7)},

		"a macrocell leaf as root": {text: "[M2]\n*$\n", picture: "O", corner: at(-4, -3)},
		"the centre of a root":     {text: "[M2]\n#R B2/S\n*$\n4 0 0 0 1\n5 0 0 0 2\n6 0 0 0 3", picture: "O", corner: at(24, 25), rule: "B2/S"},
		"macrocell states":         {text: "[M2]\n#R /2/3\n1 1 2 0 1\n2 0 0 0 1", picture: "O2 .O", corner: at(0, 1), rule: "/2/3"},
		"an empty macrocell":       {text: "[M2] (golly 3.3)\n#R B3/S23\n"},

		"MCell":           {text: "#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 9x8\n#WRAP 1\n#L A.\n#L C$2B", picture: "O.3 22.", corner: at(-1, -1), rule: "345/2/4", grid: "torus:9x8"},
		"MCell with ages": {text: "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L ACaB", picture: "OOO", warning: "2 cells as alive"},

		"an apgcode":             {text: "xq4_153\n", picture: "OOO ..O .O."},
		"an apgcode's gaps":      {text: "xs5_1w1x1y01z1", picture: "O..O...O....O" + strings.Repeat(" .............", 4) + " O............"},
		"a cut apgcode":          {text: "xs4_3", picture: "O O", warning: "cut short"},
		"an apgcode with layers": {text: "xp2_1_0101_0011", options: formats.Options{Delay: new(3)}, picture: "O234", rule: "B3S23-Delay3"},

		"a matrix with a 2":      {text: "[[1,2,0]]", picture: "O2", rule: "B3S23-Delay1", warning: "delay is set to 1"},
		"a matrix with a delay":  {text: "[[1,2,0]]", options: formats.Options{Delay: new(4)}, picture: "O2", rule: "B3S23-Delay4"},
		"a matrix with its rule": {text: `{"rule": "B2/S", "data": [[1]]}`, picture: "O", rule: "B2/S"},
		"a ragged matrix":        {text: "[[1],[0,0,1]]", picture: "O.. ..O", warning: "differ in length"},
		"the least save":         {text: `{"format": "vie", "version": 1, "later": {}, "cells": [[3, -4]]}`, picture: "O", corner: at(3, -4)},
	} {
		t.Run(name, func(t *testing.T) {
			p, report := decode(t, c.text, c.options)
			wantPicture(t, p.World.Board, c.picture)
			wantSaid(t, report.Warnings, c.warning)
			r, _ := p.World.Board.Bounds()
			if r.Min != c.corner {
				t.Errorf("the corner is %v, want %v", r.Min, c.corner)
			}
			if c.rule == "" {
				c.rule = "Life"
			}
			w := p.World
			if w.Rule != simtest.Rule(c.rule) || w.Grid != simtest.Grid(c.grid) {
				t.Errorf("it is %s on %s, want %s on %q", w.Rule.GollyName(), w.Grid, c.rule, c.grid)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const save = `{"format": "vie", "version": 1, `
	for text, want := range map[string]string{
		"":                                     "f: no pattern found: the text is empty",
		"Dear all,\n...\nit is at noon. Bob!":  "no pattern found",
		"It costs $5.\nWOW!":                   "no pattern found",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":  "PNG",
		"PK\x03\x04":                           "zip archive",
		zipped("x = 1, y = 1\no!")[:25]:        "gzip file is cut short",
		"#C a\nx = 3, y = 1, rule = B9/S23\n!": `f:2: rule "B9/S23": a cell has at most 8 neighbours, not 9`,
		"x = 1, y = 1, rule = Frob\nA!":        `"Frob"`,
		"x = 1, y = 1, rule = Life:Q4\no!":     `grid "Q4"`,
		"x = 1, y = 1\no$\n2AC!":               "f:3: a cell is in state 3",
		"x = 1, y = 1\n3B!":                    "state 2",
		"x = 1, y = 1, rule = /2/3\nyX!":       "state 264",
		"x = 1, y = 1\no$\nb?o!":               `f:3: '?' cannot be part of a run`,
		"x = 1, y = 1\no0bo!":                  "count of 0",
		"x = 1, y = 1\n99999999999999999999o!": "coordinate limit",
		"#CXRLE Pos=1\nx = 1, y = 1\no!":       "f:1: position",
		"#CXRLE Gen=1e9\nx = 1, y = 1\no!":     "f:1: generation",

		".O.\n.Q.\nOO.":         "f:2:",
		".O.\n.O?":              "f:2:",
		".O.\n.#.\nOO.":         "f:2:",
		".O.\nO .O":             "f:2: a row has a space",
		"#Life 1.06\n1 2\n3":    "f:3:",
		"#Life 1.06\n1 2 3":     "f:2:",
		"#Life 1.05\n#P 1\n*":   "f:2:",
		"#Life 1.05\n*\nhm\n*":  "f:3:",
		"0 1\n1 0":              "give --as matrix or --as coordinates",
		"xs4_33y":               "middle of a gap",
		"xp2_1_2":               "state 2",
		"xp2_1_1":               "a state that the rule lacks",
		"#MCell\n#GAME Life\n":  "no #L line",
		"#MCell\n#L A$\n2A$A\n": "f:3:",

		"[M2]\n#R B3/S23\n4 1 1 1 1":     "f:3: node 1, \"4 1 1 1 1\": it refers to itself",
		"[M2]\n*$\n5 1 0 0 0":            "has level 3 and not 4",
		"[M2]\n*$\n4 1 0 0":              "cut short",
		"[M2]\n*$\n4 1 0 0 0\n.*$\n":     "cut short",
		"[M2]\n.........*$\n4 1 0 0 0\n": "at most 8x8",

		`{"format": "vie", "version": 2, "rule": 7}`:            "a newer vie",
		save + "\n" + `"cells": [[1, 2]`:                        "f:2: the JSON is cut short",
		save + "\n\n" + `"cells": [[1, 2],]}`:                   "f:3: the JSON is malformed",
		save + "\n" + `"generation": "x", "cells": []}`:         `f:2: "generation"`,
		save + `"name": "a"}`:                                   `no "cells"`,
		save + `"cells": [[1, 2], [3]]}`:                        "item 2",
		save + `"cells": [[1.5, 2]]}`:                           "not a whole number",
		save + `"cells": [[1, 4611686018427387904]]}`:           "coordinate limit",
		save + `"cells": [], "states": [[0, 0, 2]]}`:            "state 2",
		save + `"cells": [[0, 0]], "states": [[0, 0, 2]]}`:      "both",
		save + `"cells": [], "states": [[0, 0, 2], [0, 0, 3]]}`: "twice",
		save + `"cells": [], "ants": [{"heading": "N"}]}`:       "has no ants",
		save + `"cells": [], "birth_delay": 251}`:               "birth delay 251",
	} {
		_, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{Name: "f"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestRuleThatVieDoesNotRunSuggestsTheFlag(t *testing.T) {
	for _, text := range []string{
		"x = 1, y = 1, rule = LifeInvestigator:T40,40\nA!",
		"[M2]\n#R Codd\n1 1 2 3 0\n",
		"#MCell\n#GAME Weighted Life\n#RULE 23/3\n#L A",
	} {
		_, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{})
		if !errors.Is(err, rule.ErrUnsupported) || !strings.Contains(err.Error(), "--rule") {
			t.Errorf("%q gives %v", text, err)
		}
		p, _ := decode(t, text, withRule("Life"))
		if p.World.Board.IsEmpty() {
			t.Errorf("%q has no cells under --rule", text)
		}
	}
}

func TestAntsAreLiftedFromTheirCells(t *testing.T) {
	for text, want := range map[string][]board.Ant{
		"x = 3, y = 1, rule = Langtons-Ant\nACI!":     {{At: at(1, 0), Heading: board.East}, {At: at(2, 0), Heading: board.West}},
		"x = 1, y = 1, rule = LangtonsAnt_LLRR\nG!":   {{Heading: board.West}},
		"x = 0, y = 0, rule = Langtons-Ant\n!":        nil,
		"x = 0, y = 0, rule = ant:RLR\n!":             {{Heading: board.North}},
		"x = 3, y = 3, rule = Langtons-Ant:T9,9\n$D!": {{At: at(-1, 0), Heading: board.South}},
	} {
		p, _ := decode(t, text, formats.Options{})
		if !reflect.DeepEqual(p.World.Ants, want) {
			t.Errorf("%q has the ants %v, want %v", text, p.World.Ants, want)
		}
	}
	p, _ := decode(t, "x = 3, y = 1, rule = Langtons-Ant\nACI!", formats.Options{})
	wantPicture(t, p.World.Board, "O.O")
}

func TestNamesAndCommentsAreKeptWithoutControlCharacters(t *testing.T) {
	want := sim.Info{Name: "R[2J", Author: "Hélène", Comments: []string{"one <b>two</b>", "", " three"}}
	for _, text := range []string{
		"#N R\x1b[2J\n#O Hélène\n#C one\t<b>two</b>\a\n#C\nx = 1, y = 1\no!\n#C  three",
		"!Name: R\u009b[2J\n!Author: Hélène\n!one <b>two</b>\n!\n! three\nO",
		"#Life 1.05\n#D Name: R[2J\n#D Author: Hélène\u202e\n#D one <b>two</b>\n#D\n#D  three\n#P\n*",
		`{"format": "vie", "version": 1, "name": "R\u001b[2J", "author": "Hélène", "comments": ["one\n<b>two</b>", "", " three"], "cells": []}`,
	} {
		p, _ := decode(t, text, formats.Options{})
		if !reflect.DeepEqual(p.Info, want) {
			t.Errorf("%q gives %q", text, p.Info)
		}
	}
}

func TestReportNamesTheFormat(t *testing.T) {
	for text, want := range map[string]formats.Report{
		"o!":                                {Format: formats.RLE},
		zipped("x=1,y=1,rule=Life\no!"):     {Format: formats.RLE, Gzip: true, HasRule: true},
		"O":                                 {Format: formats.Plaintext},
		"#Life 1.06\n#N\n*":                 {Format: formats.Life105, HasRule: true},
		"#Life 1.05\n0 0":                   {Format: formats.Life106},
		"[M2]\n":                            {Format: formats.Macrocell},
		"#MCell\n#L A":                      {Format: formats.MCell},
		"xs4_33":                            {Format: formats.Apgcode},
		`{"data": [[1]]}`:                   {Format: formats.Matrix},
		encode(t, pattern("O"), "json"):     {Format: formats.JSON, HasRule: true},
		encode(t, pattern("O O .O"), "mc"):  {Format: formats.Macrocell, HasRule: true},
		encode(t, pattern("O O .O"), "lif"): {Format: formats.Life106},
	} {
		_, got := decode(t, text, formats.Options{})
		if got.Format != want.Format || got.Gzip != want.Gzip || got.HasRule != want.HasRule {
			t.Errorf("%q gives %+v, want %+v", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	long := "x = 1, y = 1\n" + strings.Repeat("o99$", 2000) + "!"
	tree := encode(t, formats.Pattern{World: soup(t, 256)}, formats.Macrocell)
	for _, c := range []struct {
		text    string
		options formats.Options
		want    string
	}{
		{long, formats.Options{MaxBytes: 4096}, "limit of 4.0 KiB"},
		{zipped(long), formats.Options{MaxBytes: 4096}, "unpacked"},
		{long, formats.Options{Memory: 1 << 16}, "memory limit of 64 KiB"},
		{tree, formats.Options{Memory: 1 << 14}, "memory limit of 16 KiB"},
	} {
		_, _, err := formats.Decode(t.Context(), iotest.HalfReader(strings.NewReader(c.text)), c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gives %v, want %q", c.options, err, c.want)
		}
	}
	decode(t, long, formats.Options{MaxBytes: int64(len(long))})
}

func TestEnormousRunTakesLittleMemory(t *testing.T) {
	p, _ := decode(t, "99999999999o!", formats.Options{Memory: 1 << 20})
	got := p.World.Board.Alive()
	if got != board.CountOf(99999999999) {
		t.Errorf("it has %v cells", got)
	}
}

func TestEveryCutOfOurFilesIsNoticed(t *testing.T) {
	p := formats.Pattern{World: soup(t, 20)}
	for _, f := range []formats.Format{formats.RLE, formats.JSON, formats.Macrocell} {
		text := strings.TrimSpace(encode(t, p, f))
		// The x of a header, alone, is a picture of one cell.
		for n := strings.Index(text, "x =") + 3; n < len(text); n++ {
			_, report, err := formats.Decode(t.Context(), strings.NewReader(text[:n]), formats.Options{})
			if err == nil && (f != formats.RLE || len(report.Warnings) == 0) {
				t.Fatalf("%s cut to %q passes", f, text[:n])
			}
		}
	}
}

func TestApplyCentresAWorldOnItsNewGrid(t *testing.T) {
	w := pattern("OOOOO").World
	got, warnings, err := formats.Options{Grid: new(simtest.Grid("torus:3x3")), Delay: new(2)}.Apply(w)
	r, _ := got.Bounds()
	if err != nil || r != board.Span(at(-1, 0), at(1, 0)) || got.Rule.Delay() != 2 {
		t.Errorf("it is at %v under %s, with the error %v", r, got.Rule.GollyName(), err)
	}
	wantSaid(t, warnings, "cut 2 cells")
	if same, _, err := (formats.Options{}).Apply(w); err != nil || !same.SameCells(w) {
		t.Errorf("no options moved the cells, or failed: %v", err)
	}
	if _, _, err := (formats.Options{Rule: new(simtest.Rule("/2/3")), Delay: new(1)}).Apply(w); err == nil {
		t.Error("a Generations rule took a birth delay")
	}
}

func TestFormatOf(t *testing.T) {
	type result struct {
		format formats.Format
		gzip   bool
	}
	for name, want := range map[string]result{
		"a.b/x.RLE.gz": {formats.RLE, true}, "x.vie.json": {formats.JSON, false}, "cells": {formats.Plaintext, false},
		"macrocell": {formats.Macrocell, false}, "x.lif": {formats.Life106, false}, "B3S23-Delay2.rule": {formats.RuleTable, false},
		"text": {formats.Plaintext, false}, "x.mcl": {}, "x.gz": {}, "x.rle/y": {}, "": {},
	} {
		f, gzip, err := formats.FormatOf(name)
		if (result{f, gzip}) != want || (err != nil) != (want.format == "") {
			t.Errorf("%q gives %q, %v, %v", name, f, gzip, err)
		}
	}
}

func TestEachWritableIsFoundByItsExtensionAndReadBack(t *testing.T) {
	for _, w := range formats.Writables() {
		if f, _, err := formats.FormatOf("a" + w.Format.Extension()); f != w.Format {
			t.Errorf("%s gives %q, %v", w.Format.Extension(), f, err)
		}
		if w.Label == "" {
			continue
		}
		glider := pattern(".O. ..O OOO")
		file := encode(t, glider, w.Format)
		got, report, err := formats.Decode(t.Context(), strings.NewReader(file), formats.Options{})
		if err != nil || report.Format != w.Format || !got.World.SameCells(glider.World) {
			t.Errorf("%s is read back as %q, %v, from\n%s", w.Format, report.Format, err, file)
		}
	}
	const want = `"a.doc" names no format that vie writes; use rle, json, cells, lif, mc, rule or apgcode`
	if _, _, err := formats.FormatOf("a.doc"); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestIsApgcode(t *testing.T) {
	for s, want := range map[string]bool{"xq4_153": true, "xs0_0": true, "xp2_7_1": true, "xs4_": false, "xs4_33.rle": false, "glider": false, "": false} {
		if formats.IsApgcode(s) != want {
			t.Errorf("%q: want %v", s, want)
		}
	}
}

func BenchmarkDecodeRandomRLE(b *testing.B) {
	text := encode(b, formats.Pattern{World: soup(b, 2048)}, formats.RLE)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		decode(b, text, formats.Options{})
	}
}

func BenchmarkDecodeSmallRLE(b *testing.B) {
	for b.Loop() {
		decode(b, "#N Glider\n#C The smallest spaceship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", formats.Options{})
	}
}
