package library

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"
)

// The ways in which a term can match, by what each costs an entry's rank.
const (
	wordOfName = 1 << iota
	startOfName
	partOfName
	startOfProse
	scatteredInName
	scatteredInProse
)

// Shorter terms than this are scattered through too many words to mean anything.
const shortestScattered = 4

// A hit is an entry that has matched every term so far.
type hit struct {
	entry int
	cost  int
	score int // from fuzzy matching, which settles ties
}

// Search returns the entries that match a query, best first. The empty query gives
// them all, in tour order.
//
// The words of a query may be filters: a period (p3), a speed (c/4) or a shelf
// (guns). Every other word must match a name, an alias, the description or the facts.
// Built-in entries come before a user's files, and among either, one whose name is
// the whole query comes first.
func (l *Library) Search(query string) []Entry {
	q := l.parse(query)
	if q.category == startHere {
		return l.searchAmong(l.onShelf(startHere), q, query)
	}
	return l.searchAmong(l.onShelf(""), q, query)
}

// SearchShelf is Search among the entries of one of the Shelves.
func (l *Library) SearchShelf(shelf, query string) []Entry {
	candidates := l.onShelf(fold(shelf))
	return l.searchAmong(candidates, l.parse(query), query)
}

func (l *Library) searchAmong(candidates []int, q query, text string) []Entry {
	var hits []hit
	for _, n := range candidates {
		if q.admits(&l.entries[n], &l.words[n]) {
			hits = append(hits, hit{entry: n})
		}
	}
	for _, term := range q.terms {
		hits = l.narrow(hits, term)
	}
	if n, named := l.lookUp(text); named && slices.Contains(candidates, n) {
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

// origin is 0 for a built-in entry, and 1 for a user's file.
func (l *Library) origin(h hit) int {
	if l.entries[h.entry].Path == "" {
		return 0
	}
	return 1
}

// narrow keeps the hits that match one more term. Only a term that none of them
// has as it was typed is matched fuzzily.
func (l *Library) narrow(hits []hit, term string) []hit {
	var kept []hit
	start, word := " "+term, " "+term+" "
	for _, h := range hits {
		w := &l.words[h.entry]
		switch {
		case strings.Contains(w.names, word):
			h.cost += wordOfName
		case strings.Contains(w.names, start):
			h.cost += startOfName
		case strings.Contains(w.names, term):
			h.cost += partOfName
		case strings.Contains(w.prose, start):
			h.cost += startOfProse
		default:
			continue
		}
		kept = append(kept, h)
	}
	if len(kept) > 0 {
		return kept
	}
	for _, h := range hits {
		w := &l.words[h.entry]
		switch {
		case h.scatter(term, scatteredInName, w.names):
		case len(term) >= shortestScattered && h.scatter(term, scatteredInProse, wordsStarting(w.prose, term[0])...):
		default:
			continue
		}
		kept = append(kept, h)
	}
	return kept
}

// scatter charges h for a fuzzy match of term in one of the texts, if there is one.
func (h *hit) scatter(term string, cost int, texts ...string) bool {
	for _, text := range texts {
		if !isScatteredIn(text, term) { // far cheaper than scoring, and mostly so
			continue
		}
		for _, match := range fuzzy.Find(term, []string{text}) {
			h.score += match.Score
		}
		h.cost += cost
		return true
	}
	return false
}

func isScatteredIn(text, term string) bool {
	for _, letter := range term {
		at := strings.IndexRune(text, letter)
		if at < 0 {
			return false
		}
		text = text[at+1:]
	}
	return true
}

func wordsStarting(text string, first byte) []string {
	var found []string
	for word := range strings.FieldsSeq(text) {
		if word[0] == first {
			found = append(found, word)
		}
	}
	return found
}
