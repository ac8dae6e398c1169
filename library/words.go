package library

import (
	"strings"

	"vie/library/internal/fold"
)

// words is the text of an entry, folded for matching. Names, prose and the discoverer
// have a space before and after every word, so that a word's start and end can be
// searched for.
type words struct {
	keys       []string // of its ID, its name and its aliases
	names      string
	signals    string // what a conduit takes and gives
	prose      string
	discoverer string
	category   string
	velocity   string // such as c/4
}

func wordsOf(e Entry) words {
	w := words{
		keys:       []string{fold.Key(e.ID), fold.Key(e.Name)},
		discoverer: padded(fold.Words(e.Discoverer)),
		category:   fold.Words(e.Category),
	}
	for _, alias := range e.Aliases {
		w.keys = append(w.keys, fold.Key(alias))
	}
	names := fold.Words(joined(" ", e.Name, strings.Join(e.Aliases, " ")))
	id := fold.Words(e.ID)
	if !strings.Contains(names, id) {
		names += " " + id
	}
	w.names = padded(names)
	w.signals = padded(fold.Words(joined(" ", e.Conduit.Input, strings.Join(e.Conduit.Outputs, " "))))
	w.prose = padded(fold.Words(joined(" ", e.Category, e.Description, e.behaviour(), e.credit(), e.ruleName)))
	w.velocity, _, _ = strings.Cut(e.velocity(), " ")
	return w
}

func padded(text string) string { return " " + text + " " }
