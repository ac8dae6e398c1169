package identify

import (
	"cmp"
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// A Tally counts the objects of one sort.
type Tally struct {
	// Apgcode starts with ov_ for an object too large to spell, as in ov_p30.
	Apgcode string
	Count   int64
	// Places holds the bounds of each object in a Result's Final world. On a torus
	// they may overhang the edge, but their Centre is on the grid.
	Places []board.Rect
	// Seed is, in a Harvest, the first seed whose soup gave the object.
	Seed uint64
}

// talliesByCode gathers the tallies of a census.
type talliesByCode map[string]*Tally

func (r talliesByCode) tally(code string) *Tally {
	if r[code] == nil {
		r[code] = &Tally{Apgcode: code}
	}
	return r[code]
}

func (r talliesByCode) commonestFirst() []Tally {
	var all []Tally
	for _, t := range r {
		all = append(all, *t)
	}
	slices.SortFunc(all, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode))
	})
	return all
}

func census(ctx context.Context, objects []Object, w sim.World) ([]Tally, error) {
	r := talliesByCode{}
	for _, o := range objects {
		if isDead(o.phases[0]) {
			continue
		}
		code, err := o.apgcode(ctx)
		if err != nil {
			return nil, err
		}
		t := r.tally(code)
		t.Count++
		t.Places = append(t.Places, o.place(w))
	}
	for _, t := range r {
		slices.SortFunc(t.Places, func(a, b board.Rect) int {
			return cmp.Or(cmp.Compare(a.Min.Y, b.Min.Y), cmp.Compare(a.Min.X, b.Min.X))
		})
	}
	return r.commonestFirst(), nil
}

func (o Object) place(w sim.World) board.Rect {
	phase, by := o.phase(w.Generation)
	r, _ := phase.Bounds()
	r = r.Shift(by)
	width, height := w.Grid.Size()
	centre, corner := r.Centre(), w.Extent().Min
	return r.Shift(board.Point{X: ontoGrid(centre.X, corner.X, width), Y: ontoGrid(centre.Y, corner.Y, height)})
}

// ontoGrid returns the move by whole sides that brings a coordinate onto the grid.
func ontoGrid(at, first, side int64) int64 {
	if side == 0 {
		return 0
	}
	laps, _ := divide(at-first, side)
	return -laps * side
}

// Census counts the smallest independent objects of an Ending, commonest first.
func (id *Identifier) Census(ctx context.Context, e Ending) ([]Tally, error) {
	objects, err := id.objects(ctx, finding{objects: e.Objects}, e.World)
	if err != nil {
		return nil, err
	}
	return census(ctx, objects, e.World)
}
