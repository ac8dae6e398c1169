// Package tiles steps cells of a byte each, one generation at a time, on any grid. It
// serves the rules and grids that HashLife cannot, and chaos, on which that gains
// nothing. It knows nothing of what a state means.
//
// The cells lie in square tiles, and empty tiles are left out. A cell can change only
// if something within its reach has just changed, so the engine keeps boxes around such
// cells, and steps nothing else. To step a box, its cells are copied to a patch with a
// margin around them, from whatever tiles lie there or across the edge of the grid. The
// parts of the result that differ are held back until every box has been stepped. Then
// they go into the tiles, and make the boxes of the next generation.
package tiles

import (
	"context"
	"slices"

	"vie/sim/board"
	"vie/sim/internal/kernel/bytecells"
	"vie/sim/rule"
)

const (
	// One call of Advance steps about this many cells, a millisecond's work.
	cellsPerCall = 1 << 20
	boxOverhead  = 1000 // what it costs to keep a box, counted in cells
)

// An Engine runs one rule on one grid.
type Engine struct {
	space
	store
	rule       bytecells.Rule
	reach      int64
	alternates bool
	limit      int64

	generation int64
	work       int64 // since TakeWork
	awake      *boxes
	// Under a rule that alternates, a cell is at rest only after two quiet generations.
	stillAwake *boxes

	patch   []uint8
	results []uint8 // of the boxes that have changed, one after another
	differ  differ
	changes []change
}

// A change is a rectangle of the next generation.
type change struct {
	area          board.Rect
	start, stride int // of its cells, among the results
}

// New returns an engine that runs r by the given means, in about so many bytes. A
// reach above 1 needs a grid whose edges neither twist nor shift.
func New(r rule.Rule, stepper bytecells.Rule, g rule.Grid, limit int64) *Engine {
	return &Engine{
		space: newSpace(g), store: newStore(r.States()), rule: stepper, reach: int64(r.Reach()), alternates: r.Alternates(),
		limit: limit, awake: newBoxes(r, g), stillAwake: newBoxes(r, g),
	}
}

// Close does nothing: all of the engine's memory is in Go's heap.
func (e *Engine) Close() {}

// Load replaces the cells.
func (e *Engine) Load(ctx context.Context, b board.Board, generation int64) error {
	e.generation = generation
	clear(e.tiles)
	e.awake.clear()
	e.stillAwake.clear()
	for square, leaf := range leavesOf(b.Crop(e.extent)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if e.bytes() > e.limit {
			return board.ErrTooLarge
		}
		e.putLeaf(square, leaf)
		e.wake(square.Intersect(e.extent))
	}
	return nil
}

// wake marks all that is within reach of cells that have changed.
func (e *Engine) wake(changed board.Rect) {
	e.parts(changed.Grow(e.reach), func(inside board.Rect, _ board.Point) {
		e.awake.add(inside)
		if e.alternates {
			e.stillAwake.add(inside)
		}
	})
}

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	var done, work int64
	for done < n && work < cellsPerCall {
		if e.awake.isEmpty() {
			e.generation += n - done
			return n, nil
		}
		cost, err := e.findChanges(ctx)
		if err != nil && done == 0 {
			return 0, err
		}
		if err != nil {
			return done, nil //nolint:nilerr // the next call meets it again
		}
		e.applyChanges()
		e.work += cost
		done, work = done+1, work+cost
	}
	return done, nil
}

// TakeWork returns about how many cells have been stepped since its last call.
func (e *Engine) TakeWork() int64 {
	work := e.work
	e.work = 0
	return work
}

// findChanges steps every box, and returns what that cost, counted in cells.
func (e *Engine) findChanges(ctx context.Context) (cost int64, err error) {
	e.changes, e.results = e.changes[:0], e.results[:0]
	e.dropEmptyTiles(e.limit)
	for box := range e.awake.all() {
		// A rule may keep sums of four bytes for each cell of the patch.
		const bytesPerCell = 1 + 1 + 4
		boxCost := e.awake.cost(box)
		switch {
		case ctx.Err() != nil:
			return 0, ctx.Err()
		case e.meetsLimit(box):
			return 0, board.ErrRange
		case e.bytes()+2*int64(len(e.results))+bytesPerCell*boxCost > e.limit:
			return 0, board.ErrTooLarge
		}
		e.stepBox(box)
		cost += boxCost + boxOverhead
	}
	return cost, nil
}

func (e *Engine) stepBox(box board.Rect) {
	const alignment = 16
	around := box.Grow(e.reach)
	stride := (int(around.Width()) + alignment - 1) / alignment * alignment
	e.patch = e.patch[:0]
	patch := appendSheet(&e.patch, around, stride)
	e.parts(around, func(inside board.Rect, move board.Point) {
		e.read(within(patch, around.Min, inside.Shift(move)), inside)
	})
	e.clearOutside(patch, around)

	start, changes := len(e.results), len(e.changes)
	result := appendSheet(&e.results, box, stride)
	e.rule.Step(result, patch, e.isOdd(box.Min), e.generation)
	e.differ.find(result, within(patch, around.Min, box), e.awake.gap(), func(area board.Rect) {
		e.changes = append(e.changes, change{area.Shift(box.Min), start + int(area.Min.Y)*stride + int(area.Min.X), stride})
	})
	if len(e.changes) == changes {
		e.results = e.results[:start]
	}
}

// clearOutside empties the part of a patch that lies beyond a wall.
func (e *Engine) clearOutside(patch bytecells.Sheet, area board.Rect) {
	if e.grid.Topology() != rule.Bounded || e.extent.Covers(area) {
		return
	}
	inside := area.Intersect(e.extent).Shift(board.Point{}.Sub(area.Min))
	for y := range patch.Height {
		row := patch.Row(y)
		if int64(y) < inside.Min.Y || int64(y) > inside.Max.Y {
			clear(row)
		}
		clear(row[:inside.Min.X])
		clear(row[inside.Max.X+1:])
	}
}

// appendSheet adds a sheet of the size of r to a buffer, with room for a rule to overrun.
func appendSheet(buffer *[]uint8, r board.Rect, stride int) bytecells.Sheet {
	start, size := len(*buffer), stride*int(r.Height())+bytecells.Slack
	*buffer = slices.Grow(*buffer, size)[:start+size]
	return bytecells.Sheet{Cells: (*buffer)[start:], Stride: stride, Width: int(r.Width()), Height: int(r.Height())}
}

func (e *Engine) applyChanges() {
	e.awake.clear()
	e.awake, e.stillAwake = e.stillAwake, e.awake
	e.generation++
	for _, c := range e.changes {
		e.write(bytecells.Sheet{Cells: e.results[c.start:], Stride: c.stride}, c.area)
		e.wake(c.area)
	}
}
