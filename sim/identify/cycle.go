package identify

import (
	"context"
	"math"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// An outline is what two worlds must share if one is the other moved.
type outline struct {
	occupied, alive board.Count
	size            board.Point
	hash            board.Hash // on a finite grid, where nothing may move
}

func outlineOf(w sim.World) outline {
	o := outline{occupied: w.Board.Occupied(), alive: w.Board.Alive()}
	if isFinite(w.Grid) {
		o.hash = w.Board.Hash()
	} else {
		r, _ := w.Bounds()
		o.size = r.Max.Sub(r.Min)
	}
	return o
}

// isFinite reports whether g has no endless side.
func isFinite(g rule.Grid) bool {
	width, height := g.Size()
	return width > 0 && height > 0
}

// translation reports whether later is w moved, and how far. A world moves only
// along an endless side of its grid.
func translation(w, later sim.World) (board.Point, bool) {
	if w.Rule.Alternates() && (later.Generation-w.Generation)%2 != 0 {
		return board.Point{}, false
	}
	if w.SameCells(later) {
		return board.Point{}, true
	}
	if w.Board.Occupied() != later.Board.Occupied() || w.Board.Alive() != later.Board.Alive() {
		return board.Point{}, false
	}
	from, _ := w.Bounds()
	to, _ := later.Bounds()
	d := to.Min.Sub(from.Min)
	width, height := w.Grid.Size()
	if from.Shift(d) != to || width > 0 && d.X != 0 || height > 0 && d.Y != 0 {
		return board.Point{}, false
	}
	if isTriangular(w.Rule) && (d.X+d.Y)%2 != 0 {
		return board.Point{}, false
	}
	moved, err := w.Board.Shift(d)
	return d, err == nil && moved.Equal(later.Board) && slices.EqualFunc(w.Ants, later.Ants, func(a, b board.Ant) bool {
		return a.At.Add(d) == b.At && a.Heading == b.Heading
	})
}

// cycle looks for a period of the whole of w that is a multiple of unit, up to
// about reach. It takes baby steps and then giant ones, so that it handles only
// the square root of the boards in a period, and it never expands one.
func (id *Identifier) cycle(ctx context.Context, w sim.World, unit, reach int64) (finding, error) {
	steps := int64(math.Sqrt(float64(reach/unit))) + 1
	babies := map[outline][]sim.World{}
	now, stride := w, unit
	for i := range 2 * steps {
		if i < steps {
			o := outlineOf(now)
			babies[o] = append(babies[o], now)
		} else {
			stride = steps * unit
		}
		var err error
		now, err = id.stepper.Advance(ctx, now, stride)
		if err != nil {
			return finding{}, err
		}
		for _, baby := range babies[outlineOf(now)] {
			if err := ctx.Err(); err != nil {
				return finding{}, err
			}
			_, same := translation(baby, now)
			if same {
				return id.confirm(ctx, w, now.Generation-baby.Generation)
			}
		}
	}
	return finding{kind: Unknown, at: w}, nil
}

// confirm checks that w itself is in the cycle. Only then is the first period
// that cycle meets sure to be the least.
func (id *Identifier) confirm(ctx context.Context, w sim.World, period int64) (finding, error) {
	later, err := id.stepper.Advance(ctx, w, period)
	drift, same := translation(w, later)
	if err != nil || !same {
		return finding{kind: Unknown, at: w}, err
	}
	return finding{kind: Settles, at: w, whole: true, period: period, drift: drift}, nil
}
