package builtin

import (
	"fmt"

	"vie/editor/internal/action"
)

// The questions here come before something that would lose work. Each fails if the person
// backs out, or a save does.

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
	name := c.Workspace.SaveName(c.Tab)
	text := fmt.Sprintf("There is unsaved work. Save it as %s before %s?", name, doing)
	title := "Unsaved work"
	if len(c.Workspace.Tabs()) > 1 {
		title = fmt.Sprintf("Unsaved work in tab %d", c.Workspace.NumberOf(c.Tab))
	}
	answers := []action.Answer{{Key: 'y', Does: "Save"}, otherName, {Key: 'n', Does: "Don't save"}}
	answer, err := c.Ask(action.Question{Title: title, Text: text, Answers: answers, Default: 'y'})
	switch answer {
	case 'y':
		_, err = saveJSON(c, name)
	case otherName.Key:
		_, err = saveAskingName(c)
	}
	return err
}
