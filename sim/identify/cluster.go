package identify

import (
	"context"

	"vie/sim/board"
	"vie/sim/rule"
)

// Loops over cells look at their context once in this many turns.
const cellsPerCheck = 1 << 10

type cell struct {
	at    board.Point
	state uint8
}

// cellsOf expands a board, which the caller must know to be small enough.
func cellsOf(ctx context.Context, b board.Board) ([]cell, error) {
	cells := make([]cell, 0, b.Occupied().Int64())
	for at, state := range b.Cells() {
		if len(cells)%cellsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		cells = append(cells, cell{at, state})
	}
	return cells, nil
}

func boardOf(cells []cell, by board.Point) (board.Board, error) {
	var b board.Builder
	for _, c := range cells {
		b.Set(c.at.Add(by), c.state)
	}
	return b.Board()
}

func boundsOf(cells []cell) board.Rect {
	r := board.Span(cells[0].at, cells[0].at)
	for _, c := range cells {
		r = r.Union(board.Rect{Min: c.at, Max: c.at})
	}
	return r
}

// A cluster is cells that are too far from all others to affect them.
type cluster struct {
	cells     []cell // where they lie on the grid
	unwrapped []cell // the same, moved across a torus's seams so as to be together
	needsGrid bool   // it touches an edge, or goes all round a torus, so it needs its grid
}

// clusters groups the cells of b by the parts of envelope that they lie in.
// Cells within twice the rule's reach belong together, as they may share a neighbour.
func clusters(ctx context.Context, b, envelope board.Board, g rule.Grid, reach int64) ([]cluster, error) {
	marked, err := cellsOf(ctx, envelope)
	if err != nil {
		return nil, err
	}
	f := flood{grid: g, offsets: offsetsWithin(2 * reach), interior: board.Centred(g.Size()).Grow(-2 * reach), spots: make(map[board.Point]*spot, len(marked))}
	spots := make([]spot, len(marked))
	for i, c := range marked {
		if i%cellsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		spots[i].at, f.spots[c.at] = c.at, &spots[i]
	}
	for i := range spots {
		if spots[i].number == 0 {
			if err := f.fill(ctx, &spots[i]); err != nil {
				return nil, err
			}
		}
	}
	cells, err := cellsOf(ctx, b)
	for _, c := range cells {
		s := f.spots[c.at]
		into := &f.clusters[s.number-1]
		into.cells = append(into.cells, c)
		into.unwrapped = append(into.unwrapped, cell{s.unwrapped, c.state})
	}
	return f.clusters, err
}

// A flood fills one cluster after another, from cell to nearby cell.
type flood struct {
	grid     rule.Grid
	offsets  []board.Point // of the cells that belong with a cell
	interior board.Rect    // the cells that no edge is within reach of
	spots    map[board.Point]*spot
	clusters []cluster
	queue    []*spot
}

func offsetsWithin(gap int64) (offsets []board.Point) {
	for y := -gap; y <= gap; y++ {
		for x := -gap; x <= gap; x++ {
			offsets = append(offsets, board.Point{X: x, Y: y})
		}
	}
	return offsets
}

// A spot is a cell of the envelope.
type spot struct {
	at, unwrapped board.Point
	number        int // of its cluster, from 1
}

func (f *flood) fill(ctx context.Context, first *spot) error {
	var c cluster
	first.number, first.unwrapped = len(f.clusters)+1, first.at
	f.queue = append(f.queue[:0], first)
	for i := 0; i < len(f.queue); i++ {
		if i%cellsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		from := f.queue[i]
		interior := f.interior.Contains(from.at)
		c.needsGrid = c.needsGrid || !interior && !isPlainTorus(f.grid)
		for _, d := range f.offsets {
			at := from.at.Add(d)
			if !interior {
				at = f.across(from.at, d)
			}
			to, unwrapped := f.spots[at], from.unwrapped.Add(d)
			switch {
			case to == nil:
			case to.number == 0:
				to.number, to.unwrapped = first.number, unwrapped
				f.queue = append(f.queue, to)
			case to.unwrapped != unwrapped:
				c.needsGrid = true
			}
		}
	}
	f.clusters = append(f.clusters, c)
	return nil
}

// across moves by d near an edge, in two steps because a grid wraps only one. It
// stays where it is if the edge is dead.
func (f *flood) across(from, d board.Point) board.Point {
	at := from
	for _, step := range []board.Point{{X: d.X / 2, Y: d.Y / 2}, {X: d.X - d.X/2, Y: d.Y - d.Y/2}} {
		x, y, inside := f.grid.Wrap(at.X+step.X, at.Y+step.Y)
		if !inside {
			return from
		}
		at = board.Point{X: x, Y: y}
	}
	return at
}

// isPlainTorus reports whether crossing an edge of g is just a move by its size.
func isPlainTorus(g rule.Grid) bool {
	x, y := g.Shift()
	return g.Topology() == rule.Torus && x == 0 && y == 0
}
