package action

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// The hand tools that code refers to.
const (
	CarryBy      Name = "carry-by"
	Grab         Name = "grab"
	PutDown      Name = "put-down"
	SelectObject Name = "select-object"
)

func handActions() Section {
	return Section{"Less work by hand", OnBoard, []*Action{
		{Name: SelectObject, Keys: keys("$"), Help: "Select the object at the cursor; again, its neighbour too", Do: counted(selectObject, 1)},
		{Name: "copies", Keys: keys("Ctrl-Y"), Help: "Choose among the last ten things copied, and float it", Do: byCount(either(chooseCopy, positiveParameter, floatCopy))},
		{Name: "tile", Help: "Tile the selection with the clipboard, or at a pitch", Needs: WithSelection, Changes: true, Do: either(tileEdgeToEdge, pointParameter, tile)},
		{Name: "flood", Keys: keys("Ctrl-F"), Help: "Fill the closed region at the cursor, or erase the joined cells", Changes: true, Do: plain(flood)},
		{Name: "step-size", Keys: keys("Ctrl-G"), Help: "Set the generations in a step, and in a frame of a run", Changes: true, Overtakes: Edit, Do: byCount(needing(positiveParameter, setStepSize))},

		{Name: Grab, Hidden: true, Help: "Lift the selection, and hold the view still", Needs: WithSelection, Changes: true, Do: plain(grab)},
		{Name: CarryBy, Hidden: true, Help: "Carry the piece so far from where it was lifted", Needs: WithPiece, Do: needing(pointParameter, carryBy)},
		{Name: PutDown, Hidden: true, Help: "Place the piece, and select it", Needs: WithPiece, Changes: true, Do: plain(putDown)},
	}}
}

var errNoCopies = errors.New("nothing has been copied yet")

func chooseCopy(c *Call) (Result, error) {
	if len(c.Copies) == 0 {
		return Result{}, errNoCopies
	}
	list := List{Title: "Copied", Does: "float it", Headings: []string{"Copy", "Size", "Rule"}}
	for i, piece := range c.Copies {
		name := fmt.Sprint(i+1, ". ", piece.Contents())
		list.Rows = append(list.Rows, Row{Columns: []string{name, words.Size(piece.Box), words.Rule(piece.First.Rule)}, Preview: &piece.First})
	}
	index, err := c.choose(list)
	if err != nil {
		return Result{}, err
	}
	c.recordAs(Invoke("copies").With(Number(index + 1)))
	return floatCopy(c, Number(index+1))
}

func floatCopy(c *Call, number Number) (Result, error) {
	switch {
	case len(c.Copies) == 0:
		return Result{}, errNoCopies
	case int64(number) > int64(len(c.Copies)):
		return Result{}, fmt.Errorf("the list of copies ends at %d", len(c.Copies))
	}
	return float(c, c.Copies[number-1], nil)
}

func tileEdgeToEdge(c *Call) (Result, error) {
	if c.Clipboard.Piece == nil {
		return Result{}, errNoCopies
	}
	box := c.Clipboard.Piece.Box
	return tile(c, Point{X: box.Width(), Y: box.Height()})
}

func tile(c *Call, pitch Point) (Result, error) {
	// However large the area, it has no more distinct leaves than one tile has cells.
	const bytesForALeaf = 4096 // with its share of the nodes above
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	piece, r := c.Clipboard.Piece, c.Tab.World().Rule
	switch {
	case piece == nil:
		return Result{}, errNoCopies
	case pitch.X < 1 || pitch.Y < 1:
		return Result{}, errors.New("a pitch is two numbers from 1 up: from one tile to the next, across and down")
	}
	bytes := min(area.Area().Float()/2, float64(pitch.X)*float64(pitch.Y)*bytesForALeaf)
	if bytes > float64(c.Memory) {
		return Result{}, fmt.Errorf("%s is too large to tile within the memory limit", words.Size(area))
	}
	c.willTake(int64(bytes))
	tiles, err := await(c, Edit, "Tiling", func(ctx context.Context, _ progress) (board.Board, error) {
		return tool.Tiled(ctx, tool.UnderRule(piece.Now, r).Board, board.Point(pitch), area)
	})
	if err != nil {
		return Result{}, err
	}
	return reshape(c, "tiling", "Tiled the selection at a pitch of "+pitch.String(), func(w sim.World, area board.Rect) sim.World {
		w.Board = w.Board.Clear(area).Or(tiles)
		return w
	})
}

func flood(c *Call) (Result, error) {
	c.Tab.FixSelection()
	at, brush := c.Tab.Camera.Cursor, c.Tab.Brush
	walls, selected := c.Tab.Selection()
	if !selected {
		walls = c.Tab.World().Extent()
	}
	if !walls.Contains(at) {
		return Result{}, errors.New("the cursor is outside the selection")
	}
	var region board.Board
	var state uint8
	err := c.edit(sim.Change{Label: "flood fill", Announce: "made a flood fill"}, func(w sim.World) (_ sim.World, err error) {
		state = min(brush.Toggled(w.Board.Get(at)), brush.Paint)
		region, err = tool.Flood(w.Board, at, walls)
		return brush.Apply(w, region, state), err
	})
	switch {
	case err != nil:
		return Result{}, err
	case state == 0:
		return said("Erased %s", words.Cells(region.Occupied()))
	}
	return said("Filled %s", words.Cells(region.Occupied()))
}

func setStepSize(c *Call, size Number) (Result, error) {
	if size > sim.MaxStepSize {
		return Result{}, errors.New("a step is at most 2^30 generations")
	}
	c.Tab.State.SetStepSize(int64(size))
	c.Tab.Peers.Announce("set the step size to " + words.Int(int64(size)))
	if size == 1 {
		return said("Each step is one generation")
	}
	return said("Each step is %s generations, and the speed counts steps", words.Int(int64(size)))
}

// takeSteps goes on or back by so many of the step size.
func takeSteps(c *Call, steps int64) (Result, error) {
	size := c.Tab.Snapshot.StepSize
	return step(c, max(-board.Limit/size, min(steps, board.Limit/size))*size)
}
