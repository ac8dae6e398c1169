package reading

import (
	"errors"
	"strings"

	"vie/formats/internal/golly"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/rule"
)

// maxRuleText is more than the longest spelling of a rule with its grid.
const maxRuleText = 3000

// A namedRule is the rule that a file names, before any table has been looked for.
type namedRule struct {
	name string
	at   int
	err  error // why it is no rule that vie knows by itself
}

// SetRule takes the rule that a file names, if it does, with any grid suffix.
func (f *File) SetRule(spelled text.Line) error {
	if err := f.NameRule(spelled); err != nil {
		return err
	}
	return f.FindRule(Embedded{})
}

// NameRule is the first half of SetRule, for a format in which a table may follow the
// cells. FindRule is the second.
func (f *File) NameRule(spelled text.Line) error {
	if len(spelled.Text) == 0 {
		return nil
	}
	name, suffix := rule.Split(string(spelled.Text[:min(len(spelled.Text), maxRuleText)]))
	r, err := rule.Parse(name)
	f.named, f.HasRule = namedRule{strings.TrimSpace(name), spelled.At, err}, true
	if err == nil {
		f.Pattern.World.Rule = r
		// Under Golly's name for a rule, a board without an ant means just that.
		f.AntsListed = !strings.HasPrefix(strings.ToLower(name), "ant:")
	}
	if r.Family() == rule.Tabled && f.Options.Rule != nil {
		f.replaceTable(r.String())
	}
	return f.SetGrid(suffix, spelled.At)
}

// HasManyStates reports whether the rule that the file names has more than two
// states, or may turn out to.
func (f *File) HasManyStates() bool {
	return f.HasRule && (f.named.err != nil || golly.States(f.Pattern.World.Rule) > 2)
}

// RefuseRule fails for a rule that vie cannot run, unless the options replace it.
func (f *File) RefuseRule(cause error, at int) error {
	f.HasRule = true
	switch {
	case f.Options.Rule != nil:
		f.Numbering = ForeignStates
		f.Drop("its own rule")
		return nil
	case errors.Is(cause, rule.ErrUnsupported):
		return f.Errorf(at, "%w; --rule opens the cells under another rule", cause)
	}
	return f.Errorf(at, "%w", cause)
}

// SetGrid takes the grid that a file names.
func (f *File) SetGrid(spelled string, at int) error {
	g, err := rule.ParseGrid(spelled[:min(len(spelled), maxRuleText)])
	if err != nil && f.Options.Grid == nil {
		return f.Errorf(at, "%w", err)
	}
	f.Pattern.World.Grid = g
	return nil
}

// SetDelay takes the birth delay that a file gives beside its rule.
func (f *File) SetDelay(delay, at int) error {
	if delay == 0 {
		return nil
	}
	delayed, err := f.Pattern.World.Rule.WithDelay(delay)
	if err != nil {
		return f.Errorf(at, "%w", err)
	}
	f.Pattern.World.Rule = delayed
	return nil
}

// SetGeneration takes the generation that a file gives.
func (f *File) SetGeneration(spelled []byte, at int) error {
	digits := strings.ReplaceAll(text.Excerpt(spelled), ",", "")
	n, rest, found := text.CutInteger([]byte(digits))
	if !found || len(rest) > 0 || n < -sim.MaxGeneration || n > sim.MaxGeneration {
		return f.Errorf(at, "generation %q: it must be a whole number within ±2^62", text.Excerpt(spelled))
	}
	f.Pattern.World.Generation = n
	return nil
}
