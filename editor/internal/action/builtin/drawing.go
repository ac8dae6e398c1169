package builtin

import (
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func drawingActions() action.Section {
	return action.Section{Title: "Drawing", In: action.OnBoard, Actions: []*action.Action{
		{Name: Toggle, Keys: keys("Space"), Help: "Draw the cell, or erase it", Hint: "draw", Changes: true, Do: action.Plain(toggleCell)},
		{Name: "erase", Keys: keys("Backspace", "Delete"), Help: "Erase the cell, or the selection", Changes: true, Do: action.Plain(erase)},
		{Name: Pen, Menu: menu("d d", "pen"), Help: "Pen down or up: moving draws", Changes: true, Unrepeatable: true, Do: action.Plain(togglePen)},
		{Name: "pen-up", In: action.WithPen, Keys: keys("Esc"), Help: "Lift the pen", Hint: "pen up", Overtakes: action.Travel, Do: action.Plain(liftPen)},
		{Name: Paint, Keys: keys("Tab"), Help: "Draw with the next state, or state N; 0 is the eraser", Overtakes: action.Travel, Do: action.ByCount(action.Either(nextPaint, argument.NumberFrom(0), setPaint))},
		{Name: "eraser", Menu: menu("d e", "eraser"), Help: "Make the pen and the shapes erase; again, draw", Overtakes: action.Travel, Do: action.Plain(toggleEraser)},
		{Name: Palette, Keys: keys("Shift-Tab"), Menu: menu("d c", "colour or state…"), Help: "Choose the state to draw by its name and colour", Overtakes: action.Travel, Do: action.Plain(action.Opening(action.PaletteDialog))},
		{Name: "line", Menu: menu("d l", "line"), Help: "Start a line, or draw it", Changes: true, Do: shapeKey(tool.Line)},
		{Name: "rectangle", Menu: menu("d r", "rectangle"), Help: "Start a rectangle, or draw it", Changes: true, Do: shapeKey(tool.Rectangle)},
		{Name: "filled", Menu: menu("d R", "filled rectangle"), Help: "Start a filled rectangle, or draw it", Changes: true, Do: shapeKey(tool.Filled)},
		{Name: DrawShape, In: action.WithShape, Keys: keys("Enter", "Space"), Help: "Draw the line or rectangle", Hint: "draw", Changes: true, Do: action.Plain(drawShape)},
		{Name: "drop-shape", In: action.WithShape, Keys: keys("Esc"), Help: "Give up the line or rectangle", Hint: "give up", Overtakes: action.Travel, Do: action.Plain(dropShape)},
		{Name: Symmetry, Menu: menu("d s", "symmetry"), Help: "Symmetry about the cursor: the next kind, or a named one", Overtakes: action.Travel, Do: action.Either(nextSymmetry, argument.OneOf("KIND", tool.SymmetryNames()), namedSymmetry)},
		{Name: Axis, Menu: menu("d x", "move its axis"), Help: "Move the axis to the cursor; again, between cells", Overtakes: action.Travel, Do: action.Plain(moveAxis)},
		{Name: Random, Keys: keys("R"), Menu: menu("d O", "random soup"), Help: "Fill the selection, the grid or the view at random", Changes: true, Do: action.Either(randomFill, fillParameter, fillWith)},
		{Name: Fill, Menu: menu("d o", "soup settings…"), Help: "Set the fill's density, size and seed, and fill", Changes: true, Do: action.Either(action.Opening(action.FillDialog), fillParameter, fillWith)},
		{Name: Ant, Menu: menu("d a", "place an ant"), Help: "Place an ant, or turn the one here", Changes: true, Do: action.Plain(placeAnt)},
		{Name: RemoveAnt, Menu: menu("d A", "remove the ant"), Help: "Remove the ant here", Changes: true, Do: action.Plain(removeAnt)},
	}}
}

func drawLine(c *action.Call, change sim.Change, from, to board.Point, state uint8) error {
	marks, err := tool.Shape{Kind: tool.Line, From: from}.Marks(to)
	if err != nil {
		return err
	}
	if c.Tab.Template != nil {
		return drawOnTemplate(c, marks, state, change.Stroke)
	}
	brush := c.Tab.Brush
	return c.EditAtOnce(change, func(w sim.World) (sim.World, error) { return brush.Apply(w, marks, state), nil })
}

// drawWithPen draws from one cell to another if the pen is down.
func drawWithPen(c *action.Call, from, to board.Point) error {
	pen, down := c.Tab.Mode.(tool.Pen)
	if !down {
		return nil
	}
	return drawLine(c, sim.Change{Label: "stroke", Stroke: pen.Stroke}, from, to, paintInHand(c))
}

func setCell(c *action.Call, label string, state uint8) (action.Result, error) {
	at := c.Tab.Camera.Cursor
	c.Tab.Camera.ZoomToCells()
	return action.Result{}, drawLine(c, sim.Change{Label: label}, at, at, state)
}

// paintInHand returns what the pen and the shapes draw.
func paintInHand(c *action.Call) uint8 {
	if c.Tab.Template != nil && c.Tab.Brush.Paint != 0 {
		return c.Tab.Template.Paint
	}
	return c.Tab.Brush.Paint
}

func toggleCell(c *action.Call) (action.Result, error) {
	if t := c.Tab.Template; t != nil {
		return setCell(c, "toggle", t.Toggled(c.Tab.Camera.Cursor))
	}
	return setCell(c, "toggle", c.Tab.Brush.Toggled(c.Tab.World().Board.Get(c.Tab.Camera.Cursor)))
}

func erase(c *action.Call) (action.Result, error) {
	area, selected := c.Tab.Selection()
	if t := c.Tab.Template; t != nil && selected {
		c.SetMode(nil)
		return markArea(c, board.Solid(area.Intersect(t.Box), 1), tool.Dead)
	}
	if selected {
		return clearSubject(c)
	}
	return setCell(c, "erasing a cell", 0)
}

func togglePen(c *action.Call) (action.Result, error) {
	_, down := c.Tab.Mode.(tool.Pen)
	if down {
		return liftPen(c)
	}
	c.SetMode(tool.Pen{Stroke: c.Tab.NewStroke()})
	c.Tab.Camera.ZoomToCells()
	at := c.Tab.Camera.Cursor
	if err := drawWithPen(c, at, at); err != nil {
		return action.Result{}, err
	}
	return action.Said("Pen down: moving draws, and %s lifts it", c.KeyFor(Pen))
}

func liftPen(c *action.Call) (action.Result, error) {
	c.SetMode(nil)
	return action.Said("Pen up")
}

// nextPaint goes round the states that can be drawn. The eraser is not among them.
func nextPaint(c *action.Call) (action.Result, error) {
	return setPaint(c, argument.Number(int(c.Tab.Brush.Paint)%(tool.Paints(c.Tab.World().Rule)-1)+1))
}

func toggleEraser(c *action.Call) (action.Result, error) {
	if c.Tab.Brush.Paint == 0 {
		return setPaint(c, 1)
	}
	return setPaint(c, 0)
}

func setPaint(c *action.Call, state argument.Number) (action.Result, error) {
	brush, r := &c.Tab.Brush, c.Tab.World().Rule
	if int64(state) >= int64(tool.Paints(r)) {
		return action.Result{}, fmt.Errorf("%s has states 0 to %d to draw with", r, tool.Paints(r)-1)
	}
	brush.Paint = uint8(state)
	switch {
	case brush.Paint == 0:
		return action.Said("The pen and the shapes now erase")
	case r.HasColours():
		return action.Said("Drawing state %d: %s", state, words.State(r, brush.Paint))
	case r.Family() == rule.Ant:
		return action.Said("Painting colour %d", brush.Paint)
	case brush.Paint == 1:
		return action.Said("Drawing live cells")
	}
	return action.Said("Drawing dying cells, in state %d", brush.Paint)
}

// shapeKey starts a shape, changes the kind of one that is started, or draws it.
func shapeKey(kind tool.ShapeKind) action.Body {
	return action.Plain(func(c *action.Call) (action.Result, error) {
		shape, started := c.Tab.Mode.(tool.Shape)
		if started && shape.Kind == kind {
			return drawShape(c)
		}
		if !started {
			shape.From = c.Tab.Camera.Cursor
		}
		shape.Kind = kind
		c.SetMode(shape)
		return action.Said("A %s from %s: move to its other end", kind, words.Point(shape.From))
	})
}

func drawShape(c *action.Call) (action.Result, error) {
	shape, brush := c.Tab.Mode.(tool.Shape), c.Tab.Brush
	marks, err := shape.Marks(c.Tab.Camera.Cursor)
	if err != nil {
		return action.Result{}, err
	}
	c.SetMode(nil)
	if c.Tab.Template != nil {
		return markArea(c, marks, paintInHand(c))
	}
	err = c.Edit(action.Little, sim.Change{Label: string(shape.Kind), Announce: "drew a " + string(shape.Kind)}, func(w sim.World) (sim.World, error) {
		return brush.Apply(w, marks, brush.Paint), nil
	})
	if err != nil {
		return action.Result{}, err
	}
	if brush.Paint == 0 {
		return action.Said("Erased a %s of %s", shape.Kind, words.Cells(marks.Occupied()))
	}
	return action.Said("Drew a %s of %s", shape.Kind, words.Cells(marks.Occupied()))
}

func dropShape(c *action.Call) (action.Result, error) {
	shape := c.Tab.Mode.(tool.Shape)
	c.SetMode(nil)
	return action.Said("Gave up the %s", shape.Kind)
}

func nextSymmetry(c *action.Call) (action.Result, error) {
	return setSymmetry(c, c.Tab.Brush.Symmetry.Kind.Next())
}

func namedSymmetry(c *action.Call, name argument.Text) (action.Result, error) {
	return setSymmetry(c, tool.SymmetryKind(slices.Index(tool.SymmetryNames(), string(name))))
}

func setSymmetry(c *action.Call, kind tool.SymmetryKind) (action.Result, error) {
	symmetry := c.Tab.Brush.Symmetry.WithKind(kind, c.Tab.Camera.Cursor)
	c.Tab.Brush.Symmetry = symmetry
	if kind == 0 {
		return action.Said("%s", symmetry.Describe())
	}
	return action.Said("%s; %s moves the axis", symmetry.Describe(), c.KeyFor(Axis))
}

func moveAxis(c *action.Call) (action.Result, error) {
	symmetry, cursor := &c.Tab.Brush.Symmetry, c.Tab.Camera.Cursor
	if symmetry.Kind == 0 {
		return action.Result{}, fmt.Errorf("there is no symmetry yet; %s starts one at %s", c.KeyFor(Symmetry), words.Point(cursor))
	}
	*symmetry = symmetry.WithAxis(cursor)
	return action.Said("%s", symmetry.Describe())
}
