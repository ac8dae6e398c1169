package words

import (
	"cmp"
	"fmt"
	"strings"

	"vie/sim/lazy"
	"vie/sim/rule"
)

// State names what a cell in some state is.
func State(r rule.Rule, state uint8) string {
	switch {
	case r.HasColours():
		return r.State(state).Name
	case r.Family() == rule.Ant:
		return fmt.Sprint("colour ", state)
	case state == 0:
		return "dead"
	case state == 1:
		return "alive"
	case r.IsGenerations():
		return "dying"
	}
	return "nascent"
}

// The canonical spellings of the rules that count neighbours.
var (
	birthFirst    = lazy.Regexp(`^B([0-9a-z-]*)/S([0-9a-z-]*)[HV]?$`)
	survivalFirst = lazy.Regexp(`^([0-9a-z-]*)/([0-9a-z-]*)/\d+[HV]?$`)
	largerCounts  = lazy.Regexp(`,S([0-9.,-]*),B([0-9.,-]*)`)
	oneCount      = lazy.Regexp(`\d[a-z-]*`)
)

// SpellRule says what a rule does, such as "born with 3, survives with 2 or 3".
func SpellRule(r rule.Rule) string {
	var text string
	births, survivals := birthFirst().FindStringSubmatch(r.String()), survivalFirst().FindStringSubmatch(r.String())
	switch {
	case r.Family() == rule.Marked:
		return SpellRule(r.WithoutMarks()) + "; cells can carry marks, and leave a trail"
	case r.Family() == rule.Tabled:
		return fmt.Sprintf("a table says what each of %d states becomes, by its neighbours", r.States())
	case r.Family() == rule.Ant:
		return spellTurns(r.Turns())
	case r.Family() == rule.Larger:
		text = spellLarger(r)
	case births != nil:
		text = spellCounts(births[1], births[2])
	case survivals != nil:
		text = spellCounts(survivals[2], survivals[1])
	default:
		text = "each arrangement of neighbours has its own outcome"
	}
	if r.IsGenerations() {
		text += "; dying takes " + Plural(fmt.Sprint(r.States()-2), "generation")
	}
	if r.Delay() > 0 {
		text += "; a birth takes " + Plural(fmt.Sprint(r.Delay()), "generation") + " more"
	}
	return text
}

func spellCounts(births, survivals string) string {
	born, survives := "never born", "never survives"
	if births != "" {
		born = "born with " + listCounts(births)
	}
	if survivals != "" {
		survives = "survives with " + listCounts(survivals)
	}
	return born + ", " + survives
}

// listCounts turns 23 into "2 or 3". A count with letters holds only for some arrangements.
func listCounts(counts string) string {
	items := oneCount().FindAllString(counts, -1)
	for i, item := range items {
		if len(item) > 1 {
			items[i] = item[:1] + " (in some shapes)"
		}
	}
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " or " + items[last]
}

// spellLarger reads the counts from either spelling: S34..58,B34..45 or S33-57,60,B34-45.
func spellLarger(r rule.Rule) string {
	counts := largerCounts().FindStringSubmatch(r.String())
	if counts == nil {
		return fmt.Sprintf("counts neighbours up to %d cells away", r.Reach())
	}
	ranges := strings.NewReplacer("..", " to ", "-", " to ", ",", " or ")
	list := func(text string) string { return cmp.Or(ranges.Replace(strings.Trim(text, ",")), "no count") }
	return fmt.Sprintf("within %d cells: born with %s, survives with %s", r.Reach(), list(counts[2]), list(counts[1]))
}

func spellTurns(turns string) string {
	names := map[rune]string{'L': "left", 'R': "right", 'U': "round", 'N': "not at all"}
	var parts []string
	for colour, turn := range turns {
		parts = append(parts, fmt.Sprintf("%s on %d", names[turn], colour))
	}
	return "an ant gives each cell its next colour, and turns " + strings.Join(parts, ", ")
}
