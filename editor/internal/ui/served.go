package ui

import (
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/dialog"
	"vie/editor/internal/workspace"
)

// InDialog reports whether keys go to a dialog, the prompt or the library, and not to the board.
func (u *UI) InDialog() bool { return u.dialogs.top() != nil || u.workspace.Panels.LibraryFocused }

// Interrupt shows a text that takes every key until Enter or Esc, so that the rest of what
// was being typed into a dialog on another board does not edit this one.
func (u *UI) Interrupt(text string) {
	u.dialogs.push(dialog.NewQuestion(u.kit, action.Question{Title: "You have been moved", Text: text}, func(int) {}), false)
}

// withServedHints adds to the usual hints on a served board. What ends or answers something
// that is going on comes first. Otherwise they name the boards and the handouts.
func (u *UI) withServedHints(f workspace.Frame, usual []keymap.Hint) []keymap.Hint {
	seat := u.workspace.Seat
	if seat == nil || f.Presenter != "" || f.Panels.LibraryFocused {
		return usual
	}
	var pressing, places []keymap.Hint
	add := func(to *[]keymap.Hint, applies bool, name action.Name, does string) {
		if applies {
			*to = append(*to, keymap.Hint{Key: ":" + string(name), Does: does, Name: name})
		}
	}
	add(&pressing, f.Presenting, builtin.Present, "ends")
	add(&pressing, seat.Calling(), builtin.Dismiss, "the class")
	add(&pressing, !f.MayChange && f.Watching == "", builtin.Watch, "follow")
	if pressing != nil || f.Beside != nil || u.dispatcher.Contexts()[0] != action.OnBoard {
		return append(pressing, usual...)
	}
	add(&places, true, builtin.Boards, "")
	add(&places, len(u.workspace.LibraryFolders) > 0, builtin.Handouts, "")
	add(&places, seat.IsTeacher(), builtin.Wall, "")
	for i, hint := range usual { // the board saves itself, and the menu has the others
		usual[i].Spare = hint.Spare || slices.Contains([]action.Name{builtin.Save, builtin.Export, builtin.Mode}, hint.Name)
	}
	return slices.Insert(usual, min(2, len(usual)), places...)
}
