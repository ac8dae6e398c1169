package library

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"vie/sim/identify"
	"vie/sim/rule"
)

//go:embed patterns
var patterns embed.FS

// A category is a built-in shelf. Its folder is its name, hyphenated.
type category struct {
	name   string
	french string            // folded
	rank   func(Entry) int64 // what orders its entries, before their population does
	kind   identify.Kind     // if all of that Kind belong on it
}

// categories returns them in the order of a tour.
func categories() []category {
	size := func(e Entry) int64 { return e.Population }
	period := func(e Entry) int64 { return e.Period }
	lifespan := func(e Entry) int64 { return e.Lifespan }
	return []category{
		{"still lifes", "structures stables", size, identify.StillLife},
		{"oscillators", "oscillateurs", period, identify.Oscillator},
		{"spaceships", "vaisseaux", size, identify.Spaceship},
		{"guns", "canons", size, identify.Gun},
		{"puffers", "puffeurs", size, ""},
		{"rakes", "rateaux", size, ""},
		{"methuselahs", "mathusalems", lifespan, ""},
		{"eaters", "mangeurs", size, ""},
		{"reflectors", "reflecteurs", size, ""},
		{"conduits", "convertisseurs", conduitRank, ""},
		{"syntheses", "syntheses", size, ""},
		{"infinite growth", "croissance infinie", size, ""},
		{"other rules", "autres regles", nil, ""},
		{"wireworld", "wireworld", size, ""},
		{"larger than life", "larger than life", nil, ""},
		{"birth delay", "delai de naissance", nil, ""},
		{"ants", "fourmis", nil, ""},
	}
}

// conduitRank puts the Herschel conduits first, and then the converters, each by delay.
func conduitRank(e Entry) int64 {
	const afterAnyDelay = 1 << 32
	if strings.HasPrefix(e.Conduit.Input, "Herschel") && slices.Contains(e.Conduit.Outputs, "Herschel") {
		return e.Conduit.Delay
	}
	return afterAnyDelay + e.Conduit.Delay
}

// compare keeps the entries of one rule together on a shelf that has no rank.
func (c category) compare(a, b Entry) int {
	first := cmp.Or(cmp.Compare(len(a.ruleName), len(b.ruleName)), cmp.Compare(a.ruleName, b.ruleName))
	if c.rank != nil {
		first = cmp.Compare(c.rank(a), c.rank(b))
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
	rules := ruleParser{}
	for _, c := range categories() {
		names, err := fs.Glob(files, path.Join("patterns", hyphenated(c.name), "*.rle"))
		if err != nil {
			return nil, err
		}
		entries := make([]Entry, len(names))
		for i, name := range names {
			entries[i] = Entry{ID: strings.TrimSuffix(path.Base(name), ".rle"), Category: c.name, member: name}
			if err := entries[i].readHead(files, rules); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			entries[i].Aliases = append(entries[i].Aliases, frenchNames[entries[i].ID]...)
		}
		slices.SortFunc(entries, c.compare)
		for _, e := range entries {
			l.add(e)
		}
	}
	return l, nil
}
