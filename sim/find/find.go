// Package find looks for a pattern on a board, in any phase and orientation. It knows
// nothing of screens or files.
//
// A match has no other cell beside it. So its islands, the groups of cells that touch,
// are whole islands of the board. One sweep lists those that have a shape which is wanted,
// and each form of the pattern is then tried only where its rarest island lies.
package find

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const (
	// mostCells bounds the time, since every cell is looked at.
	mostCells = 1 << 24

	bytesForAnIsland = 160 // while it is listed, or reaches the row that the sweep is in
	bytesForAMatch   = 384 // with what a caller makes of it, such as a line of text
)

// A tooLarge is board.ErrTooLarge, and says what there is too much of.
type tooLarge string

func (t tooLarge) Error() string { return string(t) + " within the memory limit" }
func (tooLarge) Unwrap() error   { return board.ErrTooLarge }

const (
	errPattern = tooLarge("the pattern is too large to look for")
	errWidth   = tooLarge("the board is too wide to look through")
	errCopies  = tooLarge("the board has too many copies of the pattern, or of its parts, to list")
)

// A Match is one copy of the pattern.
type Match struct {
	Bounds      board.Rect // it may overhang an edge that is joined to another
	Phase       int64      // the generations by which the pattern was stepped
	Orientation board.Orientation
	Cells       board.Board // with their corner at 0,0
}

// All returns the copies of a pattern on w, in reading order. The pattern's phases are
// those that it has under the rule of w. It fails with board.ErrTooLarge if it would take
// more than so many bytes, or than sim.DefaultMemory for 0. Unless progress is nil, that hears
// how many of the board's cells have been looked at.
func All(ctx context.Context, w sim.World, pattern board.Board, memory int64, progress func(done, total int64)) ([]Match, error) {
	memory = cmp.Or(memory, sim.DefaultMemory())
	pattern = Visible(sim.World{Board: pattern, Rule: w.Rule})
	w.Board, w.Rule = Visible(w), w.Rule.WithoutMarks()
	switch {
	case pattern.IsEmpty():
		return nil, errors.New("the pattern has no cells to find")
	case w.Board.Occupied().Int64() > mostCells:
		return nil, fmt.Errorf("the board has more than %s cells, which is too many to look through; select a part", humanize.Comma(mostCells))
	case pattern.Occupied().Int64() > mostCells:
		return nil, nil
	case pattern.Occupied().Int64() > memory/bytesForAnIsland:
		return nil, errPattern
	}
	forms, err := formsOf(ctx, sim.World{Board: pattern, Rule: w.Rule}, memory)
	if err != nil {
		return nil, err
	}
	f := &finder{memory: memory, starts: map[shape][]board.Point{}, owners: map[island]int{}}
	if err := f.want(ctx, forms); err != nil {
		return nil, err
	}
	if err := f.list(ctx, acrossSeams(w, forms), progress); err != nil {
		return nil, err
	}
	for i, form := range forms {
		if err := cmp.Or(ctx.Err(), f.try(form, f.islands[i])); err != nil {
			return nil, err
		}
	}
	matches := onceEach(f.matches, w)
	slices.SortFunc(matches, func(a, b Match) int { return inReadingOrder(a.Bounds.Min, b.Bounds.Min) })
	return matches, nil
}

func inReadingOrder(a, b board.Point) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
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
	memory   int64      // that is left
	islands  [][]island // of each form
	mostRuns int        // in any of those

	starts  map[shape][]board.Point // where the board has each shape that is wanted
	owners  map[island]int          // those islands of the board: the match that took each, from 1, or 0
	matches []Match
}

// want notes the islands of each form.
func (f *finder) want(ctx context.Context, forms []Match) error {
	for _, form := range forms {
		var islands []island
		s := sweep{mostRuns: math.MaxInt, found: func(spelling []byte, start board.Point, runs int) {
			is := island{shape(spelling), start}
			islands, f.starts[is.shape], f.mostRuns = append(islands, is), nil, max(f.mostRuns, runs)
			f.memory -= int64(bytesForAnIsland/4 + len(spelling))
		}}
		for run := range form.Cells.Runs() {
			s.add(run)
		}
		s.finish()
		f.islands = append(f.islands, islands)
		if f.memory < 0 {
			return errPattern
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// list notes where a board has the shapes that are wanted.
func (f *finder) list(ctx context.Context, cells board.Board, progress func(done, total int64)) error {
	const bytesForALeaf, runsBetweenLooks = 64, 1 << 12
	bounds, _ := cells.Bounds()
	done, total := int64(0), cells.Occupied().Int64()
	if min(total, bounds.Width()/board.LeafSize) > f.memory/bytesForALeaf { // Runs lists those side by side
		return errWidth
	}
	s := sweep{mostRuns: f.mostRuns, found: func(spelling []byte, start board.Point, _ int) {
		if starts, wanted := f.starts[shape(spelling)]; wanted {
			is := island{shape(spelling), start}
			f.starts[is.shape], f.owners[is] = append(starts, start), 0
			f.memory -= int64(bytesForAnIsland + len(spelling))
		}
	}}
	runs := 0
	for run := range cells.Runs() {
		s.add(run)
		runs, done = runs+1, done+run.Length
		switch {
		case runs%runsBetweenLooks != 0:
		case ctx.Err() != nil:
			return ctx.Err()
		case f.memory < 0:
			return errCopies
		case int64(len(s.row)) > max(f.memory/bytesForAnIsland, runsBetweenLooks*4):
			return errWidth
		case progress != nil:
			progress(done, total)
		}
	}
	s.finish()
	return nil
}

// try adds the matches of one form, whose Bounds have their corner at 0,0.
func (f *finder) try(form Match, islands []island) error {
	rarest := slices.MinFunc(islands, func(a, b island) int { return cmp.Compare(len(f.starts[a.shape]), len(f.starts[b.shape])) })
	for _, start := range f.starts[rarest.shape] {
		by := start.Sub(rarest.start)
		if !f.isNewMatch(islands, by) {
			continue
		}
		if f.memory -= bytesForAMatch; f.memory < 0 {
			return errCopies
		}
		match := form
		match.Bounds = form.Bounds.Shift(by)
		f.matches = append(f.matches, match)
		for _, is := range islands {
			f.owners[is.moved(by)] = len(f.matches)
		}
	}
	return nil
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
