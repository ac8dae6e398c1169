package builtin

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/identify"
)

// The actions here carry a piece to a place that they work out.

// slide moves a floating ship to where it would be so many periods later, in the same phase.
func slide(c *action.Call, periods int64) (action.Result, error) {
	const longestPeriod = 1 << 14
	piece := c.Tab.Piece()
	alone := tool.UnderRule(piece.Now, c.Tab.World().Rule)
	ship, err := action.Await(c, action.Edit, "Finding the lane", action.Running(alone.Board), func(ctx context.Context, share job.Share) (identify.Result, error) {
		return identify.Identify(ctx, alone, identify.Budget{Memory: share.Memory, Generations: longestPeriod})
	})
	if err != nil {
		return action.Result{}, err
	}
	if ship.Kind != identify.Spaceship {
		return action.Result{}, fmt.Errorf("%s is not a ship on this board, so it has no lane", piece.Name)
	}
	periods = max(-board.Limit/ship.Period, min(periods, board.Limit/ship.Period))
	by := board.Point{X: ship.Drift.X * periods, Y: ship.Drift.Y * periods}
	oneCellADot := camera.Port{}
	if !c.Tab.World().Extent().Contains(oneCellADot.Moved(c.Tab.Camera.Cursor, by)) {
		return action.Result{}, errors.New("its lane leaves the grid there")
	}
	if _, err := moveBy(c, argument.Point(by)); err != nil {
		return action.Result{}, err
	}
	way := "on"
	if periods < 0 {
		way, periods = "back", -periods
	}
	return action.Said("Slid %s %s along its lane", words.Plural(words.Int(periods*ship.Period), "generation"), way)
}

// pasteInPlace floats the piece where it lay on the board, or in the file, that it came from.
func pasteInPlace(c *action.Call) (action.Result, error) {
	if c.Tab.Piece() != nil {
		c.SetMode(nil)
	}
	if piece := c.Workspace.Clipboard.Piece; piece != nil {
		if _, err := jump(c, argument.Point(piece.Home)); err != nil {
			return action.Result{}, err
		}
	}
	return pasteClipboard(c)
}
