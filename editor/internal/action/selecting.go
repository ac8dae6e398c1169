package action

import (
	"context"
	"errors"
	"strings"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

func selectingActions() Section {
	return Section{"Selecting and reshaping", OnBoard, []*Action{
		{Name: Select, Keys: keys("v"), Help: "Start a selection; again, fix its corner", Overtakes: Travel, Do: plain(toggleSelection)},
		{Name: "select-all", Keys: keys("a"), Help: "Select the whole pattern", Do: plain(selectAll)},
		{Name: Deselect, In: WithSelection, Keys: keys("Esc"), Help: "Drop the selection", Hint: "deselect", Overtakes: Travel, Do: plain(deselect)},
		{Name: "copy", Keys: keys("y"), Help: "Copy the selection or the board", Hint: "copy", HintIn: WithSelection, Do: plain(copySubject)},
		{Name: "cut", Keys: keys("x"), Help: "Cut the selection", Hint: "cut", HintIn: WithSelection, Needs: WithSelection, Changes: true, Do: plain(cut)},
		{Name: Paste, Keys: keys("P"), Help: "Float what was last copied or dropped", Do: plain(pasteClipboard)},
		{Name: "move", Keys: keys("M"), Help: "Lift the selection, or the object at the cursor, to carry it", Hint: "move", HintIn: WithSelection, Changes: true, Do: plain(liftSubject)},
		{Name: Clear, Keys: keys("c"), Help: "Clear the selection, or start again with an empty board", Hint: "clear", HintIn: WithSelection, Changes: true, Do: plain(clearSubject)},
		{Name: "clear-outside", Keys: keys("O"), Help: "Clear all but the selection", Needs: WithSelection, Changes: true, Do: plain(clearOutside)},
		{Name: "shrink", Keys: keys("S"), Help: "Shrink the selection to its cells", Needs: WithSelection, Do: plain(shrinkSelection)},
		{Name: "invert", Keys: keys("~"), Help: "Invert the selection", Needs: WithSelection, Changes: true, Do: plain(invert)},
		{Name: Advance, Keys: keys(";"), Help: "Advance the selection alone", Needs: WithSelection, Changes: true, Do: counted(advanceSelection, 1)},
		{Name: "turn", Aliases: []Name{"rotate"}, Keys: keys(">"), Help: "Rotate the piece, selection or board clockwise", Hint: "turn", HintIn: WithSelection | WithPiece, Destroys: true, Do: orient(board.Clockwise, "turn", "Turned")},
		{Name: "turn-back", Keys: keys("<"), Help: "Rotate it anticlockwise", Destroys: true, Do: orient(board.Anticlockwise, "turn", "Turned")},
		{Name: "mirror-x", Aliases: []Name{"flip"}, Keys: keys("X"), Help: "Flip it left to right", Hint: "flip", HintIn: WithPiece, Destroys: true, Do: orient(board.MirrorX, "mirror", "Mirrored")},
		{Name: "mirror-y", Keys: keys("Y"), Help: "Flip it top to bottom", Destroys: true, Do: orient(board.MirrorY, "mirror", "Mirrored")},
		{Name: ShowText, Keys: keys("V"), Help: "Show it as RLE on a bare screen, to copy by hand", Do: plain(showText)},
		{Name: "keep", Help: "Add the selection or the board to your library", Do: needing(textParameter("NAME"), keepInLibrary)},
	}}
}

func toggleSelection(c *Call) (Result, error) {
	selection, _ := c.Tab.Mode.(tool.Selection)
	if selection.Stretching {
		c.Tab.FixSelection()
		return said("The selection is fixed, and the cursor free")
	}
	c.SetMode(tool.StartSelection(c.Tab.Camera.Cursor))
	return said("Selecting: move to the other corner")
}

func deselect(c *Call) (Result, error) {
	c.SetMode(nil)
	return said("Nothing is selected")
}

func selectArea(c *Call, area board.Rect) (Result, error) {
	selection := tool.Selection{Area: area}
	c.SetMode(selection)
	return Result{Text: selection.Describe(c.Tab.World())}, nil
}

func selectAll(c *Call) (Result, error) {
	bounds, occupied := c.Tab.World().Bounds()
	if !occupied {
		return Result{}, workspace.ErrEmptyBoard
	}
	return selectArea(c, bounds)
}

func shrinkSelection(c *Call) (Result, error) {
	area, _ := c.Tab.Selection()
	bounds, occupied := tool.Inside(c.Tab.World(), area).Bounds()
	if !occupied {
		return Result{}, errors.New("the selection holds no cells")
	}
	return selectArea(c, bounds)
}

func subjectName(c *Call) string {
	_, selected := c.Tab.Selection()
	if selected {
		return "the selection"
	}
	return "the board"
}

// reshape edits the selected area, and says what it did.
func reshape(c *Call, label, done string, change func(sim.World, board.Rect) sim.World) (Result, error) {
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	err := c.edit(sim.Change{Label: label, Announce: strings.ToLower(done)}, func(w sim.World) (sim.World, error) { return change(w, area), nil })
	if err != nil {
		return Result{}, err
	}
	return said("%s; %s takes it back", done, c.key(Undo))
}

// clearSubject starts again if it would leave nothing.
func clearSubject(c *Call) (Result, error) {
	area, selected := c.Tab.Selection()
	w := c.Tab.World()
	bounds, occupied := w.Bounds()
	coversAll := occupied && area.Covers(bounds)
	switch {
	case selected && !coversAll:
		return reshape(c, "clear", "Cleared the selection", tool.Outside)
	case !occupied && w.Generation == 0 && c.Tab.Snapshot.Info.Equal(sim.Info{}):
		return Result{}, workspace.ErrEmptyBoard
	}
	c.Tab.FixSelection()
	if err := c.Tab.StartAgain(sim.Change{Label: "clear", Announce: "cleared the board"}, board.Board{}, nil); err != nil {
		return Result{}, err
	}
	return said("Cleared the board, back at generation 0; %s takes it back", c.key(Undo))
}

func clearOutside(c *Call) (Result, error) {
	return reshape(c, "clear", "Cleared all but the selection", tool.Inside)
}

func invert(c *Call) (Result, error) {
	area, _ := c.Tab.Selection()
	c.willCopy(c.Tab.World().Board, area)
	return reshape(c, "invert", "Inverted the selection", tool.Inverted)
}

// orient turns or mirrors the piece, else the selection, else the whole pattern.
func orient(o board.Orientation, label, pastTense string) Body {
	return plain(func(c *Call) (Result, error) {
		if c.Tab.Piece() != nil {
			return orientPiece(c, o, pastTense)
		}
		box, err := c.Tab.Subject()
		if err != nil {
			return Result{}, err
		}
		c.Tab.FixSelection()
		_, selected := c.Tab.Selection()
		var newBox board.Rect
		c.willCopy(c.Tab.World().Board, box)
		change := sim.Change{Label: label, Announce: strings.ToLower(pastTense) + " " + subjectName(c)}
		err = c.edit(change, func(w sim.World) (turned sim.World, err error) {
			if !selected {
				box, _ = w.Bounds() // a run may have moved it since
			}
			turned, newBox, err = tool.OrientedInPlace(w, o, box)
			return turned, err
		})
		if err != nil {
			return Result{}, err
		}
		if selected {
			c.SetMode(tool.Selection{Area: newBox})
		}
		return said("%s %s", pastTense, subjectName(c))
	})
}

// advanceSelection runs the selected cells with nothing around them. They may grow out
// of the selection, which then grows with them.
func advanceSelection(c *Call, generations int64) (Result, error) {
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	w, stepper := c.Tab.World(), c.newStepper()
	later, err := await(c, Edit, "Advancing the selection", func(ctx context.Context, _ progress) (sim.World, error) {
		defer stepper.Close()
		return stepper.Advance(ctx, tool.Inside(w, area), generations)
	})
	if err != nil {
		return Result{}, err
	}
	result, err := reshape(c, "advance", "Advanced the selection by "+words.Int(generations), func(w sim.World, area board.Rect) sim.World {
		return tool.Overlaid(tool.Outside(w, area), tool.UnderRule(later, w.Rule))
	})
	bounds, occupied := later.Bounds()
	if err == nil && occupied {
		c.SetMode(tool.Selection{Area: area.Union(bounds)})
	}
	return result, err
}
