// Package stitch runs a grid whose edges are joined on HashLife, which knows only the
// plane. It lays copies of the board in a margin around the grid, turned or mirrored
// as the edges join, advances for as long as the margin is wide, and trims.
package stitch

import (
	"context"
	"math/bits"

	"vie/sim/board"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/rule"
)

// maxMargin bounds the copies around a grid, and so a leap near its edge.
const maxMargin = 256

// Cost is about how many nanoseconds it takes to lay the copies, at the least.
const Cost = 30000

// Hashed is HashLife, fitted to a grid. Its methods are those of hashlife.Engine.
type Hashed interface {
	Load(ctx context.Context, b board.Board, generation int64) error
	Advance(ctx context.Context, n int64) (int64, error)
	Board(ctx context.Context) (board.Board, error)
	Close()
	Tidy(easy bool)
	Sweep(ctx context.Context, n int64) ([]hashlife.Figures, error)
	TakeWork() hashlife.Work
	ShortenLeaps()
}

// Fit makes a new engine for r run on any grid. Closing the result closes that engine.
func Fit(plane *hashlife.Engine, r rule.Rule, g rule.Grid) Hashed {
	extent := board.Centred(g.Size())
	if g.Topology() == rule.Bounded {
		plane.Confine(extent)
	}
	if !IsNeeded(g) {
		return plane
	}
	return &engine{plane: plane, grid: g, extent: extent, copies: copiesAround(g), margin: Margin(r, g), alternates: r.Alternates()}
}

// IsNeeded reports whether a grid has edges that are joined.
func IsNeeded(g rule.Grid) bool {
	return g.Topology() != rule.Infinite && g.Topology() != rule.Bounded
}

// An engine runs one rule on one such grid.
type engine struct {
	plane      *hashlife.Engine
	grid       rule.Grid
	extent     board.Rect
	copies     []gridCopy
	margin     int64
	alternates bool

	board      board.Board
	generation int64
}

// Margin returns how many generations HashLife goes at once while cells are near an
// edge. A turned copy evolves as the board does only if the rule does not notice the
// turn. If it does, the copies are good for just one generation.
func Margin(r rule.Rule, g rule.Grid) int64 {
	for _, side := range []board.Point{{X: 1}, {Y: 1}} {
		orientation, _ := copyAt(g, side.X, side.Y)
		if orientation != 0 && !actsAlike(r, orientation) {
			return 1
		}
	}
	extent := board.Centred(g.Size())
	return powerOfTwo(min(maxMargin, extent.Width(), extent.Height()))
}

// powerOfTwo rounds down to a length that HashLife leaps quickly.
func powerOfTwo(n int64) int64 { return 1 << (bits.Len64(uint64(n)) - 1) }

// Close gives back the engine's memory.
func (e *engine) Close() { e.plane.Close() }

// Tidy is the plane's.
func (e *engine) Tidy(easy bool) { e.plane.Tidy(easy) }

// Sweep does nothing, since it would count the copies.
func (e *engine) Sweep(context.Context, int64) ([]hashlife.Figures, error) { return nil, nil }

// TakeWork is the plane's.
func (e *engine) TakeWork() hashlife.Work { return e.plane.TakeWork() }

// ShortenLeaps is the plane's.
func (e *engine) ShortenLeaps() { e.plane.ShortenLeaps() }

// Load replaces the cells.
func (e *engine) Load(_ context.Context, b board.Board, generation int64) error {
	e.board, e.generation = b.Crop(e.extent), generation
	return nil
}

// Board returns the cells.
func (e *engine) Board(context.Context) (board.Board, error) { return e.board, nil }

// Advance goes on by at least one generation and at most n, and says how many.
// After an error the cells are as they were.
func (e *engine) Advance(ctx context.Context, n int64) (int64, error) {
	start, longest, err := e.surround(n)
	if err != nil {
		return 0, err
	}
	if err := e.plane.Load(ctx, start, e.generation); err != nil {
		return 0, err
	}
	done, err := e.plane.Advance(ctx, longest)
	if err != nil {
		return 0, err
	}
	next, err := e.plane.Board(ctx)
	if err != nil {
		return 0, err
	}
	next = next.Crop(e.extent)
	if next.Equal(e.board) && (done%2 == 0 || !e.alternates) { // so it will be after each such leap
		done *= n / done
	}
	e.board, e.generation = next, e.generation+done
	return done, nil
}

// surround returns a plane that acts as the grid does, and for how long, up to n.
func (e *engine) surround(n int64) (board.Board, int64, error) {
	room, margin := e.room(n), min(n, e.margin)
	switch {
	case room == n:
		return e.board, n, nil
	case room >= margin:
		return e.board, powerOfTwo(room), nil
	}
	surrounded, area := e.board, e.extent
	width, height := e.grid.Size()
	if width > 0 {
		area.Min.X, area.Max.X = area.Min.X-margin, area.Max.X+margin
	}
	if height > 0 {
		area.Min.Y, area.Max.Y = area.Min.Y-margin, area.Max.Y+margin
	}
	for _, c := range e.copies {
		part, err := c.within(e.board, e.extent, area)
		if err != nil {
			return board.Board{}, 0, err
		}
		surrounded = surrounded.Or(part)
	}
	return surrounded, margin, nil
}

// room returns for how many of n generations no cell can pass an edge.
func (e *engine) room(n int64) int64 {
	bounds, occupied := e.board.Bounds()
	width, height := e.grid.Size()
	if occupied && width > 0 {
		n = min(n, bounds.Min.X-e.extent.Min.X, e.extent.Max.X-bounds.Max.X)
	}
	if occupied && height > 0 {
		n = min(n, bounds.Min.Y-e.extent.Min.Y, e.extent.Max.Y-bounds.Max.Y)
	}
	return n
}
