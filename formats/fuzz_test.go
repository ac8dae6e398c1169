package formats_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"vie/formats"
)

// fuzz puts a signature before each input, so that a target stays on one parser.
// Whatever opens must be safe to show, and must come back from a file.
func fuzz(f *testing.F, signature string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, uint8(0))
	}
	options := []formats.Options{
		{}, withRule("ant:LRR"), withRule("/2/30"), withGrid("K9*,6"), {Delay: new(2)},
		{Reading: formats.Reading{As: formats.AsMatrix, Width: 3}}, {Reading: formats.Reading{As: formats.AsCoordinates, RowsFirst: true}},
		{Reading: formats.Reading{Live: "on"}},
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := options[int(choice)%len(options)]
		o.Memory, o.MaxBytes = 1<<19, 1<<14
		p, report, err := formats.Decode(t.Context(), strings.NewReader(signature+text), o)
		shown := slices.Concat(report.Warnings, report.Choices, p.Info.Comments, []string{p.Info.Name, p.Info.Author, report.Note})
		if err != nil {
			shown = append(shown, err.Error())
		}
		all := strings.Join(shown, "")
		if strings.ContainsFunc(all, unicode.IsControl) {
			t.Fatalf("a control character would be shown: %q", all)
		}
		if err == nil {
			wantRoundTrip(t, p)
		}
	})
}

func wantRoundTrip(t *testing.T, p formats.Pattern) {
	t.Helper()
	holders := []formats.Format{formats.Macrocell}
	if len(p.World.Ants) > 1 {
		holders = nil
	}
	if p.World.Board.Occupied().Int64() < 1<<12 {
		holders = append(holders, formats.JSON)
		if len(p.World.Ants) <= 1 {
			holders = append(holders, formats.RLE)
		}
	}
	for _, f := range holders {
		got, _ := decode(t, encode(t, p, f), formats.Options{})
		if !sameWorld(got.World, p.World) {
			t.Fatalf("%s changes %+v to %+v", f, p.World, got.World)
		}
	}
}

func FuzzAnyText(f *testing.F) {
	seeds := []string{zipped("o!"), "\xff\xfeo\x00!\x00", "> [code]x = 1, y = 1\r\n> o![/code]", "a: 2o$o!"}
	for _, text := range rPentominoes() {
		seeds = append(seeds, text)
	}
	fuzz(f, "", seeds...)
}

func FuzzRLE(f *testing.F) {
	fuzz(f, "x = 3, y = 3", ", rule = B3/S23:T8,6\nbo$2bo$3o!", "\n#CXRLE Pos=-4,2 Gen=9\n99999o12$B2O!", ",rule=2/3/256\npA2yO.B!\n#C a", ",rule=Langtons-Ant\nACI!",
		",rule=LifeHistory\nABF!", ",rule=\x7f", ",rule=R2,C3,S0,7-9,B8,N#:T9,9\nAB!", ",rule=Drift\nAB!\n"+driftTable)
}

func FuzzPlaintext(f *testing.F) {
	fuzz(f, "!Name: a\n", ".O.\n\n*..\n", "█▒.\n", " O\nO O", "#.#\n")
}

func FuzzLife(f *testing.F) {
	fuzz(f, "#Life 1.05\n", "#R 23/3\n#P -1 2\n.*\n\n*\n", "#D a\n1 2\n-3 4\n")
}

func FuzzMacrocell(f *testing.F) {
	fuzz(f, "[M2]\n", "#G 4\n.*$*$\n4 1 0 0 1\n5 2 2 0 2\n6 3 0 3 3\n", "#R /2/3\n1 1 2 0 1\n2 1 0 0 1\n", "63 0 0 0 0\n64 1 0 0 0\n")
}

func FuzzMCell(f *testing.F) {
	fuzz(f, "#MCell 4.20\n", "#GAME Generations\n#RULE 2/3/99\n#BOARD 9x8\n#WRAP 1\n#D a\n#L A2.aB$\n#L 3C\n", "#GOLLY LifeHistory\n#L ABC")
}

func FuzzApgcode(f *testing.F) { fuzz(f, "x", "q4_153", "s5_1w1x1y01z1", "p2_1_0101_0011") }

func FuzzSave(f *testing.F) {
	fuzz(f, `{"format":"vie","version":1,`,
		`"rule":"ant:RLR","grid":"T9,9","ants":[{"x":1,"y":2,"heading":"N"}],"cells":[[0,0]],"states":[[1,1,2]]}`,
		`"birth_delay":2,"macrocell":"[M2]\n1 1 2 0 3\n","history":[{"generation":1}],"view":{"overlays":["a"]},"comments":["b"]}`)
}

func FuzzMatrix(f *testing.F) { fuzz(f, `{"data":`, `[[0,1,2],[1.0,true]]}`, `[[]],"rule":"/2/3"}`) }

func FuzzLinesOfValues(f *testing.F) {
	var seeds []string
	for _, c := range matrixSpellings() {
		seeds = append(seeds, c.text)
	}
	for _, c := range coordinateSpellings() {
		seeds = append(seeds, c.text)
	}
	fuzz(f, "", append(seeds, "x,y\n1,2", "1 2\n3 4")...)
}

func FuzzBrackets(f *testing.F) {
	var seeds []string
	for _, c := range coordinateSpellings() {
		seeds = append(seeds, c.text+"]")
	}
	fuzz(f, "[", append(seeds, `{"w":2,"gen":1,"cells":[0,1,1,0],"a":[[[1]],["O."]]}]`, "0 1; 1 0]", "[{alive:1}]] # a note\n[[1]]")...)
}

func FuzzDblife(f *testing.F) { fuzz(f, "! a\n.2O\n", "1k1h@!\n4.OO\n\n99999O", "hm\n") }

func FuzzCatagolueAddress(f *testing.F) {
	fuzz(f, "https://catagolue.hatsya.com/object/", "xq4_153/b3s23", "xq1_3_033_03/g4b2s345?a=b")
}

func FuzzArchive(f *testing.F) {
	fuzz(f, "", archived("a.rle", "3o!"), archived("a.txt", "0,1\n", "b.cells.gz", zipped("O"), "R.rule", "@RULE R"))
}

func FuzzSeveralPatterns(f *testing.F) {
	for _, c := range severalPatterns(f) {
		f.Add(c.text)
	}
	f.Add("Gen 1\n5 5\n5 6\nGen 2\n5 7\nGen 3\n")
	f.Add("4, B2/S, bo$o!\nxs4_33,912\n7o! b")
	f.Fuzz(func(t *testing.T, text string) {
		o := formats.Options{Memory: 1 << 19, MaxBytes: 1 << 14}
		first, report, err := formats.Decode(t.Context(), strings.NewReader(text), o)
		for pick := range report.Choices[:min(len(report.Choices), 4)] {
			o.Pick = pick + 1
			picked, again, pickErr := formats.Decode(t.Context(), strings.NewReader(text), o)
			if !slices.Equal(again.Choices, report.Choices) {
				t.Fatalf("picking %d changes the choices from %q to %q", o.Pick, report.Choices, again.Choices)
			}
			if pick == 0 && ((err == nil) != (pickErr == nil) || !sameWorld(first.World, picked.World)) {
				t.Fatalf("the first is not what is read with no pick: %v, %v", err, pickErr)
			}
		}
		count := 0
		eachErr := formats.DecodeEach(t.Context(), strings.NewReader(text), o, func(p formats.Pattern, _ formats.Report) error {
			if count++; count == 1 && !sameWorld(p.World, first.World) {
				t.Fatal("the first of each is not what is read with no pick")
			}
			return nil
		})
		if eachErr == nil && count < len(report.Choices) {
			t.Fatalf("there are %d choices, and each gives %d", len(report.Choices), count)
		}
	})
}
