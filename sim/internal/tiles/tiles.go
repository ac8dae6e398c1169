// Package tiles steps cells of a byte each, one generation at a time, on any grid. It
// serves the rules and grids that HashLife cannot, or gains nothing on. It knows
// nothing of what a state means.
//
// The cells lie in square tiles, and empty tiles are left out. A cell can change only
// if something within its reach has just changed, so each tile has a box around such
// cells, and is awake while that is not empty. To step a box, its cells are copied to
// a patch with a margin around them, from whatever tiles lie there or across the edge.
package tiles

import (
	"bytes"
	"context"
	"math/bits"
	"slices"

	"vie/sim/board"
	"vie/sim/internal/bytecells"
	"vie/sim/rule"
)

const (
	// A tile is several times as wide as the rule's reach, so that margins add little.
	minTileLevel = 6
	maxTileLevel = 10
	// One call of Advance steps about this many cells, about a millisecond's work.
	cellsPerCall = 1 << 19
	boxOverhead  = 256 // what a box costs beyond its cells, counted in cells
)

// An Engine runs one rule on one grid.
type Engine struct {
	space
	rule       bytecells.Rule
	reach      int64
	layers     int
	alternates bool
	limit      int64

	level int // of a tile
	tiles map[board.Point]*tile
	empty []uint8 // a tile's worth of empty cells

	generation int64
	awake      boxes
	// Under a rule that alternates, a cell is at rest only after two quiet generations.
	stillAwake boxes

	patch, results []uint8
	jobs           []job
}

// A tile is keyed by its corner, counted in tiles.
type tile struct {
	bytecells.Sheet
	corner board.Point
	leaves []*board.Node // as they were last exchanged, in reading order
	node   *board.Node   // of them all, or nil until it is next exported
	stale  board.Rect    // around what has changed since
}

// boxes holds a rectangle within each of some tiles.
type boxes map[board.Point]board.Rect

// A job is the next generation of one box.
type job struct {
	key    board.Point
	box    board.Rect
	result bytecells.Sheet
}

var nothing = board.Rect{Min: board.Point{X: board.Limit, Y: board.Limit}, Max: board.Point{X: -board.Limit, Y: -board.Limit}}

// New returns an engine that runs r by the given means, in about so many bytes. A
// reach above 1 needs a grid whose edges neither twist nor shift.
func New(r rule.Rule, stepper bytecells.Rule, g rule.Grid, limit int64) *Engine {
	level := min(max(minTileLevel, bits.Len(uint(12*r.Reach()))), maxTileLevel)
	if r.IsLarger() { // its cells are cheap, so the cost of a box counts for more
		level = max(level, minTileLevel+1)
	}
	return &Engine{
		space: newSpace(g), rule: stepper, reach: int64(r.Reach()), layers: bytecells.LayersOf(r.States()),
		alternates: r.Alternates(), limit: limit, level: level, empty: make([]uint8, 1<<(2*level)),
		tiles: map[board.Point]*tile{}, awake: boxes{}, stillAwake: boxes{},
	}
}

// Close does nothing: all of the engine's memory is in Go's heap.
func (e *Engine) Close() {}

func (e *Engine) keyOf(p board.Point) board.Point {
	return board.Point{X: p.X >> e.level, Y: p.Y >> e.level}
}

func (e *Engine) square(key board.Point) board.Rect {
	return squareAt(board.Point{X: key.X << e.level, Y: key.Y << e.level}, e.level)
}

func squareAt(corner board.Point, level int) board.Rect {
	last := int64(uint64(1)<<level - 1)
	return board.Rect{Min: corner, Max: corner.Add(board.Point{X: last, Y: last})}
}

// split yields each tile's share of a rectangle that is not empty.
func (e *Engine) split(r board.Rect, yield func(key board.Point, share board.Rect)) {
	first, last := e.keyOf(r.Min), e.keyOf(r.Max)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			key := board.Point{X: x, Y: y}
			yield(key, r.Intersect(e.square(key)))
		}
	}
}

// within returns the cells of r from a sheet whose corner is at the given place.
func within(s bytecells.Sheet, corner board.Point, r board.Rect) bytecells.Sheet {
	return s.Part(int(r.Min.X-corner.X), int(r.Min.Y-corner.Y), int(r.Width()), int(r.Height()))
}

func (e *Engine) newTile(key board.Point) *tile {
	side := 1 << e.level
	t := &tile{
		Sheet:  bytecells.Sheet{Cells: make([]uint8, side*side), Stride: side, Width: side, Height: side},
		corner: e.square(key).Min, leaves: make([]*board.Node, 1<<(2*(e.level-board.LeafLevel))), stale: nothing,
	}
	e.tiles[key] = t
	return t
}

// fits reports whether the memory holds so many tiles, each with a result and an export.
func (e *Engine) fits(tiles int) bool { return int64(tiles)*3*int64(len(e.empty)) <= e.limit }

// wake marks all that is within reach of cells that have changed.
func (e *Engine) wake(changed board.Rect) {
	e.parts(changed.Grow(e.reach), func(inside board.Rect, _ board.Point) {
		e.split(inside, func(key board.Point, share board.Rect) {
			e.awake.include(key, share)
			if e.alternates {
				e.stillAwake.include(key, share)
			}
		})
	})
}

func (b boxes) include(key board.Point, r board.Rect) {
	if box, ok := b[key]; ok {
		r = r.Union(box)
	}
	b[key] = r
}

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	var done, work int64
	for done < n && work < cellsPerCall {
		if len(e.awake) == 0 {
			e.generation += n - done
			return n, nil
		}
		cells, err := e.stepBoxes(ctx)
		if err != nil && done == 0 {
			return 0, err
		}
		if err != nil { // the next call meets it again
			break
		}
		e.commit()
		done, work = done+1, work+cells
	}
	return done, nil
}

// stepBoxes works out the jobs of one generation, and returns how many cells they had.
func (e *Engine) stepBoxes(ctx context.Context) (cells int64, err error) {
	e.jobs = e.jobs[:0]
	size, tiles := 0, len(e.tiles)
	for key, box := range e.awake {
		if e.meetsLimit(box) {
			return 0, board.ErrRange
		}
		if e.tiles[key] == nil {
			tiles++
		}
		result := layout(box)
		e.jobs = append(e.jobs, job{key, box, result})
		size += result.Stride * result.Height
	}
	if !e.fits(tiles) {
		return 0, board.ErrTooLarge
	}
	e.results = slices.Grow(e.results[:0], size)[:size]
	room := e.results
	for i := range e.jobs {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		j := &e.jobs[i]
		j.result.Cells, room = room, room[j.result.Stride*j.result.Height:]
		e.rule.Step(j.result, e.gather(j.box.Grow(e.reach)), e.isOdd(j.box.Min), e.generation)
		cells += j.box.Width()*j.box.Height() + boxOverhead
	}
	return cells, nil
}

// layout returns a sheet with no cells yet, whose rows have room for a rule to overrun.
func layout(r board.Rect) bytecells.Sheet {
	width := int(r.Width())
	return bytecells.Sheet{Stride: (width + bytecells.Slack - 1) / bytecells.Slack * bytecells.Slack, Width: width, Height: int(r.Height())}
}

// gather copies the cells of r, which may reach across the edge of the grid.
func (e *Engine) gather(r board.Rect) bytecells.Sheet {
	patch := layout(r)
	size := patch.Stride*patch.Height + bytecells.Slack
	e.patch = slices.Grow(e.patch[:0], size)[:size]
	clear(e.patch)
	patch.Cells = e.patch
	e.parts(r, func(inside board.Rect, move board.Point) {
		e.split(inside, func(key board.Point, share board.Rect) {
			if t, ok := e.tiles[key]; ok {
				copyCells(within(patch, r.Min, share.Shift(move)), within(t.Sheet, t.corner, share))
			}
		})
	})
	return patch
}

func copyCells(to, from bytecells.Sheet) {
	for y := range from.Height {
		copy(to.Row(y), from.Row(y))
	}
}

// commit puts the results of the jobs into their tiles.
func (e *Engine) commit() {
	clear(e.awake)
	e.awake, e.stillAwake = e.stillAwake, e.awake
	e.generation++
	for _, j := range e.jobs {
		t, old := e.tiles[j.key], bytecells.Sheet{Cells: e.empty, Width: j.result.Width}
		if t != nil {
			old = within(t.Sheet, t.corner, j.box)
		}
		changed := difference(j.result, old)
		if changed.IsEmpty() {
			continue
		}
		changed = changed.Shift(j.box.Min)
		if t == nil {
			t = e.newTile(j.key)
		}
		copyCells(within(t.Sheet, t.corner, changed), within(j.result, j.box.Min, changed))
		t.stale, t.node = t.stale.Union(changed), nil
		if bytes.Equal(t.Cells, e.empty) {
			delete(e.tiles, j.key)
		}
		e.wake(changed)
	}
}

// difference returns the box around the cells in which two sheets differ.
func difference(now, old bytecells.Sheet) board.Rect {
	left, right, top, bottom := now.Width, 0, now.Height, -1
	for y := range now.Height {
		a, b := now.Row(y), old.Row(y)
		if bytes.Equal(a, b) {
			continue
		}
		top, bottom = min(top, y), y
		if left > 0 && !bytes.Equal(a[:left], b[:left]) {
			left = 0
			for a[left] == b[left] {
				left++
			}
		}
		if right < len(a) && !bytes.Equal(a[right:], b[right:]) {
			right = len(a)
			for a[right-1] == b[right-1] {
				right--
			}
		}
	}
	return board.Rect{Min: board.Point{X: int64(left), Y: int64(top)}, Max: board.Point{X: int64(right - 1), Y: int64(bottom)}}
}
