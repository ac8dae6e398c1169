package widget

import (
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// KeyName spells a key as the help and the config file do: x, Space, Ctrl-R, Alt-b.
func KeyName(event *tcell.EventKey) string {
	name, held := tcell.KeyNames[event.Key()], event.Modifiers()
	key := event.Key()
	switch {
	case key == tcell.KeyRune && held&tcell.ModCtrl != 0:
		name = "Ctrl-" + string(unicode.ToUpper(event.Rune()))
	case key == tcell.KeyRune && event.Rune() == ' ':
		name = "Space"
	case key == tcell.KeyRune:
		name = string(event.Rune())
	case key == tcell.KeyBacktab:
		name = "Shift-Tab"
	case key == tcell.KeyBackspace2:
		name = "Backspace"
	case strings.HasPrefix(name, "Ctrl-"):
	case held&tcell.ModCtrl != 0:
		name = "Ctrl-" + name
	case held&tcell.ModShift != 0:
		name = "Shift-" + name
	}
	if held&tcell.ModAlt != 0 {
		return "Alt-" + name
	}
	return name
}

// KeyNamed returns the key that KeyName spells so, or nil if there is none.
func KeyNamed(name string) *tcell.EventKey {
	var held tcell.ModMask
	rest, hasAlt := strings.CutPrefix(name, "Alt-")
	if hasAlt {
		name, held = rest, tcell.ModAlt
	}
	letters := []rune(name)
	switch {
	case name == "Space":
		return tcell.NewEventKey(tcell.KeyRune, ' ', held)
	case name == "Shift-Tab":
		return tcell.NewEventKey(tcell.KeyBacktab, 0, held)
	case len(letters) == 1:
		return tcell.NewEventKey(tcell.KeyRune, letters[0], held)
	}
	for key, known := range tcell.KeyNames {
		switch name {
		case known:
			return tcell.NewEventKey(key, 0, held)
		case "Ctrl-" + known:
			return tcell.NewEventKey(key, 0, held|tcell.ModCtrl)
		case "Shift-" + known:
			return tcell.NewEventKey(key, 0, held|tcell.ModShift)
		}
	}
	return nil
}
