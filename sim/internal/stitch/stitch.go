// Package stitch runs a grid with edges on HashLife, for grids too large or too
// empty to step cell by cell: a tube, or a torus two billion cells a side. It lays
// what lies across each edge around the board, advances, and trims.
package stitch

import (
	"cmp"
	"context"

	"vie/sim/board"
	"vie/sim/internal/hashlife"
	"vie/sim/internal/kernel"
	"vie/sim/rule"
)

// maxMargin bounds the copy around a torus, and so a leap near its edge.
const maxMargin = 256

// An Engine runs one rule on one grid. It must be closed.
type Engine struct {
	plane      *hashlife.Engine
	grid       rule.Grid
	extent     board.Rect
	limit      int64
	board      board.Board
	generation int64
}

// New returns an engine that takes at most so many bytes.
func New(r rule.Rule, g rule.Grid, set kernel.Set, limit int64) *Engine {
	return &Engine{plane: hashlife.New(r, set, limit), grid: g, extent: board.Centred(g.Size()), limit: limit}
}

// Close gives back the engine's memory.
func (e *Engine) Close() { e.plane.Close() }

// Tidy is the plane's.
func (e *Engine) Tidy(easy bool) { e.plane.Tidy(easy) }

// Load replaces the cells.
func (e *Engine) Load(_ context.Context, b board.Board, generation int64) error {
	e.board, e.generation = b.Crop(e.extent), generation
	return nil
}

// Board returns the cells.
func (e *Engine) Board(context.Context) (board.Board, error) { return e.board, nil }

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *Engine) Advance(ctx context.Context, n int64) (int64, error) {
	start, n, err := e.surround(ctx, n)
	if err == nil {
		err = e.plane.Load(ctx, start, e.generation)
	}
	if err == nil {
		n, err = e.plane.Advance(ctx, n)
	}
	if err == nil {
		start, err = e.plane.Board(ctx)
	}
	if err != nil {
		return 0, err
	}
	e.board, e.generation = start.Crop(e.extent), e.generation+n
	return n, nil
}

// surround returns a plane that acts as the grid does, and for how long, up to n.
func (e *Engine) surround(ctx context.Context, n int64) (board.Board, int64, error) {
	bounds, occupied := e.board.Bounds()
	if !occupied {
		return e.board, n, nil
	}
	room, margin := n, min(n, maxMargin)
	width, height := e.grid.Size()
	if width > 0 {
		room, margin = min(room, bounds.Min.X-e.extent.Min.X, e.extent.Max.X-bounds.Max.X), min(margin, width)
	}
	if height > 0 {
		room, margin = min(room, bounds.Min.Y-e.extent.Min.Y, e.extent.Max.Y-bounds.Max.Y), min(margin, height)
	}
	topology := e.grid.Topology()
	switch {
	case topology == rule.Torus && room < margin:
		b, err := e.tiled(margin)
		return b, margin, err
	case room > 0 || topology == rule.Bounded:
		return e.board, max(room, 1), nil
	}
	b, err := e.bordered(ctx)
	return b, 1, err
}

// tiled repeats a torus over a margin around it.
func (e *Engine) tiled(margin int64) (board.Board, error) {
	width, height := e.grid.Size()
	shiftX, shiftY := e.grid.Shift()
	out := e.board
	// A shift of nearly a side brings the second ring of copies within reach.
	for i := int64(-2); i <= 2; i++ {
		for j := int64(-2); j <= 2; j++ {
			if i != 0 && width == 0 || j != 0 && height == 0 {
				continue
			}
			move := board.Point{X: i*width - j*shiftX, Y: j*height - i*shiftY}
			part, err := e.board.Crop(e.extent.Grow(margin).Shift(board.Point{}.Sub(move))).Shift(move)
			if err != nil {
				return out, err
			}
			out = out.Or(part)
		}
	}
	return out, nil
}

// bordered adds a border of one cell, for edges that twist or fold.
func (e *Engine) bordered(ctx context.Context) (board.Board, error) {
	border := board.Builder{Memory: e.limit}
	for cell := range e.board.Clear(e.extent.Grow(-1)).Living().Cells() {
		if ctx.Err() != nil || border.Err() != nil {
			break
		}
		// Wrap has no inverse, but a cell's ghosts stand beside its neighbours.
		e.outside(cell, func(_, neighbour board.Point) {
			e.outside(neighbour, func(ghost, source board.Point) {
				if source == cell {
					border.Set(ghost, 1)
				}
			})
		})
	}
	ghosts, err := border.Board()
	return e.board.Or(ghosts), cmp.Or(ctx.Err(), err)
}

// outside visits the neighbours of p that lie beyond the edge, each with the cell
// that it stands for.
func (e *Engine) outside(p board.Point, visit func(ghost, source board.Point)) {
	for i := range int64(9) {
		ghost := p.Add(board.Point{X: i%3 - 1, Y: i/3 - 1})
		if !e.extent.Contains(ghost) {
			x, y, _ := e.grid.Wrap(ghost.X, ghost.Y)
			visit(ghost, board.Point{X: x, Y: y})
		}
	}
}
