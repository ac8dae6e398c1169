package formats_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim/board"
	"vie/sim/simtest"
)

// A drawing is a random board, and the means to spell it at random.
type drawing struct {
	*rand.Rand
	cells         [][]bool
	width, height int
}

func newDrawing(seed uint64) drawing {
	d := drawing{Rand: rand.New(rand.NewPCG(seed, 1))}
	d.width, d.height = 2+d.IntN(8), 1+d.IntN(9)
	density := 0.1 + 0.6*d.Float64()
	for range d.height {
		row := make([]bool, d.width)
		for x := range row {
			row[x] = d.Float64() < density
		}
		d.cells = append(d.cells, row)
	}
	// With only one mark, a text cannot say which cells are alive.
	x, y := d.IntN(d.width), d.IntN(d.height)
	d.cells[y][x], d.cells[y][(x+1)%d.width] = true, false
	return d
}

func (d drawing) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

func (d drawing) board() (b board.Board) {
	for y, row := range d.cells {
		for x, alive := range row {
			if alive {
				b = b.Set(at(int64(x), int64(y)), 1)
			}
		}
	}
	return b
}

// rows spells each row by a format, which is given its values and its number.
func (d drawing) rows(dead, live, between, format, betweenRows string) string {
	var rows []string
	for y, row := range d.cells {
		var values []string
		for _, alive := range row {
			values = append(values, map[bool]string{false: dead, true: live}[alive])
		}
		rows = append(rows, strings.NewReplacer("ROW", strings.Join(values, between), "NUMBER", fmt.Sprint(y)).Replace(format))
	}
	return strings.Join(rows, betweenRows)
}

// pairs spells each live cell by a format with <x> and <y> in it.
func (d drawing) pairs(format, between string) string {
	var pairs []string
	for p := range d.board().Cells() {
		pairs = append(pairs, strings.NewReplacer("<x>", fmt.Sprint(p.X), "<y>", fmt.Sprint(p.Y)).Replace(format))
	}
	return strings.Join(pairs, between)
}

func (d drawing) marks() (dead, live string) {
	return d.oneOf(".", "-", "_", "0", "~", "·", "□", "⬜"), d.oneOf("O", "o", "*", "#", "X", "x", "@", "+", "1", "█", "■", "🟩", "%", "V")
}

func (d drawing) values() (dead, live string) {
	if d.IntN(3) == 0 {
		return d.marks()
	}
	dead, live, _ = strings.Cut(d.oneOf("0 1", "0 1", "false true", "False True", "FAUX VRAI", "0.0 1.0", "0 255", "dead alive", `"0" "1"`), " ")
	return dead, live
}

func (d drawing) title() string {
	return d.oneOf("", "", "", "My board\n", "Glider_2\n", "Generation 7\n", "# a comment\n", "Saved by Ada, 12 May\n\n", "Board (small):\n",
		"Run 3\n==========\n", fmt.Sprintf("%d x %d\n", d.width+20, d.height+20))
}

func (d drawing) size() string {
	return fmt.Sprintf(d.oneOf("%d %d\n", "%dx%d\n", "%d\n%d\n"), d.width, d.height)
}

func (d drawing) separator() string { return d.oneOf(",", ", ", ";", "\t", " ", "  ", "|", " | ") }

func (d drawing) inJSON(board string) string {
	return strings.Replace(d.oneOf("@", "@", `{"grid": @}`, `{"name": "a, [b]", "cells": @, "history": [5, 6, 7]}`, "{\n  \"game\": {\"speed\": 2.5, \"board\": @}\n}"), "@", board, 1)
}

func (d drawing) inCode(literal string) string {
	return d.title() + strings.Replace(d.oneOf("@", "board = @", "const cells = @;", "np.array(@)", "{'grid': @, 'on': True}"), "@", literal, 1)
}

// spellers has every spelling of each grammar.
func spellers() map[string]func(d drawing) string {
	return map[string]func(d drawing) string{
		"picture": func(d drawing) string {
			dead, live := d.marks()
			return d.title() + d.rows(dead, live, "", "ROW", "\n")
		},
		"picture in unusual marks": func(d drawing) string {
			return d.title() + d.rows(d.oneOf("q", "O"), d.oneOf("X", "#", "w"), "", "ROW", "\n")
		},
		"picture on spaces": func(d drawing) string {
			return d.title() + d.rows(" ", d.oneOf("O", "*", "#", "x"), "", "ROW", "\n")
		},
		"picture with a space after each cell": func(d drawing) string {
			d.cells[0][0], d.cells[0][1] = true, true // only neighbours show the spacing
			return d.title() + d.rows(" ", d.oneOf("O", "*", "x"), " ", "ROW ", "\n") + "\n" + strings.Repeat(" ", 2*d.width)
		},
		"picture under its size": func(d drawing) string {
			return d.size() + d.rows(d.oneOf(".", "-"), d.oneOf("O", "*", "#"), "", "ROW", "\n")
		},
		"picture in a frame": func(d drawing) string {
			edge := "+" + strings.Repeat("-", d.width) + "+\n"
			return d.title() + edge + d.rows(d.oneOf(".", " ", "-"), d.oneOf("O", "#", "+"), "", "|ROW|\n", "") + edge
		},
		"table": func(d drawing) string {
			dead, live := d.values()
			return d.title() + d.rows(dead, live, d.separator(), "ROW", d.oneOf("\n", "\n", "\n\n"))
		},
		"table of empty cells": func(d drawing) string {
			return d.title() + d.rows("", d.oneOf("1", "x", "✓"), d.oneOf(",", ";", "\t"), "ROW", "\n")
		},
		"table with labels": func(d drawing) string {
			separator, heading := d.oneOf(",", ";", "\t"), ""
			for x := range d.width {
				heading += separator + fmt.Sprint(x)
			}
			return heading + "\n" + d.rows("0", "1", separator, "NUMBER"+separator+"ROW", "\n")
		},
		"table of pairs": func(d drawing) string { return d.title() + d.pairs("<x>"+d.separator()+"<y>", "\n") },
		"table with a heading": func(d drawing) string {
			heading, row, _ := strings.Cut(d.oneOf("x,y <x>,<y>", "row,col <y>,<x>", `note,Y,X "a,b",<y>,<x>`, "ligne;colonne;état <y>;<x>;VRAI", "posX\tposY <x>\t<y>"), " ")
			return d.title() + heading + "\n" + d.pairs(row, "\n")
		},
		"JSON rows": func(d drawing) string {
			dead, live, _ := strings.Cut(d.oneOf("0 1", "false true", "null 1", `"." "#"`, `{"alive":false} {"alive":true}`), " ")
			return d.inJSON("[" + d.rows(dead, live, ", ", "[ROW]", d.oneOf(",", ",\n")) + "]")
		},
		"JSON strings": func(d drawing) string {
			dead, live := d.marks()
			return d.inJSON("[" + d.rows(dead, live, "", `"ROW"`, ",") + "]")
		},
		"JSON flat": func(d drawing) string {
			return fmt.Sprintf(`{"width": %d, "cells": [%s]}`, d.width, d.rows("0", "1", ",", "ROW", ","))
		},
		"JSON pairs": func(d drawing) string {
			return d.inJSON("[" + d.pairs(d.oneOf("[<x>, <y>]", `{"x": <x>, "y": <y>}`, `{"row": <y>, "col": <x>, "alive": true}`, `"<x>,<y>"`), ",") + "]")
		},
		"literal rows": func(d drawing) string {
			dead, live, _ := strings.Cut(d.oneOf("0 1", "False True", "0. 1.", "'-' 'x'"), " ")
			comma := d.oneOf(",", ",", "")
			rows := "[" + d.rows(dead, live, comma+" ", "[ROW]", comma+"\n ") + "]"
			if comma == "" {
				return d.title() + rows
			}
			return d.inCode(rows)
		},
		"literal pairs": func(d drawing) string {
			return d.inCode(strings.Replace(d.oneOf("[@]", "{@}", "[@,]"), "@", d.pairs(d.oneOf("(<x>, <y>)", "Point(x=<x>, y=<y>)", "{x: <x>, y: <y>}"), ", "), 1))
		},
		"literal lines": func(d drawing) string {
			return d.title() + d.pairs(d.oneOf("(<x>, <y>)", "- [<x>, <y>]", `{"x": <x>, "y": <y>}`), "\n")
		},
	}
}

var spelledBoards = flag.Int("boards", 300, "how many random boards to write in each spelling")

// Where vie says that it is in doubt, one of the readings that it offers must be the board.
func TestAnyBoardInAnySpellingComesBackOrIsRefused(t *testing.T) {
	boards := *spelledBoards
	if testing.Short() {
		boards = 40
	}
	for name, spell := range spellers() {
		t.Run(name, func(t *testing.T) {
			refused := 0
			for seed := range uint64(boards) {
				d := newDrawing(seed)
				text := strings.ReplaceAll(spell(d)+d.oneOf("", "\n", "\n\n"), "\n", d.oneOf("\n", "\r\n", "\r"))
				p, report, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{})
				isRight := err == nil && p.World.Board.Equal(d.board())
				for _, reading := range report.Readings {
					if isRight || !report.InDoubt {
						break
					}
					other, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{Reading: reading})
					isRight = err == nil && other.World.Board.Equal(d.board())
				}
				switch {
				case isRight:
				case err != nil:
					refused++
				default:
					t.Errorf("%q is read as %s, with the warnings %q:\n%s", text, report.Note, report.Warnings, simtest.Picture(p.World.Board))
				}
			}
			if refused > boards/5 {
				t.Errorf("%d of %d are refused", refused, boards)
			}
		})
	}
}
