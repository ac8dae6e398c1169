package canvas

import (
	"slices"

	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A neighbourCounter draws each cell's count of live neighbours, and its fate.
type neighbourCounter struct {
	area   board.Rect // the visible cells, and one more all round
	states []uint8    // of those, row by row
}

func (n *neighbourCounter) draw(a paint.Area, t *theme.Theme, port camera.Port, w sim.World) {
	visible := port.Visible().Intersect(w.Extent())
	if visible.IsEmpty() {
		return
	}
	n.read(w, visible.Grow(1))
	if w.Rule.Family() == rule.Marked { // the odd states are alive, and the rest count as dead
		for i := range n.states {
			n.states[i] %= 2
		}
	}
	table := w.Rule.Table(w.Generation)
	for i, state := range n.states {
		if !visible.Contains(n.cell(i)) || state > 1 {
			continue
		}
		block := n.block(i)
		style, sign, count := t.Faint, ' ', w.Rule.Neighbours(block)
		lives := table.Lives(block)
		switch {
		case state == 1 && lives:
			style = t.Text.Reverse(true)
		case state == 1:
			style, sign = t.Error.Reverse(true).Bold(true), '-'
		case lives:
			style, sign = t.Good.Reverse(true).Bold(true), '+'
		case count == 0:
			continue
		}
		column, row := port.Place(n.cell(i))
		column, row = column+(port.DotWidth()-1)/2, row+(port.WholeRows()-1)/2
		a.Set(column, row, rune('0'+count), style)
		a.Set(column+1, row, sign, style)
	}
}

// read takes the states of an area, with those across an edge where the edges join.
func (n *neighbourCounter) read(w sim.World, area board.Rect) {
	cells := int(area.Width() * area.Height())
	n.area, n.states = area, slices.Grow(n.states[:0], cells)[:cells]
	w.Board.Raster(n.states, int(area.Width()), area.Min, 0)
	for i := range n.states {
		cell := n.cell(i)
		if w.Extent().Contains(cell) {
			continue
		}
		x, y, joined := w.Grid.Wrap(cell.X, cell.Y)
		if joined {
			n.states[i] = w.Board.Get(board.Point{X: x, Y: y})
		}
	}
}

func (n *neighbourCounter) cell(i int) board.Point {
	return n.area.Min.Add(board.Point{X: int64(i) % n.area.Width(), Y: int64(i) / n.area.Width()})
}

// block returns the live cells among a cell and its eight neighbours.
func (n *neighbourCounter) block(i int) rule.Block {
	var block rule.Block
	for down := -1; down <= 1; down++ {
		for across := -1; across <= 1; across++ {
			block <<= 1
			if n.states[i+down*int(n.area.Width())+across] == 1 {
				block |= 1
			}
		}
	}
	return block
}
