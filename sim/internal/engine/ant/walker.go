// Package ant walks Langton's ant and its kin step by step, and leaps along a
// highway once it has proven that the highway goes on.
package ant

import (
	"context"
	"slices"
	"strings"

	"vie/sim/board"
	"vie/sim/rule"
)

const (
	maxColours = 16
	// One call of Advance walks at most this far, a few milliseconds' work.
	stepsPerCall = 1 << 19
)

// A move is a step, worked out beforehand so that the walker's loop waits on only two
// loads: the cell, and its move.
type move struct {
	offset int16 // within a tile
	dx, dy int8
	row    uint8 // where the moves of the new heading start
	colour uint8
	_      [2]uint8 // eight bytes index with no multiplication
}

// A Walker runs one ant rule on one grid.
type Walker struct {
	field
	grid   rule.Grid
	extent board.Rect
	limit  int64
	moves  [4 * maxColours]move // by heading, then by the colour underfoot
	ants   []board.Ant

	walked     int64 // since the last load or leap
	nextSearch int64
	laid       nodeCache
}

// New returns a walker whose board may take about so many bytes.
func New(r rule.Rule, g rule.Grid, limit int64) *Walker {
	w := &Walker{grid: g, extent: board.Centred(g.Size()), limit: limit, laid: nodeCache{}}
	for colour, turn := range r.Turns() {
		for from := range 4 {
			to := (from + strings.IndexRune("NRUL", turn)) % 4
			d := board.Heading(to).Step()
			w.moves[from*maxColours+colour] = move{
				offset: int16(d.Y*tileSide + d.X), dx: int8(d.X), dy: int8(d.Y),
				row: uint8(to * maxColours), colour: uint8((colour + 1) % r.States()),
			}
		}
	}
	return w
}

// Place replaces the ants.
func (w *Walker) Place(ants []board.Ant) {
	w.ants = slices.DeleteFunc(slices.Clone(ants), func(a board.Ant) bool { return !w.extent.Contains(a.At) })
}

// Ants returns the ants that are still on the grid.
func (w *Walker) Ants() []board.Ant { return slices.Clone(w.ants) }

// Load replaces the cells.
func (w *Walker) Load(_ context.Context, b board.Board, _ int64) error {
	w.reset(b)
	w.walked, w.nextSearch = 0, firstSearch
	return nil
}

// Board returns the cells.
func (w *Walker) Board(context.Context) (board.Board, error) {
	err := w.flush()
	return w.board, err
}

// Close does nothing: all of the walker's memory is in Go's heap.
func (w *Walker) Close() {}

// Advance goes on by at least one step and at most n, and says how many. After an
// error the cells are as they were.
func (w *Walker) Advance(ctx context.Context, n int64) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if len(w.ants) == 0 {
		return n, nil
	}
	if err := w.makeRoom(); err != nil {
		return 0, err
	}
	if len(w.ants) == 1 && w.walked >= w.nextSearch && n >= minLeap {
		leapt, err := w.leap(n)
		if leapt > 0 || err != nil {
			return leapt, err
		}
	}
	n = min(n, w.stepsToLimit(), max(1, stepsPerCall/int64(len(w.ants))))
	if n == 0 {
		return 0, board.ErrRange
	}
	if w.walked < w.nextSearch {
		n = min(n, w.nextSearch-w.walked)
	}
	if len(w.ants) == 1 {
		w.walkAlone(n)
	} else {
		w.walkTogether(n)
	}
	w.walked += n
	return n, nil
}

// makeRoom drops the tiles once they take half of the memory.
func (w *Walker) makeRoom() error {
	if int64(len(w.tiles))*tileBytes < w.limit/2 {
		return nil
	}
	if err := w.flush(); err != nil {
		return err
	}
	w.reset(w.board)
	if w.board.Weight(board.Board{}) > w.limit/2 {
		return board.ErrTooLarge
	}
	return nil
}

// stepsToLimit returns how many steps surely keep every ant on the plane.
func (w *Walker) stepsToLimit() int64 {
	steps := int64(board.Limit)
	for _, a := range w.ants {
		steps = min(steps, board.Limit-max(a.At.X, -a.At.X, a.At.Y, -a.At.Y))
	}
	return steps
}

// step moves an ant that stands on the tile, and reports whether it is still on the grid.
func (w *Walker) step(a *board.Ant, t *tile) bool {
	cell := &t.cells[placeInTile(a.At)]
	m := &w.moves[uint8(a.Heading&3)*maxColours+*cell%maxColours]
	a.Heading, *cell = board.Heading(m.row/maxColours), m.colour
	a.At = a.At.Add(a.Heading.Step())
	return w.wrap(a)
}

func (w *Walker) wrap(a *board.Ant) (onGrid bool) {
	if w.extent.Contains(a.At) {
		return true
	}
	a.At.X, a.At.Y, onGrid = w.grid.Wrap(a.At.X, a.At.Y)
	return onGrid
}

func (w *Walker) walkTogether(n int64) {
	type underfoot struct {
		corner board.Point
		tile   *tile
	}
	tiles := make([]underfoot, len(w.ants))
	for ; n > 0 && len(w.ants) > 0; n-- {
		for i := 0; i < len(w.ants); i++ {
			a, here := &w.ants[i], &tiles[i]
			corner := tileOf(a.At)
			if here.tile == nil || here.corner != corner {
				*here = underfoot{corner, w.open(corner)}
			}
			if !w.step(a, here.tile) {
				w.ants = slices.Delete(w.ants, i, i+1)
				i--
			}
		}
	}
}

// walkAlone is step, in a loop that keeps the ant in registers within a tile.
func (w *Walker) walkAlone(n int64) {
	a := &w.ants[0]
	for n > 0 {
		cells, corner := &w.open(a.At).cells, tileOf(a.At)
		room := w.extent.Intersect(board.Rect{Min: corner, Max: corner.Add(board.Point{X: tileMask, Y: tileMask})})
		width, height, place := uint64(room.Width()), uint64(room.Height()), placeInTile(a.At)
		x, y, row := a.At.X-room.Min.X, a.At.Y-room.Min.Y, uint(a.Heading&3)*maxColours
		for ; n > 0 && uint64(x) < width && uint64(y) < height; n-- {
			m := &w.moves[row+uint(cells[place])]
			cells[place], row = m.colour, uint(m.row)
			x, y, place = x+int64(m.dx), y+int64(m.dy), place+int(m.offset)
		}
		*a = board.Ant{At: room.Min.Add(board.Point{X: x, Y: y}), Heading: board.Heading(row / maxColours)}
		if !w.wrap(a) {
			w.ants = nil
			return
		}
	}
}
