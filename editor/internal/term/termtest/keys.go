package termtest

import (
	"fmt"
	"regexp"
	"strings"
)

var keyName = regexp.MustCompile(`<[a-z][a-z0-9-]+>`)

var namedKeys = map[string]string{
	"space": " ", "enter": "\r", "esc": "\x1b[27u", "tab": "\t", "s-tab": "\x1b[Z", "bs": "\x7f", "backspace": "\x7f",
	"lt": "<", "gt": ">",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
	"s-up": "\x1b[1;2A", "s-down": "\x1b[1;2B", "s-right": "\x1b[1;2C", "s-left": "\x1b[1;2D",
	"c-up": "\x1b[1;5A", "c-down": "\x1b[1;5B", "c-right": "\x1b[1;5C", "c-left": "\x1b[1;5D",
	"home": "\x1b[H", "end": "\x1b[F", "del": "\x1b[3~", "pgup": "\x1b[5~", "pgdn": "\x1b[6~", "f1": "\x1bOP",
	"f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS", "f5": "\x1b[15~", "f6": "\x1b[17~", "f7": "\x1b[18~",
}

// Keys turns a story such as "ab<space><esc><s-up><c-r><a-b><lt>" into the bytes that
// a terminal sends. It panics on a name that it does not know, as that is a
// mistake in the test. Esc is sent in its long form, since the short one with a
// key directly behind it means Alt.
func Keys(story string) string {
	return keyName.ReplaceAllStringFunc(story, func(token string) string {
		name := token[1 : len(token)-1]
		sequence, ok := namedKeys[name]
		if ok {
			return sequence
		}
		letter, ok := strings.CutPrefix(name, "c-")
		if ok && len(letter) == 1 && letter[0] >= 'a' {
			return string(rune(letter[0] - 'a' + 1))
		}
		key, ok := strings.CutPrefix(name, "a-")
		if ok && len(key) == 1 {
			return "\x1b" + key
		} else if ok && namedKeys[key] != "" {
			return "\x1b" + namedKeys[key]
		}
		panic("termtest: no key " + token)
	})
}

// Press returns the bytes for the left button going down at x, y, from 0.
func Press(x, y int) string { return mouse(0, x, y, 'M') }

// Drag returns the bytes for a move to x, y with the left button held.
func Drag(x, y int) string { return mouse(32, x, y, 'M') }

// Move returns the bytes for a move to x, y with no button held.
func Move(x, y int) string { return mouse(35, x, y, 'M') }

// Release returns the bytes for the left button coming up at x, y.
func Release(x, y int) string { return mouse(0, x, y, 'm') }

// WheelUp returns the bytes for one notch of the wheel at x, y.
func WheelUp(x, y int) string { return mouse(64, x, y, 'M') }

// WheelDown is WheelUp the other way.
func WheelDown(x, y int) string { return mouse(65, x, y, 'M') }

func mouse(code, x, y int, final rune) string {
	return fmt.Sprintf("\x1b[<%d;%d;%d%c", code, x+1, y+1, final)
}
