package formats_test

import (
	"slices"
	"strings"
	"testing"

	"vie/formats"
	"vie/formats/viewer"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestAScriptsPastesAtTheStartAreOnTheBoard(t *testing.T) {
	for script, want := range map[string]string{
		"RLE a 2o$2o!\nPASTE a 4 0":                 "OOO.OO ....OO",
		"PASTE 2o$\no! 4 0 PASTE o! -2 0":           "O.OOO.OO ......O.",
		"RLE a 2o$o! 1 0 PASTE a 6 0 FLIPX":         "OOO.OO .....O",
		"PASTE 3o! 4 0 RCW":                         "OOO.O ....O ....O",
		"PASTET 5 PASTET 0 PASTE o! 0 1":            "OOO O..",
		"RLE a 3o! PASTE a[1] 3 1":                  "OOO.O ....O ....O",
		"PASTEMODE XOR PASTE 3o! 1 0":               "O..O",
		"PASTEMODE COPY PASTE obo$o!":               "O.O O..",
		"PASTEMODE DIFF PASTE o! 1 0":               "O.O",
		"PASTEMODE AND PASTE obo! COLOR PASTE Blue": "O.O",
	} {
		for _, text := range []string{
			"x = 3, y = 1\n3o!\n[[ " + script + " ]]",
			"#CXRLE Pos=-9,7\n#C [[ " + strings.ReplaceAll(script, "\n", "\n#C ") + " ]]\nx = 3, y = 1\n3o!",
		} {
			p, report := decode(t, text, formats.Options{})
			wantPicture(t, p.World.Board, want)
			wantSaid(t, report.Warnings, "now part of the pattern")
			if again, _ := decode(t, encode(t, p, formats.RLE), formats.Options{}); !again.World.SameCells(p.World) {
				t.Errorf("%q, written and read again, gives\n%s", text, simtest.Picture(again.World.Board))
			}
		}
	}
}

func TestWhatOnlyLifeViewerWouldDoToTheCellsIsMentionedAndKept(t *testing.T) {
	for script, warning := range map[string]string{
		"PASTET 30 PASTE o! 5 5":         "after generation 0",
		"PASTET EVERY 30 7 PASTE o! 5 5": "after generation 0",
		"PASTET 0 30 PASTE o! 0 0":       "after generation 0",
		"PASTE RANDCELLS 8 8 0 0":        "cannot make",
		"PASTE nameless 1 1":             "cannot make",
		"PASTEMODE NAND PASTE o! 1 1":    "cannot make",
		"RANDOMIZE":                      "RANDOMIZE",
		"KILLGLIDERS":                    "KILLGLIDERS",
		`THEME 4 "PASTE o! 1 1" LOOP 30`: "",
		"ZOOM 4 ]] PASTE this into [[":   "",
	} {
		comment := "[[ " + script + " ]]"
		p, report := decode(t, "x = 1, y = 1\no!\n#C "+comment, formats.Options{})
		wantSaid(t, report.Warnings, warning)
		wantPicture(t, p.World.Board, "O")
		if !slices.Equal(p.Info.Comments, []string{comment}) {
			t.Errorf("%q became %q", comment, p.Info.Comments)
		}
	}
}

func TestALabelStaysOnItsCellInEveryFormat(t *testing.T) {
	for _, header := range []string{"x = 5, y = 3", "#CXRLE Pos=-40,7\nx = 5, y = 3", "x = 5, y = 3, rule = B3/S23:T20,20"} {
		first, _ := decode(t, "#C [[ LABEL 4 2 8 \"last\" ]]\n"+header+"\n$bo$4bo!", formats.Options{})
		for _, format := range []formats.Format{formats.RLE, formats.JSON, formats.Plaintext, formats.Life106, formats.Macrocell} {
			p, _ := decode(t, encode(t, first, format), formats.Options{})
			bounds, _ := p.World.Bounds()
			if labels := viewer.Read(p.Info.Comments).Labels; len(labels) != 1 || labels[0].At != bounds.Max {
				t.Errorf("from %q through %s, the labels are %v, and the last cell is %v", header, format, labels, bounds.Max)
			}
		}
		if text := encode(t, first, formats.RLE); !strings.Contains(text, `#C [[ LABEL 3 1 8 "last" ]]`) {
			t.Errorf("LifeViewer would not find the cell in\n%s", text)
		}
	}
}

func TestAPostsCommentsAreAllOfItsListingAndNoneOfItsProse(t *testing.T) {
	const label = `[[ LABEL 0 0 8 "[b]p2[/b] <in> ` + "`x`" + `" ]]`
	for _, tags := range [][2]string{
		{"[code]", "[/code]"}, {"[CODE]\n", "\n[/CODE]"}, {"[quote=Ada][code]", " [/code][/quote]"},
		{"<pre><code>", "</code></pre>"}, {"```\n", "\n```"},
	} {
		for _, last := range []string{label, "#C " + label} {
			listing := tags[0] + "#C Before.\nx = 3, y = 1\n3o!\nAfter.\n" + last + tags[1]
			post := "Look:\n" + listing + "\nEDIT: and [[ RANDOMIZE ]] too.\n" + listing + "\n-- Ada\n"
			for pick := 1; pick <= 2; pick++ {
				p, report := decode(t, post, formats.Options{Pick: pick})
				if want := []string{"Before.", "After.", label}; !slices.Equal(p.Info.Comments, want) {
					t.Errorf("pattern %d of %q has the comments %q", pick, post, p.Info.Comments)
				}
				wantSaid(t, report.LostByOverwriting(report.Format), "the text around the pattern")
			}
		}
	}
}

func TestATurnedScriptPastesTheTurnedCells(t *testing.T) {
	for _, paste := range []string{"PASTE 3o$o!", "PASTE 3o$o! 4 -2", "PASTE 3o$o! FLIPX", "RLE a 3o$o! 1 2 RCW PASTE a 5 1 SWAPXY"} {
		comments := []string{"[[ " + paste + " ]]"}
		cellsOf := func(comments []string) board.Board {
			p, _ := decode(t, "#C "+comments[0]+"\nx = 0, y = 0\n!", formats.Options{})
			return p.World.Board
		}
		cells := cellsOf(comments)
		box, _ := cells.Bounds()
		corner := board.Point{X: 7, Y: -3}
		for o := range board.Orientation(8) {
			want, _ := cells.Orient(o, box, corner)
			if moved := viewer.Moved(comments, viewer.Turning(o, box, corner)); cellsOf(moved).Hash() != want.Hash() {
				t.Errorf("%q, turned by %v, became %q", paste, o, moved)
			}
		}
	}
}
