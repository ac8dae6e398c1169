// Package report gathers all that vie can say about a board, and puts it into words
// and JSON. The editor and the commands share it, so that they say the same thing.
// It knows nothing of screens.
package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/salvo"
)

const defaultTime = 5 * time.Second

// A Report is what a board is, how it measures, and what goes in and out of it.
type Report struct {
	identify.Result
	identify.Measures
	salvo.Traffic
	Name string // the library's, or ""

	// Uncounted is the cells that a partial Census leaves out. Only a board with no verdict has one.
	Uncounted board.Count
	// SignalsUnsure says why the Traffic may lack something, or is "".
	SignalsUnsure string

	world   sim.World
	shelves *library.Library
}

// Of studies w. The verdict has the first call on the budget's time, and what there
// is no time left for is left out, and said to be. The only error is that of ctx.
func Of(ctx context.Context, w sim.World, shelves *library.Library, b identify.Budget) (Report, error) {
	b.Time = cmp.Or(b.Time, defaultTime)
	limited, cancel := context.WithTimeout(ctx, b.Time)
	defer cancel()
	result, err := identify.Identify(ctx, w, b)
	if err != nil {
		return Report{}, err
	}
	r := Report{Result: result, Name: shelves.Recognise(ctx, w, result), world: w, shelves: shelves}
	if r.repeatsFromStart() || r.Kind == identify.Gun {
		r.Measures, _ = result.Ending.Measure(limited)
	}
	if !r.isPeriodic() && r.Kind != identify.Unknown {
		r.Traffic, err = salvo.Signals(limited, w, result.Ending, b.Memory)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		r.SignalsUnsure = "the time ran out"
	case err != nil:
		r.SignalsUnsure = err.Error()
	}
	if r.Kind == identify.Unknown {
		r.Census, r.Uncounted = identify.PartialCensus(ctx, w, b) // with a budget of its own
		r.SettlesAt = w.Generation                                // which is where its objects lie
	}
	return r, ctx.Err()
}

func (r Report) isPartlyCounted() bool { return r.Kind == identify.Unknown && len(r.Census) > 0 }

func (r Report) isPeriodic() bool {
	return r.Kind == identify.StillLife || r.Kind == identify.Oscillator || r.Kind == identify.Spaceship
}

// repeatsFromStart holds of a collection too, whose objects have no period in common.
func (r Report) repeatsFromStart() bool { return r.Settled && r.SettlesAt == r.world.Generation }

func (r Report) hasRuleRange() bool { return r.MinRule != rule.Rule{} }

// HasRotor reports whether the board's cells are parted into a rotor and a stator.
func (r Report) HasRotor() bool { return !r.Rotor.IsEmpty() }

// LacksAName reports whether the board, or an object in its census, has no name.
func (r Report) LacksAName() bool {
	isUnnamed := func(t identify.Tally) bool { return r.shelves.NameOf(r.world.Rule, t.Apgcode) == "" }
	return r.Name == "" || slices.ContainsFunc(r.Census, isUnnamed)
}

// NamedBy returns r with the names of another library.
func (r Report) NamedBy(ctx context.Context, shelves *library.Library) Report {
	r.shelves = shelves
	r.Name = shelves.Recognise(ctx, r.world, r.Result)
	return r
}

// NameOf returns the library's name for an object, or else its code.
func (r Report) NameOf(apgcode string) string {
	return cmp.Or(r.shelves.NameOf(r.world.Rule, apgcode), apgcode)
}

// FirstContact returns when a ship of w first touches something, or why none does.
func FirstContact(ctx context.Context, w sim.World, memory int64) (salvo.Contact, error) {
	s, err := salvo.Of(ctx, w, memory)
	if err != nil {
		return salvo.Contact{}, err
	}
	return s.FirstContact(ctx)
}
