package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

func TestEveryClaimIsTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the whole library")
	}
	l := Builtin()
	for _, e := range l.entries {
		t.Run(e.ID, func(t *testing.T) {
			t.Parallel()
			if err := prove(t.Context(), l, e); err != nil {
				t.Errorf("%s: %v", e.member, err)
			}
		})
	}
}

func TestFalseClaimsAreCaught(t *testing.T) {
	l := Builtin()
	for id, falsify := range map[string]func(*Entry){
		"block":              func(e *Entry) { e.Kind = identify.Oscillator },
		"pulsar":             func(e *Entry) { e.Period = 6 },
		"glider":             func(e *Entry) { e.Drift.X = 0 },
		"diehard":            func(e *Entry) { e.Lifespan++ },
		"blinker-puffer":     func(e *Entry) { e.Period, e.Drift = 2*e.Period, e.Drift.Add(e.Drift) },
		"space-rake":         func(e *Entry) { e.Drift.X++ },
		"pufferfish":         func(e *Entry) { e.role = rake },
		"boat-synthesis":     func(e *Entry) { e.makes = "tub" },
		"snark":              func(e *Entry) { e.role = eater },
		"killer-toads":       func(e *Entry) { e.role = reflector },
		"beehive":            func(e *Entry) { e.Category = "birth delay" },
		"hasty-ant":          func(e *Entry) { e.Period *= 2 },
		"stairstep-hexomino": func(e *Entry) { e.role, e.makes = synthesis, "block" },
	} {
		e := l.entries[l.byID[id]]
		if falsify(&e); e.ID != id || prove(t.Context(), l, e) == nil {
			t.Errorf("a false claim about %s passed", id)
		}
	}
}

// measured is the facts that running an entry gives, named as in its file.
type measured struct {
	kind                                 identify.Kind
	population, period, lifespan, leaves int64
	drift                                board.Point
	apgcode, fingerprint                 string
}

func patient() identify.Budget { return identify.Budget{Time: time.Hour, Generations: 1 << 20} }

func prove(ctx context.Context, l *Library, e Entry) error {
	p, err := e.Load()
	if err != nil {
		return err
	}
	w, budget := p.World, patient()
	if e.Kind == identify.Unknown {
		budget.Generations = 1 << 12
	}
	r, err := identify.Identify(ctx, w, budget)
	if err != nil {
		return err
	}
	claimed := measured{e.Kind, e.Population, e.Period, e.Lifespan, e.leaves, e.Drift, e.Apgcode, e.fingerprint}
	if got := measure(ctx, e, w, r); got != claimed || w.Rule != e.Rule {
		return fmt.Errorf("the file says\n%+v, but it runs as\n%+v", claimed, got)
	}
	if e.Category == "birth delay" {
		return proveNeedOfDelay(ctx, w, r)
	}
	switch e.role {
	case puffer, rake:
		return provePuffer(ctx, e, w)
	case eater, reflector:
		return proveCatalyst(ctx, e, w, r)
	case synthesis:
		return proveSynthesis(ctx, l, e, w, r)
	case replicator:
		return proveReplicator(ctx, e, w)
	case "":
		return nil
	}
	return fmt.Errorf("no test proves the role %q", e.role)
}

func measure(ctx context.Context, e Entry, w sim.World, r identify.Result) measured {
	m := measured{kind: r.Kind, population: w.Board.Occupied().Int64(), period: r.Period, drift: r.Drift, apgcode: r.Apgcode}
	switch {
	case e.role == puffer || e.role == rake || e.role == replicator: // proven apart
		m.period, m.drift = e.Period, e.Drift
	case r.Kind == identify.Settles || r.Kind == identify.Dies:
		m.period, m.lifespan, m.leaves = 0, r.SettlesAt, r.Final.Board.Occupied().Int64()
	case r.Kind == identify.Grows && w.Rule.IsAnt():
		m.lifespan = identify.Settle(ctx, w, patient()).Since
	case e.role == "":
		m.fingerprint = r.Fingerprint
	}
	return m
}

// proveNeedOfDelay runs the same cells with prompt births. A seed that grows either
// way must at least grow into something else.
func proveNeedOfDelay(ctx context.Context, w sim.World, r identify.Result) error {
	prompt, err := w.Rule.WithDelay(0)
	if err != nil {
		return err
	}
	plain := w.WithRule(prompt)
	if r.Kind == identify.Grows {
		late, err1 := sim.Advance(ctx, w, 32*int64(1+w.Rule.Delay()))
		early, err2 := sim.Advance(ctx, plain, 32)
		if late.Board.Equal(early.Board) {
			return errors.New("the delay only slows it down")
		}
		return cmp.Or(err1, err2)
	}
	without, err := identify.Identify(ctx, plain, identify.Budget{Time: time.Hour, Generations: 256})
	if without.Kind == r.Kind && without.Period == r.Period {
		return errors.New("it does the same without a delay")
	}
	return err
}

// provePuffer follows the engine. What is near it must repeat with the period and
// with no shorter one, and a rake must send out ships.
func provePuffer(ctx context.Context, e Entry, w sim.World) error {
	const mature, near = 8192, 300
	start, _ := w.Bounds()
	around := start.Shift(board.Point{X: e.Drift.X * mature / e.Period, Y: e.Drift.Y * mature / e.Period}).Grow(near)
	old, err := sim.Advance(ctx, w, mature)
	if err != nil || old.Board.Crop(around).IsEmpty() {
		return cmp.Or(err, errors.New("the engine is not where its speed would put it"))
	}
	for n := int64(1); n <= e.Period; n++ {
		if e.Period%n != 0 || e.Drift.X%n != 0 || e.Drift.Y%n != 0 {
			continue
		}
		drift := board.Point{X: e.Drift.X / n, Y: e.Drift.Y / n}
		later, err1 := sim.Advance(ctx, old, e.Period/n)
		moved, err2 := old.Board.Crop(around).Shift(drift)
		if repeats := moved.Equal(later.Board.Crop(around.Shift(drift))); repeats != (n == 1) {
			return cmp.Or(err1, err2, fmt.Errorf("repeats after %d generations: %t", e.Period/n, repeats))
		}
	}
	if all, _ := old.Bounds(); e.role == rake && min(all.Width(), all.Height()) < mature/8 {
		return errors.New("nothing flies away from its track")
	}
	return nil
}

// proveCatalyst takes the ships out of the final board. What stays must have been
// there at the start, beside nothing but ships that are now gone or turned.
func proveCatalyst(ctx context.Context, e Entry, w sim.World, r identify.Result) error {
	stays, outgoing := r.Final, r.Final
	for _, tally := range r.Census {
		for _, place := range tally.Places {
			if tally.Apgcode[1] == 'q' {
				stays.Board = stays.Board.Clear(place)
			}
		}
	}
	outgoing.Board = outgoing.Board.Minus(stays.Board)
	stays, err := sim.Advance(ctx, stays, r.Period-r.SettlesAt%r.Period)
	if err != nil || !stays.Board.Minus(w.Board).IsEmpty() {
		return cmp.Or(err, errors.New("it does not recover"))
	}
	w.Board = w.Board.Minus(stays.Board)
	in, out := headings(ctx, w), headings(ctx, outgoing)
	switch {
	case len(in) == 0:
		return errors.New("what goes in is not just ships")
	case e.role == eater && !outgoing.Board.IsEmpty():
		return errors.New("a ship gets away")
	case e.role == reflector && (len(out) != len(in) || out[0] == in[0]):
		return fmt.Errorf("ships go in by %v and out by %v", in, out)
	}
	return nil
}

// headings returns the drift of each group of cells, or nil if one is no ship.
func headings(ctx context.Context, w sim.World) (drifts []board.Point) {
	for _, group := range groups(w.Board) {
		r, _ := identify.Identify(ctx, sim.World{Board: group, Rule: w.Rule}, patient())
		if r.Kind != identify.Spaceship {
			return nil
		}
		drifts = append(drifts, r.Drift)
	}
	return drifts
}

// groups parts a board into gliders, which may lie close together, and clumps.
func groups(b board.Board) (all []board.Board) {
	for !b.IsEmpty() {
		group := clump(b, 1)
		if r, _ := group.Bounds(); group.Alive().Int64() != 5 || r.Width() != 3 || r.Height() != 3 {
			group = clump(b, 2)
		}
		all, b = append(all, group), b.Minus(group)
	}
	return all
}

// clump returns the cells that are linked to the first by steps of up to reach.
func clump(b board.Board, reach int64) (group board.Board) {
	for first := range b.Cells() {
		group = group.Set(first, 1)
		break
	}
	for before := (board.Board{}); !group.Equal(before); {
		before = group
		for at := range before.Cells() {
			group = group.Or(b.Crop(board.Span(at, at).Grow(reach)))
		}
	}
	return group
}

func proveSynthesis(ctx context.Context, l *Library, e Entry, w sim.World, r identify.Result) (err error) {
	if ships := headings(ctx, w); len(ships) == 0 || int64(5*len(ships)) != e.Population {
		return errors.New("it does not start as gliders")
	}
	product, err := l.Find(e.makes)
	if err == nil && r.Settled {
		r, err = identify.Identify(ctx, r.Final, patient())
	}
	if err == nil && (r.Apgcode != product.Apgcode || r.Fingerprint != product.fingerprint) {
		err = fmt.Errorf("it makes a %s, %s%s", r.Kind, r.Apgcode, r.Fingerprint)
	}
	return err
}

func proveReplicator(ctx context.Context, e Entry, w sim.World) error {
	later, err := sim.Advance(ctx, w, e.Period)
	parent, _ := w.Bounds()
	both, _ := later.Bounds()
	first, err1 := w.Board.Shift(both.Min.Sub(parent.Min))
	second, err2 := w.Board.Shift(both.Max.Sub(parent.Max))
	if first.Equal(second) || !first.Or(second).Equal(later.Board) {
		return errors.New("it does not become two copies")
	}
	return cmp.Or(err, err1, err2)
}

func TestEachShelfHoldsWhatItSays(t *testing.T) {
	kinds := map[string]identify.Kind{
		"still lifes": identify.StillLife, "oscillators": identify.Oscillator, "spaceships": identify.Spaceship,
		"guns": identify.Gun, "puffers": identify.Grows, "rakes": identify.Grows, "infinite growth": identify.Grows,
	}
	roles := map[string]role{"puffers": puffer, "rakes": rake, "reflectors": reflector, "syntheses": synthesis}
	for _, e := range Builtin().entries {
		otherRule := e.Category == "other rules" || e.Category == "birth delay" || e.Category == "ants"
		if e.Kind != cmp.Or(kinds[e.Category], e.Kind) || e.role != cmp.Or(roles[e.Category], e.role) ||
			otherRule == (e.Rule == rule.Life()) || e.Rule.IsAnt() != (e.Category == "ants") ||
			(e.Rule.Delay() > 0) != (e.Category == "birth delay") {
			t.Errorf("%s does not belong among the %s", e.ID, e.Category)
		}
	}
}
