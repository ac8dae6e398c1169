// Package find looks for a pattern on a board, in any phase and orientation. It knows
// nothing of screens or files.
//
// A match has no other cell beside it. So its islands, the groups of cells that touch,
// are whole islands of the board. The board's islands are listed once by their shape,
// and each form of the pattern is then tried only where its rarest island lies.
package find

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// mostCells bounds the memory, since every cell is listed.
const mostCells = 1 << 24

// A Match is one copy of the pattern.
type Match struct {
	Bounds      board.Rect // on a torus it may overhang the right and bottom edges
	Phase       int64      // the generations by which the pattern was stepped
	Orientation board.Orientation
	Cells       board.Board // with their corner at 0,0
}

// All returns the copies of a pattern on w, in reading order. The pattern's phases are
// those that it has under the rule of w. It takes about so many bytes to find them.
func All(ctx context.Context, w sim.World, pattern board.Board, memory int64) ([]Match, error) {
	pattern = Visible(sim.World{Board: pattern, Rule: w.Rule})
	w.Board, w.Rule = Visible(w), w.Rule.WithoutMarks()
	switch {
	case pattern.IsEmpty():
		return nil, errors.New("the pattern has no cells to find")
	case w.Board.Occupied().Int64() > mostCells:
		return nil, fmt.Errorf("the board has more than %s cells, which is too many to look through; select a part", humanize.Comma(mostCells))
	case pattern.Occupied().Int64() > mostCells:
		return nil, nil
	}
	forms, err := formsOf(ctx, sim.World{Board: pattern, Rule: w.Rule}, memory)
	if err != nil {
		return nil, err
	}
	f := newFinder(acrossSeams(w, forms))
	for _, form := range forms {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.try(form)
	}
	matches := slices.DeleteFunc(f.matches, func(m Match) bool { return !w.Extent().Contains(m.Bounds.Min) })
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(a.Bounds.Min.Y, b.Bounds.Min.Y), cmp.Compare(a.Bounds.Min.X, b.Bounds.Min.X))
	})
	return matches, nil
}

// Visible returns the cells by which patterns are compared: all those of w, but for
// the marks of History and Super.
func Visible(w sim.World) board.Board {
	if w.Rule.Family() == rule.Marked {
		return w.Living()
	}
	return w.Board
}

type finder struct {
	starts  map[shape][]board.Point // where the board has each shape
	owners  map[island]int          // every island of the board: the match that took it, from 1, or 0
	matches []Match
}

func newFinder(cells board.Board) *finder {
	islands := islandsOf(cells)
	f := &finder{starts: map[shape][]board.Point{}, owners: make(map[island]int, len(islands))}
	for _, is := range islands {
		f.starts[is.shape] = append(f.starts[is.shape], is.start)
		f.owners[is] = 0
	}
	return f
}

// try adds the matches of one form, whose Bounds have their corner at 0,0.
func (f *finder) try(form Match) {
	islands := islandsOf(form.Cells)
	rarest := slices.MinFunc(islands, func(a, b island) int { return cmp.Compare(len(f.starts[a.shape]), len(f.starts[b.shape])) })
	for _, start := range f.starts[rarest.shape] {
		by := start.Sub(rarest.start)
		if !f.isNewMatch(islands, by) {
			continue
		}
		match := form
		match.Bounds = form.Bounds.Shift(by)
		f.matches = append(f.matches, match)
		for _, is := range islands {
			f.owners[is.moved(by)] = len(f.matches)
		}
	}
}

// isNewMatch reports whether the board has all the islands, and they are not just a
// part of one earlier match, as a phase without its sparks would be.
func (f *finder) isNewMatch(islands []island, by board.Point) bool {
	first := f.owners[islands[0].moved(by)]
	isNew := first == 0
	for _, is := range islands {
		owner, present := f.owners[is.moved(by)]
		if !present {
			return false
		}
		isNew = isNew || owner != first
	}
	return isNew
}

// acrossSeams returns the board with, on a torus, enough of its copies around it to
// hold any form that lies across an edge.
func acrossSeams(w sim.World, forms []Match) board.Board {
	if w.Grid.Topology() != rule.Torus {
		return w.Board
	}
	var reach int64
	for _, form := range forms {
		reach = max(reach, form.Bounds.Width(), form.Bounds.Height())
	}
	width, height := w.Grid.Size()
	shiftX, shiftY := w.Grid.Shift()
	all := w.Board
	for n := range int64(9) {
		across, down := n%3-1, n/3-1
		moved, err := w.Board.Shift(board.Point{X: across*width - down*shiftX, Y: down*height - across*shiftY})
		if err == nil {
			all = all.Or(moved)
		}
	}
	return all.Crop(w.Extent().Grow(reach))
}
