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
// The words of a query may be filters: a period (p3), a speed (c/4) or a category
// (guns). Every other word must match, if only fuzzily, a name, an alias, the
// description or the facts. An entry whose name is the whole query comes first.
func (l *Library) Search(query string) []Entry {
	q := l.parse(query)
	exact, named := l.lookUp(query)
	var hits []hit
	for i := range l.entries {
		if q.admits(&l.entries[i], &l.words[i]) && (!named || i != exact) {
			hits = append(hits, hit{entry: i})
		}
	}
	for _, term := range q.terms {
		hits = l.narrow(hits, term)
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(b.score, a.score), cmp.Compare(a.entry, b.entry))
	})
	found := make([]Entry, 0, len(hits)+1)
	if named {
		found = append(found, l.entry(exact))
	}
	for _, h := range hits {
		found = append(found, l.entry(h.entry))
	}
	return found
}

// narrow keeps the hits that match one more term.
func (l *Library) narrow(hits []hit, term string) []hit {
	kept := hits[:0]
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
