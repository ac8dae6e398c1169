package text

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"

	"vie/sim/board"
)

// Counted returns "1 cell" or "2,500 cells".
func Counted(n board.Count, noun string) string {
	if n != board.CountOf(1) {
		noun += "s"
	}
	return humanize.BigComma(n.Big()) + " " + noun
}

// CountedInt is Counted for an int.
func CountedInt(n int, noun string) string { return Counted(board.CountOf(uint64(n)), noun) }

// ByteSize returns a size such as "64 MiB".
func ByteSize(n int64) string { return humanize.IBytes(uint64(n)) }

// Excerpt returns the start of a text, for a message to quote.
func Excerpt(text []byte) string {
	const most = 40
	if len(text) <= most {
		return string(text)
	}
	return string(bytes.ToValidUTF8(text[:most], nil)) + "…"
}

// OneLine makes text safe to show on a terminal and to write as one line of a file.
func OneLine(text string) string {
	printable := func(r rune) rune {
		r = Visible(r)
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}
	return strings.TrimRight(strings.Map(printable, text), " ")
}

// Visible maps the exotic spaces and line ends to plain ones, and the characters
// without width, which a web page puts in unseen, to -1.
func Visible(r rune) rune {
	switch {
	case r <= unicode.MaxASCII:
		return r
	case r == '\ufeff', r == '\u200b', r == '\u2060', r == '\u00ad', unicode.Is(unicode.Bidi_Control, r):
		return -1
	case r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.Is(unicode.Zs, r):
		return ' '
	}
	return r
}
