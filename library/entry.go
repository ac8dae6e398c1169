package library

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// An Entry is one pattern of a Library. Of a user's file only the ID, Name,
// Category and Path are known: its Rule is the zero Rule, and Load gives the true one.
type Entry struct {
	ID          string // unique in its Library
	Name        string
	Aliases     []string
	Category    string
	Description string
	Discoverer  string // "" and 0 where no source says
	Year        int

	Rule       rule.Rule // with its birth delay
	Kind       identify.Kind
	Population int64       // the cells that are not empty
	Period     int64       // also of a gun, a puffer, a rake, a replicator or a highway
	Drift      board.Point // how far it moves in one Period
	Lifespan   int64       // the generation in which it settles, dies or starts its highway
	Apgcode    string      // of a still life, an oscillator or a spaceship

	// Path is a user's file, or "" for a built-in entry. For a file in an archive it
	// is the archive's path followed by the file's.
	Path string

	archive     string
	member      string // the file's name in the archive, or among the built-in ones
	ruleName    string
	role        role
	makes       string // the ID of what a synthesis builds
	leaves      int64  // the population at the end of the Lifespan
	fingerprint string
}

// A role is what an entry does, where its Kind does not say. Tests prove each.
type role string

const (
	puffer     role = "puffer"
	rake       role = "rake"
	eater      role = "eater"
	reflector  role = "reflector"
	synthesis  role = "synthesis"
	replicator role = "replicator"
)

// Facts returns what is known of e in one line, such as "spaceship, period 4, c/4
// diagonal; Richard Guy, 1970". For a user's file that is its path.
func (e Entry) Facts() string {
	if e.Path != "" {
		return printable(e.Path)
	}
	var year string
	if e.Year != 0 {
		year = strconv.Itoa(e.Year)
	}
	return joined("; ", joined(", ", e.behaviour()...), joined(", ", e.Discoverer, year))
}

func (e Entry) behaviour() []string {
	what := cmp.Or(string(e.role), string(e.Kind))
	switch {
	case e.Rule.IsAnt() && e.Kind == identify.Grows:
		what = fmt.Sprint("highway from step ", e.Lifespan)
	case e.Rule.IsAnt() && e.Kind == identify.Unknown:
		what = "no highway seen"
	case e.Kind == identify.Settles:
		return []string{string(e.role), fmt.Sprintf("settles at %d with %d cells", e.Lifespan, e.leaves)}
	case e.Kind == identify.Dies:
		what = fmt.Sprint("dies at ", e.Lifespan)
	case e.Kind == identify.StillLife:
		return []string{what, fmt.Sprint(e.Population, " cells")}
	}
	if e.Period == 0 {
		return []string{what}
	}
	return []string{what, fmt.Sprint("period ", e.Period), e.velocity()}
}

// velocity is how fast e travels, such as "c/4 diagonal", or "".
func (e Entry) velocity() string {
	return identify.Result{Period: e.Period, Drift: e.Drift}.Speed()
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}
