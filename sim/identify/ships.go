package identify

import (
	"context"
	"fmt"

	"vie/sim"
	"vie/sim/board"
)

// A spacing says which cells are taken for one group. The plane is cut into squares
// of 2^scale cells a side, and cells are together if their squares are within reach.
type spacing struct{ scale, reach int64 }

var (
	neighbours      = spacing{reach: 1}
	shareANeighbour = spacing{reach: 2}
	// Widest first, since a part of a large ship may look like a small one.
	spacings = []spacing{{scale: 4, reach: 1}, {scale: 2, reach: 1}, shareANeighbour, neighbours}
)

// Ships returns the ships on a board that need not have settled: the groups of cells
// that would fly for ever if they were alone on the plane. It finds a ship that is
// about to crash, as long as no other cell is beside it.
func (id *Identifier) Ships(ctx context.Context, w sim.World) ([]Object, error) {
	if !isSeparable(w.Rule) {
		return nil, nil
	}
	w = WithoutMarks(w)
	cells, err := id.cellsToTakeApart(ctx, w)
	if err != nil {
		return nil, err
	}
	finder := shipFinder{species: id.species, world: w, limit: longestPeriodAlone(w)}
	for _, group := range groupsOf(cells, spacings[0]) {
		if err := finder.examine(ctx, group, spacings[1:]); err != nil {
			return nil, err
		}
	}
	return finder.ships, nil
}

func (id *Identifier) cellsToTakeApart(ctx context.Context, w sim.World) ([]cell, error) {
	cells := w.Board.Occupied().Int64()
	switch {
	case cells > mostCells:
		return nil, fmt.Errorf("a board of more than %d cells is too large to take apart", mostCells)
	case cells > id.mostApart:
		return nil, fmt.Errorf("a board of more than %d cells is too large to take apart within the memory limit", id.mostApart)
	}
	return cellsOf(ctx, w.Board)
}

// longestPeriodAlone is how long a group of cells is watched, to see if it repeats alone.
func longestPeriodAlone(w sim.World) int64 {
	return min(longestShipPeriod*int64(1+w.Rule.Delay()), 1<<12)
}

// A shipFinder cuts cells into ever smaller groups, until each repeats alone.
type shipFinder struct {
	species *speciesCache
	world   sim.World
	limit   int64 // the longest period that it waits for
	ships   []Object
}

// examine takes the ships of a group, and cuts it by the finer spacings if it does not repeat.
func (f *shipFinder) examine(ctx context.Context, group []cell, finer []spacing) error {
	repeats, err := f.take(ctx, group)
	if repeats || err != nil {
		return err
	}
	for i, s := range finer {
		parts := groupsOf(group, s)
		if len(parts) == 1 {
			continue
		}
		if s == neighbours && len(group) > manyCells { // a soup, whose every crumb would be run
			return nil
		}
		if s == neighbours {
			return f.examineCrowded(ctx, parts)
		}
		for _, part := range parts {
			if err := f.examine(ctx, part, finer[i+1:]); err != nil {
				return err
			}
		}
		break
	}
	return nil
}

// examineCrowded takes the ships that are in one piece, and then those that are in
// several, such as a lightweight spaceship with its spark.
func (f *shipFinder) examineCrowded(ctx context.Context, parts [][]cell) error {
	var others []cell
	tookAny := false
	for _, part := range parts {
		repeats, err := f.take(ctx, part)
		if err != nil {
			return err
		}
		if repeats {
			tookAny = true
		} else {
			others = append(others, part...)
		}
	}
	if !tookAny {
		return nil
	}
	for _, group := range groupsOf(others, shareANeighbour) {
		if _, err := f.take(ctx, group); err != nil {
			return err
		}
	}
	return nil
}

// take reports whether a group repeats alone, and keeps its ships if it flies.
func (f *shipFinder) take(ctx context.Context, group []cell) (bool, error) {
	if len(group) > manyCells {
		return false, ctx.Err()
	}
	o, err := f.species.examine(ctx, group, f.world, f.limit)
	if o.species == nil || !o.moves() {
		return o.species != nil, err
	}
	parts, err := f.species.partsOf(ctx, o)
	f.ships = append(f.ships, parts...)
	return true, err
}

// partsOf returns the smallest parts of o that evolve the same alone, where they lie.
func (sc *speciesCache) partsOf(ctx context.Context, o Object) ([]Object, error) {
	parts, err := sc.split(ctx, o.species)
	placed := make([]Object, len(parts))
	for i, part := range parts {
		placed[i] = Object{part.species, part.offset.Add(o.offset), part.lag + o.lag}
	}
	return placed, err
}

// groupsOf sorts cells on the plane into groups, and keeps their order in each.
func groupsOf(cells []cell, s spacing) [][]cell {
	squareOf := func(c cell) board.Point { return board.Point{X: c.at.X >> s.scale, Y: c.at.Y >> s.scale} }
	var sets partition
	squares := map[board.Point]int32{}
	for _, c := range cells {
		square := squareOf(c)
		_, seen := squares[square]
		if seen {
			continue
		}
		number := sets.add()
		squares[square] = number
		for y := -s.reach; y <= s.reach; y++ {
			for x := -s.reach; x <= s.reach; x++ {
				other, seen := squares[square.Add(board.Point{X: x, Y: y})]
				if seen {
					sets.join(number, other)
				}
			}
		}
	}
	var groups [][]cell
	index := map[int32]int{}
	for _, c := range cells {
		root := sets.find(squares[squareOf(c)])
		_, seen := index[root]
		if !seen {
			index[root] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[root]] = append(groups[index[root]], c)
	}
	return groups
}
