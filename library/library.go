// Package library is the catalogue of patterns: those built into the program, and
// the files in a user's folders. It lists, searches and loads them, and puts names
// to what package identify finds. It knows nothing of terminals, or of where a
// user's settings live.
//
// A Library grows in three steps, each slower than the one before. Builtin gives the
// built-in entries, With lists a user's files by name, and Indexed reads those files.
package library

import (
	"maps"
	"slices"
	"strings"

	"vie/sim/rule"
)

// A Library is a list of entries, with maps to look them up by. It never changes, so
// any number of goroutines may use it.
type Library struct {
	entries []Entry  // the built-in ones in tour order, and then a user's
	words   []words  // of each entry
	roots   []string // the folders and archives that were given to With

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
		entries: slices.Clone(l.entries),
		words:   slices.Clone(l.words),
		roots:   slices.Clone(l.roots),
		byID:    maps.Clone(l.byID),
		byName:  maps.Clone(l.byName),
		byCode:  maps.Clone(l.byCode),
		life:    l.life,
	}
}

// add appends an entry. Where two share a name or a code, the first keeps it.
func (l *Library) add(e Entry) {
	n := len(l.entries)
	l.entries = append(l.entries, e)
	l.words = append(l.words, wordsOf(e))
	l.byID[e.ID] = n
	for _, key := range l.words[n].keys {
		_, taken := l.byName[key]
		if !taken {
			l.byName[key] = n
		}
	}
	l.addCodes(n)
}

func (l *Library) addCodes(n int) {
	e := &l.entries[n]
	for _, text := range []string{e.Apgcode, e.fingerprint} {
		_, taken := l.byCode[code{e.Rule, text}]
		if text != "" && !taken {
			l.byCode[code{e.Rule, text}] = n
		}
	}
}

func (l *Library) builtInCount() int {
	n := 0
	for n < len(l.entries) && l.entries[n].isBuiltIn() {
		n++
	}
	return n
}

// entry returns a copy that shares nothing with the library.
func (l *Library) entry(n int) Entry {
	e := l.entries[n]
	e.Aliases = slices.Clone(e.Aliases)
	e.Conduit.Outputs = slices.Clone(e.Conduit.Outputs)
	return e
}

func hyphenated(words string) string { return strings.ReplaceAll(words, " ", "-") }
