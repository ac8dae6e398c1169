package simtest

import (
	"strings"

	"vie/sim/board"
)

// GosperGun is the Gosper glider gun, as Board reads it.
const GosperGun = `
	........................O...........
	......................O.O...........
	............OO......OO............OO
	...........O...O....OO............OO
	OO........O.....O...OO..............
	OO........O...O.OO....O.O...........
	..........O.....O.......O...........
	...........O...O....................
	............OO......................`

// Board reads rows parted by white space, with their corner at 0,0. A dot is
// empty, O is alive, and a digit is that state.
func Board(picture string) board.Board {
	var b board.Board
	for y, row := range strings.Fields(picture) {
		for x, mark := range []byte(row) {
			at := board.Point{X: int64(x), Y: int64(y)}
			switch {
			case '0' <= mark && mark <= '9':
				b = b.Set(at, mark-'0')
			case mark != '.':
				b = b.Set(at, 1)
			}
		}
	}
	return b
}

// Picture draws the bounds of b as Board reads it, one row a line. A state above
// 9 is a plus sign.
func Picture(b board.Board) string {
	r, occupied := b.Bounds()
	if !occupied {
		return ""
	}
	rows := make([]string, r.Height())
	for y := range rows {
		for x := range r.Width() {
			rows[y] += string(".O23456789+"[min(10, b.Get(r.Min.Add(board.Point{X: x, Y: int64(y)})))])
		}
	}
	return strings.Join(rows, "\n")
}
