package library

import (
	"cmp"
	"slices"
	"strings"

	"vie/library/internal/fold"
	"vie/library/internal/query"
)

// Search returns the entries that match a query, best first. The empty query gives
// them all, in tour order.
//
// The words of a query may be filters, such as p30..60, c/4, pop<20, makes:loaf,
// by:gosper, in:herschel or the name of a shelf. Every other word must match a name,
// an alias, the description or the facts. Built-in entries come before a user's
// files, and among either, one whose name is the whole query comes first.
func (l *Library) Search(query string) []Entry {
	if fold.Words(query) == startHere {
		return l.SearchShelf(startHere, "")
	}
	return l.SearchShelf("", query)
}

// SearchShelf is Search among the entries of one of the Shelves.
func (l *Library) SearchShelf(shelf, query string) []Entry {
	candidates := l.onShelf(fold.Words(shelf))
	tests, terms := l.understand(query)
	var hits []hit
	for _, n := range candidates {
		fails := func(passes test) bool { return !passes(&l.entries[n], &l.words[n]) }
		if !slices.ContainsFunc(tests, fails) {
			hits = append(hits, hit{entry: n})
		}
	}
	for _, t := range terms {
		hits = l.narrow(hits, t)
	}
	n, named := l.lookUp(query)
	if named && slices.Contains(candidates, n) {
		hits = slices.DeleteFunc(hits, func(h hit) bool { return h.entry == n })
		hits = slices.Insert(hits, 0, hit{entry: n})
	}
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(l.origin(a), l.origin(b)), cmp.Compare(a.cost, b.cost), cmp.Compare(b.score, a.score))
	})
	found := make([]Entry, len(hits))
	for i, h := range hits {
		found[i] = l.entry(h.entry)
	}
	return found
}

// CheckQuery says what is wrong with a filter in a query. Search leaves such a
// filter out.
func CheckQuery(text string) error {
	_, err := query.Parse(text)
	return err
}

// origin is 0 for a built-in entry, and 1 for a user's file.
func (l *Library) origin(h hit) int {
	if l.entries[h.entry].isBuiltIn() {
		return 0
	}
	return 1
}

// understand turns a query into the tests that an entry must pass, and the terms
// that it must have.
func (l *Library) understand(text string) (tests []test, terms []term) {
	// A folder may have any name, so it is a filter only when it is the whole query.
	whole := fold.Words(text)
	if whole != "" && len(l.onShelf(whole)) > 0 {
		return []test{shelfTest(whole)}, nil
	}
	q, _ := query.Parse(text) // CheckQuery gives the error
	for _, f := range q.Filters {
		tests = append(tests, l.testFor(f))
	}
	shelf, rest := cutShelf(q.Words)
	if shelf != "" {
		tests = append(tests, shelfTest(shelf))
	}
	return tests, termsOf(rest)
}

// cutShelf takes the name of a built-in category, in English or French, out of words.
func cutShelf(words string) (shelf string, rest []string) {
	for _, c := range categories() {
		for _, name := range []string{c.name, c.french} {
			before, after, found := strings.Cut(padded(words), padded(name))
			if found {
				return c.name, strings.Fields(before + " " + after)
			}
		}
	}
	return "", strings.Fields(words)
}
