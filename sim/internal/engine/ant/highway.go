package ant

import (
	"context"

	"vie/sim/board"
)

const (
	firstSearch = 1 << 12 // steps before the first search for a highway
	minSample   = 1 << 10
	maxSample   = 1 << 18 // a highway's period is at most a third of this
	minLeap     = 1 << 12 // a shorter way is quicker on foot
)

// A lap is one period of a walk that seems to repeat.
type lap struct {
	steps int64
	drift board.Point
	cells map[board.Point]visit
	box   board.Rect // around the cells
}

// A visit is a cell's colour before and after a lap.
type visit struct{ before, after uint8 }

// along returns p moved on by k laps.
func (l *lap) along(p board.Point, k int64) board.Point {
	return board.Point{X: p.X + k*l.drift.X, Y: p.Y + k*l.drift.Y}
}

func (l *lap) pace() int64 { return max(l.drift.X, -l.drift.X, l.drift.Y, -l.drift.Y) }

// overlap returns how many laps it takes to leave a lap's cells behind.
func (l *lap) overlap() int64 { return max(l.box.Width(), l.box.Height())/l.pace() + 1 }

// trial returns a walker for trying out the next steps. The board must be flushed.
func (w *Walker) trial() *Walker {
	trial := *w
	trial.reset(w.board)
	trial.ants = w.Ants()
	return &trial
}

// findLap walks a sample of steps, and returns the first lap if the turns repeat
// at least three times and lead somewhere.
func (w *Walker) findLap(sample int64) *lap {
	if len(w.ants) != 1 || w.stepsToLimit() < sample {
		return nil
	}
	trial := w.trial()
	var headings repetition
	for a := &trial.ants[0]; int64(len(headings.seen)) < sample; {
		headings.add(a.Heading)
		if 3*headings.period() > sample || !trial.step(a, trial.open(a.At)) {
			return nil
		}
	}
	start := w.ants[0].At
	l := &lap{steps: headings.period(), cells: map[board.Point]visit{}, box: board.Span(start, start)}
	trial = w.trial()
	for range l.steps {
		a := &trial.ants[0]
		at, t := a.At, trial.open(a.At)
		v, seen := l.cells[at]
		if !seen {
			v.before = t.cells[placeInTile(at)]
		}
		trial.step(a, t)
		if a.At != at.Add(a.Heading.Step()) {
			return nil // it crossed an edge
		}
		v.after = t.cells[placeInTile(at)]
		l.cells[at], l.box = v, l.box.Union(board.Span(at, a.At))
	}
	l.drift = trial.ants[0].At.Sub(start)
	if l.drift == (board.Point{}) {
		return nil
	}
	return l
}

// A repetition knows the least period of a growing sequence, which never falls.
type repetition struct {
	seen    []board.Heading
	borders []int32 // for each prefix, the longest other prefix that it ends with
}

func (r *repetition) add(h board.Heading) {
	var k int32
	n := len(r.seen)
	if n > 0 {
		for k = r.borders[n-1]; k > 0 && h != r.seen[k]; {
			k = r.borders[k-1]
		}
		if h == r.seen[k] {
			k++
		}
	}
	r.seen, r.borders = append(r.seen, h), append(r.borders, k)
}

func (r *repetition) period() int64 { return int64(len(r.seen)) - int64(r.borders[len(r.seen)-1]) }

// laps returns how many laps, up to most, are sure to be copies of the first.
//
// Lap k is a copy if each of its cells has the colour that the first lap found.
// Such a cell was last painted either by an earlier lap, with a colour that the
// first lap tells us, or by none, and then it is on the board now.
func (w *Walker) laps(l *lap, most int64) int64 {
	var frontier []board.Point // the cells that no earlier lap touches
	for p, v := range l.cells {
		k := int64(1)
		for ; k <= l.overlap(); k++ {
			earlier, painted := l.cells[l.along(p, k)]
			if painted {
				if earlier.after != v.before {
					most = min(most, k)
				}
				break
			}
			if w.board.Get(l.along(p, k)) != v.before {
				most = min(most, k)
			}
		}
		if k > l.overlap() {
			frontier = append(frontier, p)
			if v.before != 0 {
				most = min(most, k)
			}
		}
	}
	// firstBlocked searches by halves, so that empty space of any length is cheap.
	var firstBlocked func(from, to int64) int64
	firstBlocked = func(from, to int64) int64 {
		lane := board.Span(l.along(l.box.Min, from), l.along(l.box.Min, to-1)).Union(board.Span(l.along(l.box.Max, from), l.along(l.box.Max, to-1)))
		middle := from + (to-from)/2
		switch {
		case from >= to || w.board.Crop(lane).IsEmpty():
		case middle > from:
			k := firstBlocked(from, middle)
			if k < middle {
				return k
			}
			return firstBlocked(middle, to)
		default:
			for _, p := range frontier {
				if w.board.Get(l.along(p, from)) != 0 {
					return from
				}
			}
		}
		return to
	}
	return firstBlocked(l.overlap()+1, most)
}

// lapsOnGrid returns how many laps fit before the edge.
func (w *Walker) lapsOnGrid(l *lap) int64 {
	laps := int64(board.Limit)
	for _, side := range [][2]int64{
		{l.drift.X, w.extent.Max.X - l.box.Max.X}, {-l.drift.X, l.box.Min.X - w.extent.Min.X},
		{l.drift.Y, w.extent.Max.Y - l.box.Max.Y}, {-l.drift.Y, l.box.Min.Y - w.extent.Min.Y},
	} {
		speed, room := side[0], side[1]
		if speed > 0 {
			laps = min(laps, room/speed)
		}
	}
	return laps
}

// Highway returns the period and drift of a lone ant that repeats its steps from
// now on, with nothing in its way on the infinite plane.
func (w *Walker) Highway(ctx context.Context) (period int64, drift board.Point, found bool) {
	if w.extent != board.Plane() || w.flush() != nil {
		return 0, drift, false
	}
	for sample := int64(minSample); sample <= maxSample && ctx.Err() == nil; sample *= 16 {
		l := w.findLap(sample)
		if l != nil {
			all := w.lapsOnGrid(l)
			if w.laps(l, all) == all {
				return l.steps, l.drift, true
			}
		}
	}
	return 0, drift, false
}
