package words

import (
	"fmt"
	"strings"
	"unicode"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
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

// Verdict says what a board in some generation is, in a sentence with no full stop.
// The name is the library's, or empty.
func Verdict(r identify.Result, generation int64, name string) string {
	text := string(r.Kind)
	switch r.Kind {
	case identify.Oscillator:
		text += fmt.Sprintf(", period %s, heat %.4g", Int(r.Period), r.Heat)
	case identify.Spaceship:
		text += fmt.Sprintf(", %s, period %s", r.Speed(), Int(r.Period))
	case identify.Gun:
		text += ", period " + Int(r.Period)
	case identify.Dies:
		text = "dies out at generation " + Int(r.SettlesAt)
	case identify.Settles:
		if text += " at"; r.SettlesAt == generation { // it may have settled long before
			text = "already settled at"
		}
		text += fmt.Sprintf(" generation %s with %s", Int(r.SettlesAt), Cells(r.Final.Sample().Population))
		if r.Period > 1 {
			text += ", period " + Int(r.Period)
		}
	case identify.Grows:
		text += ": " + r.Evidence
	case identify.Unknown:
		text += ": no verdict within the budget"
	}
	if name != "" {
		return name + ": " + text
	}
	return capitalised(text)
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
