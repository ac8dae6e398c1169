package library

import (
	"cmp"
	"context"
	"math"

	"vie/sim"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	// How far entries that never settle are run to compare them with a board.
	oldestGrower = 1 << 12
	oldestAnt    = 1 << 24
	// Many things end alike, so a methuselah is not known in the last of its life.
	shortestFuture = 50
)

// NameOf returns the name of the object with an apgcode, or "". What has the same
// code as an object of Life has its name under any rule: a block is a block.
func (l *Library) NameOf(r rule.Rule, apgcode string) string {
	n, found := l.byCode[code{r.WithoutMarks(), apgcode}]
	if !found {
		n, found = l.byCode[code{l.life, apgcode}]
	}
	if !found {
		return ""
	}
	return l.entries[n].Name
}

// Recognise returns the name of w, or "", given what identify.Identify said of it.
// Periodic patterns, guns and methuselahs are known in any phase and orientation.
// Others are known in any orientation, as they are loaded or as run from there. A
// user's file gives its name only to what no built-in entry is.
func (l *Library) Recognise(ctx context.Context, w sim.World, r identify.Result) string {
	if r.Apgcode != "" {
		return l.NameOf(w.Rule, r.Apgcode)
	}
	builtIn := l.builtInCount()
	name := recogniseAmong(ctx, l.entries[:builtIn], w, r)
	if name != "" {
		return name
	}
	return recogniseAmong(ctx, l.entries[builtIn:], w, r)
}

// recogniseAmong prefers the entry that is w at the youngest age, and then a gun
// with the same fingerprint.
func recogniseAmong(ctx context.Context, entries []Entry, w sim.World, r identify.Result) string {
	if w.Rule.Family() == rule.Marked {
		w = w.WithRule(w.Rule.WithoutMarks())
	}
	shape := identify.Shape(w)
	var name, gun string
	youngest := int64(math.MaxInt64)
	for i := range entries {
		e := &entries[i]
		if e.Rule != w.Rule || e.Apgcode != "" {
			continue
		}
		if gun == "" && r.Fingerprint != "" && e.fingerprint == r.Fingerprint {
			gun = e.Name
		}
		for _, age := range e.agesLike(w, r) {
			if age < youngest && e.becomes(ctx, age, w, shape) {
				name, youngest = e.Name, age
			}
		}
	}
	return cmp.Or(name, gun)
}

// agesLike returns the generations in which, by its facts, e might be w.
func (e *Entry) agesLike(w sim.World, r identify.Result) (ages []int64) {
	if e.Population == w.Board.Occupied().Int64() {
		ages = append(ages, 0)
	}
	future := r.SettlesAt - w.Generation
	switch {
	case e.Kind != r.Kind || e.role == synthesis:
	case r.Settled:
		if shortestFuture <= future && future < e.Lifespan && e.leaves == r.Final.Board.Occupied().Int64() {
			ages = append(ages, e.Lifespan-future)
		}
	case e.Kind == identify.Gun || w.Generation <= 0:
	case !e.isBuiltIn(): // there may be thousands, and each would have to be run
	case w.Generation <= oldestGrower, e.Rule.Family() == rule.Ant && w.Generation <= oldestAnt:
		ages = append(ages, w.Generation)
	}
	return ages
}

// becomes reports whether e, at an age, is w, which has the given shape.
func (e *Entry) becomes(ctx context.Context, age int64, w sim.World, shape string) bool {
	if shape == "" && w.Rule.Family() != rule.Ant {
		return false
	}
	p, err := e.Load(ctx, nil)
	if err == nil && age > 0 {
		p.World, err = sim.Advance(ctx, p.World, age)
	}
	return err == nil && p.World.Board.Occupied() == w.Board.Occupied() &&
		len(p.World.Ants) == len(w.Ants) && identify.Shape(p.World) == shape
}
