package tool

import (
	"context"

	"vie/sim/board"
)

// Tiled covers an area with copies of some cells, whose own corner is 0,0. The first is at
// the area's corner, and the others follow at a pitch.
func Tiled(ctx context.Context, cells board.Board, pitch board.Point, area board.Rect) (board.Board, error) {
	first, err := cells.Shift(area.Min)
	if err != nil {
		return board.Board{}, err
	}
	row, err := copiedAlong(ctx, first.Crop(area), board.Point{X: pitch.X}, area)
	if err != nil {
		return board.Board{}, err
	}
	return copiedAlong(ctx, row, board.Point{Y: pitch.Y}, area)
}

// copiedAlong copies cells across or down an area. It doubles what it has each time, so a
// billion copies take some thirty shifts.
func copiedAlong(ctx context.Context, cells board.Board, by board.Point, area board.Rect) (board.Board, error) {
	for by.X < area.Width() && by.Y < area.Height() && ctx.Err() == nil {
		further, err := cells.Crop(board.Rect{Min: area.Min, Max: area.Max.Sub(by)}).Shift(by)
		if err != nil {
			return board.Board{}, err
		}
		cells = cells.Or(further)
		if by.X > area.Width()/2 || by.Y > area.Height()/2 { // doubling it again could overflow
			break
		}
		by = by.Add(by)
	}
	return cells, ctx.Err()
}
