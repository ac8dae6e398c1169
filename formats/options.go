package formats

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// Options adjust how a pattern is read. The zero Options are good.
type Options struct {
	// Name starts each error and warning: "gun.rle:3: ...".
	Name string

	// Rule, Grid and Delay replace the pattern's own, before it is placed. With
	// a Rule, one in the file that vie cannot run is no error. A Rule with no
	// birth delay keeps the pattern's delay if it can take one.
	Rule  *rule.Rule
	Grid  *rule.Grid
	Delay *int

	Memory   int64 // for the board; 0 means sim.DefaultMemory()
	MaxBytes int64 // of input, after decompression; 0 means 256 MiB, or for a save Memory if that is more
}

// Apply gives the rule, grid and delay of o to a world that was not read from a
// file, and centres it if that puts it on another finite grid. The warnings
// count the cells that were cut or changed.
func (o Options) Apply(w sim.World) (sim.World, []string, error) {
	d := &decoder{options: o, pattern: Pattern{World: w}}
	target, err := o.ruleFor(w.Rule)
	if err != nil {
		return w, nil, d.errorf(nowhere, "%w", err)
	}
	if r, occupied := w.Bounds(); occupied && d.grid() != w.Grid && d.grid().Topology() != rule.Infinite {
		if err := d.shift(board.Point{}.Sub(r.Centre())); err != nil {
			return w, nil, err
		}
	}
	d.override(target)
	return d.pattern.World, d.report.Warnings, nil
}

// ruleFor returns the rule that a pattern runs under, given its own.
func (o Options) ruleFor(own rule.Rule) (rule.Rule, error) {
	r := own
	if o.Rule != nil {
		r = *o.Rule
		if delayed, err := r.WithDelay(own.Delay()); err == nil && r.Delay() == 0 {
			r = delayed
		}
	}
	if o.Delay != nil {
		return r.WithDelay(*o.Delay)
	}
	return r, nil
}
