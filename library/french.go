package library

import "slices"

// frenchNames holds more aliases, by the ID of their entry. The word for a whole
// family, such as vaisseau, names its best-known member.
var frenchNames = map[string][]string{
	"block":            {"bloc", "structure stable", "nature morte"},
	"beehive":          {"ruche"},
	"loaf":             {"pain", "miche de pain"},
	"boat":             {"bateau"},
	"ship":             {"navire"},
	"tub":              {"tube", "baignoire"},
	"pond":             {"mare", "étang"},
	"barge":            {"péniche"},
	"long-boat":        {"long bateau"},
	"snake":            {"serpent"},
	"aircraft-carrier": {"porte-avions"},
	"mango":            {"mangue"},
	"hat":              {"chapeau"},
	"spiral":           {"spirale"},
	"paperclip":        {"trombone"},
	"integral-sign":    {"intégrale"},
	"honey-farm":       {"rucher", "ferme à miel"},
	"bakery":           {"boulangerie"},
	"eater-1":          {"mangeur", "hameçon"},

	"blinker":           {"clignotant", "oscillateur"},
	"toad":              {"crapaud", "grenouille"},
	"beacon":            {"balise", "phare"},
	"clock":             {"horloge"},
	"traffic-light":     {"feux de circulation"},
	"cross":             {"croix"},
	"star":              {"étoile"},
	"figure-eight":      {"huit"},
	"octagon-ii":        {"octogone"},
	"koks-galaxy":       {"galaxie de Kok", "galaxie"},
	"queen-bee-shuttle": {"navette de la reine des abeilles", "navette"},

	"glider":                 {"planeur"},
	"lightweight-spaceship":  {"vaisseau léger", "petit vaisseau", "vaisseau"},
	"middleweight-spaceship": {"vaisseau moyen"},
	"heavyweight-spaceship":  {"vaisseau lourd", "grand vaisseau"},
	"canada-goose":           {"oie du Canada", "bernache"},
	"turtle":                 {"tortue"},
	"snail":                  {"escargot"},
	"spider":                 {"araignée"},
	"lobster":                {"homard"},

	"gosper-glider-gun": {"canon à planeurs", "canon à planeurs de Gosper", "canon de Gosper", "canon"},
	"simkin-glider-gun": {"canon de Simkin"},
	"puffer-train":      {"puffeur", "locomotive"},
	"space-rake":        {"râteau"},
	"spacefiller":       {"remplisseur"},
	"r-pentomino":       {"pentomino R", "pentamino R", "mathusalem"},
	"acorn":             {"gland"},
	"rabbits":           {"lapins"},
	"snark":             {"réflecteur"},
	"syringe":           {"seringue"},

	"highlife-replicator": {"réplicateur"},
	"and-gate":            {"porte ET"},
	"or-gate":             {"porte OU"},
	"not-gate":            {"porte NON"},
	"xor-gate":            {"porte OU exclusif"},
	"langtons-ant":        {"fourmi de Langton", "fourmi"},
}

// frenchWords gives the English for folded words, so that "synthèse de la ruche"
// finds the beehive synthesis, and "canon" finds every gun, even in a user's files.
var frenchWords = map[string]string{
	"planeur": "glider", "planeurs": "glider", "vaisseau": "spaceship", "oscillateur": "oscillator",
	"canon": "gun", "puffeur": "puffer", "rateau": "rake", "mathusalem": "methuselah",
	"mangeur": "eater", "reflecteur": "reflector", "synthese": "synthesis", "replicateur": "replicator",
	"fourmi": "ant", "autoroute": "highway", "navette": "shuttle", "periode": "period",
	"nature": "still", "morte": "life", "structure": "still", "stable": "life",
	"bloc": "block", "ruche": "beehive", "pain": "loaf", "bateau": "boat", "navire": "ship",
	"mare": "pond", "serpent": "snake", "clignotant": "blinker", "crapaud": "toad", "balise": "beacon",
	"horloge": "clock", "porte": "gate", "fil": "wire", "leger": "lightweight", "lourd": "heavyweight",
}

// frenchFiller is the small words that a French query has and no entry does.
var frenchFiller = []string{"a", "au", "de", "des", "du", "en", "la", "le", "les", "un", "une"}

// termsOf makes terms of folded words.
func termsOf(words []string) []term {
	isFrench := slices.ContainsFunc(words, func(word string) bool { return frenchWords[word] != "" })
	var terms []term
	for _, word := range words {
		if !isFrench || !slices.Contains(frenchFiller, word) {
			terms = append(terms, term{typed: word, english: frenchWords[word]})
		}
	}
	return terms
}
