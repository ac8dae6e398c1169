package rule

import (
	"slices"
	"strings"
	"sync"

	"vie/sim/lazy"
)

// otherNames are the well-known names of rules that are not among the Presets, as
// LifeWiki, LifeViewer, MCell and Golly's help give them.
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
	"Electrified Maze": "B45/S12345", "Flakes": "B3/S012345678", "Fredkin": "B1357/S02468", "Gems": "B3457/S4568", "Gems Minor": "B34578/S456",
	"Gnarl": "B1/S1", "H-trees": "B1/S012345678", "Holstein": "B35678/S4678", "Iceballs": "B25678/S5678",
	"Live Free or Die": "B2/S0", "Long Life": "B345/S5", "Maze with Mice": "B37/S12345", "Mazectric": "B3/S1234",
	"Mazectric with Mice": "B37/S1234", "Move": "B368/S245", "Persian Rug": "B234/S", "Plow World": "B378/S012345678",
	"Serviettes": "B234/S", "Slow Blob": "B367/S125678", "Stains": "B3678/S235678", "Vote": "B5678/S45678",
	"Vote 4/5": "B4678/S35678", "Anneal": "B4678/S35678", "Walled Cities": "B45678/S2345",

	// Isotropic.
	"15Life": "B34r/S23-q4et", "DLife": "B3-n/S23", "Goat Flock": "B2in3/S123a", "klife": "B34n/S23",
	"Conway++": "B3/S234c", "Conway--": "B3/S2-ei3",
	"LeapLife": "B2n3/S23-q", "Omosso": "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n",
	"Snowflakes": "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Travelling Ts": "B3/S23-a5",

	// Generations, as MCell names them.
	"Banners": "2367/3457/5", "BelZhab": "23/23/8", "BelZhab Sediment": "145678/23/8", "Bloomerang": "234/34678/24",
	"Bombers": "345/24/25", "Brain 6": "6/246/3", "Burst": "0235678/3468/9", "Burst II": "235678/3468/9",
	"Caterpillars": "124567/378/4", "Chenille": "05678/24567/6", "Circuit Genesis": "2345/1234/8", "Cooties": "23/2/8",
	"Ebb & Flow": "012478/36/18", "Ebb & Flow II": "012468/37/18", "Faders": "2/2/25", "Flaming Starbows": "347/23/8",
	"Frozen Spirals": "356/23/6", "Glisserati": "035678/245678/7", "Glissergy": "035678/245678/5", "Lava": "12345/45678/8",
	"Lines": "012345/458/3", "Living on the Edge": "345/3/6", "Meteor Guns": "01245678/3/8", "Nova": "45678/2478/25",
	"OrthoGo": "3/2/4", "Prairie on Fire": "345/34/6", "RainZha": "2/23/8", "Rake": "3467/2678/6",
	"SediMental": "45678/25678/4", "Snake": "03467/25/6", "SoftFreeze": "13458/38/6", "Spirals": "2/234/5",
	"Sticks": "3456/2/6", "Swirl": "23/34/8", "ThrillGrill": "1234/34/48", "Transers": "345/26/5",
	"Transers II": "0345/26/6", "Wanderers": "345/34678/5", "Worms": "3467/25/6", "Xtasy": "1456/2356/16",

	// Larger than Life.
	"Bosco": "Bosco's rule", "Bugs": "Bosco's rule",
	"Majorly": "R7,C0,M1,S113..225,B113..225,NM", "ModernArt": "R10,C255,M1,S2..3,B3..3,NM",
}

// joiner is a dash or an underscore that stands for a space. Any other is part of a name:
// Conway-- is not Conway.
var joiner = lazy.Regexp(`([\pL\d])[-_]([\pL\d])`)

var unspaced = strings.NewReplacer("&", "and", " ", "", "'", "", "’", "")

// bareName returns a name without its case, spaces and apostrophes.
func bareName(name string) string {
	name = unspaced.Replace(strings.ToLower(name))
	for range 2 { // since matches do not overlap, as in a-b-c
		name = joiner().ReplaceAllString(name, "$1$2")
	}
	return name
}

// YieldsToTable reports whether a text is one of the less known names of a rule. A person's
// own table may well have the same.
func YieldsToTable(text string) bool {
	name := bareName(text)
	_, isKnown := spellingsByName()[name]
	return isKnown && !slices.ContainsFunc(Presets(), func(p Preset) bool { return bareName(p.Name) == name })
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
