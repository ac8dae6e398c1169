package rule

import (
	"errors"
	"fmt"
	"strings"

	"vie/sim/internal/ruledef/hrot"
	"vie/sim/internal/ruledef/known"
	"vie/sim/internal/ruledef/marks"
)

// A Family is a kind of rule, which has its own spelling and its own engines.
type Family uint8

// The families.
const (
	LifeLike Family = iota // decided by a 3×3 block: B/S, isotropic, hexagonal, MAP and Generations
	Marked                 // History or Super: a Life-like rule with marks, whose odd states are alive
	Larger                 // Larger than Life and HROT, which count a wide neighbourhood
	Tabled                 // defined by a .rule file
	Ant                    // Langton's ant and its kin
)

// Family returns the kind of rule that r is.
func (r Rule) Family() Family { return r.family }

// UsesBlocks reports whether Table decides which cells live: r is Life-like or one of
// its variants, with or without marks, and not an ant, a table or Larger than Life.
func (r Rule) UsesBlocks() bool { return r.family == LifeLike || r.family == Marked }

// IsHexagonal reports whether r treats the cells as hexagons, which touch to the
// north-west and south-east but not across the other diagonal.
func (r Rule) IsHexagonal() bool { return r.hood == hexagonal }

// Reach returns how many cells away a cell's furthest neighbour is.
func (r Rule) Reach() int {
	if r.family != Larger {
		return 1
	}
	return max(1, r.larger.Reach)
}

// Larger returns Larger than Life in the form that the engines run, or nil for any other rule.
func (r Rule) Larger() *hrot.Rule { return r.larger }

var largerRules known.Set[hrot.Rule]

func parseLarger(text string) (Rule, error) {
	h, err := hrot.Parse(text)
	if err != nil {
		return Rule{}, err
	}
	r := Rule{family: Larger, hood: moore, larger: largerRules.Keep(h.String(), h), decay: h.States - 2}
	if h.Hexagonal {
		r.hood = hexagonal
	}
	// The table keeps only what B0 and Alternates ask of it.
	r.table = tabulate(func(b Block) bool {
		return h.FillsSpace() && (b == 0 || b == fullBlock && !h.Alternates())
	})
	return r, nil
}

// FitGrid returns the grid on which r runs when it is given g. That is g itself, but
// under Larger than Life. Those rules run only on the plane, a torus with no shift or
// a bounded grid, and a side grows to twice their Reach, as in Golly.
func (r Rule) FitGrid(g Grid) (Grid, error) {
	if r.family != Larger || g.topology == Infinite {
		return g, nil
	}
	if g.topology != Torus && g.topology != Bounded || g.shiftX != 0 || g.shiftY != 0 {
		return g, fmt.Errorf("grid %s: Larger than Life runs on the plane, a torus with no shift, or a bounded grid", g)
	}
	least := 2 * int64(r.larger.Reach)
	g.width, g.height = max(g.width, least), max(g.height, least)
	return g, nil
}

// WithHistory returns the History form of a rule of two states, or of a Super rule.
func (r Rule) WithHistory() (Rule, error) { return r.withMarks(marks.HistoryStates) }

// WithoutMarks returns the rule that a History or a Super rule adds its marks to. Any
// other rule is returned as it is.
func (r Rule) WithoutMarks() Rule {
	if r.family == Marked {
		r.family, r.markStates = LifeLike, 0
	}
	return r
}

func (r Rule) withMarks(states uint8) (Rule, error) {
	switch {
	case !r.UsesBlocks() || r.IsGenerations():
		return r, fmt.Errorf("History and Super need a rule of two states and range 1, and %s is not one", r) //nolint:staticcheck // a name
	case r.delay > 0:
		return r, errors.New("History and Super cannot have a birth delay") //nolint:staticcheck // a name
	case r.Alternates():
		return r, fmt.Errorf("History and Super take B0 only with S%d", r.hood.size()) //nolint:staticcheck // a name
	}
	r.family, r.markStates = Marked, states
	return r, nil
}

// parseMarked reads a rule that ends in History, Super or Investigator. It reports
// whether the text is one: a table may have such a name too.
func parseMarked(text string) (r Rule, is bool, err error) {
	for suffix, states := range map[string]uint8{"history": marks.HistoryStates, "super": marks.SuperStates, "investigator": 0} {
		cut := len(text) - len(suffix)
		if cut <= 0 || !strings.EqualFold(text[cut:], suffix) {
			continue
		}
		r, err = parse(text[:cut])
		var unknown *MissingError
		switch {
		case errors.As(err, &unknown) && states != 0:
			return r, false, nil
		case states == 0:
			return r, true, fmt.Errorf("it is an Investigator rule, and %w", ErrUnsupported)
		case err != nil:
			return r, true, err
		}
		r, err = r.withMarks(states)
		return r, true, err
	}
	return r, false, nil
}

func (r Rule) markedString() string {
	base := r.WithoutMarks()
	name := base.String()
	switch {
	case base == Life():
		name = "Life"
	case name[0] == 'W': // Golly puts marks on no Wolfram number
		name = base.mapString()
	}
	if r.markStates == marks.SuperStates {
		return name + "Super"
	}
	return name + "History"
}
