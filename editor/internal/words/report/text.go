package report

import (
	"fmt"
	"slices"
	"strings"

	"vie/editor/internal/words"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/salvo"
)

// Verdict says what the board is, in a sentence with no full stop.
func (r Report) Verdict() string {
	if r.Name != "" {
		return r.Name + ": " + r.behaviour()
	}
	return words.Sentence(r.behaviour())
}

func (r Report) behaviour() string {
	period := "period " + words.Int(r.Period)
	switch r.Kind {
	case identify.Oscillator:
		if r.Heat == 0 { // there was no time left to measure it
			return "oscillator, " + period
		}
		return fmt.Sprintf("oscillator, %s, heat %.4g", period, r.Heat)
	case identify.Spaceship:
		return "spaceship, " + r.Speed() + ", " + period
	case identify.Gun:
		return "gun, " + period + r.shots()
	case identify.Dies:
		return "dies out at generation " + words.Int(r.SettlesAt)
	case identify.Settles:
		return r.settling()
	case identify.Grows:
		return r.growth()
	case identify.Unknown:
		if r.isPartlyCounted() {
			return fmt.Sprintf("unknown: %s; a partial census leaves out %s", r.Evidence, words.Cells(r.Uncounted))
		}
		return "unknown: " + r.Evidence
	}
	return string(r.Kind)
}

func (r Report) shots() string {
	var names []string
	for _, s := range r.Out {
		name := r.NameOf(s.Apgcode)
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return ", fires " + strings.Join(names, " and ")
}

func (r Report) settling() string {
	text := "settles at"
	if r.repeatsFromStart() { // it may have settled long before
		text = "already settled at"
	}
	text += fmt.Sprintf(" generation %s with %s", words.Int(r.SettlesAt), words.Cells(r.Final.Sample().Population))
	if r.Period > 1 {
		text += ", period " + words.Int(r.Period)
	}
	return text
}

func (r Report) growth() string {
	if r.Period == 0 || r.world.Rule.Family() == rule.Ant {
		return "grows: " + r.Evidence
	}
	sort := "puffer"
	if r.Rake {
		sort = "rake"
	}
	return fmt.Sprintf("grows as a %s, %s, period %s", sort, r.Speed(), words.Int(r.Period))
}

// A Fact is one line about a board.
type Fact struct{ Label, Text string }

// Facts lists the measures that apply.
func (r Report) Facts() []Fact {
	var facts []Fact
	add := func(label, text string) { facts = append(facts, Fact{label, text}) }
	if r.MinPopulation < r.MaxPopulation {
		add("Population", words.Int(r.MinPopulation)+" to "+words.Int(r.MaxPopulation))
	}
	if r.Mod > 0 && r.Period > 1 {
		add("Mod", words.Int(r.Mod))
	}
	if r.HasRotor() {
		add("Volatility", fmt.Sprintf("%.2f (rotor %s, stator %s)", r.Volatility(), words.Count(r.Rotor.Occupied()), words.Count(r.Stator.Occupied())))
	}
	if r.hasRuleRange() {
		add("Rules", words.Rule(r.MinRule)+" to "+words.Rule(r.MaxRule))
	}
	return append(facts, r.ContactFacts()...)
}

// ContactFacts lists the first contact and the repeat time, if there are any.
func (r Report) ContactFacts() []Fact {
	var facts []Fact
	if r.Contact != nil {
		facts = append(facts, Fact{"First contact", Contact(*r.Contact)})
	}
	if r.RepeatTime > 0 {
		facts = append(facts, Fact{"Repeat time", words.Int(r.RepeatTime)})
	}
	if r.SignalsUnsure != "" {
		facts = append(facts, Fact{"Signals may be missing", r.SignalsUnsure})
	}
	return facts
}

// SignalFacts lists the ships that come in and go out.
func (r Report) SignalFacts() []Fact {
	return slices.Concat(r.signalFacts("In", r.In), r.signalFacts("Out", r.Out))
}

// SignalCounts says how many signals there are.
func (r Report) SignalCounts() string {
	if r.Kind == identify.Unknown {
		return "not known, with " + r.Evidence
	}
	text := fmt.Sprintf("%s in, %s out", words.Int(int64(len(r.In))), words.Int(int64(len(r.Out))))
	if r.SignalsUnsure != "" {
		return "at least " + text
	}
	return text
}

// Contact says when and where ships first touch.
func Contact(c salvo.Contact) string {
	return fmt.Sprintf("generation %s, near %s", words.Int(c.Generation), words.Point(c.At))
}

func (r Report) signalFacts(label string, signals []salvo.Signal) []Fact {
	const mostListed = 12
	var facts []Fact
	for _, s := range signals[:min(len(signals), mostListed)] {
		facts = append(facts, Fact{label, r.Signal(s)})
	}
	if len(signals) > mostListed {
		facts = append(facts, Fact{label, "and " + words.Int(int64(len(signals)-mostListed)) + " more"})
	}
	return facts
}

// Signal describes a ship or a stream.
func (r Report) Signal(s salvo.Signal) string {
	text := fmt.Sprintf("%s %s, lane %d, timing %d", r.NameOf(s.Apgcode), words.Direction(s.Ship.Drift()), s.Lane, s.Timing)
	if s.Every > 0 {
		text += ", every " + words.Int(s.Every)
	}
	return text
}
