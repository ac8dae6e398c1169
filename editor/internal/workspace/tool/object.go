package tool

import (
	"context"
	"errors"
	"fmt"
	"sort"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	// Cells that are this near share a neighbour, and so belong to one clump.
	clumpReach    = 2
	maxClumpCells = 1 << 17

	// An object such as a gun is several clumps. These bound the search for the rest of it.
	maxClumps      = 16
	maxGap         = 16
	maxObjectCells = 500
	maxPeriod      = 128
)

// ErrNoObject means that no cell is near enough to the cursor.
var ErrNoObject = errors.New("there is no object at the cursor")

// ObjectAt returns the object that has a cell nearest to a place, at most so far from it.
// That is the clump of cells there, with the fewest neighbouring clumps that make it
// repeat when it runs alone. If none do, it is that clump.
func ObjectAt(ctx context.Context, stepper *sim.Stepper, w sim.World, at board.Point, within int64) (board.Board, error) {
	clump, err := nearestClump(w.Board, board.Span(at, at), within)
	if err != nil || w.Rule.Family() == rule.Ant {
		return clump, err
	}
	object := clump
	for range maxClumps {
		if object.Occupied().Int64() > maxObjectCells {
			break
		}
		whole, repeats := repeated(ctx, stepper, sim.World{Board: object, Rule: w.Rule})
		if repeats {
			return object.Or(w.Board.And(whole)), nil
		}
		bounds, _ := object.Bounds()
		next, err := nearestClump(w.Board.Minus(object), bounds, maxGap)
		if err != nil {
			break
		}
		object = object.Or(next)
	}
	return clump, ctx.Err()
}

// repeated reports whether w comes back: in any place, or in its own box with more outside
// that, as a gun does. It returns w with any sparks that an oscillator has outside the box.
func repeated(ctx context.Context, stepper *sim.Stepper, w sim.World) (board.Board, bool) {
	w = identify.WithoutMarks(w)
	box, _ := w.Board.Bounds()
	later := w
	for period := int64(1); period <= maxPeriod; period++ {
		var err error
		later, err = stepper.Advance(ctx, later, 1)
		if err != nil || later.IsEmpty() {
			break
		}
		if isMoved(w.Board, later.Board) {
			return w.Board, true
		}
		if !later.Board.Crop(box).Equal(w.Board) {
			continue
		}
		// A shuttle that lacks its blocks also comes back, but not for long.
		muchLater, err := stepper.Advance(ctx, later, 8*period)
		if muchLater.Board.Equal(later.Board) {
			return later.Board, err == nil
		}
		return w.Board, err == nil && muchLater.Board.Crop(box).Equal(w.Board)
	}
	return w.Board, false
}

// isMoved reports whether two boards have the same cells, in any place.
func isMoved(a, b board.Board) bool {
	if a.Occupied() != b.Occupied() {
		return false
	}
	from, _ := b.Bounds()
	to, _ := a.Bounds()
	moved, err := b.Shift(to.Min.Sub(from.Min))
	return err == nil && moved.Equal(a)
}

// WithNeighbour returns an area that is grown to hold the nearest object outside it.
func WithNeighbour(ctx context.Context, stepper *sim.Stepper, w sim.World, area board.Rect) (board.Rect, error) {
	w.Board = w.Board.Clear(area)
	cell, found := nearestCell(w.Board, area, board.Limit/2)
	if !found {
		return area, errors.New("the selection holds every cell already")
	}
	object, err := ObjectAt(ctx, stepper, w, cell, 0)
	bounds, _ := object.Bounds()
	return area.Union(bounds), err
}

// nearestCell returns a cell of b that is nearest to an area, if any is within a distance.
func nearestCell(b board.Board, area board.Rect, within int64) (board.Point, bool) {
	around := func(distance int) board.Board { return b.Crop(area.Grow(int64(distance)).Intersect(board.Plane())) }
	distance := sort.Search(int(within), func(distance int) bool { return !around(distance).IsEmpty() })
	return around(distance).First()
}

// nearestClump returns the nearest cell to an area, and all that are joined to that.
func nearestClump(b board.Board, area board.Rect, within int64) (board.Board, error) {
	first, exists := nearestCell(b, area, within)
	if !exists {
		return board.Board{}, ErrNoObject
	}
	var (
		clump   board.Builder
		waiting []board.Point
		found   = map[board.Point]bool{}
	)
	visit := func(cell board.Point) {
		state := b.Get(cell)
		if state != 0 && !found[cell] {
			found[cell] = true
			clump.Set(cell, state)
			waiting = append(waiting, cell)
		}
	}
	visit(first)
	for next := 0; next < len(waiting); next++ {
		if len(waiting) > maxClumpCells {
			return board.Board{}, fmt.Errorf("the object has over %s cells; select it by its corners", words.Int(maxClumpCells))
		}
		around := board.Span(waiting[next], waiting[next]).Grow(clumpReach).Intersect(board.Plane())
		for y := around.Min.Y; y <= around.Max.Y; y++ {
			for x := around.Min.X; x <= around.Max.X; x++ {
				visit(board.Point{X: x, Y: y})
			}
		}
	}
	return clump.Board()
}

// LiftObject is Lift for some cells of w. Others that lie among them stay.
func LiftObject(w sim.World, object board.Board) (*Piece, error) {
	area, _ := object.Bounds()
	alone := w
	alone.Board, alone.Ants = object, nil
	p, err := NewPiece("the object", alone, area)
	all := Inside(w, area)
	staying := all
	staying.Board = all.Board.Minus(object)
	p.lifted = &lifting{area: area, cells: all, staying: staying}
	return p, err
}
