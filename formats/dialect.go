package formats

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"vie/sim"
	"vie/sim/rule"
)

// A dialect is what a file's states stand for.
type dialect uint8

const (
	native  dialect = iota // the rule's own states, with ants as Golly numbers them
	history                // LifeHistory and its kin, where the odd states are alive
	foreign                // the states of a rule that Options replace
	saved                  // the rule's own states, with the ants listed apart
)

// maxRuleText is several times the longest spelling of a rule with its grid.
const maxRuleText = 1000

var historyName = regexp.MustCompile(`(?i)^(.+?)(history|super)$`)

// setRule takes the rule that a file names, if it does, with any grid suffix.
func (d *decoder) setRule(spelled line) error {
	text, at := spelled.text, spelled.at
	if len(text) == 0 {
		return nil
	}
	name, suffix := rule.Split(string(text[:min(len(text), maxRuleText)]))
	r, err := rule.Parse(name)
	if m := historyName.FindStringSubmatch(name); err != nil && m != nil {
		if base, baseErr := rule.Parse(m[1]); baseErr == nil && base.States() == 2 && !base.IsAnt() {
			r, err, d.dialect = base, nil, history
			d.warnf(at, "%s is read as %s: its odd states are alive, and its marks are dropped", oneLine(name), base)
		}
	}
	if err != nil {
		if err := d.refuseRule(err, at); err != nil {
			return err
		}
	} else {
		d.pattern.World.Rule, d.report.HasRule = r, true
		// Under Golly's name for a rule, a board without an ant means just that.
		d.antsListed = !strings.HasPrefix(strings.ToLower(name), "ant:")
	}
	return d.setGrid(suffix, at)
}

// refuseRule fails for a rule that vie cannot run, unless the options replace it.
func (d *decoder) refuseRule(cause error, at int) error {
	d.report.HasRule = true
	switch {
	case d.options.Rule != nil:
		d.dialect = foreign
		return nil
	case errors.Is(cause, rule.ErrUnsupported):
		return d.errorf(at, "%w; --rule opens the cells under another rule", cause)
	}
	return d.errorf(at, "%w", cause)
}

func (d *decoder) setGrid(text string, at int) error {
	g, err := rule.ParseGrid(text[:min(len(text), maxRuleText)])
	if err != nil && d.options.Grid == nil {
		return d.errorf(at, "%w", err)
	}
	d.pattern.World.Grid = g
	return nil
}

func (d *decoder) setGeneration(text []byte, at int) error {
	n, rest, found := cutInteger([]byte(strings.ReplaceAll(excerpt(text), ",", "")))
	if !found || len(rest) > 0 || n < -sim.MaxGeneration || n > sim.MaxGeneration {
		return d.errorf(at, "generation %q: it must be a whole number within ±2^62", excerpt(text))
	}
	d.pattern.World.Generation = n
	return nil
}

// interpret decides which rule the file's states belong to: its own where that
// has them all, else the target. It returns the rule to run.
func (d *decoder) interpret(target rule.Rule) (rule.Rule, error) {
	w := &d.pattern.World
	switch {
	case d.dialect == history:
		d.dropHistory()
	case d.dialect != foreign && d.report.HasRule && d.fits(w.Rule):
	case d.fits(target):
		w.Rule, d.antsListed = target, false
	case d.dialect == foreign:
		w.Rule, d.antsListed = target, false
		d.flatten(target)
	case d.guessDelay && d.top == 2 && d.options.Delay == nil && canDelay(target):
		target, _ = target.WithDelay(1)
		w.Rule = target
		d.warnf(d.topAt, "there are nascent cells but no birth delay, so the delay is set to 1; --birth-delay sets another")
	default:
		return target, d.errorf(d.topAt, "%w", lacksState(target, d.top))
	}
	return target, d.findAnts()
}

func canDelay(r rule.Rule) bool {
	_, err := r.WithDelay(1)
	return err == nil
}

func lacksState(r rule.Rule, state uint8) error {
	return fmt.Errorf("a cell is in state %d, which %s does not have; give a --rule or --birth-delay that does", state, describe(r))
}

// statesUnder returns how many states the file's cells may have under a rule.
func (d *decoder) statesUnder(r rule.Rule) int {
	if d.dialect == saved {
		return r.States()
	}
	return gollyStates(r)
}

func (d *decoder) fits(r rule.Rule) bool { return int(d.top) < d.statesUnder(r) }

func (d *decoder) dropHistory() {
	w := &d.pattern.World
	w.Board = w.Board.Recolour(func(state uint8) uint8 { return state & 1 })
	if d.hasSix {
		d.warnf(nowhere, "cells in state 6 would kill their neighbours; without them the pattern may run differently")
	}
}

// flatten makes the cells alive whose states r lacks.
func (d *decoder) flatten(r rule.Rule) {
	w, states := &d.pattern.World, d.statesUnder(r)
	before := w.Board
	w.Board = before.Recolour(func(state uint8) uint8 {
		if int(state) >= states {
			return 1
		}
		return state
	})
	d.top = uint8(states - 1)
	d.warnf(d.topAt, "read %s as alive, since %s has no state above %d",
		counted(w.Board.Diff(before).Occupied(), "cell"), describe(r), d.top)
}
