package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
)

// withWordKeys makes a tview text field move and delete by words as a shell does. On its
// own it scrolls for Alt with an arrow, and stops before a word's last letter unless it
// is selecting.
func withWordKeys(handle KeyHandler) KeyHandler {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		press := func(key tcell.Key, held tcell.ModMask) { handle(tcell.NewEventKey(key, 0, held), setFocus) }
		selectWord := func() { press(tcell.KeyRight, tcell.ModCtrl|tcell.ModShift) }
		if event.Key() != tcell.KeyRune && event.Modifiers()&tcell.ModShift != 0 { // it selects
			handle(event, setFocus)
			return
		}
		switch KeyName(event) {
		case "Alt-Left":
			press(tcell.KeyLeft, tcell.ModCtrl)
		case "Alt-f", "Alt-Right", "Ctrl-Right":
			selectWord()
			press(tcell.KeyRight, tcell.ModNone)
		case "Alt-d", "Alt-Delete", "Ctrl-Delete":
			selectWord()
			press(tcell.KeyDelete, tcell.ModNone)
		default:
			handle(event, setFocus)
		}
	}
}
