package action

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
)

// The actions here take hold of cells with no corners to mark: by a key, or by a drag.

// objectAtCursor looks a few dots around, so that the cursor need not be on a live cell.
func objectAtCursor(c *Call) (board.Board, error) {
	const dots, furthestScale = 4, 40
	w, cam, stepper := c.Tab.World(), c.Tab.Camera, c.newStepper()
	return await(c, Everything, "Finding the object", func(ctx context.Context, _ progress) (board.Board, error) {
		defer stepper.Close()
		return tool.ObjectAt(ctx, stepper, w, cam.Cursor, dots<<min(cam.Scale(), furthestScale))
	})
}

// selectObject starts afresh if the cursor has gone to another object. If cells are lifted,
// it lifts their neighbour with them.
func selectObject(c *Call, times int64) (Result, error) {
	piece := c.Tab.Piece()
	if piece != nil && piece.IsLifted() {
		if _, err := selectNeighbours(c, piece.LiftedFrom(), times); err != nil {
			return Result{}, err
		}
		return lift(c)
	}
	area, selected := c.Tab.Selection()
	object, err := objectAtCursor(c)
	if selected && errors.Is(err, tool.ErrNoObject) {
		return selectNeighbours(c, area, times)
	}
	if err != nil {
		return Result{}, err
	}
	bounds, _ := object.Bounds()
	if selected && area.Covers(bounds) {
		return selectNeighbours(c, area, times)
	}
	return selectNeighbours(c, bounds, times-1)
}

// selectNeighbours selects an area, and so many of the nearest objects with it.
func selectNeighbours(c *Call, area board.Rect, count int64) (Result, error) {
	w, stepper := c.Tab.World(), c.newStepper()
	area, err := await(c, Everything, "Finding its neighbours", func(ctx context.Context, _ progress) (grown board.Rect, err error) {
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
		return Result{}, err
	}
	result, err := selectArea(c, area)
	result.Text += fmt.Sprintf("; %s again adds the nearest object", c.key(SelectObject))
	return result, err
}

// liftSubject lifts the selection, or else the object at the cursor.
func liftSubject(c *Call) (Result, error) {
	_, selected := c.Tab.Selection()
	if selected {
		return lift(c)
	}
	if c.Tab.Piece() != nil {
		return Result{}, fmt.Errorf("a piece is floating already; %s places it", c.key(Place))
	}
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.refresh()
	w := c.Tab.World()
	object, err := objectAtCursor(c)
	if errors.Is(err, tool.ErrNoObject) {
		err = fmt.Errorf("nothing is selected, and %w", err)
	}
	if err != nil {
		return Result{}, err
	}
	piece, err := tool.LiftObject(w, object)
	if err != nil {
		return Result{}, err
	}
	c.Tab.Camera.Cursor = piece.LiftedFrom().Min
	result, err := float(c, piece, nil)
	if len(c.Tabs()) > 1 {
		result.Text += fmt.Sprintf("; %s takes a copy to the next tab", c.key(NextTab))
	}
	return result, err
}

// grab lifts the selection for the mouse, under which the view must hold still.
func grab(c *Call) (Result, error) {
	port := c.Tab.Camera.Port
	result, err := lift(c)
	c.Tab.Camera.Port = port
	return result, err
}

func carryBy(c *Call, by Point) (Result, error) {
	oneCellADot := camera.Port{}
	steer(c).Cursor = camera.Clamp(oneCellADot.Moved(c.Tab.Piece().Start, board.Point(by)), c.Tab.World().Extent())
	return Result{}, nil
}

func putDown(c *Call) (Result, error) {
	cam := &c.Tab.Camera
	area := c.Tab.Piece().Box.Shift(cam.Cursor)
	clipboard := c.Clipboard
	result, err := place(c)
	if err == nil {
		c.Tab.Mode, c.Clipboard = tool.Selection{Area: area}, clipboard
		cam.Cursor = camera.Clamp(cam.Cursor, cam.Visible())
	}
	return result, err
}
