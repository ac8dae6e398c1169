package library

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"vie/sim/rule"
)

//go:embed patterns
var patterns embed.FS

// A shelf is a built-in category. Its folder is its name, hyphenated.
type shelf struct {
	name string
	rank func(Entry) int64 // what orders its entries, before their population does
}

// shelves returns the categories in the order of a tour.
func shelves() []shelf {
	size := func(e Entry) int64 { return e.Population }
	period := func(e Entry) int64 { return e.Period }
	lifespan := func(e Entry) int64 { return e.Lifespan }
	return []shelf{
		{"still lifes", size}, {"oscillators", period}, {"spaceships", size}, {"guns", size},
		{"puffers", size}, {"rakes", size}, {"methuselahs", lifespan}, {"eaters", size},
		{"reflectors", size}, {"syntheses", size}, {"infinite growth", size},
		{"other rules", nil}, {"birth delay", nil}, {"ants", nil},
	}
}

// compare keeps the entries of one rule together on a shelf that has no rank.
func (s shelf) compare(a, b Entry) int {
	first := cmp.Or(cmp.Compare(len(a.ruleName), len(b.ruleName)), cmp.Compare(a.ruleName, b.ruleName))
	if s.rank != nil {
		first = cmp.Compare(s.rank(a), s.rank(b))
	}
	return cmp.Or(first, cmp.Compare(a.Population, b.Population), cmp.Compare(a.ID, b.ID))
}

// Builtin returns the entries that are built into the program. It reads only the
// heads of their files, so it is quick.
func Builtin() *Library {
	l, err := readShelves(patterns)
	if err != nil {
		panic(err) // the files are part of the program, and every test reads them
	}
	return l
}

func readShelves(files fs.FS) (*Library, error) {
	l := &Library{byID: map[string]int{}, byName: map[string]int{}, byCode: map[code]int{}, life: rule.Life()}
	rules := map[string]rule.Rule{}
	for _, s := range shelves() {
		names, err := fs.Glob(files, path.Join("patterns", hyphenated(s.name), "*.rle"))
		if err != nil {
			return nil, err
		}
		entries := make([]Entry, len(names))
		for i, name := range names {
			entries[i] = Entry{ID: strings.TrimSuffix(path.Base(name), ".rle"), Category: s.name, member: name}
			if err := entries[i].readHead(files, rules); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		slices.SortFunc(entries, s.compare)
		for _, e := range entries {
			l.add(e)
		}
	}
	return l, nil
}
