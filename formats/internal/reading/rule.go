package reading

import (
	"errors"
	"regexp"
	"strings"

	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/rule"
)

// maxRuleText is several times the longest spelling of a rule with its grid.
const maxRuleText = 1000

var historyName = regexp.MustCompile(`(?i)^(.+?)(history|super)$`)

// SetRule takes the rule that a file names, if it does, with any grid suffix.
func (f *File) SetRule(spelled text.Line) error {
	if len(spelled.Text) == 0 {
		return nil
	}
	at := spelled.At
	name, suffix := rule.Split(string(spelled.Text[:min(len(spelled.Text), maxRuleText)]))
	r, err := rule.Parse(name)
	if base, found := historyBase(name); err != nil && found {
		r, err, f.Numbering = base, nil, HistoryStates
		f.Warnf(at, "%s is read as %s: its odd states are alive, and its marks are dropped", text.OneLine(name), base)
		f.Drop("the marks of " + text.OneLine(name))
	}
	if err != nil {
		if err := f.RefuseRule(err, at); err != nil {
			return err
		}
	} else {
		f.Pattern.World.Rule, f.HasRule = r, true
		// Under Golly's name for a rule, a board without an ant means just that.
		f.AntsListed = !strings.HasPrefix(strings.ToLower(name), "ant:")
	}
	return f.SetGrid(suffix, at)
}

// historyBase returns Life for LifeHistory or LifeSuper, and so on.
func historyBase(name string) (rule.Rule, bool) {
	match := historyName.FindStringSubmatch(name)
	if match == nil {
		return rule.Rule{}, false
	}
	base, err := rule.Parse(match[1])
	return base, err == nil && base.States() == 2 && !base.IsAnt()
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

// RuleFor returns the rule that a pattern runs under, given its own.
func (o Options) RuleFor(own rule.Rule) (rule.Rule, error) {
	r := own
	if o.Rule != nil {
		r = *o.Rule
		delayed, err := r.WithDelay(own.Delay())
		if err == nil && r.Delay() == 0 {
			r = delayed
		}
	}
	if o.Delay != nil {
		return r.WithDelay(*o.Delay)
	}
	return r, nil
}
