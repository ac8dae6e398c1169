package library

import (
	"strings"
	"unicode"
)

// words is the text of an entry, folded for matching. Names and prose have a space
// before and after every word, so that a word's start and end can be searched for.
type words struct {
	keys     []string // of its ID, its name and its aliases
	names    string
	prose    string
	category string
	speed    string
}

func wordsOf(e Entry) words {
	w := words{keys: []string{keyOf(e.ID), keyOf(e.Name)}, category: fold(e.Category)}
	for _, alias := range e.Aliases {
		w.keys = append(w.keys, keyOf(alias))
	}
	names, prose := fold(joined(" ", e.Name, strings.Join(e.Aliases, " "))), w.category
	if id := fold(e.ID); !strings.Contains(names, id) {
		names += " " + id
	}
	if e.Path == "" {
		prose += " " + fold(joined(" ", e.Description, e.Facts(), e.ruleName))
		w.speed, _, _ = strings.Cut(e.velocity(), " ")
	}
	w.names, w.prose = " "+names+" ", " "+prose+" "
	return w
}

// fold returns the words of text in lower case, with one space between them.
func fold(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	gap := false
	for _, r := range text {
		switch {
		case r == '\'' || r == '’':
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			gap = folded.Len() > 0
		case gap:
			folded.WriteByte(' ')
			gap = false
			fallthrough
		default:
			folded.WriteRune(unicode.ToLower(r))
		}
	}
	return folded.String()
}

// keyOf makes the spellings of one name equal: "Eater 1", "eater-1" and "eater1".
func keyOf(name string) string { return strings.ReplaceAll(fold(name), " ", "") }

// printable keeps a file's name from carrying control characters to a screen.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
