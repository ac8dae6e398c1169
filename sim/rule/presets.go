package rule

// A Preset is a rule that is worth a name.
type Preset struct {
	Name string
	Rule string // in its canonical spelling
	Note string // what to expect from it, in a few words
}

// Presets returns the named rules. Parse accepts their names.
func Presets() []Preset {
	return []Preset{
		{"Life", "B3/S23", "Conway's rule"},
		{"HighLife", "B36/S23", "like Life, with a replicator"},
		{"Day & Night", "B3678/S34678", "live and dead cells act alike"},
		{"Seeds", "B2/S", "no cell survives, yet it explodes"},
		{"Patient Maze", "B3/S234", "thrives under birth delay"},
		{"Patient Bloom", "B2/S23", "thrives under birth delay"},
		{"Life without Death", "B3/S012345678", "ink blots and ladders"},
		{"Maze", "B3/S12345", "grows corridors"},
		{"Morley", "B368/S245", "rich in slow spaceships"},
		{"2x2", "B36/S125", "keeps blocks of four together"},
		{"Diamoeba", "B35678/S5678", "large restless diamonds"},
		{"Replicator", "B1357/S1357", "copies every pattern"},
		{"tlife", "B3/S2-i34q", "isotropic, close to Life"},
		{"Just Friends", "B2-a/S12", "isotropic and sparse"},
		{"Hexagonal Life", "B2/S34H", "six neighbours"},
		{"Parity", "B13/S13V", "four neighbours; copies every pattern"},
		{"AntiLife", "B0123478/S01234678", "B0: Life on inverted cells"},
		{"Brian's Brain", "/2/3", "Generations: a storm of ships"},
		{"Star Wars", "345/2/4", "Generations: ships and forts"},
		{"Frogs", "12/34/3", "Generations: hopping shapes"},
		{"Fireworks", "2/13/21", "Generations: long trails"},
		{"LifeHistory", "LifeHistory", "Life, with marks and a trail"},
		{"LifeSuper", "LifeSuper", "Life, with colours and labels too"},
		{"WireWorld", "WireWorld", "table: electrons on wires"},
		{"JvN29", "JvN29", "table: von Neumann's machines"},
		{"Nobili32", "Nobili32", "table: JvN29 with crossings"},
		{"Hutton32", "Hutton32", "table: JvN29 with simpler building"},
		{"Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM", "range 5: gliding bugs"},
		{"Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "range 10: larger bugs"},
		{"Majority", "R4,C0,M1,S41..81,B41..81,NM", "range 4: a vote that smooths"},
		{"Waffle", "R7,C0,M1,S100..200,B75..170,NM", "range 7: grows a lattice"},
		{"Globe", "R8,C0,M0,S163..223,B74..252,NM", "range 8: grows a disc"},
		{"Langton's ant", "ant:RL", "builds a highway after 10,000 steps"},
		{"Cardioid ant", "ant:LLRR", "grows symmetrically"},
		{"Square ant", "ant:LRRL", "grows a square"},
		{"Chaotic ant", "ant:RLR", "has no known highway"},
	}
}
