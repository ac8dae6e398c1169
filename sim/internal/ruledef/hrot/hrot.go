// Package hrot defines Larger than Life, and the higher-range outer-totalistic rules
// that extend it. In both, a cell's fate depends on a weighted count of the cells
// within some range of it. It knows nothing of boards, or of how to count quickly.
package hrot

// maxReach is how far a neighbourhood may reach.
const maxReach = 500

// A Rule is one such rule, of two states or with dying states after those.
type Rule struct {
	Reach  int // of the neighbourhood, in cells
	States int
	// Weight returns what the cell at an offset within reach counts for. The centre
	// is always counted here, whatever the notation says of it.
	Weight func(dx, dy int) int
	// StateWeights multiplies that. Usually it is 1 for state 1 and 0 for the rest.
	StateWeights [256]uint8
	// On a Triangular grid, cells whose x + y is odd see their weights upside down.
	Triangular, Hexagonal bool
	// Counts holds every count that can occur.
	Counts Span

	births, survivals Spans
	totalWeight       int
	spelling          string
}

// String returns the rule as Golly prints it, in the notation that it was given in.
func (r *Rule) String() string { return r.spelling }

// countAmid returns the count where every cell is in one state.
func (r *Rule) countAmid(state uint8) int { return r.totalWeight * int(r.StateWeights[state]) }

// FillsSpace reports whether cells are born in empty space: the rule has B0.
func (r *Rule) FillsSpace() bool { return r.births.Has(r.countAmid(0)) }

// Alternates reports whether odd and even generations have different Conditions.
func (r *Rule) Alternates() bool { return r.FillsSpace() && !r.survivals.Has(r.countAmid(1)) }

// Conditions returns the counts with which cells are born and survive, from the given
// generation to the next. Empty space stays empty under them: a rule with B0 runs on
// inverted cells, in every generation or in every other one.
func (r *Rule) Conditions(generation int64) (births, survivals Spans) {
	if !r.FillsSpace() {
		return r.births, r.survivals
	}
	births, survivals = r.births, r.survivals
	odd := generation&1 != 0
	if odd || !r.Alternates() { // the cells that go in are inverted
		total := r.countAmid(0) + r.countAmid(1)
		births, survivals = survivals.mirrored(total, r.Counts), births.mirrored(total, r.Counts)
	}
	if !odd || !r.Alternates() { // those that come out are
		births, survivals = births.others(r.Counts), survivals.others(r.Counts)
	}
	return births, survivals
}

// measure adds the weights up.
func (r *Rule) measure() {
	var positive, negative, heaviest int
	for dy := -r.Reach; dy <= r.Reach; dy++ {
		for dx := -r.Reach; dx <= r.Reach; dx++ {
			weight := r.Weight(dx, dy)
			positive += max(weight, 0)
			negative += min(weight, 0)
		}
	}
	for _, weight := range r.StateWeights {
		heaviest = max(heaviest, int(weight))
	}
	r.totalWeight, r.Counts = positive+negative, Span{negative * heaviest, positive * heaviest}
}
