package action

import (
	"fmt"
	"slices"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func drawingActions() Section {
	return Section{"Drawing", OnBoard, []*Action{
		{Name: Toggle, Keys: keys("Space"), Help: "Draw the cell, or erase it", Hint: "draw", Changes: true, Do: plain(toggleCell)},
		{Name: "erase", Keys: keys("Backspace", "Delete"), Help: "Erase the cell, or the selection", Changes: true, Do: plain(erase)},
		{Name: Pen, Keys: keys("d"), Help: "Pen down or up: moving draws", Changes: true, Do: plain(togglePen)},
		{Name: "pen-up", In: WithPen, Keys: keys("Esc"), Help: "Lift the pen", Hint: "pen up", Overtakes: Travel, Do: plain(liftPen)},
		{Name: Paint, Keys: keys("Tab"), Help: "Draw with the next state, or state N; 0 is the eraser", Overtakes: Travel, Do: byCount(either(nextPaint, numberFrom(0), setPaint))},
		{Name: Palette, Keys: keys("Shift-Tab"), Help: "Choose that state by its name and colour", Overtakes: Travel, Do: plain(opens(PaletteDialog))},
		{Name: "line", Keys: keys(`\`), Help: "Start a line, or draw it", Changes: true, Do: shapeKey(tool.Line)},
		{Name: "rectangle", Keys: keys("]"), Help: "Start a rectangle, or draw it", Changes: true, Do: shapeKey(tool.Rectangle)},
		{Name: "filled", Keys: keys("|"), Help: "Start a filled rectangle, or draw it", Changes: true, Do: shapeKey(tool.Filled)},
		{Name: DrawShape, In: WithShape, Keys: keys("Enter", "Space"), Help: "Draw the line or rectangle", Hint: "draw", Changes: true, Do: plain(drawShape)},
		{Name: "drop-shape", In: WithShape, Keys: keys("Esc"), Help: "Give up the line or rectangle", Hint: "give up", Overtakes: Travel, Do: plain(dropShape)},
		{Name: Symmetry, Keys: keys("w"), Help: "Symmetry about the cursor: the next kind, or a named one", Overtakes: Travel, Do: either(nextSymmetry, oneOf("KIND", tool.SymmetryNames()), namedSymmetry)},
		{Name: Axis, Keys: keys("W"), Help: "Move the axis to the cursor; again, between cells", Overtakes: Travel, Do: plain(moveAxis)},
		{Name: Random, Keys: keys("R"), Help: "Fill the selection, the grid or the view at random", Changes: true, Do: either(randomFill, fillParameter, fillWith)},
		{Name: Fill, Keys: keys("%"), Help: "Set the fill's density, size and seed, and fill", Changes: true, Do: either(opens(FillDialog), fillParameter, fillWith)},
		{Name: Ant, Keys: keys("*"), Help: "Place an ant, or turn the one here", Changes: true, Do: plain(placeAnt)},
		{Name: RemoveAnt, Keys: keys("^"), Help: "Remove the ant here", Changes: true, Do: plain(removeAnt)},
	}}
}

func drawLine(c *Call, change sim.Change, from, to board.Point, state uint8) error {
	marks, err := tool.Shape{Kind: tool.Line, From: from}.Marks(to)
	if err != nil {
		return err
	}
	brush := c.Tab.Brush
	return c.editAtOnce(change, func(w sim.World) (sim.World, error) { return brush.Apply(w, marks, state), nil })
}

// drawWithPen draws from one cell to another if the pen is down.
func drawWithPen(c *Call, from, to board.Point) error {
	pen, down := c.Tab.Mode.(tool.Pen)
	if !down {
		return nil
	}
	return drawLine(c, sim.Change{Label: "stroke", Stroke: pen.Stroke}, from, to, c.Tab.Brush.Paint)
}

func setCell(c *Call, label string, state uint8) (Result, error) {
	at := c.Tab.Camera.Cursor
	c.Tab.Camera.ZoomToCells()
	return Result{}, drawLine(c, sim.Change{Label: label}, at, at, state)
}

func toggleCell(c *Call) (Result, error) {
	return setCell(c, "toggle", c.Tab.Brush.Toggled(c.Tab.World().Board.Get(c.Tab.Camera.Cursor)))
}

func erase(c *Call) (Result, error) {
	_, selected := c.Tab.Selection()
	if selected {
		return clearSubject(c)
	}
	return setCell(c, "erasing a cell", 0)
}

func togglePen(c *Call) (Result, error) {
	_, down := c.Tab.Mode.(tool.Pen)
	if down {
		return liftPen(c)
	}
	c.SetMode(tool.Pen{Stroke: c.Tab.NewStroke()})
	c.Tab.Camera.ZoomToCells()
	at := c.Tab.Camera.Cursor
	if err := drawWithPen(c, at, at); err != nil {
		return Result{}, err
	}
	return said("Pen down: moving draws, and %s lifts it", c.key(Pen))
}

func liftPen(c *Call) (Result, error) {
	c.SetMode(nil)
	return said("Pen up")
}

func nextPaint(c *Call) (Result, error) {
	return setPaint(c, Number((int(c.Tab.Brush.Paint)+1)%tool.Paints(c.Tab.World().Rule)))
}

func setPaint(c *Call, state Number) (Result, error) {
	brush, r := &c.Tab.Brush, c.Tab.World().Rule
	if int64(state) >= int64(tool.Paints(r)) {
		return Result{}, fmt.Errorf("%s has states 0 to %d to draw with", r, tool.Paints(r)-1)
	}
	brush.Paint = uint8(state)
	switch {
	case brush.Paint == 0:
		return said("The pen and the shapes now erase")
	case r.HasColours():
		return said("Drawing state %d: %s", state, words.State(r, brush.Paint))
	case r.Family() == rule.Ant:
		return said("Painting colour %d", brush.Paint)
	case brush.Paint == 1:
		return said("Drawing live cells")
	}
	return said("Drawing dying cells, in state %d", brush.Paint)
}

// shapeKey starts a shape, changes the kind of one that is started, or draws it.
func shapeKey(kind tool.ShapeKind) Body {
	return plain(func(c *Call) (Result, error) {
		shape, started := c.Tab.Mode.(tool.Shape)
		if started && shape.Kind == kind {
			return drawShape(c)
		}
		if !started {
			shape.From = c.Tab.Camera.Cursor
		}
		shape.Kind = kind
		c.SetMode(shape)
		return said("A %s from %s: move to its other end", kind, words.Point(shape.From))
	})
}

func drawShape(c *Call) (Result, error) {
	shape, brush := c.Tab.Mode.(tool.Shape), c.Tab.Brush
	marks, err := shape.Marks(c.Tab.Camera.Cursor)
	if err != nil {
		return Result{}, err
	}
	c.SetMode(nil)
	err = c.edit(sim.Change{Label: string(shape.Kind), Announce: "drew a " + string(shape.Kind)}, func(w sim.World) (sim.World, error) {
		return brush.Apply(w, marks, brush.Paint), nil
	})
	if err != nil {
		return Result{}, err
	}
	if brush.Paint == 0 {
		return said("Erased a %s of %s", shape.Kind, words.Cells(marks.Occupied()))
	}
	return said("Drew a %s of %s", shape.Kind, words.Cells(marks.Occupied()))
}

func dropShape(c *Call) (Result, error) {
	shape := c.Tab.Mode.(tool.Shape)
	c.SetMode(nil)
	return said("Gave up the %s", shape.Kind)
}

func nextSymmetry(c *Call) (Result, error) { return setSymmetry(c, c.Tab.Brush.Symmetry.Kind.Next()) }

func namedSymmetry(c *Call, name Text) (Result, error) {
	return setSymmetry(c, tool.SymmetryKind(slices.Index(tool.SymmetryNames(), string(name))))
}

func setSymmetry(c *Call, kind tool.SymmetryKind) (Result, error) {
	symmetry := c.Tab.Brush.Symmetry.WithKind(kind, c.Tab.Camera.Cursor)
	c.Tab.Brush.Symmetry = symmetry
	if kind == 0 {
		return said("%s", symmetry.Describe())
	}
	return said("%s; %s moves the axis", symmetry.Describe(), c.key(Axis))
}

func moveAxis(c *Call) (Result, error) {
	symmetry, cursor := &c.Tab.Brush.Symmetry, c.Tab.Camera.Cursor
	if symmetry.Kind == 0 {
		return Result{}, fmt.Errorf("there is no symmetry yet; %s starts one at %s", c.key(Symmetry), words.Point(cursor))
	}
	*symmetry = symmetry.WithAxis(cursor)
	return said("%s", symmetry.Describe())
}
