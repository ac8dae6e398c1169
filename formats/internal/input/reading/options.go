package reading

import (
	"context"

	"vie/formats/tables"
	"vie/sim"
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
	MaxBytes int64 // of input, after decompression; 0 means 16 times Memory, and at least 1 GiB

	// Pick is which pattern to read where there are several, counted from 1 in
	// Report.Choices. With 0 it is the first, and a warning says so.
	Pick int

	// Reading settles what a picture, a table or another program's JSON leaves in doubt.
	Reading Reading

	// Tables finds a rule table that a pattern names and does not hold.
	Tables *tables.Finder
}

// Apply gives the rule, grid and delay of o to a world that was not read from a
// file, and centres it if that puts it on another finite grid. The warnings
// count the cells that were cut or changed.
func (o Options) Apply(w sim.World) (sim.World, []string, error) {
	f := New(context.Background(), o)
	if err := f.apply(w); err != nil {
		return w, nil, err
	}
	return f.Pattern.World, f.Warnings, nil
}

// Target returns the rule that the pattern will run under: its own, as the options change it.
func (f *File) Target() (rule.Rule, error) {
	o, own := f.Options, f.Pattern.World.Rule
	r := own
	if o.Rule != nil {
		r = *o.Rule
		delayed, err := r.WithDelay(own.Delay())
		if err == nil && r.Delay() == 0 {
			r = delayed
		}
	}
	if o.Delay != nil && *o.Delay > 0 && o.Rule == nil {
		r = r.WithoutMarks()
	}
	if o.Delay != nil {
		return r.WithDelay(*o.Delay)
	}
	return r, nil
}
