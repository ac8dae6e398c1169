package editor

import (
	"slices"

	"vie/editor/internal/theme"
	"vie/editor/internal/view"
	"vie/editor/internal/widget"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// An overlay is something drawn over the board. Several can be or-ed together.
type overlay uint8

const (
	neighbourCounts overlay = 1 << iota
	envelope
	cellAge
	gridLines
)

// overlayNames are as a save spells them, by bit.
func overlayNames() []string { return []string{"neighbours", "envelope", "age", "grid-lines"} }

func (o overlay) names() (names []string) {
	for bit, name := range overlayNames() {
		if o>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return names
}

func overlaysNamed(names []string) (o overlay) {
	for bit, name := range overlayNames() {
		if slices.Contains(names, name) {
			o |= 1 << bit
		}
	}
	return o
}

func overlayKey(o overlay) runner {
	return always(func(e *editor) {
		c := e.canvas
		c.overlays ^= o
		about := map[overlay][2]string{
			neighbourCounts: {"Neighbour counts", ": + will be born, - will die"},
			envelope:        {"Envelope", ": every cell that has lived"},
			cellAge:         {"Cell age", ": 1, 2 or more, 4 or more, and 16 or more generations"},
			gridLines:       {"Grid lines", ""},
		}[o]
		switch {
		case c.overlays&o == 0:
			e.status.say("%s off", about[0])
		case o == neighbourCounts && c.port.Zoom != view.Squares:
			e.status.say("%s on; they show at the closest zoom", about[0])
		default:
			e.status.say("%s on%s", about[0], about[1])
		}
	})
}

// A neighbourCounter draws each cell's count of live neighbours, and its fate.
type neighbourCounter struct{ states []uint8 }

func (n *neighbourCounter) draw(a widget.Area, t *theme.Theme, port view.Port, w sim.World) {
	visible := port.Visible().Intersect(w.Extent())
	if visible.IsEmpty() {
		return
	}
	around := visible.Grow(1)
	width := int(around.Width())
	n.states = slices.Grow(n.states[:0], width*int(around.Height()))[:width*int(around.Height())]
	w.Board.Raster(n.states, width, around.Min, 0)
	place := func(i int) board.Point { return around.Min.Add(board.Point{X: int64(i % width), Y: int64(i / width)}) }
	for i := range n.states {
		if p := place(i); !w.Extent().Contains(p) {
			if x, y, joined := w.Grid.Wrap(p.X, p.Y); joined {
				n.states[i] = w.Board.Get(board.Point{X: x, Y: y})
			}
		}
	}
	table := w.Rule.Table(w.Generation)
	for i, state := range n.states {
		if !visible.Contains(place(i)) || state > 1 {
			continue
		}
		var block rule.Block
		for k := range 9 {
			if n.states[i+(k/3-1)*width+k%3-1] == 1 {
				block |= 1 << (8 - k)
			}
		}
		style, sign, count := t.Faint, ' ', w.Rule.Neighbours(block)
		switch lives := table.Lives(block); {
		case state == 1 && lives:
			style = t.Text.Reverse(true)
		case state == 1:
			style, sign = t.Error.Reverse(true), '-'
		case lives:
			style, sign = t.Good.Bold(true), '+'
		case count == 0:
			continue
		}
		column, row := port.Place(place(i))
		a.Set(column, row, rune('0'+count), style)
		a.Set(column+1, row, sign, style)
	}
}
