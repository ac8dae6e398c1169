package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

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
		repeats := moved.Equal(later.Board.Crop(around.Shift(drift)))
		if repeats != (n == 1) {
			return cmp.Or(err1, err2, fmt.Errorf("repeats after %d generations: %t", e.Period/n, repeats))
		}
	}
	all, _ := old.Bounds()
	if e.role == rake && min(all.Width(), all.Height()) < mature/8 {
		return errors.New("nothing flies away from its track")
	}
	return nil
}

// proveEater checks that the final board was there at the start, beside nothing but ships.
func proveEater(ctx context.Context, w sim.World, r identify.Result) error {
	if r.Kind != identify.Settles {
		return errors.New("it does not settle")
	}
	stays, err := sim.Advance(ctx, r.Final, r.Period-r.SettlesAt%r.Period)
	if err != nil || !stays.Board.Minus(w.Board).IsEmpty() {
		return cmp.Or(err, errors.New("it does not recover, or a ship gets away"))
	}
	w.Board = w.Board.Minus(stays.Board)
	if len(headings(ctx, w)) == 0 {
		return errors.New("what goes in is not just ships")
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
		r, _ := group.Bounds()
		if group.Alive().Int64() != 5 || r.Width() != 3 || r.Height() != 3 {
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
	ships := headings(ctx, w)
	if len(ships) == 0 || int64(5*len(ships)) != e.Population {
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
