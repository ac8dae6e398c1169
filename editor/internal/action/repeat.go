package action

import (
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
)

// A pastEdit is an invocation that changed the board, with what was in hand at the time.
type pastEdit struct {
	invocation Invocation
	mode       tool.Mode
	cursor     board.Point
}

// unrepeated actions change the board, but are no edit to make again somewhere else.
var unrepeated = []Name{Undo, "redo", Reset, Repeat, Pen, Back, Goto, "edit", "new", "reload", "recover", Pick, OpenEntry, "macros"}

// runNotingEdit runs an invocation, and keeps it for repeating if it turns out to be an edit.
func (c *Call) runNotingEdit(invocation Invocation) (Result, error) {
	tab := c.Tab
	edit, era := pastEdit{invocation, tab.Mode, tab.Camera.Cursor}, tab.Snapshot.Era
	result, err := c.run(invocation)
	if err != nil || tab.State.Snapshot().Era == era {
		return result, err
	}
	a := c.dispatcher.table.Named(invocation.Name)
	if (a.Changes || a.Destroys) && !a.Hidden && !slices.Contains(unrepeated, a.Name) {
		c.dispatcher.lastEdit = edit
	}
	return result, nil
}

func repeatEdit(c *Call, times int64) (Result, error) {
	edit := c.dispatcher.lastEdit
	if edit.invocation.Name == "" {
		return Result{}, errors.New("there is no edit to repeat yet")
	}
	defer func() { c.dispatcher.lastEdit = edit }() // a macro's own steps would take its place
	name, round := string(edit.invocation.Name), int64(0)
	repeating := &errand{label: "Repeating :" + name, undoLabel: "repeating " + name, detail: roundOf(&round, times)}
	warnings, err := c.onErrand(repeating, func() error {
		for ; round < times; round++ {
			if err := repeatOnce(c, edit); err != nil {
				return err
			}
		}
		return nil
	})
	return Result{Text: "Repeated :" + name, Warnings: warnings}, err
}

// roundOf describes how far a count of rounds, from 0, has come.
func roundOf(round *int64, times int64) func() string {
	return func() string { return fmt.Sprint("round ", *round+1, " of ", times) }
}

// repeatOnce takes the piece, the shape or the selection of that edit in hand again, where
// the cursor is now, unless the person has something in hand.
func repeatOnce(c *Call, edit pastEdit) error {
	if c.Tab.Mode != nil {
		return c.runInErrand(edit.invocation)
	}
	tab := c.Tab
	tab.Mode = tool.Carried(edit.mode, tab.Camera.Cursor.Sub(edit.cursor))
	defer func() { tab.Mode = nil }()
	c.refresh()
	_, wasSelection := edit.mode.(tool.Selection)
	if wasSelection && tab.Mode == nil {
		return errors.New("the selection would be off the grid here")
	}
	return c.runInErrand(edit.invocation)
}
