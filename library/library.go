// Package library is the catalogue of patterns: those built into the program, and
// the files in a user's folders. It lists, searches and loads them, and puts names
// to what package identify finds. It knows nothing of terminals, or of where a
// user's settings live.
package library

import (
	"maps"
	"slices"
	"strings"

	"vie/sim/rule"
)

// A Library is a list of entries with its indexes. It never changes, so any
// number of goroutines may use it.
type Library struct {
	entries []Entry // in tour order
	words   []words // of each entry

	byID   map[string]int
	byName map[string]int // by the key of each ID, name and alias
	byCode map[code]int
	life   rule.Rule // kept because it takes a moment to make
}

// A code is an apgcode or a gun's fingerprint, which mean nothing without a rule.
type code struct {
	rule rule.Rule
	text string
}

func (l *Library) clone() *Library {
	return &Library{
		entries: slices.Clone(l.entries), words: slices.Clone(l.words),
		byID: maps.Clone(l.byID), byName: maps.Clone(l.byName), byCode: maps.Clone(l.byCode), life: l.life,
	}
}

// add appends an entry. Where two share a name or a code, the first keeps it.
func (l *Library) add(e Entry) {
	n, w := len(l.entries), wordsOf(e)
	l.entries, l.words, l.byID[e.ID] = append(l.entries, e), append(l.words, w), n
	for _, key := range w.keys {
		if _, taken := l.byName[key]; !taken {
			l.byName[key] = n
		}
	}
	for _, text := range []string{e.Apgcode, e.fingerprint} {
		if _, taken := l.byCode[code{e.Rule, text}]; text != "" && !taken {
			l.byCode[code{e.Rule, text}] = n
		}
	}
}

// entry returns a copy that shares nothing with the library.
func (l *Library) entry(n int) Entry {
	e := l.entries[n]
	e.Aliases = slices.Clone(e.Aliases)
	return e
}

func hyphenated(words string) string { return strings.ReplaceAll(words, " ", "-") }
