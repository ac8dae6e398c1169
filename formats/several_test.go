package formats_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim/simtest"
)

// archived returns a zip archive of names and contents, given in turn.
func archived(files ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		member, err := w.Create(file[0])
		if err == nil {
			_, err = io.WriteString(member, file[1])
		}
		if err != nil {
			panic("writing to memory failed")
		}
	}
	if w.Close() != nil {
		panic("writing to memory failed")
	}
	return packed.String()
}

// severalPatterns returns texts that hold a blinker and then a block, with the block's title.
func severalPatterns(t testing.TB) map[string]struct{ text, title string } {
	tree := func(picture string) string { return encode(t, pattern(picture), formats.Macrocell) }
	return map[string]struct{ text, title string }{
		"RLE":             {"#N Blinker\nx = 3, y = 1\n3o!\n#N Block\n#C Still.\nx = 2, y = 2\n2o$2o!", "Block"},
		"a post":          {"One!\n[code]x = 3, y = 1\n3o!\n#C [[ ZOOM 4 ]][/code]\nand two:\n[code]x = 2, y = 2\n2o$\n2o![/code]\nBye", "x = 2, y = 2"},
		"no end mark":     {"x = 3, y = 1,\nrule = Life\n3o\nx = 2, y = 2\n2o$2o!", "x = 2, y = 2"},
		"bare runs":       {"3o!\nor else 2o$2o!", "or else 2o$2o!"},
		"pictures":        {"!Name: one\nOOO\n!Name: two\nOO\nOO", "two"},
		"a lexicon":       {":one: A line.\n\t***\n   Or this:\n\t**\n\t**\nThat is all.", "Or this:"},
		"matrices":        {"Step 0\n1,1,1\n0,0,0\nStep 1\n1,1,0\n1,1,0", "Step 1"},
		"matrices, apart": {"111\n000\n\n110\n110", "110"},
		"Life 1.06":       {"#Life 1.06\n0 0\n1 0\n2 0\n#Life 1.06\n#D Name: two\n0 0\n1 0\n0 1\n1 1", "two"},
		"Xlife's blocks":  {"#B one\n#P\n***\n#E\n#B two\n#P\n**\n**\n#E", "two"},
		"macrocell":       {tree("OOO") + tree("OO OO"), "[M2]"},
		"apgcodes":        {"xp2_111\nxs4_33", "xs4_33"},
		"addresses":       {"See catagolue.hatsya.com/object/xp2_111/b3s23\nand catagolue.hatsya.com/object/xs4_33/b3s23.", "and catagolue"},
		"generations":     {`{"frames": [[[1, 1, 1]], [[1, 1, 0], [1, 1, 0]]]}`, "list 2, under frames"},
		"named in JSON":   {`[{"name": "one", "cells": [[1, 1, 1]]}, {"name": "two", "cells": [[1, 1, 0], [1, 1, 0]]}]`, "two"},
		"an archive":      {archived("notes.txt", "Hello there", "a.rle", "3o!", "__MACOSX/._a.rle", "\x00\x05", "b/block.txt.gz", zipped("OO\nOO")), "b/block.txt.gz"},
	}
}

func TestEachOfSeveralPatternsCanBePicked(t *testing.T) {
	for name, c := range severalPatterns(t) {
		t.Run(name, func(t *testing.T) {
			first, report := decode(t, c.text, formats.Options{})
			wantPicture(t, first.World.Board, "OOO")
			wantSaid(t, report.Warnings, "it holds 2 patterns, and only the first is read")
			wantSaid(t, report.LostByOverwriting(report.Format), "its other patterns")
			if len(report.Choices) != 2 || !strings.HasPrefix(report.Choices[1], c.title) {
				t.Errorf("the choices are %q, want the second to be %q", report.Choices, c.title)
			}
			second, report := decode(t, c.text, formats.Options{Pick: 2})
			wantPicture(t, second.World.Board, "OO OO")
			said := strings.Join(report.Warnings, "")
			if strings.Contains(said, "patterns") {
				t.Errorf("a picked pattern gives %q", said)
			}
			_, _, err := formats.Decode(t.Context(), strings.NewReader(c.text), formats.Options{Pick: 3})
			if err == nil {
				t.Error("a third pattern opens")
			}
		})
	}
}

func TestAPickedPatternKeepsItsOwnRuleCommentsAndLineNumbers(t *testing.T) {
	const post = "#N One\nx = 1, y = 1, rule = B9/S\no!\n\n#N Two\n#C Its own.\nx = 1, y = 1, rule = B2/S\no!\n#N Three\nx = 1, y = 1\no?!"
	p, _ := decode(t, post, formats.Options{Pick: 2})
	if p.Info.Name != "Two" || !slices.Equal(p.Info.Comments, []string{"Its own."}) || p.World.Rule != simtest.Rule("B2/S") {
		t.Errorf("the second is %+v under %s", p.Info, p.World.Rule)
	}
	_, report, err := formats.Decode(t.Context(), strings.NewReader(post), formats.Options{Name: "f", Pick: 3})
	if err == nil || !strings.HasPrefix(err.Error(), "f:11: ") || len(report.Choices) != 3 {
		t.Errorf("the third gives %v, and the choices %q", err, report.Choices)
	}
}

func TestATableServesEveryPatternThatComesWithIt(t *testing.T) {
	const table = "@RULE Blink\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
	const first, second = "x = 1, y = 1, rule = Blink\nA!\n", "x = 1, y = 1, rule = Blink\nB!\n"
	for _, text := range []string{table + first + second, first + second + table, archived("a.rle", first, "b.rle", second, "Blink.rule", table)} {
		for pick, picture := range map[int]string{1: "O", 2: "2"} {
			p, _ := decode(t, text, formats.Options{Pick: pick})
			wantPicture(t, p.World.Board, picture)
		}
	}
}

func TestACatagolueAddressGivesItsObjectAndRule(t *testing.T) {
	for _, c := range []struct{ address, picture, rule string }{
		{"https://catagolue.hatsya.com/object/xq4_153/b3s23", "OOO ..O .O.", "Life"},
		{"catagolue.appspot.com/object/xs4_33/b3s2-i34q?committed=3#top", "OO OO", "tlife"},
		{"http://catagolue.hatsya.com/object/xs4_33", "OO OO", "Life"},
		{"https://catagolue.hatsya.com/object/xq1_3_03/g3b2s", "O2 O2", "/2/3"},
		{"https://catagolue.hatsya.com/object/xq1_3_033_03/g4b2s345", "O23 O23", "345/2/4"},
	} {
		p, report := decode(t, c.address, formats.Options{})
		wantPicture(t, p.World.Board, c.picture)
		wantSaid(t, report.Warnings, "")
		if p.World.Rule != simtest.Rule(c.rule) || !formats.IsCatagolueAddress(c.address) {
			t.Errorf("%s gives the rule %s", c.address, p.World.Rule)
		}
	}
	p, _ := decode(t, "https://catagolue.hatsya.com/object/xs4_33/b3s23\n.O.", formats.Options{})
	wantPicture(t, p.World.Board, "O") // the picture, of which the address is only the source
}

func TestWhatVieDoesNotReadIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"-- Builds a loop.\nlocal g = golly()\nlocal eater = pattern(\"2o$bo!\")": "f:2: this is a Lua script",
		"import golly as g\nglider = g.parse('''\nx = 3, y = 3\nbo$2bo$3o!\n''')": "Python script",
		"\"\"\"Gliders.\"\"\"\nfrom glife import *\npattern('bo$2bo$3o!')":        "Python script",
		"--[[\nBuilds a loop.\n--]]\nlocal g = golly()\nx = 3, y = 1\n3o!":        "f:4: this is a Lua script",
		"use strict;\nmy $cells = g_parse('3o!');":                                "Perl script",
		"#B pair\n#P\n**\n#E\n#I :pair 0 0 0 1 0":                                 "f:5: \"#I :pair 0 0 0 1 0\" is an Xlife include",
		"#I glider.l":                                                   "Xlife include",
		"GIF89a\x01\x00\x01\x00":                                        "GIF picture",
		"\x89PNG\r\n\x1a\n":                                             "PNG picture",
		"\x7fELF\x02\x01\x01\x00\x00\x00":                               "not text",
		archived("[Content_Types].xml", "<a/>"):                         "save it as CSV",
		archived("a.lua", "local g = golly()"):                          "no pattern file",
		archived("a.rle", "x = 1, y = 1\n?"):                            "f/a.rle:2:",
		archived("a.rle", "3o!")[:40]:                                   "zip archive is cut short",
		"https://catagolue.hatsya.com/object/yl144_1_16_afb5f3db/b3s23": "does not spell out its cells",
		"https://catagolue.hatsya.com/census/b3s23/C1":                  "names no object",
		".2O\nhm, well\n2O":                                             "f:2:",
	} {
		wantRefusal(t, text, want)
	}
	p, _ := decode(t, "I ran\ng.run(4)\non this:\nx = 3, y = 1\n3o!", formats.Options{})
	wantPicture(t, p.World.Board, "OOO")
}

func TestAnotherEncodingGivesTheSameBoardAndSaysWhatIsLost(t *testing.T) {
	for text, warning := range map[string]string{
		"#O H\xe9l\xe8ne\nx\xa0=\xa03, y = 1\n3o!":                "characters of the comments",
		"!\x83\x89\x83\x43\x83\x74\nOOO":                          "characters of the comments",
		"#O Hélène\nx = 3, y = 1\n3o!":                            "",
		"3\x00o\x00!\x00\r\x00\n\x00":                             "", // UTF-16 with no byte order mark
		"\xff\xfe\x00\x003\x00\x00\x00o\x00\x00\x00!\x00\x00\x00": "", // UTF-32
	} {
		p, report := decode(t, text, formats.Options{})
		wantPicture(t, p.World.Board, "OOO")
		wantSaid(t, report.Warnings, warning)
	}
}
