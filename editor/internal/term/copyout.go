package term

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode/utf8"
)

// gnuScreenString is safely below the length at which GNU screen gives up on a
// control string and prints the rest of it.
const gnuScreenString = 240

// appendClipboard appends the OSC 52 command that sets the person's clipboard.
func (d dialect) appendClipboard(out, data []byte) []byte {
	const opening, closing = "\x1b]52;c;", "\a"
	encoded := base64.StdEncoding.AppendEncode(nil, data)
	if d.gnuScreen {
		// GNU screen passes on only what comes wrapped in DCS strings. The opening
		// goes alone, so that a tmux under this name does not copy the first part.
		const wrap, unwrap = "\x1bP", "\x1b\\"
		out = append(out, wrap+opening+unwrap...)
		for part := range slices.Chunk(encoded, gnuScreenString) {
			out = append(append(append(out, wrap...), part...), unwrap...)
		}
		out = append(out, wrap+closing+unwrap...)
		if len(encoded) > gnuScreenString {
			return out
		}
	}
	return append(append(append(out, opening...), encoded...), closing...)
}

// appendBare appends text for a main screen of the given height. What was there
// is scrolled away and not erased, since it is the person's shell.
func (d dialect) appendBare(out []byte, text string, height int) []byte {
	out = append(out, strings.Repeat("\r\n", height)...)
	out = append(out, clearScreen...)
	for _, r := range text {
		switch {
		case r == '\n':
			out = append(out, "\r\n"...)
		case r != '\t' && isControl(r):
		case d.ascii:
			out = append(out, byte(toASCII(r)))
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}
