package formats_test

import (
	"strings"
	"testing"

	"vie/formats"
	"vie/sim/simtest"
)

// A spelling is the R-pentomino as somebody's program writes it, with its top-left
// corner at 0,0.
type spelling struct{ text, warning, note string }

func matrixSpellings() map[string]spelling {
	return map[string]spelling{
		"commas":               {text: "0,1,1\n1,1,0\n0,1,0"},
		"commas after all":     {text: "0, 1, 1,\n1, 1, 0,\n0, 1, 0,"},
		"semicolons":           {text: "0;1;1\n1;1;0\n0;1;0"},
		"decimal commas":       {text: "0,0;1,0;1,0\n1,0;1,0;0,0\n0,0;1,0;0,0"},
		"tabs":                 {text: "0\t1\t1\n1\t1\t0\n0\t1\t0"},
		"quotes":               {text: `"0","1","1"` + "\n" + `"1","1","0"` + "\n" + `"0","1","0"`},
		"booleans":             {text: "FALSE,TRUE,TRUE\nTRUE,TRUE,FALSE\nFALSE,TRUE,FALSE"},
		"spaced booleans":      {text: "False True True\nTrue True False\nFalse True False"},
		"floats":               {text: "0.0e+00 1.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n0.0e+00 1.0e+00 0.0e+00"},
		"words":                {text: "dead alive alive\nalive alive dead\ndead alive dead"},
		"ones in empty cells":  {text: ",1,1\n1,1,\n,1,"},
		"letters, empty cells": {text: ",x,X\nX,x\n,x"},
		"ticks, empty cells":   {text: "\t✓\t✓\n✓\t✓\t\n\t✓\t"},
		"pandas, printed":      {text: "   0  1  2\n0  0  1  1\n1  1  1  0\n2  0  1  0", note: "without the labels"},
		"bars":                 {text: "| 0 | 1 | 1 |\n|---|---|---|\n| 1 | 1 | 0 |\n|---|---|---|\n| 0 | 1 | 0 |"},
		"a frame":              {text: "+---+\n|.OO|\n|OO.|\n|.O.|\n+---+"},
		"a frame on spaces":    {text: "+---+\n| ##|\n|## |\n| # |\n+---+", note: `a 3×3 picture, # alive`},
		"quote marks":          {text: ".>>\n>>.\n.>."},
		"ones on spaces":       {text: " 11\n11\n 1"},
		"underscores":          {text: "_##\n##_\n_#_"},
		"zeros on dots":        {text: ".00\n00.\n.0.", warning: `"0" is read as alive`},
		"emoji":                {text: "⬜️🟩🟩\n🟩🟩⬜️\n⬜️🟩⬜️"},
		"O on X":               {text: "XOOX\nOOXX\nXOXX", warning: `"O", the rarer, is read as alive`},
		"X on O, spaced":       {text: "O X X O\nX X O O\nO X O O", warning: `"X", the rarer,`},
		"X on O, commas":       {text: "O,X,X,O\nX,X,O,O\nO,X,O,O", warning: `"X", the rarer,`},
		"any two letters":      {text: "qwwq\nwwqq\nqwqq", warning: `"w", the rarer,`},
		"dots in Latin-1":      {text: "\xb7OO\nOO\xb7\n\xb7O\xb7", note: `O alive`},
		"0 and 255":            {text: "0 255 255\n255 255 0\n0 255 0", note: `255 alive`},
		"a stray blank line":   {text: "0,1,1\n\n1,1,0\n0,1,0", warning: "blank line"},
		"mostly separators":    {text: ",X,X,,,\nX,X,,,,\n,X,,,,\n,,,,,"},
		"empty quotes":         {text: `"";"X";"X"` + "\n" + `"X";"X";""` + "\n" + `"";"X";""`},
		"a title in a sheet":   {text: "\t\t\nMine\t\t\n\tX\tX\nX\tX\t\n\tX\t", warning: "Mine"},
		"remarks after rows":   {text: "0,1,1 # the top\n1,1,0\n0,1,0 // the end"},
		"double spacing":       {text: "0,1,1\n\n1,1,0\n\n0,1,0\n"},

		"a title":                {text: "My board,,\n,,\n0,1,1\n1,1,0\n0,1,0", warning: "My board"},
		"a title of cells":       {text: "Box\n.OO\nOO.\n.O.", warning: "Box"},
		"a ruled title":          {text: "Generation 0\n============\n011\n110\n010"},
		"a size":                 {text: "3 3\n0 1 1\n1 1 0\n0 1 0"},
		"a size on two lines":    {text: "3\n4\n0 1 1 0\n1 1 0 0\n0 1 0 0"},
		"a size apart":           {text: "3,3\n\n0,1,1\n1,1,0\n0,1,0"},
		"a padded size":          {text: "3,3,\n0,1,1\n1,1,0\n0,1,0"},
		"a size with a count":    {text: "3 3 100\n0 1 1\n1 1 0\n0 1 0", warning: `skipped "3 3 100"`},
		"a size above dots":      {text: "3x3\n.OO\nOO.\n.O."},
		"a wrong size":           {text: "10 10\n.OO\nOO.\n.O.", warning: "10 10"},
		"a size in bits":         {text: "10 3\n0110000000\n1100000000\n0100000000"},
		"a count in bits":        {text: "10\n011\n110\n010", warning: `skipped "10"`},
		"a wrapped PBM":          {text: "P1\n# R\n3 3\n01111\n0010"},
		"pandas":                 {text: ",0,1,2\n0,0,1,1\n1,1,1,0\n2,0,1,0", note: `without the labels`},
		"R":                      {text: `"","V1","V2","V3"` + "\n" + `"1",0,1,1` + "\n" + `"2",1,1,0` + "\n" + `"3",0,1,0`, note: `without the labels`},
		"lettered columns":       {text: ",A,B,C\n1,,x,x\n2,x,x,\n3,,x,", note: `without the labels`},
		"a drawn frame":          {text: "┌───┐\n│ ██│\n│██ │\n│ █ │\n│   │\n└───┘", note: `a 3×4 picture, █ alive`},
		"terminal colours":       {text: "\x1b[2J.\x1b[32mOO\x1b[0m\n\x1b[1;32mOO\x1b[m.\n.O."},
		"square cells":           {text: "  ████\n████\n  ██", warning: "two characters are read as one cell"},
		"a mark and a space":     {text: "  # # \n# #   \n  #   ", warning: `two characters are read as one cell; --live "#"`},
		"console.table":          {text: "┌─────────┬───┬───┬───┐\n│ (index) │ 0 │ 1 │ 2 │\n├─────────┼───┼───┼───┤\n│ 0       │ 0 │ 1 │ 1 │\n│ 1       │ 1 │ 1 │ 0 │\n│ 2       │ 0 │ 1 │ 0 │\n└─────────┴───┴───┴───┘", note: "without the labels"},
		"French booleans":        {text: "FAUX;VRAI;VRAI\nVRAI;VRAI;FAUX\nFAUX;VRAI;FAUX"},
		"NumPy's numbers":        {text: "[[np.int64(0), np.int64(1), np.True_], [np.int64(1), np.int64(1), np.False_], [np.int64(0), np.int64(1), np.int64(0)]]"},
		"sizes in C":             {text: "int r[3][3] = {{0,1,1},{1,1,0},{0,1,0}};", note: `under "r"`},
		"RLE under a key":        {text: `{"name": "R", "rle": "x = 3, y = 3\r\nb2o$2o$bo!"}`},
		"a flat list in French":  {text: `{"largeur": 3, "cellSize": 9, "cellules": [0, 1, 1, 1, 1, 0, 0, 1, 0]}`},
		"a flat string":          {text: `{"size": {"width": 3, "height": 3}, "cells": "011110010"}`},
		"rows in brackets":       {text: "[0, 1, 1]\n[1, 1, 0]\n[0, 1, 0]"},
		"NumPy":                  {text: "[[0. 1. 1.]\n [1. 1. 0.]\n [0. 1. 0.]]"},
		"NumPy's repr":           {text: "r = np.array([[0, 1, 1],\n  [1, 1, 0],  # the middle (it's wide\n  [0, 1, 0]], dtype=int8)"},
		"Java":                   {text: "int r = {{0,1,1},{1,1,0},{0,1,0}};"},
		"Java's strings":         {text: "[[., #, #], [#, #, .], [., #, .]]"},
		"tuples of tuples":       {text: "((0,1,1),(1,1,0),(0,1,0))"},
		"a Python dict":          {text: "{'board': [[' ', 'X', 'X'], ['X', 'X', ' '], [None, 'X', ' ']], 'speed': 2}"},
		"strings":                {text: `{"name": "R", "rows": [".OO", "OO.", ".O."], "tags": ["small", "wild"]}`},
		"one string":             {text: `{"board": "011\n110\n010\n"}`},
		"nulls":                  {text: `[[null, 1, 1], [1, 1, null], [null, 1, null]]`},
		"objects":                {text: `[[{"alive": false}, {"alive": true}, {"alive": true}], [{"alive": true}, {"alive": true}, {"alive": false}], [{"alive": false}, {"alive": true}, {"alive": false}]]`},
		"a flat list":            {text: `{"width": 3, "height": 3, "cells": [0, 1, 1, 1, 1, 0, 0, 1, 0]}`},
		"deep down":              {text: `{"version": "2.0", "game": {"state": {"m": [[0, 1, 1], [1, 1, 0], [0, 1, 0]]}}}`},
		"keys that a save has":   {text: `{"name": 7, "comments": "hi", "view": [], "speed": "fast", "ants": 3, "generation": "x", "cells": 5, "data": [[0, 1, 1], [1, 1, 0], [0, 1, 0]]}`},
		"a grid of another kind": {text: `{"grid": "square", "data": [[0, 1, 1], [1, 1, 0], [0, 1, 0]]}`, warning: `"grid: square" is passed over`},
		"a rule of another kind": {text: `{"rule": {"birth": [3]}, "data": [[0, 1, 1], [1, 1, 0], [0, 1, 0]]}`, warning: `"birth: [3]" is passed over, and the rule is B3/S23`},
		"another matrix beside":  {text: `{"colours": [[0, 0, 0], [255, 255, 255]], "grid": [[0, 1, 1], [1, 1, 0], [0, 1, 0]]}`, warning: `from "grid", and not from "colours"`},
	}
}

func coordinateSpellings() map[string]spelling {
	pairs := func(before, between, after, separator string) string {
		var items []string
		for _, pair := range []string{"10", "20", "01", "11", "12"} {
			items = append(items, before+pair[:1]+between+pair[1:]+after)
		}
		return strings.Join(items, separator)
	}
	return map[string]spelling{
		"commas":                 {text: pairs("", ",", "", "\n")},
		"tabs":                   {text: pairs("", "\t\t", "", "\n")},
		"floats":                 {text: pairs("", ".0 ", ".0", "\n")},
		"comments":               {text: pairs("# a cell\n", " ", "", "\n\n")},
		"a count":                {text: "5\n" + pairs("", " ", "", "\n")},
		"a heading":              {text: "x,y\n" + pairs("", ",", "", "\n")},
		"rows first":             {text: "row;col\n0;1\n0;2\n1;0\n1;1\n2;1"},
		"more columns":           {text: "id,x,y,alive\n" + pairs("7,", ",", ",True", "\n") + "\n8,5,5,False"},
		"a column of words":      {text: "x,y,note\n" + pairs("", ",", ",seen by me", "\n")},
		"spaced tuples":          {text: pairs("(", ", ", ")", "\n\n# one more\n")},
		"on one line":            {text: pairs("(", ",", ")", " ")},
		"a set":                  {text: "{" + pairs("(", ", ", ")", ", ") + "}"},
		"a set, named":           {text: "cells = set([" + pairs("(", ", ", ")", ", ") + "])"},
		"square":                 {text: pairs("[", ", ", "]", "\n"), note: `a list of 5 cells by x and y`},
		"curly":                  {text: "{" + pairs("{", ",", "}", ",") + "}", note: `a list of 5 cells by x and y`},
		"JSON":                   {text: "[" + pairs("[", ",", "]", ",") + "]", note: `a list of 5 cells by x and y`},
		"under a key":            {text: `{"dead": [[9, 9], [8, 8]], "liveCells": [` + pairs("[", ",", "]", ",") + "]}", warning: `not from "dead"`},
		"strings":                {text: "[" + pairs(`"`, ",", `"`, ",") + "]"},
		"keys":                   {text: "{" + pairs(`"`, ",", `": true`, ",") + `, "7,7": false}`},
		"objects":                {text: `{"cells": [` + pairs(`{"r": 9, "X": `, `, "Y": `, `, "colour": "red"}`, ",") + "]}"},
		"other names":            {text: "[" + pairs(`{"posX": `, `, "_y": `, "}", ",") + "]"},
		"in French":              {text: "ligne;colonne;état\n0;1;1\n0;2;1\n1;0;1\n1;1;1\n2;1;1\n2;2;0"},
		"an index called i":      {text: "i,x_coord,y_coord\n" + pairs("7,", ",", "", "\n")},
		"false left out":         {text: `[{"x": 5, "y": 5},` + pairs(`{"alive": true, "x": `, `, "y": `, "}", ",") + "]"},
		"French in Latin-1":      {text: "x;y;\xe9tat\n5;5;0\n" + pairs("", ";", ";1", "\n")},
		"every cell, in columns": {text: `[[{"x":0,"y":0,"state":0},{"x":0,"y":1,"state":1}], [{"x":1,"y":0,"state":1},{"x":1,"y":1,"state":1},{"x":1,"y":2,"state":1}], [{"x":2,"y":0,"state":1},{"x":2,"y":1,"state":0}]]`},
		"a whole run":            {text: "gen,x,y\n" + pairs("0,", ",", "", "\n") + "\n1,0,0\n1,1,0", warning: `it holds 2 patterns`},
		"triples":                {text: "[" + pairs("(", ", ", ", True)", ", ") + "]", warning: `--as matrix reads them so`, note: `with a state`},
		"pandas":                 {text: ",0,1\n0,1,0\n1,2,0\n2,0,1\n3,1,1\n4,1,2", note: "without the labels"},
		"a size and a count":     {text: "20 20\n5\n" + pairs("", " ", "", "\n"), warning: `skipped "20 20"`},
		"NumPy's numbers":        {text: "[" + pairs("(np.int64(", "), np.int64(", "))", ", ") + "]"},
		"Java's points":          {text: "[" + pairs("java.awt.Point[x=", ",y=", "]", ", ") + "]"},
		"remarks after pairs":    {text: pairs("", " ", " # a cell", "\n")},
		"bullets":                {text: "cells:\n" + pairs("  - [", ", ", "]", "\n"), warning: "cells:"},
		"printed objects":        {text: pairs("Point(x=", ", y=", ")", "\n")},
		"JSON lines":             {text: pairs(`{"x": `, `, "y": `, "}", "\n")},
		"JavaScript":             {text: "const r = [" + pairs("{x: ", ", y: ", "}", ",\n") + "];"},
		"Python objects":         {text: "[" + pairs("Point(x=", ", y=", ")", ", ") + "]"},
	}
}

func wantRPentomino(t *testing.T, spellings map[string]spelling) {
	t.Helper()
	for name, c := range spellings {
		t.Run(name, func(t *testing.T) {
			p, report := decode(t, c.text, formats.Options{})
			if !p.World.Board.Equal(simtest.Board(".OO OO. .O.")) {
				bounds, _ := p.World.Board.Bounds()
				t.Errorf("the board is\n%s\nat %v", simtest.Picture(p.World.Board), bounds.Min)
			}
			wantSaid(t, report.Warnings, c.warning)
			if !strings.Contains(report.Note, c.note) || report.Note == "" && report.Format != formats.Plaintext && report.Format != formats.RLE {
				t.Errorf("the note is %q, want %q", report.Note, c.note)
			}
		})
	}
}

func TestAMatrixReadsHoweverItIsSpelled(t *testing.T)       { wantRPentomino(t, matrixSpellings()) }
func TestCoordinatesReadHoweverTheyAreSpelled(t *testing.T) { wantRPentomino(t, coordinateSpellings()) }

func TestTwoColumnsAreAMatrixOrCoordinatesAndVieSaysWhich(t *testing.T) {
	for _, c := range []struct{ text, picture, warning string }{
		{"[[0, 0], [0, 1], [1, 0], [1, 1]]", ".O O. OO", "as a matrix"},
		{`{"alive": [[0, 0], [0, 1], [1, 0], [1, 1]]}`, "OO OO", "as coordinates"},
		{"(0, 0) (0, 1) (1, 0) (1, 1)", "OO OO", "as coordinates"},
		{"[[true, false], [false, true]]", "O. .O", ""},
		{"[[0, -1], [3, -1]]", "O..O", ""},
		{"10 10\n10 11\n11 10", "OO O.", ""},
		{"2,1\n0,1", "O.O", ""},
		{"2 0\n1 1", ".O O.", ""},
		{"-1, -3\n0, -3\n1, -3\n2, -3", "OOOO", ""},
		{"[[1, 1], [2, 0], [1, 1]]", "OO 2. OO", "as a matrix"},
		{"3 2\n1 0\n0 1\n1 1", "O. .O OO", "as a matrix"},
	} {
		p, report := decode(t, c.text, formats.Options{})
		wantPicture(t, p.World.Board, c.picture)
		wantSaid(t, report.Warnings, c.warning)
	}
}

func TestWhatCouldBeReadAnotherWayHasAWarning(t *testing.T) {
	for _, c := range []struct{ text, picture, warning string }{
		{"3 3\n0 0\n1 0\n2 0", "OOO. .... .... ...O", "if it is the size of the grid"},
		{"0 0\n1 0\n2 0\n-1 -1", "O... .OOO", "if it marks the end"},
		{"..##\n####\n##..", "..OO OOOO OO..", ""},
		{".#\n\n#.", ".O .. O.", "not as the start of another pattern"},
		{`[[1, 1, 0], [0, 1, 0]] and so on`, "OO .O", "skipped"},
		{"⬛⬜\n⬛⬛", "O. OO", `"⬛" is read as alive`},
		{"██\n██\n  ██\n  ██", "OO.. OO.. ..OO ..OO", ""},
		{"OO  O\nO OO\n OO O", "OO..O O.OO. .OO.O", ""},
		{"|## |\n|   |\n|  #|", "OO. ... ..O", ""},
		{"1 1 1 1\n0 1 0 0\n1 0 0 0\n2 0 0 1", "OOOO .O.. O... 2..O", "nascent"},
	} {
		p, report := decode(t, c.text, formats.Options{})
		wantPicture(t, p.World.Board, c.picture)
		wantSaid(t, report.Warnings, c.warning)
	}
}

func TestKeysBesideAMatrixAreHeeded(t *testing.T) {
	p, _ := decode(t, `{"title": "A", "generation": 40, "game": {"rule": "/2/4", "grid": "torus:9x9", "m": [[0, 3, 3]]}}`, formats.Options{})
	wantPicture(t, p.World.Board, "33")
	w := p.World
	if p.Info.Name != "A" || w.Generation != 40 || w.Rule != simtest.Rule("/2/4") || w.Grid != simtest.Grid("torus:9x9") {
		t.Errorf("it is %q at generation %d, under %s on %s", p.Info.Name, w.Generation, w.Rule, w.Grid)
	}
}

func TestValuesThatCannotBeReadAreRefusedByCause(t *testing.T) {
	for text, want := range map[string]string{
		"#N a #C b x = 2, y = 2 2o$o!":                  "f:1: no pattern found: the RLE is inside a comment",
		"#N a\n#C x = 2, y = 2 2o$o!":                   "f:2: no pattern found: the RLE is inside a comment",
		"-1,1,1,1\n1,1,-1,1":                            "-1 is not a state; a matrix holds states from 0 to 255, or --live",
		"-1,1,1\n1,1,-1\n-1,1,-1":                       "--live",
		"P2\n2 1\n255\n0 255":                           "a PGM picture",
		"note,x,y\na,1,2\nTotal,5,4":                    "f:3: a row of totals",
		"x,y\n(cells),-\n1,2":                           `f:2: the coordinate "(cells)"`,
		"x,y,dead\n5,5,true\n1,2,false":                 "--live 0 if it marks the dead",
		"x,y,dead\n5,5,true":                            "--live 0 if it marks the dead",
		`[[{"isDead":true},{"isDead":false}]]`:          `needs a key such as "alive"`,
		`{"board": "[[0,1,1],[1,1,0]]"}`:                "no matrix and no list of coordinates",
		`{"shape": [2, 3], "data": [0, 1, 1, 1, 1, 0]}`: "--width",
		"1. (1, 0)\n2. (2, 0)":                          "the rows are numbered",
		"   0 1 2\n0: . O O\n1: O O .":                  "f:2: no pattern found: the rows are numbered",
		"0 .OO\n1 OO.":                                  "the rows are numbered",
		"<1, 0>\n<2, 0>":                                "a pair must be written",
		"<?xml version=\"1.0\"?>\n<life/>":              "does not read XML",
		"XO\nOX":                                        "either could be the live cells",
		"0,1,1\n1,l,0\n0,1,0":                           `f:2: the cells are written in more than two ways, as "0", "1" and "l"`,
		"0,1,1\n1,0.5,0\n0,1,0":                         "f:2:",
		"0,1,1\n1,7,0\n0,3,0":                           "hold 7, which is not a state",
		"-X-\n-Q-\n--X\nXXX":                            "f:2:",
		"1 2\n3 4\n5\n6 7":                              "f:3:",
		"1,2\n3,4\nNaN,5":                               "f:3:",
		"x,y\nNaN,5\n1,2":                               `f:2: the coordinate "NaN"`,
		"#DIV/0!,0,0\n0,1,0\n0,1,0":                     "f:1:",
		"x,y\n#DIV/0!,5\n1,2":                           `f:2: the coordinate "#DIV/0!"`,
		"1 2\n3 4.5":                                    "f:2:",
		"[[0, 1, 300], [1, 2, 0]]":                      "300 is not a state",
		`{"grid": [[0, 1, 0.5]]}`:                       `"0.5" is not a whole number`,
		`{"grid": [["a", "b", "c"]]}`:                   "more than two ways",
		"[[0 0 ... 0 1]\n [1 0 ... 0 0]]":               `"..."`,
		`[{"x": 1.5, "y": 2}]`:                          `"1.5" is not a whole number`,
		"[[0, 1, 1],\n [1, 1":                           "cut short",
		"r = [(1, 2),\n (3, 4),":                        "cut short",
		"[[0, 1, 1],\n [1, 1, 0}]":                      "f:2: the JSON or list is damaged",
		`{"name": "no", "sizes": [1, 2]}`:               "no pattern found",
		`{"rule": "B9/S2", "a": [[1]]}`:                 "8 neighbours",
		`{"0": [1], "1": [0, 2]}`:                       "no pattern found",
		"\x80\x04\x95\x01":                              "a Python pickle",
		"It moves by (2, 1) [1].":                       "no pattern found",
		"Meet at\n10:30\nor at\n11:45":                  "no pattern found",
		"Hi\nok\nno no\n-----\nBye.":                    "no pattern found",
		"[0, 1, 0, 0, 0, 1, 1, 1, 1]":                   "such as --width 3",
		`["10:30", "11:45"]`:                            "no pattern found",
		`{"at": ["10:30", "11:45"]}`:                    "no pattern found",
		"1 2\n3 4\n5,6":                                 `f:3: "5,6" is not a row`,
		"0:1:1\n1:1:0":                                  "parted by spaces, tabs, commas, semicolons or bars",
		"[[0, 1], [1, 1]]]":                             `"]" is out of place`,
		"P1\n2 3\n0110":                                 "promises 3 rows, and has 2",
		"10,20\n,21\n12,23":                             `f:2: the coordinate "" is not`,
		"x,y,lit\n0,0,true\n2,0,false":                  `"lit" may say which cells are alive`,
		"x=1 y=0\nx=2 y=0":                              "f:2: this is a second header of RLE",
		"[ ][X][X]\n[X][X][ ]":                          "in brackets of its own",
		"[0][1][1]\n[1][1][0]":                          "no pattern found",
		"A = [0 1 1; 1 1 0];":                           `"; 1 1 0];" is out of place`,
		`{"x": [1, 2, 0], "y": [0, 0, 1]}`:              "no matrix and no list of coordinates",
		`[{"0":0,"1":1},{"0":1,"1":1}]`:                 "no matrix and no list of coordinates",
		`[{"alive": true, "pos": [1, 0]}, {"alive": true, "pos": [2, 0]}]`:                                       "no matrix and no list of coordinates",
		`[[{"x":0,"y":0,"alive":1},{"x":0,"y":9,"alive":1}], [{"x":9,"y":0,"alive":0},{"x":9,"y":9,"alive":1}]]`: "seem to be pixels",
		";1;2;3\nA;0;1;1\nB;1;1;0": "more than two ways",
		"name,age\nAda,36\nBob,41": "no pattern found",
	} {
		wantRefusal(t, text, want)
	}
}

func wantRefusal(t *testing.T, text, want string) {
	t.Helper()
	_, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{Name: "f"})
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q gives %v, want %q", text, err, want)
	}
}
