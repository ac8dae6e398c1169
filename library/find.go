package library

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"vie/library/internal/fold"
)

// A NotFoundError is the error of Find.
type NotFoundError struct {
	Name    string
	Nearest string // the ID that is spelled most like it, if one is near
}

func (e NotFoundError) Error() string {
	if e.Nearest != "" {
		return fmt.Sprintf("no library pattern %q; did you mean %s?", e.Name, e.Nearest)
	}
	return fmt.Sprintf("no library pattern %q", e.Name)
}

// Find returns the entry with an ID, name or alias, in any case and punctuation.
// Its error is a NotFoundError.
func (l *Library) Find(id string) (Entry, error) {
	n, found := l.lookUp(id)
	if found {
		return l.entry(n), nil
	}
	return Entry{}, NotFoundError{Name: id, Nearest: l.nearest(id)}
}

func (l *Library) lookUp(name string) (int, bool) {
	n, found := l.byID[name]
	if found {
		return n, true
	}
	key := fold.Key(name)
	n, found = l.byName[key]
	return n, found && key != ""
}

// nearest allows one slip for every three letters, in a whole name or else in one
// word of it. Failing that, it takes a name that has all the words typed.
func (l *Library) nearest(name string) string {
	key := fold.Key(name)
	if key == "" {
		return ""
	}
	var nearest string
	limit := len(key) / 3
	least := 2*limit + 2
	consider := func(n int, candidates []string, penalty int) {
		for _, c := range candidates {
			if max(len(c)-len(key), len(key)-len(c)) > limit {
				continue
			}
			cost := 2*levenshtein.ComputeDistance(key, c) + penalty
			if cost < least {
				least, nearest = cost, l.entries[n].ID
			}
		}
	}
	for n, w := range l.words {
		consider(n, w.keys, 0)
		consider(n, strings.Fields(w.names), 1)
	}
	terms := strings.Fields(fold.Words(name))
	for n := 0; nearest == "" && n < len(l.words); n++ {
		if hasAll(l.words[n].names, terms) {
			nearest = l.entries[n].ID
		}
	}
	return nearest
}

func hasAll(names string, terms []string) bool {
	for _, term := range terms {
		if !strings.Contains(names, " "+term) {
			return false
		}
	}
	return true
}
