package widget

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/gdamore/tcell/v2"
)

// KeyName spells a key as the help and the config file do: x, Space, Ctrl-R, Shift-Up.
func KeyName(event *tcell.EventKey) string {
	ctrl := event.Modifiers()&tcell.ModCtrl != 0
	switch key := event.Key(); {
	case key == tcell.KeyRune && ctrl:
		return "Ctrl-" + string(unicode.ToUpper(event.Rune()))
	case key == tcell.KeyRune && event.Rune() == ' ':
		return "Space"
	case key == tcell.KeyRune:
		return string(event.Rune())
	case key == tcell.KeyBacktab:
		return "Shift-Tab"
	case key == tcell.KeyBackspace2:
		return "Backspace"
	}
	name := tcell.KeyNames[event.Key()]
	switch {
	case strings.HasPrefix(name, "Ctrl-"):
		return name
	case ctrl:
		return "Ctrl-" + name
	case event.Modifiers()&tcell.ModShift != 0:
		return "Shift-" + name
	}
	return name
}

var keyName = regexp.MustCompile(`^(\S|Space|Enter|Esc|Tab|Shift-Tab|Backspace|Ctrl-[A-GK-LN-Z]|` +
	`(Ctrl-|Shift-)?(Up|Down|Left|Right|Home|End|PgUp|PgDn|Insert|Delete|F[1-9]|F1[0-2]))$`)

// IsKeyName reports whether a terminal can send the key of this name.
func IsKeyName(name string) bool { return keyName.MatchString(name) }

// Wheel returns -1 for a notch up, 1 for a notch down, and else 0.
func Wheel(event *tcell.EventMouse) int {
	switch {
	case event.Buttons()&tcell.WheelUp != 0:
		return -1
	case event.Buttons()&tcell.WheelDown != 0:
		return 1
	}
	return 0
}
