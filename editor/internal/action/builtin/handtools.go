package builtin

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// The hand tools that code refers to.
const (
	CarryBy      action.Name = "carry-by"
	Grab         action.Name = "grab"
	PutDown      action.Name = "put-down"
	SelectObject action.Name = "select-object"
)

func handActions() action.Section {
	return action.Section{Title: "Less work by hand", In: action.OnBoard, Actions: []*action.Action{
		{Name: SelectObject, Menu: menu("e o", "select an object"), Help: "Select the object at the cursor; again, its neighbour too", Do: action.Counted(selectObject, 1)},
		{Name: "copies", Keys: keys("Ctrl-Y"), Menu: menu("e l", "earlier copies…"), Help: "Choose among the last ten things copied, and float it", Do: action.ByCount(action.Either(chooseCopy, argument.Positive, floatCopy))},
		{Name: "tile", Menu: menu("e t", "tile selection"), Help: "Tile the selection with the clipboard, or at a pitch", Needs: action.WithSelection, Changes: true, Do: action.Either(tileEdgeToEdge, argument.AnyPoint, tile)},
		{Name: "flood", Menu: menu("d f", "flood fill"), Help: "Fill the closed region at the cursor, or erase the joined cells", Changes: true, Do: action.Plain(flood)},
		{Name: "step-size", Menu: menu("r z", "step size…"), Help: "Set the generations in a step, and in a frame of a run", Changes: true, Overtakes: action.Edit, Do: action.ByCount(action.Needing(argument.Positive, setStepSize))},

		{Name: Grab, Hidden: true, Help: "Lift the selection, and hold the view still", Needs: action.WithSelection, Changes: true, Do: action.Plain(grab)},
		{Name: CarryBy, Hidden: true, Help: "Carry the piece so far from where it was lifted", Needs: action.WithPiece, Do: action.Needing(argument.AnyPoint, carryBy)},
		{Name: PutDown, Hidden: true, Help: "Place the piece, and select it", Needs: action.WithPiece, Changes: true, Do: action.Plain(putDown)},
	}}
}

var errNoCopies = errors.New("nothing has been copied yet")

func chooseCopy(c *action.Call) (action.Result, error) {
	if len(c.Workspace.Copies) == 0 {
		return action.Result{}, errNoCopies
	}
	list := action.List{Title: "Copied", Does: "float it", Headings: []string{"Copy", "Size", "Rule"}}
	for i, piece := range c.Workspace.Copies {
		name := fmt.Sprint(i+1, ". ", piece.Contents())
		list.Rows = append(list.Rows, action.Row{Columns: []string{name, words.Size(piece.Box), words.Rule(piece.First.Rule)}, Preview: &piece.First})
	}
	index, err := c.Choose(list)
	if err != nil {
		return action.Result{}, err
	}
	c.RecordAs(action.Invoke("copies").With(argument.Number(index + 1)))
	return floatCopy(c, argument.Number(index+1))
}

func floatCopy(c *action.Call, number argument.Number) (action.Result, error) {
	switch {
	case len(c.Workspace.Copies) == 0:
		return action.Result{}, errNoCopies
	case int64(number) > int64(len(c.Workspace.Copies)):
		return action.Result{}, fmt.Errorf("the list of copies ends at %d", len(c.Workspace.Copies))
	}
	return float(c, c.Workspace.Copies[number-1], nil)
}

func tileEdgeToEdge(c *action.Call) (action.Result, error) {
	if c.Workspace.Clipboard.Piece == nil {
		return action.Result{}, errNoCopies
	}
	box := c.Workspace.Clipboard.Piece.Box
	return tile(c, argument.Point{X: box.Width(), Y: box.Height()})
}

func tile(c *action.Call, pitch argument.Point) (action.Result, error) {
	// However large the area, it has no more distinct leaves than one tile has cells.
	const bytesForALeaf = 4096 // with its share of the nodes above
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	piece, r := c.Workspace.Clipboard.Piece, c.Tab.World().Rule
	switch {
	case piece == nil:
		return action.Result{}, errNoCopies
	case pitch.X < 1 || pitch.Y < 1:
		return action.Result{}, errors.New("a pitch is two numbers from 1 up: from one tile to the next, across and down")
	}
	bytes := min(area.Area().Float()/2, float64(pitch.X)*float64(pitch.Y)*bytesForALeaf)
	if bytes > float64(c.Workspace.Memory) {
		return action.Result{}, fmt.Errorf("%s is too large to tile within the memory limit", words.Size(area))
	}
	tiles, err := action.Await(c, action.Edit, "Tiling", action.Making(int64(bytes)), func(ctx context.Context, _ job.Share) (board.Board, error) {
		return tool.Tiled(ctx, tool.UnderRule(piece.Now, r).Board, board.Point(pitch), area)
	})
	if err != nil {
		return action.Result{}, err
	}
	return reshape(c, action.Little, "tiling", "Tiled the selection at a pitch of "+pitch.String(), func(w sim.World, area board.Rect) sim.World {
		w.Board = w.Board.Clear(area).Or(tiles)
		return w
	})
}

func flood(c *action.Call) (action.Result, error) {
	if c.Tab.Template != nil {
		return floodTemplate(c)
	}
	c.Tab.FixSelection()
	at, brush := c.Tab.Camera.Cursor, c.Tab.Brush
	walls, selected := c.Tab.Selection()
	if !selected {
		walls = c.Tab.World().Extent()
	}
	if !walls.Contains(at) {
		return action.Result{}, errors.New("the cursor is outside the selection")
	}
	var region board.Board
	var state uint8
	err := c.Edit(action.Little, sim.Change{Label: "flood fill", Announce: "made a flood fill"}, func(w sim.World) (_ sim.World, err error) {
		state = min(brush.Toggled(w.Board.Get(at)), brush.Paint)
		region, err = tool.Flood(w.Board, at, walls)
		return brush.Apply(w, region, state), err
	})
	switch {
	case err != nil:
		return action.Result{}, err
	case state == 0:
		return action.Said("Erased %s", words.Cells(region.Occupied()))
	}
	return action.Said("Filled %s", words.Cells(region.Occupied()))
}

func setStepSize(c *action.Call, size argument.Number) (action.Result, error) {
	if size > sim.MaxStepSize {
		return action.Result{}, errors.New("a step is at most 2^30 generations")
	}
	c.Tab.State.SetStepSize(int64(size))
	c.Tab.Peers.Announce("set the step size to " + words.Int(int64(size)))
	if size == 1 {
		return action.Said("Each step is one generation")
	}
	return action.Said("Each step is %s generations, and the speed counts steps", words.Int(int64(size)))
}

// takeSteps goes on or back by so many of the step size.
func takeSteps(c *action.Call, steps int64) (action.Result, error) {
	size := c.Tab.Snapshot.StepSize
	return step(c, max(-board.Limit/size, min(steps, board.Limit/size))*size)
}
