package action

import (
	"errors"
	"fmt"

	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
)

// A pastEdit is an invocation that changed the board, with what was in hand at the time.
type pastEdit struct {
	invocation Invocation
	mode       tool.Mode
	cursor     board.Point
}

// runNotingEdit runs an invocation, and keeps it for repeating if it turns out to be an edit.
func (c *Call) runNotingEdit(invocation Invocation) (Result, error) {
	tab := c.Tab
	edit, era := pastEdit{invocation, tab.Mode, tab.Camera.Cursor}, tab.Snapshot.Era
	result, err := c.Run(invocation)
	if err != nil || tab.State.Snapshot().Era == era {
		return result, err
	}
	a := c.Dispatcher.table.Named(invocation.Name)
	if (a.Changes || a.MayChange) && !a.Hidden && !a.Unrepeatable {
		c.Dispatcher.lastEdit = edit
	}
	return result, nil
}

// RepeatLastEdit makes the last edit again at the cursor, so many times.
func (c *Call) RepeatLastEdit(times int64) (Result, error) {
	edit := c.Dispatcher.lastEdit
	if edit.invocation.Name == "" {
		return Result{}, errors.New("there is no edit to repeat yet")
	}
	defer func() { c.Dispatcher.lastEdit = edit }() // a macro's own steps would take its place
	name, round := string(edit.invocation.Name), int64(0)
	repeating := &Batch{Label: "Repeating :" + name, UndoLabel: "repeating " + name, Detail: RoundOf(&round, times)}
	warnings, err := c.InBatch(repeating, func() error {
		for ; round < times; round++ {
			if err := repeatOnce(c, edit); err != nil {
				return err
			}
		}
		return nil
	})
	return Result{Text: "Repeated :" + name, Warnings: warnings}, err
}

// RoundOf describes how far a count of rounds, from 0, has come.
func RoundOf(round *int64, times int64) func() string {
	return func() string { return fmt.Sprint("round ", *round+1, " of ", times) }
}

// repeatOnce takes the piece, the shape or the selection of that edit in hand again, where
// the cursor is now, unless the person has something in hand.
func repeatOnce(c *Call, edit pastEdit) error {
	if c.Tab.Mode != nil {
		return c.RunInBatch(edit.invocation)
	}
	tab := c.Tab
	tab.Mode = tool.Carried(edit.mode, tab.Camera.Cursor.Sub(edit.cursor))
	defer func() { tab.Mode = nil }()
	c.Refresh()
	_, wasSelection := edit.mode.(tool.Selection)
	if wasSelection && tab.Mode == nil {
		return errors.New("the selection would be off the grid here")
	}
	return c.RunInBatch(edit.invocation)
}
