package ui

import (
	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/workspace"
)

// servedHints returns the hints that go before the others on a served board.
func (u *UI) servedHints(f workspace.Frame) []keymap.Hint {
	hint := func(name action.Name, does string) []keymap.Hint {
		return []keymap.Hint{{Key: u.keys.KeyFor(name), Does: does, Name: name}}
	}
	switch {
	case f.Presenting:
		return hint(builtin.Present, "ends")
	case f.MayChange, f.Presenter != "", f.Watching != "", f.Panels.LibraryFocused:
		return nil
	}
	return hint(builtin.Watch, "follow")
}
