package identify

import (
	"cmp"
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// Objects takes a board on the plane apart as it is now, settled or not, and returns the
// parts where they lie, in reading order. Each is the smallest thing that repeats alone, as
// a census counts them, or else a group of cells that share neighbours and do not repeat.
func (id *Identifier) Objects(ctx context.Context, w sim.World) ([]board.Board, error) {
	w = WithoutMarks(w)
	cells, err := id.cellsToTakeApart(ctx, w)
	if err != nil {
		return nil, err
	}
	var parts []board.Board
	for _, group := range groupsOf(cells, spacings[0]) {
		parts, err = id.appendObjects(ctx, parts, w, group, spacings[1:len(spacings)-1])
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(parts, func(a, b board.Board) int {
		p, _ := a.First()
		q, _ := b.First()
		return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
	})
	return parts, nil
}

// appendObjects cuts a group by ever finer spacings, until each piece repeats alone.
func (id *Identifier) appendObjects(ctx context.Context, parts []board.Board, w sim.World, group []cell, finer []spacing) ([]board.Board, error) {
	objects, err := id.objectsIn(ctx, w, group)
	if err != nil {
		return nil, err
	}
	for _, o := range objects {
		cells, err := o.At(w.Generation)
		if err != nil {
			return nil, err
		}
		parts = append(parts, cells)
	}
	if objects != nil {
		return parts, nil
	}
	for i, s := range finer {
		pieces := groupsOf(group, s)
		if len(pieces) == 1 {
			continue
		}
		for _, piece := range pieces {
			parts, err = id.appendObjects(ctx, parts, w, piece, finer[i+1:])
			if err != nil {
				return nil, err
			}
		}
		return parts, nil
	}
	cells, err := boardOf(group, board.Point{})
	return append(parts, cells), err
}

// objectsIn returns the smallest parts of a group that repeats alone, or else nil.
func (id *Identifier) objectsIn(ctx context.Context, w sim.World, group []cell) ([]Object, error) {
	if len(group) > manyCells || !isSeparable(w.Rule) {
		return nil, ctx.Err()
	}
	o, err := id.species.examine(ctx, group, w, longestPeriodAlone(w))
	if o.species == nil {
		return nil, err
	}
	return id.species.partsOf(ctx, o)
}
