package rule

import (
	"strings"
	"sync"
	"unicode"
)

// otherNames are the well-known names of rules that are not among the Presets, as
// LifeWiki, LifeViewer and Golly's help give them.
var otherNames = map[string]string{
	"Conway": "B3/S23", "Conway's Life": "B3/S23", "Game of Life": "B3/S23", "Conway's Game of Life": "B3/S23", "CGoL": "B3/S23",

	// Close to Life.
	"DotLife": "B3/S023", "DrighLife": "B367/S23", "DryLife": "B37/S23", "EightLife": "B3/S238",
	"HoneyLife": "B38/S238", "IronLife": "B36/S238", "LowDeath": "B368/S238", "LowLife": "B3/S13",
	"Pedestrian Life": "B38/S23", "Pseudo Life": "B357/S238", "Pulsar Life": "B3/S238", "SnowLife": "B3/S1237",

	// Close to Flock.
	"Flock": "B3/S12", "DryFlock": "B37/S12", "EightFlock": "B3/S128", "HighFlock": "B36/S12",
	"HoneyFlock": "B38/S128", "IronFlock": "B36/S128", "Pedestrian Flock": "B38/S12",

	// Other rules that count the neighbours.
	"34 Life": "B34/S34", "Amoeba": "B357/S1358", "Assimilation": "B345/S4567", "Bacteria": "B34/S456",
	"Blinkers": "B345/S2", "Coagulations": "B378/S235678", "Coral": "B3/S45678", "Dance": "B34/S35",
	"Electrified Maze": "B45/S12345", "Fredkin": "B1357/S02468", "Gems": "B3457/S4568", "Gems Minor": "B34578/S456",
	"Gnarl": "B1/S1", "H-trees": "B1/S012345678", "Holstein": "B35678/S4678", "Iceballs": "B25678/S5678",
	"Live Free or Die": "B2/S0", "Long Life": "B345/S5", "Maze with Mice": "B37/S12345", "Mazectric": "B3/S1234",
	"Mazectric with Mice": "B37/S1234", "Move": "B368/S245", "Persian Rug": "B234/S", "Plow World": "B378/S012345678",
	"Serviettes": "B234/S", "Slow Blob": "B367/S125678", "Stains": "B3678/S235678", "Vote": "B5678/S45678",
	"Vote 4/5": "B4678/S35678", "Anneal": "B4678/S35678", "Walled Cities": "B45678/S2345",

	// Isotropic.
	"15Life": "B34r/S23-q4et", "DLife": "B3-n/S23", "Goat Flock": "B2in3/S123a", "klife": "B34n/S23",
	"LeapLife": "B2n3/S23-q", "Omosso": "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n",
	"Snowflakes": "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Travelling Ts": "B3/S23-a5",

	// Generations.
	"Banners": "2367/3457/5", "Bloomerang": "234/34678/24", "Caterpillars": "124567/378/4", "Cooties": "23/2/8",
	"Lava": "12345/45678/8", "Lines": "012345/458/3", "Sticks": "3456/2/6", "Transers": "345/26/5", "Xtasy": "1456/2356/16",

	// Larger than Life.
	"Bosco": "Bosco's rule", "Bugs": "Bosco's rule",
}

// bareName returns a name without its case, spaces and punctuation.
func bareName(name string) string {
	keep := func(r rune) rune {
		if strings.ContainsRune(" '’-_", r) {
			return -1
		}
		return unicode.ToLower(r)
	}
	return strings.Map(keep, strings.ReplaceAll(name, "&", "and"))
}

var spellingsByName = sync.OnceValue(func() map[string]string {
	spellings := map[string]string{}
	for name, spelling := range otherNames {
		spellings[bareName(name)] = spelling
	}
	for _, preset := range Presets() {
		spellings[bareName(preset.Name)] = preset.Rule
	}
	return spellings
})

// ruleNamed returns the rule that has a name, in any case or spacing.
func ruleNamed(name string) (Rule, bool) {
	spelling, found := spellingsByName()[bareName(name)]
	if !found {
		return Rule{}, false
	}
	r, err := parse(spelling)
	return r, err == nil
}
