package words

import (
	"fmt"
	"strings"
	"unicode"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// Rule writes a rule with its birth delay, if it has one.
func Rule(r rule.Rule) string {
	if r.Delay() > 0 {
		return fmt.Sprintf("%s with delay %d", r, r.Delay())
	}
	return r.String()
}

// Direction names the point of the compass nearest to a drift.
func Direction(d board.Point) string {
	var parts []string
	if d.Y != 0 {
		parts = append(parts, map[bool]string{true: "south", false: "north"}[d.Y > 0])
	}
	if d.X != 0 {
		parts = append(parts, map[bool]string{true: "east", false: "west"}[d.X > 0])
	}
	return strings.Join(parts, "-")
}

// Fate says what became of a board, or nothing for the zero Fate.
func Fate(f sim.Fate) string {
	when := "at"
	if f.Rough {
		when = "by"
	}
	since := when + " generation " + Int(f.Since)
	period := "period " + Int(f.Period)
	if f.Rough && f.Outcome == sim.Cycle {
		period += " or a divisor"
	}
	switch {
	case f.Outcome == sim.Died:
		return "Died out " + since
	case f.Outcome == sim.Still:
		return "Gone still " + since
	case f.Outcome == sim.Settled:
		return "Settled " + since
	case f.Outcome == sim.Highway:
		return fmt.Sprintf("Highway of %s, heading %s, %s step %s", period, Direction(f.Drift), when, Int(f.Since))
	case f.Outcome == sim.Cycle && f.Drift != board.Point{}:
		return fmt.Sprintf("Moving %s in a cycle of %s", Direction(f.Drift), period)
	case f.Outcome == sim.Cycle:
		return fmt.Sprintf("Entered a cycle of %s %s", period, since)
	}
	return ""
}

// Sentence gives text a capital letter, unless it starts with a file's name.
func Sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if text == "" || text[0] > unicode.MaxASCII || first == "vie" || strings.ContainsAny(first, "./:") {
		return text
	}
	return capitalised(text)
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Printable replaces the characters that could steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}
