package library

import (
	"strings"

	"github.com/sahilm/fuzzy"
)

// The ways in which a term can match, by what each costs an entry's rank.
const (
	wordOfName = 1 << iota
	startOfName
	partOfName
	startOfSignal
	startOfProse
	scatteredInName
	scatteredInProse
	noMatch
)

// Shorter terms than this are scattered through too many words to mean anything.
const shortestScattered = 4

// A term is a word to search for.
type term struct {
	typed   string
	english string // what it means if it is French, or ""
}

// A hit is an entry that has matched every term so far.
type hit struct {
	entry int
	cost  int
	score int // from fuzzy matching, which settles ties
}

// narrow keeps the hits that match one more term. Only a term that none of them
// has as it was typed is matched fuzzily.
func (l *Library) narrow(hits []hit, t term) []hit {
	var kept []hit
	for _, h := range hits {
		w := &l.words[h.entry]
		cost := w.costOf(t.typed)
		if t.english != "" {
			cost = min(cost, w.costOf(t.english))
		}
		if cost != noMatch {
			h.cost += cost
			kept = append(kept, h)
		}
	}
	if len(kept) > 0 {
		return kept
	}
	for _, h := range hits {
		cost, score := l.words[h.entry].fuzzyCostOf(t.typed)
		if cost != noMatch {
			kept = append(kept, hit{h.entry, h.cost + cost, h.score + score})
		}
	}
	return kept
}

func (w *words) costOf(word string) int {
	switch {
	case strings.Contains(w.names, padded(word)):
		return wordOfName
	case strings.Contains(w.names, " "+word):
		return startOfName
	case strings.Contains(w.names, word):
		return partOfName
	case strings.Contains(w.signals, " "+word):
		return startOfSignal
	case strings.Contains(w.prose, " "+word):
		return startOfProse
	}
	return noMatch
}

// fuzzyCostOf looks for the letters of word in order: in one name, or else in
// one word of the prose that starts as it does.
func (w *words) fuzzyCostOf(word string) (cost, score int) {
	for _, name := range w.keys {
		if isScatteredIn(name, word) {
			return scatteredInName, fuzzyScore(name, word)
		}
	}
	if len(word) < shortestScattered {
		return noMatch, 0
	}
	for candidate := range strings.FieldsSeq(w.prose) {
		if candidate[0] == word[0] && isScatteredIn(candidate, word) {
			return scatteredInProse, fuzzyScore(candidate, word)
		}
	}
	return noMatch, 0
}

// isScatteredIn is far cheaper than fuzzyScore, and rules out most texts.
func isScatteredIn(text, word string) bool {
	for _, letter := range word {
		at := strings.IndexRune(text, letter)
		if at < 0 {
			return false
		}
		text = text[at+1:]
	}
	return true
}

func fuzzyScore(text, word string) int {
	matches := fuzzy.Find(word, []string{text})
	if len(matches) == 0 {
		return 0
	}
	return matches[0].Score
}
