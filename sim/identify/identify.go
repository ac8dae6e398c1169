// Package identify runs a board to learn what it is: a still life, an
// oscillator, a spaceship or a gun, or something that dies, settles or grows. It
// splits what is left into objects, and gives each its apgcode. It knows nothing
// of files, or of the names that people give to patterns.
//
// Every verdict but Grows is checked on the cells themselves. Populations serve
// only to choose when to look, because looking costs far more than stepping.
package identify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
)

// A Kind is a sort of behaviour.
type Kind string

// The kinds. The periodic ones repeat from their very first generation; a board
// that takes time to become periodic Settles.
const (
	Empty      Kind = "empty"
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun"
	Dies       Kind = "dies"
	Settles    Kind = "settles"
	Grows      Kind = "grows"
	Unknown    Kind = "unknown"
)

const (
	defaultTime        = 5 * time.Second
	defaultGenerations = 1 << 40
)

// A Budget limits an identification. Its zero fields have defaults.
type Budget struct {
	Generations int64         // about how far to run; 2^40 by default
	Time        time.Duration // five seconds by default
	Memory      int64         // in bytes; sim.DefaultMemory by default
	Cells       int64         // give up on a board that grows past so many; no limit by default

	// Progress, if set, is called now and then with the generation reached.
	Progress func(generation int64)
}

// A Result says what a board is. Fields that do not apply to its Kind are zero.
type Result struct {
	Kind Kind

	// Period is the least period. For Settles it is that of all the objects
	// together, and for Grows that of a puffer, a rake or an ant's highway.
	Period int64
	Drift  board.Point // how far a spaceship, a puffer or a highway moves in one Period
	Heat   float64     // the births and deaths of a periodic board, per generation

	// Apgcode is the same for every phase and orientation of a periodic board. It
	// is empty if the board is too large to have one.
	Apgcode string
	// Fingerprint does that for a gun, however many ships it has fired.
	Fingerprint string
	// Evidence says, in a phrase, why the Kind is Grows or Unknown.
	Evidence string
	// Rake says that a board which Grows as it moves leaves ships behind.
	Rake bool

	// If Settled, SettlesAt is the first generation from which the board is empty
	// or holds only periodic objects and escaping ships, and Final is the world then.
	Settled   bool
	SettlesAt int64
	Final     sim.World
	// Census lists the objects of Final, commonest first. It is empty if the board
	// was too large to take apart within the budget.
	Census []Tally

	// Ending holds the objects themselves, for a closer look.
	Ending Ending
}

// Speed spells the speed of a Result that drifts: "c/4 diagonal", "2c/5
// orthogonal" or "(2,1)c/6 oblique". It is empty for any other.
func (r Result) Speed() string {
	x, y := abs(r.Drift.X), abs(r.Drift.Y)
	long, short := max(x, y), min(x, y)
	if long == 0 || r.Period <= 0 {
		return ""
	}
	common := gcd(gcd(long, short), r.Period)
	long, short, period := long/common, short/common, r.Period/common
	speed, way := "c", "orthogonal"
	switch {
	case short != 0 && short != long:
		speed, way = fmt.Sprintf("(%d,%d)c", long, short), "oblique"
	case long > 1:
		speed = fmt.Sprintf("%dc", long)
	}
	if short == long {
		way = "diagonal"
	}
	if period > 1 {
		speed += fmt.Sprint("/", period)
	}
	return speed + " " + way
}

// Identify says what w is. The Kind is Unknown if the budget ends first. The only
// error is that of ctx. Under History and Super it looks at the live cells and the
// walls, so the worlds in the Result have no other marks.
func Identify(ctx context.Context, w sim.World, b Budget) (Result, error) {
	limited, cancel := context.WithTimeout(ctx, cmp.Or(b.Time, defaultTime))
	defer cancel()
	id := NewIdentifier(b)
	defer id.Close()
	r, err := id.identify(limited, w)
	switch {
	case ctx.Err() != nil:
		return Result{Kind: Unknown}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return Result{Kind: Unknown, Evidence: "no verdict within the budget"}, nil
	case err != nil:
		return Result{Kind: Unknown, Evidence: err.Error()}, nil
	}
	return r, nil
}

func (id *Identifier) identify(ctx context.Context, w sim.World) (Result, error) {
	f, err := id.run(ctx, w)
	if err != nil {
		return Result{}, err
	}
	r := Result{Kind: f.kind, Period: f.period, Drift: f.drift, Evidence: f.evidence, Ending: f.ending()}
	switch f.kind {
	case Gun:
		r.Fingerprint, err = id.fingerprint(ctx, f)
		return r, err
	case Grows:
		_ = id.puffer(ctx, f.at, &r) // the verdict stands even if the budget ends now
		return r, nil
	case Unknown:
		r.Evidence = "no verdict by generation " + humanize.Comma(f.at.Generation)
		return r, nil
	}
	r.Final, err = id.onset(ctx, f)
	if err != nil {
		return r, err
	}
	r.Settled, r.SettlesAt = true, r.Final.Generation
	r.Kind = f.kindSince(r.SettlesAt == w.Generation)
	if r.Kind == Settles {
		r.Drift = board.Point{}
	}
	_ = id.detail(ctx, f, &r) // the verdict stands even if the budget ends now
	return r, nil
}

// kindSince refines a finding, given whether it held from the first generation.
func (f finding) kindSince(start bool) Kind {
	switch {
	case start && f.kind == Dies:
		return Empty
	case !start || !f.whole:
		return f.kind
	case f.drift != board.Point{}:
		return Spaceship
	case f.period == 1:
		return StillLife
	}
	return Oscillator
}

// detail adds the census, the heat and the apgcode to the result of a settled board.
func (id *Identifier) detail(ctx context.Context, f finding, r *Result) (err error) {
	f.objects, err = id.clustersOf(ctx, f, r.Final)
	if err != nil {
		return err
	}
	r.Ending.Objects = f.objects
	var objects []Object
	if f.objects != nil {
		objects, err = id.objects(ctx, f, r.Final)
		if err != nil {
			return err
		}
	}
	r.Census, err = census(ctx, objects, r.Final)
	if err != nil {
		return err
	}
	if r.Kind != StillLife && r.Kind != Oscillator && r.Kind != Spaceship {
		return nil
	}
	r.Heat, err = id.heat(ctx, r.Ending)
	if err != nil {
		return err
	}
	r.Apgcode, err = id.wholeCode(ctx, r.Final, r.Period, objects)
	return err
}
