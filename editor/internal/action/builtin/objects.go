package builtin

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// The actions here take hold of cells with no corners to mark: by a key, or by a drag.

// objectAtCursor looks a few dots around, so that the cursor need not be on a live cell.
func objectAtCursor(c *action.Call) (board.Board, error) {
	const dots, furthestScale = 4, 40
	w, cam := c.Tab.World(), c.Tab.Camera
	return action.Await(c, action.Everything, "Finding the object", action.Studying, func(ctx context.Context, share job.Share) (board.Board, error) {
		stepper := sim.NewStepper(share.Memory)
		defer stepper.Close()
		return tool.ObjectAt(ctx, stepper, w, cam.Cursor, dots<<min(cam.Scale(), furthestScale))
	})
}

// selectObject starts afresh if the cursor has gone to another object. If cells are lifted,
// it lifts their neighbour with them.
func selectObject(c *action.Call, times int64) (action.Result, error) {
	piece := c.Tab.Piece()
	if piece != nil && piece.IsLifted() {
		if _, err := selectNeighbours(c, piece.LiftedFrom(), times); err != nil {
			return action.Result{}, err
		}
		return lift(c)
	}
	area, selected := c.Tab.Selection()
	object, err := objectAtCursor(c)
	if selected && errors.Is(err, tool.ErrNoObject) {
		return selectNeighbours(c, area, times)
	}
	if err != nil {
		return action.Result{}, err
	}
	bounds, _ := object.Bounds()
	if selected && area.Covers(bounds) {
		return selectNeighbours(c, area, times)
	}
	return selectNeighbours(c, bounds, times-1)
}

// selectNeighbours selects an area, and so many of the nearest objects with it.
func selectNeighbours(c *action.Call, area board.Rect, count int64) (action.Result, error) {
	w := c.Tab.World()
	all, err := action.Await(c, action.Everything, "Finding its neighbours", action.Studying, func(ctx context.Context, share job.Share) (grown board.Rect, err error) {
		stepper := sim.NewStepper(share.Memory)
		defer stepper.Close()
		grown = area
		for range count {
			grown, err = tool.WithNeighbour(ctx, stepper, w, grown)
			if err != nil || w.Board.Clear(grown).IsEmpty() {
				break
			}
		}
		return grown, err
	})
	if err != nil {
		return action.Result{}, err
	}
	result, err := selectArea(c, all)
	result.Text += fmt.Sprintf("; %s again adds the nearest object", c.KeyFor(SelectObject))
	return result, err
}

// liftSubject lifts the selection, or else the object at the cursor.
func liftSubject(c *action.Call) (action.Result, error) {
	_, selected := c.Tab.Selection()
	if selected {
		return lift(c)
	}
	if c.Tab.Piece() != nil {
		return action.Result{}, fmt.Errorf("a piece is floating already; %s places it", c.KeyFor(Place))
	}
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.Refresh()
	w := c.Tab.World()
	object, err := objectAtCursor(c)
	if errors.Is(err, tool.ErrNoObject) {
		err = fmt.Errorf("nothing is selected, and %w", err)
	}
	if err != nil {
		return action.Result{}, err
	}
	piece, err := tool.LiftObject(w, object)
	piece.Post = piece.Post.Of(w, c.Tab.Snapshot.Info)
	if err != nil {
		return action.Result{}, err
	}
	c.Tab.Camera.Cursor = piece.LiftedFrom().Min
	result, err := float(c, piece, nil)
	if len(c.Workspace.Tabs()) > 1 {
		result.Text += fmt.Sprintf("; %s takes a copy to the next tab", c.KeyFor(NextTab))
	}
	return result, err
}

// grab lifts the selection for the mouse, under which the view must hold still.
func grab(c *action.Call) (action.Result, error) {
	port := c.Tab.Camera.Port
	result, err := lift(c)
	c.Tab.Camera.Port = port
	return result, err
}

func carryBy(c *action.Call, by argument.Point) (action.Result, error) {
	oneCellADot := camera.Port{}
	steer(c).Cursor = camera.Clamp(oneCellADot.Moved(c.Tab.Piece().Start, board.Point(by)), c.Tab.World().Extent())
	return action.Result{}, nil
}

func putDown(c *action.Call) (action.Result, error) {
	cam := &c.Tab.Camera
	area := c.Tab.Piece().Box.Shift(cam.Cursor)
	clipboard := c.Workspace.Clipboard
	result, err := place(c)
	if err == nil {
		c.Tab.Mode, c.Workspace.Clipboard = tool.Selection{Area: area}, clipboard
		cam.Cursor = camera.Clamp(cam.Cursor, cam.Visible())
	}
	return result, err
}
