// Package fold makes the ways in which people spell a name compare equal. It knows
// nothing of patterns.
package fold

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words returns the words of text in lower case and without accents, with one space
// between them.
func Words(text string) string {
	return Lower(strings.Map(dropAccent, norm.NFD.String(text)))
}

func dropAccent(r rune) rune {
	if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

// Lower is Words, but keeps the accents.
func Lower(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case r == '\'' || r == '’': // "Kok's" is one word
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			gap = folded.Len() > 0
		default:
			if gap {
				folded.WriteByte(' ')
			}
			gap = false
			folded.WriteRune(unicode.ToLower(r))
		}
	}
	return folded.String()
}

// Key is Words without the spaces, so "Eater 1", "eater-1" and "eater1" have one key.
func Key(name string) string { return strings.ReplaceAll(Words(name), " ", "") }

// Printable keeps what a file says from carrying control characters to a screen.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
