package simtest

import (
	"strings"

	"vie/sim/board"
	"vie/sim/rule"
)

// An Oracle is a world as a plain map of cells: slow, and easy to believe.
type Oracle struct {
	Cells          map[board.Point]uint8
	Ants           []board.Ant
	Rule           rule.Rule
	Grid           rule.Grid
	Generation     int64
	Births, Deaths uint64
}

// Cells returns the occupied cells of a board.
func Cells(b board.Board) map[board.Point]uint8 {
	cells := map[board.Point]uint8{}
	for p, state := range b.Cells() {
		cells[p] = state
	}
	return cells
}

func (o *Oracle) wrap(p board.Point) (board.Point, bool) {
	x, y, ok := o.Grid.Wrap(p.X, p.Y)
	return board.Point{X: x, Y: y}, ok
}

// Step goes on by one generation.
func (o *Oracle) Step() {
	if o.Rule.IsAnt() {
		o.moveAnts()
	} else {
		o.stepCells()
	}
	o.Generation++
}

func (o *Oracle) stepCells() {
	around := func(p board.Point, i int64) (board.Point, bool) {
		return o.wrap(p.Add(board.Point{X: i%3 - 1, Y: i/3 - 1}))
	}
	candidates := map[board.Point]bool{}
	for p := range o.Cells {
		for i := range int64(9) {
			if q, ok := around(p, i); ok {
				candidates[q] = true
			}
		}
	}
	table, next := o.Rule.Table(o.Generation), map[board.Point]uint8{}
	o.Births, o.Deaths = 0, 0
	for p := range candidates {
		var block rule.Block
		for i := range int64(9) {
			if q, ok := around(p, i); ok && o.Cells[q] == 1 {
				block |= 1 << (8 - i)
			}
		}
		was, is := o.Cells[p], o.Rule.Next(o.Cells[p], table.Lives(block))
		if is != 0 {
			next[p] = is
		}
		if is == 1 && was != 1 {
			o.Births++
		} else if was == 1 && is != 1 {
			o.Deaths++
		}
	}
	o.Cells = next
}

func (o *Oracle) moveAnts() {
	var left []board.Ant
	for _, a := range o.Ants {
		colour := o.Cells[a.At]
		a.Heading = (a.Heading + board.Heading(strings.IndexByte("NRUL", o.Rule.Turns()[colour]))) % 4
		if o.Cells[a.At] = (colour + 1) % uint8(o.Rule.States()); o.Cells[a.At] == 0 {
			delete(o.Cells, a.At)
		}
		if to, ok := o.wrap(a.At.Add(a.Heading.Step())); ok {
			left = append(left, board.Ant{At: to, Heading: a.Heading})
		}
	}
	o.Ants = left
}
