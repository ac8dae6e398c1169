package builtin

import (
	"context"
	"errors"
	"fmt"
	"io"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/solve"
)

// A template is a box over the board whose cells may be unknown. This file opens, draws on
// and saves one, and solve.go has it solved.

// The actions on a template that code refers to.
const (
	Solve       action.Name = "solve"
	askQuestion action.Name = "solve-for"
	growBox     action.Name = "grow-box"
	keepAnswer  action.Name = "keep-answer"
	nextAnswer  action.Name = "next-answer"
)

func solvingActions() action.Section {
	return action.Section{Title: "Solving for unknown cells", In: action.InTemplate, Actions: []*action.Action{
		{Name: Solve, In: action.OnBoard, Menu: menu("a u", "solve for unknowns"), Help: "Make the selection's dead cells unknown; then find a still life, parent, oscillator or ship", Role: action.OpensTemplate, Do: action.Either(openTemplate, solveParameter, solveFor)},
		{Name: askQuestion, Keys: keys("Enter"), Help: "Choose what to find", Hint: "solve…", Do: action.Plain(action.Opening(action.SolveDialog))},
		{Name: "mark", Keys: keys("Space"), Help: "Make the cell alive, then dead, then unknown", Hint: "alive, dead, unknown", Do: action.Plain(toggleCell)},
		{Name: "mark-with", Keys: keys("Tab"), Help: "Make the pen and the shapes draw the next of those", Do: action.Plain(nextMark)},
		{Name: "undo-mark", Keys: keys("u"), Help: "Undo a change to the template", Do: action.Plain(undoMark)},
		{Name: growBox, Keys: keys("+", "="), Help: "Make the box a cell larger all round, and solve again", Hint: "larger box", Do: action.Counted(growTemplate, 1)},
		{Name: "save-template", Keys: keys("s"), Help: "Write it as a picture, with ? for unknown", Hint: "save", Destroys: true, Do: action.Needing(argument.File, saveTemplate)},
		{Name: "copy-template", Keys: keys("y"), Help: "Copy that picture to your own clipboard", InMacro: action.Unrecorded, Do: action.Plain(copyTemplate)},
		{Name: "close-template", Keys: keys("Esc"), Help: "Close it, and leave the board as it was", Hint: "close", Overtakes: action.Travel, Do: action.Plain(closeTemplate)},

		{Name: keepAnswer, In: action.WithAnswer, Keys: keys("Enter"), Help: "Put the answer on the board", Hint: "keep", Changes: true, Unrepeatable: true, Do: action.Plain(keepShownAnswer)},
		{Name: nextAnswer, In: action.WithAnswer, Keys: keys(")", "}"), Help: "Find a different answer", Hint: "another", Do: action.Plain(showNextAnswer)},
		{Name: "last-answer", In: action.WithAnswer, Keys: keys("(", "{"), Help: "Show the answer before", Do: action.Plain(showLastAnswer)},
		{Name: "drop-answer", In: action.WithAnswer, Keys: keys("Esc"), Help: "Stop the search; again, leave the board as it was", Hint: "drop", Overtakes: action.Travel, Do: action.Plain(closeTemplate)},
	}}
}

// setTemplate replaces the tab's template, and stops a search that the new one is not part of.
// One that closes is kept, so that the drawing on it is not lost.
func setTemplate(c *action.Call, next *tool.Template) {
	old := c.Tab.Template
	if old != nil && old.Search != 0 && (next == nil || next.Search != old.Search) {
		c.Dispatcher.CancelEarlier(solvingLabel)
	}
	if old != nil && next == nil {
		closed := *old
		closed.Attempt = tool.Attempt{}
		c.Tab.ClosedTemplate = &closed
	}
	c.Tab.Template = next
}

// showTemplate pauses, since an answer holds for one generation of the cells around it.
func showTemplate(c *action.Call, t *tool.Template) {
	c.SetMode(nil)
	setTemplate(c, t)
	pauseIfAllowed(c)
	c.Refresh()
	cam := steer(c)
	if !t.Box.Contains(cam.Cursor) {
		cam.MoveCursor(t.Box.Centre())
	}
	cam.Show(t.Box.Grow(1).Intersect(c.Tab.World().Extent()))
}

// takeTemplate shows a template of the selection, or else the one that is open or was last.
func takeTemplate(c *action.Call) (err error) {
	w, t := c.Tab.World(), c.Tab.Template
	if err := solve.CheckRule(w.Rule); err != nil {
		return err
	}
	area, selected := c.Tab.Selection()
	switch {
	case selected && t != nil:
		t, err = t.InBox(area)
	case selected:
		t, err = tool.TemplateOf(w, area)
	case t == nil && c.Tab.ClosedTemplate == nil:
		err = fmt.Errorf("select the box to solve first; %s starts a selection", c.KeyFor(Select))
	case t == nil:
		t = c.Tab.ClosedTemplate
	}
	if err == nil {
		showTemplate(c, t)
	}
	return err
}

func openTemplate(c *action.Call) (action.Result, error) {
	if _, selected := c.Tab.Selection(); c.Tab.Template != nil && !selected {
		return c.Run(action.Invoke(askQuestion))
	}
	if err := takeTemplate(c); err != nil {
		return action.Result{}, err
	}
	if t := c.Tab.Template; t.HasAnswer() {
		return showAnswer(c, t.Shown)
	}
	return explainTemplate(c), nil
}

func explainTemplate(c *action.Call) action.Result {
	return action.Result{Text: fmt.Sprintf("Each ? is unknown. Draw what you know, and %s chooses what to find", c.KeyFor(askQuestion))}
}

// layPicture shows a template that was read, with its corner at the cursor.
func layPicture(c *action.Call, picture solve.Template) (action.Result, error) {
	picture, err := picture.MovedTo(c.Tab.Camera.Cursor)
	if err != nil {
		return action.Result{}, err
	}
	t, err := tool.NewTemplate(picture, c.Tab.World())
	if err != nil {
		return action.Result{}, err
	}
	if open := c.Tab.Template; open != nil {
		t = open.WithPicture(picture)
	}
	showTemplate(c, t)
	return explainTemplate(c), nil
}

func closeTemplate(c *action.Call) (action.Result, error) {
	if c.Tab.Template.Search != 0 { // too brief so far to be a layer of its own, or beneath the answer
		c.Dispatcher.CancelEarlier(solvingLabel)
		return action.Result{}, nil
	}
	setTemplate(c, nil)
	return action.Said("The board is as it was; %s brings the template back", c.KeyFor(Solve))
}

// drawOnTemplate is where every drawing tool ends while a template is open.
func drawOnTemplate(c *action.Call, marks board.Board, as uint8, stroke uint64) error {
	t := c.Tab.Template
	marks = c.Tab.Brush.Symmetry.Images(marks)
	if marks.Crop(t.Box).IsEmpty() {
		return fmt.Errorf("that is outside the box, where the cells are given; %s makes it larger", c.KeyFor(growBox))
	}
	setTemplate(c, t.Drawn(marks, as, stroke))
	return nil
}

// floodTemplate makes the next of alive, dead and unknown of the region at the cursor.
func floodTemplate(c *action.Call) (action.Result, error) {
	t, at := c.Tab.Template, c.Tab.Camera.Cursor
	if !t.Box.Contains(at) {
		return action.Result{}, errors.New("the cursor is outside the box")
	}
	region, err := t.Region(at)
	if err != nil {
		return action.Result{}, err
	}
	return markArea(c, region, t.Toggled(at))
}

// markArea draws on the template, and says what it did.
func markArea(c *action.Call, marks board.Board, as uint8) (action.Result, error) {
	if err := drawOnTemplate(c, marks, as, 0); err != nil {
		return action.Result{}, err
	}
	return action.Said("Marked %s %s", words.Cells(marks.Crop(c.Tab.Template.Box).Occupied()), tool.MarkName(as))
}

func nextMark(c *action.Call) (action.Result, error) {
	t := *c.Tab.Template
	t.Paint = tool.NextMark(paintInHand(c))
	c.Tab.Brush.Paint = tool.NewBrush().Paint // or the eraser would overrule it
	setTemplate(c, &t)
	return action.Said("The pen and the shapes make cells %s", tool.MarkName(t.Paint))
}

func undoMark(c *action.Call) (action.Result, error) {
	earlier := c.Tab.Template.Undone()
	if earlier == nil {
		return action.Result{}, fmt.Errorf("the template has no change to undo; %s closes it", c.KeyFor(Cancel))
	}
	setTemplate(c, earlier)
	return action.Said("Undid a change to the template")
}

// growTemplate asks the last question again, if that has been put to the template as it is.
func growTemplate(c *action.Call, rings int64) (action.Result, error) {
	old := c.Tab.Template
	t, err := old.Grown(rings)
	if err != nil {
		return action.Result{}, err
	}
	showTemplate(c, t)
	if old.IsAttempted() {
		return runSolver(c)
	}
	return action.Said("The box is %s", words.Size(t.Box))
}

func saveTemplate(c *action.Call, path argument.Path) (action.Result, error) {
	if !hasExtension(path) {
		path += ".txt"
	}
	picture := c.Tab.Template.String()
	_, err := writeFile(c, string(path), func(_ context.Context, _ job.Share, w io.Writer) ([]string, error) {
		_, err := io.WriteString(w, picture)
		return nil, err
	})
	if err != nil {
		return action.Result{}, err
	}
	return action.Result{Text: "Saved the template as " + string(path), Warnings: lostByPicture(c)}, nil
}

func copyTemplate(c *action.Call) (action.Result, error) {
	warnings := c.Host.CopyOut(c.Tab.Template.String())
	return action.Result{Text: "Copied the template as text, which your terminal's own paste brings back", Warnings: append(lostByPicture(c), warnings...)}, nil
}

func lostByPicture(c *action.Call) (lost []string) {
	t, w := c.Tab.Template, c.Tab.World()
	if w.Rule != rule.Life() {
		lost = append(lost, "a picture does not hold the rule, "+words.Rule(w.Rule))
	}
	if t.Alive.Highest() > 1 {
		lost = append(lost, "its nascent cells are unknown there")
	}
	if !w.Board.Crop(t.Box.Grow(2)).Clear(t.Box).IsEmpty() {
		lost = append(lost, "it leaves out the cells around the box")
	}
	return lost
}
