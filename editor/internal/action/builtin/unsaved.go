package builtin

import (
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/words"
)

// The questions here come before something that would lose work. Each fails if the person
// backs out, or a save does.

// offerToSave comes before the tab goes.
func offerToSave(c *action.Call, doing string) error {
	cut := c.Tab.UnplacedCut()
	if c.Tab.Unsaved() || cut.IsZero() {
		return askToSave(c, doing)
	}
	text := fmt.Sprintf("You cut %s, which %s can still paste. Go on %s?", words.Cells(cut), c.KeyFor(Paste), doing)
	return c.Confirm("Cut cells", text, "Go on", "Stay")
}

// askBeforeReplacing comes before another board takes the place of this one. The server
// keeps a served board, but not once it is replaced.
func askBeforeReplacing(c *action.Call, doing string) error {
	if c.Scripted() { // one undo takes the whole script back
		return nil
	}
	if c.Tab.Peers.Seat == nil || !c.Tab.DiffersFromFile() {
		return askToSave(c, doing)
	}
	const text = "This takes the place of the board, which is in no file. :recover can bring it back. Replace it?"
	return c.Confirm("Replace the board", text, "Replace", "Keep it")
}

func askToSave(c *action.Call, doing string) error {
	if !c.Tab.Unsaved() {
		return nil
	}
	text := fmt.Sprintf("There is unsaved work. Save it as %s before %s?", c.Tab.Files.Current.SavePath, doing)
	title := "Unsaved work"
	if len(c.Workspace.Tabs()) > 1 {
		title = fmt.Sprintf("Unsaved work in tab %d", c.Workspace.NumberOf(c.Tab))
	}
	answer, err := c.Ask(action.Question{Title: title, Text: text, Answers: []action.Answer{{Key: 'y', Does: "Save"}, {Key: 'n', Does: "Don't save"}}, Default: 'y'})
	if err == nil && answer == 'y' {
		_, err = save(c)
	}
	return err
}
