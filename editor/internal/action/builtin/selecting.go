package builtin

import (
	"context"
	"errors"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
)

func selectingActions() action.Section {
	return action.Section{Title: "Selecting and reshaping", In: action.OnBoard, Actions: []*action.Action{
		{Name: Select, Keys: keys("v"), Menu: menu("e v", "select"), Help: "Start a selection; again, fix its corner", Overtakes: action.Travel, Role: action.StartsSelection, Do: action.Plain(toggleSelection)},
		{Name: "select-all", Keys: keys("a"), Menu: menu("e a", "select all"), Help: "Select the whole pattern", Do: action.Plain(selectAll)},
		{Name: Deselect, In: action.WithSelection, Keys: keys("Esc"), Help: "Drop the selection", Hint: "deselect", Overtakes: action.Travel, Do: action.Plain(deselect)},
		{Name: "copy", Keys: keys("y"), Menu: menu("e y", "copy"), Help: "Copy the selection or the board", Hint: "copy", HintIn: action.WithSelection, Do: action.Plain(copySubject)},
		{Name: "cut", Keys: keys("x"), Menu: menu("e x", "cut"), Help: "Cut the selection", Hint: "cut", HintIn: action.WithSelection, Needs: action.WithSelection, Changes: true, Do: action.Plain(cut)},
		{Name: Paste, Keys: keys("P"), Menu: menu("e P", "paste"), Help: "Float what was last copied or dropped", Do: action.Plain(pasteClipboard)},
		{Name: "paste-in-place", Menu: menu("e p", "paste in place"), Help: "Float it where it was copied from", Do: action.Plain(pasteInPlace)},
		{Name: "move", Keys: keys("M"), Menu: menu("e m", "move"), Help: "Lift the selection, or the object at the cursor, to carry it", Hint: "move", HintIn: action.WithSelection, Changes: true, Do: action.Plain(liftSubject)},
		{Name: Clear, Keys: keys("c"), Menu: menu("e c", "clear"), Help: "Clear the selection, or start again with an empty board", Hint: "clear", HintIn: action.WithSelection, Changes: true, Do: action.Plain(clearSubject)},
		{Name: "clear-outside", Menu: menu("e O", "clear outside"), Help: "Clear all but the selection", Needs: action.WithSelection, Changes: true, Do: action.Plain(clearOutside)},
		{Name: "shrink", Menu: menu("e s", "shrink selection"), Help: "Shrink the selection to its cells", Needs: action.WithSelection, Do: action.Plain(shrinkSelection)},
		{Name: "invert", Menu: menu("e i", "invert"), Help: "Invert the selection", Needs: action.WithSelection, Changes: true, Do: action.Plain(invert)},
		{Name: Advance, Menu: menu("e n", "advance selection"), Help: "Advance the selection alone", Needs: action.WithSelection, Changes: true, Do: action.Counted(advanceSelection, 1)},
		{Name: "turn", Aliases: []action.Name{"rotate"}, Keys: keys(">"), Menu: menu("e r", "turn"), Help: "Rotate the piece, selection or board clockwise", Hint: "turn", HintIn: action.WithSelection | action.WithPiece, MayChange: true, Do: orient(board.Clockwise, "turn", "Turned")},
		{Name: "turn-back", Keys: keys("<"), Menu: menu("e R", "turn back"), Help: "Rotate it anticlockwise", MayChange: true, Do: orient(board.Anticlockwise, "turn", "Turned")},
		{Name: "mirror-x", Aliases: []action.Name{"flip"}, Keys: keys("X"), Menu: menu("e f", "flip across"), Help: "Flip it left to right", Hint: "flip", HintIn: action.WithPiece, MayChange: true, Do: orient(board.MirrorX, "mirror", "Mirrored")},
		{Name: "mirror-y", Keys: keys("Y"), Menu: menu("e F", "flip down"), Help: "Flip it top to bottom", MayChange: true, Do: orient(board.MirrorY, "mirror", "Mirrored")},
		{Name: "copy-apgcode", Menu: menu("e Y", "copy the apgcode"), Help: "Copy the apgcode of the selection or the board", InMacro: action.Unrecorded, Do: action.Plain(copyApgcode)},
		{Name: ShowText, Menu: menu("f t", "show as text"), Help: "Show it as RLE on a bare screen, to copy by hand", InMacro: action.Unrecorded, Do: action.Plain(showText)},
		{Name: "keep", Menu: menu("f k", "keep in my library…"), Help: "Add the selection or the board to your library", Do: action.Needing(argument.AnyText("NAME"), keepInLibrary)},
	}}
}

func toggleSelection(c *action.Call) (action.Result, error) {
	selection, _ := c.Tab.Mode.(tool.Selection)
	if selection.Stretching {
		c.Tab.FixSelection()
		return action.Said("The selection is fixed, and the cursor free")
	}
	c.SetMode(tool.StartSelection(c.Tab.Camera.Cursor))
	return action.Said("Selecting: move to the other corner")
}

func deselect(c *action.Call) (action.Result, error) {
	c.SetMode(nil)
	return action.Said("Nothing is selected")
}

func selectArea(c *action.Call, area board.Rect) (action.Result, error) {
	selection := tool.Selection{Area: area}
	c.SetMode(selection)
	return action.Result{Text: selection.Describe(c.Tab.World())}, nil
}

func selectAll(c *action.Call) (action.Result, error) {
	bounds, occupied := c.Tab.World().Bounds()
	if !occupied {
		return action.Result{}, workspace.ErrEmptyBoard
	}
	return selectArea(c, bounds)
}

func shrinkSelection(c *action.Call) (action.Result, error) {
	area, _ := c.Tab.Selection()
	bounds, occupied := tool.Inside(c.Tab.World(), area).Bounds()
	if !occupied {
		return action.Result{}, errors.New("the selection holds no cells")
	}
	return selectArea(c, bounds)
}

func subjectName(c *action.Call) string {
	_, selected := c.Tab.Selection()
	if selected {
		return "the selection"
	}
	return "the board"
}

// reshape edits the selected area, and says what it did.
func reshape(c *action.Call, need action.Need, label, done string, change func(sim.World, board.Rect) sim.World) (action.Result, error) {
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	err := c.Edit(need, sim.Change{Label: label, Announce: strings.ToLower(done)}, func(w sim.World) (sim.World, error) { return change(w, area), nil })
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("%s; %s takes it back", done, c.KeyFor(Undo))
}

// clearSubject starts again if it would leave nothing.
func clearSubject(c *action.Call) (action.Result, error) {
	area, selected := c.Tab.Selection()
	w := c.Tab.World()
	bounds, occupied := w.Bounds()
	coversAll := occupied && area.Covers(bounds)
	switch {
	case selected && !coversAll:
		return reshape(c, action.Little, "clear", "Cleared the selection", tool.Outside)
	case !occupied && w.Generation == 0 && c.Tab.Snapshot.Info.Equal(sim.Info{}):
		return action.Result{}, workspace.ErrEmptyBoard
	}
	c.Tab.FixSelection()
	if err := c.Tab.StartAgain(sim.Change{Label: "clear", Announce: "cleared the board"}, board.Board{}, nil); err != nil {
		return action.Result{}, err
	}
	return action.Said("Cleared the board, back at generation 0; %s takes it back", c.KeyFor(Undo))
}

func clearOutside(c *action.Call) (action.Result, error) {
	return reshape(c, action.Little, "clear", "Cleared all but the selection", tool.Inside)
}

func invert(c *action.Call) (action.Result, error) {
	area, _ := c.Tab.Selection()
	return reshape(c, action.Copying(c.Tab.World().Board, area), "invert", "Inverted the selection", tool.Inverted)
}

// orient turns or mirrors the piece, else the selection, else the whole pattern.
func orient(o board.Orientation, label, pastTense string) action.Body {
	return action.Plain(func(c *action.Call) (action.Result, error) {
		if c.Tab.Piece() != nil {
			return orientPiece(c, o, pastTense)
		}
		box, err := c.Tab.Subject()
		if err != nil {
			return action.Result{}, err
		}
		c.Tab.FixSelection()
		_, selected := c.Tab.Selection()
		var newBox board.Rect
		change := sim.Change{Label: label, Announce: strings.ToLower(pastTense) + " " + subjectName(c)}
		before, area := c.Tab.World(), box
		turnLabels := commenting(func(comments []string) []string {
			return tool.ScriptMoved(comments, area, tool.HoldsAll(before, area), viewer.Turning(o, box, newBox.Min))
		})
		err = editNoting(c, action.Edit, action.Copying(before.Board, box), change, turnLabels, func(w sim.World) (turned sim.World, err error) {
			if !selected {
				box, _ = w.Bounds() // a run may have moved it since
			}
			turned, newBox, err = tool.OrientedInPlace(w, o, box)
			return turned, err
		})
		if err != nil {
			return action.Result{}, err
		}
		if selected {
			c.SetMode(tool.Selection{Area: newBox})
		}
		return action.Said("%s %s", pastTense, subjectName(c))
	})
}

// advanceSelection runs the selected cells with nothing around them. They may grow out
// of the selection, which then grows with them.
func advanceSelection(c *action.Call, generations int64) (action.Result, error) {
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	w := c.Tab.World()
	later, err := action.Await(c, action.Edit, "Advancing the selection", action.Studying, func(ctx context.Context, share job.Share) (sim.World, error) {
		stepper := sim.NewStepper(share.Memory)
		defer stepper.Close()
		return stepper.Advance(ctx, tool.Inside(w, area), generations)
	})
	if err != nil {
		return action.Result{}, err
	}
	result, err := reshape(c, action.Little, "advance", "Advanced the selection by "+words.Int(generations), func(w sim.World, area board.Rect) sim.World {
		return tool.Overlaid(tool.Outside(w, area), tool.UnderRule(later, w.Rule))
	})
	bounds, occupied := later.Bounds()
	if err == nil && occupied {
		c.SetMode(tool.Selection{Area: area.Union(bounds)})
	}
	return result, err
}
