package term

import (
	"strings"
	"unicode/utf8"
)

// appendBare appends text for a main screen of the given height. What was there
// is scrolled away and not erased, since it is the person's shell.
func (f features) appendBare(out []byte, text string, height int) []byte {
	out = append(out, strings.Repeat("\r\n", height)...)
	out = append(out, clearScreen...)
	for _, r := range text {
		switch {
		case r == '\n':
			out = append(out, "\r\n"...)
		case r != '\t' && isControl(r):
		case f.ascii:
			out = append(out, byte(toASCII(r)))
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
