package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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
		"fx77":               func(e *Entry) { e.Conduit.RepeatTime-- },
		"r64":                func(e *Entry) { e.Conduit.turn = "turned left" },
		"syringe":            func(e *Entry) { e.Conduit.Delay++ },
		"tremi-snark":        func(e *Entry) { e.Conduit.Divides-- },
		"nw31":               func(e *Entry) { e.Conduit.Outputs = []string{"glider"} },
		"p6-bouncer":         func(e *Entry) { e.Period = 3 },
		"xor-gate":           func(e *Entry) { e.ID = "or-gate" },
		"tub":                func(e *Entry) { e.Width++ },
		"beehive":            func(e *Entry) { e.Category = "birth delay" },
		"hasty-ant":          func(e *Entry) { e.Period *= 2 },
		"stairstep-hexomino": func(e *Entry) { e.role, e.makes = synthesis, "block" },
	} {
		e := l.entries[l.byID[id]]
		isThere := e.ID == id
		falsify(&e)
		if !isThere || prove(t.Context(), l, e) == nil {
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

// patient names its memory, since each proof that runs beside another reserves that much.
func patient() identify.Budget {
	return identify.Budget{Time: time.Hour, Generations: 1 << 20, Memory: 256 << 20}
}

func prove(ctx context.Context, l *Library, e Entry) error {
	p, err := e.Load(context.Background(), nil)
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
	got := measure(ctx, e, w, r)
	if got != claimed || w.Rule != e.Rule {
		return fmt.Errorf("the file says\n%+v, but it runs as\n%+v", claimed, got)
	}
	bounds, _ := w.Bounds()
	if bounds.Width() != e.Width || bounds.Height() != e.Height {
		return fmt.Errorf("it is %dx%d, which its header does not say", bounds.Width(), bounds.Height())
	}
	if e.Category == "birth delay" {
		return proveNeedOfDelay(ctx, w, r)
	}
	switch e.role {
	case puffer, rake:
		return provePuffer(ctx, e, w)
	case eater:
		return proveEater(ctx, w, r)
	case conduit, reflector:
		return proveConduit(ctx, l, e, w)
	case gate:
		return proveGate(ctx, e, w)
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
	case r.Kind == identify.Grows && w.Rule.Family() == rule.Ant:
		m.lifespan = identify.Settle(ctx, w, patient()).Since
	case e.role == "":
		m.fingerprint = r.Fingerprint
	}
	if e.isConduit() {
		m.period = e.Period // proven apart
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

func TestEachShelfHoldsWhatItSays(t *testing.T) {
	kinds := map[string]identify.Kind{
		"still lifes": identify.StillLife, "oscillators": identify.Oscillator, "spaceships": identify.Spaceship,
		"guns": identify.Gun, "puffers": identify.Grows, "rakes": identify.Grows, "infinite growth": identify.Grows,
	}
	roles := map[string]role{"puffers": puffer, "rakes": rake, "reflectors": reflector, "conduits": conduit, "syntheses": synthesis}
	for _, e := range Builtin().entries {
		isKind := e.Kind == cmp.Or(kinds[e.Category], e.Kind)
		isRole := e.role == cmp.Or(roles[e.Category], e.role)
		family := familyOf(e)
		isFamily := family == e.Category || family == "" && !slices.Contains(families, e.Category)
		if !isKind || !isRole || !isFamily {
			t.Errorf("%s does not belong among the %s", e.ID, e.Category)
		}
	}
}

// families are the shelves that go by rule, and not by what a pattern does.
var families = []string{"other rules", "wireworld", "larger than life", "birth delay", "ants"}

// familyOf is "" for a pattern of Life.
func familyOf(e Entry) string {
	switch {
	case e.Rule == rule.Life():
		return ""
	case e.Rule.Family() == rule.Ant:
		return "ants"
	case e.Rule.Delay() > 0:
		return "birth delay"
	case e.ruleName == "WireWorld":
		return "wireworld"
	case strings.HasPrefix(e.ruleName, "R"):
		return "larger than life"
	}
	return "other rules"
}
