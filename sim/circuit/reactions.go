package circuit

import (
	"context"
	"slices"
	"strings"
	"sync"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/rule"
)

// Herschel is the Kind of the commonest reaction. The others are named in forms.
const Herschel = "Herschel"

const (
	// By this age the forms of one reaction have grown alike.
	ripeAge = 2
	// A Herschel sheds a glider at this age, which flies back at the part that made it.
	// It is lifted only then, and without that glider.
	sheddingAge = 21
	// The state of History and Super for a marked cell that is not alive.
	markedOff = 4
)

// A form is one way that a reaction of Life looks, in one orientation.
type form struct {
	Signal
	age     int64 // below 0 for an ancestor, which some parts take as their input
	isGhost bool  // the cells of the Signal's mark are a Herschel less one cell, and fade
}

// drawn returns the cells by which the form is seen.
func (f form) drawn() board.Board {
	if f.isGhost {
		return f.mark
	}
	return f.Cells
}

// forms lists every form by the shape of its first island, which is moved to 0,0.
var forms = sync.OnceValue(func() map[shape][]form {
	herschel := newForm(Herschel, 0, "O.. O.O OOO ..O")
	ghost := herschel
	ghost.isGhost, ghost.mark = true, picture("O.. O.. OOO ..O")
	all := map[shape][]form{}
	for _, f := range []form{ // each heads east
		herschel, ghost,
		newForm(Herschel, -3, ".OO.... OOO.OO. .OO.OOO OOO.OO. OO....."),
		newForm("B-heptomino", 0, "OO. .OO OO. O.."),
		newForm("B-heptomino", 0, "O.. .O. .OO OO. O.."),
		newForm("R-pentomino", 0, ".O. .OO OO."),
		newForm("pi-heptomino", 0, "OOO ..O OOO"),
		newForm("century", 0, "..OO OOO. .O.."),
	} {
		for o := range board.Orientation(8) {
			turned := f
			turned.Signal = move{orientation: o}.signal(f.Signal)
			first, _ := turned.drawn().First()
			key, corner := islandAt(turned.drawn(), first)
			turned.Signal = move{by: times(corner, -1)}.signal(turned.Signal)
			if !slices.ContainsFunc(all[key], func(g form) bool { return g.drawn().Equal(turned.drawn()) }) {
				all[key] = append(all[key], turned)
			}
		}
	}
	return all
})

func newForm(kind string, age int64, rows string) form {
	cells := picture(rows)
	atAge := func(older int64) stage {
		w, _ := sim.Advance(context.Background(), sim.World{Board: cells, Rule: rule.Life()}, older-age) // a few cells cannot fail
		return stage{w.Board, older - age}
	}
	s := Signal{Kind: kind, Cells: cells, Heading: board.Point{X: 1}, ripe: atAge(ripeAge), lifted: stage{cells: cells}}
	if kind == Herschel {
		s.lifted = atAge(sheddingAge)
		for _, shed := range glidersOn(s.lifted.cells, 0) {
			s.lifted.cells = s.lifted.cells.Minus(shed.Cells)
		}
	}
	return form{Signal: s, age: age}
}

// picture reads rows that are parted by spaces, in which O is alive.
func picture(rows string) (cells board.Board) {
	for y, row := range strings.Fields(rows) {
		for x, mark := range row {
			if mark == 'O' {
				cells = cells.Set(board.Point{X: int64(x), Y: int64(y)}, 1)
			}
		}
	}
	return cells
}

// A shape has a bit for each cell of an island, in a box of 8×8. It is 0 for a larger island.
type shape uint64

// islandAt returns the cells that touch one, or touch those, and the corner of their box.
func islandAt(b board.Board, start board.Point) (key shape, corner board.Point) {
	const mostCells = 12
	cells := append(make([]board.Point, 0, mostCells+8), start)
	box := board.Span(start, start)
	for i := 0; i < len(cells); i++ {
		for n := range int64(9) {
			next := cells[i].Add(board.Point{X: n%3 - 1, Y: n/3 - 1})
			if !slices.Contains(cells, next) && b.Get(next) != 0 {
				cells, box = append(cells, next), box.Union(board.Span(next, next))
			}
		}
		if len(cells) > mostCells || box.Width() > 8 || box.Height() > 8 {
			return 0, board.Point{}
		}
	}
	for _, cell := range cells {
		key |= 1 << (8*(cell.Y-box.Min.Y) + cell.X - box.Min.X)
	}
	return key, box.Min
}

// formsOn returns the forms that stand alone on a board in a generation. It looks only at
// the islands that have one of the given cells.
func formsOn(b, cells board.Board, generation int64) (found []form) {
	for at := range cells.Cells() {
		key, corner := islandAt(b, at)
		for _, f := range forms()[key] {
			drawn := shifted(f.drawn(), corner)
			isKnown := slices.ContainsFunc(found, func(g form) bool { return g.drawn().Equal(drawn) })
			if !isKnown && find.StandsAlone(drawn, b) {
				f.Signal = move{by: corner, lag: generation}.signal(f.Signal)
				found = append(found, f)
			}
		}
	}
	return found
}

// ghostOf returns the cells that mark the place of a reaction under a rule. Under History and
// Super those are marks. Plain Life can only mark a Herschel, with live cells that fade.
func ghostOf(s Signal, r rule.Rule) board.Board {
	if r.Family() == rule.Marked {
		return s.Cells.Recolour(func(uint8) uint8 { return markedOff })
	}
	for cell := range s.Cells.Cells() {
		less := s.Cells.Set(cell, 0)
		if slices.ContainsFunc(formsOn(less, less, 0), func(f form) bool { return f.isGhost && f.Cells.Equal(s.Cells) }) {
			return less
		}
	}
	return board.Board{}
}

// WithMarks returns a small pattern of plain Life under a rule that has marks, with those
// in place of its ghosts.
func WithMarks(w sim.World, r rule.Rule) sim.World {
	found := formsOn(w.Board, w.Board, 0)
	w = w.WithRule(r)
	for _, f := range found {
		if f.isGhost {
			w.Board = w.Board.Or(ghostOf(f.Signal, r))
		}
	}
	return w
}
