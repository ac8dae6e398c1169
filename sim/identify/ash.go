package identify

import (
	"context"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// shortestSpan is the glider's period, which most ash turns out to need.
const shortestSpan = 4

// separate returns the clusters of w as objects, or nil if one of them does not
// repeat alone within limit generations.
//
// Clusters are cut from the envelope of span generations, so they do not touch for
// that long. The span is then stretched to every period, and to the common period
// of ships that fly close together. Objects of one velocity thus never touch.
func (id *Identifier) separate(ctx context.Context, w sim.World, span, limit int64) ([]Object, error) {
	return id.separateBy(ctx, w, span, limit, func(span int64) ([]cluster, error) {
		envelope, err := id.envelope(ctx, w, span)
		if err != nil || envelope.Occupied().Int64() > id.mostEnvelope {
			return nil, err
		}
		return clusters(ctx, w.Board, envelope, w.Grid, int64(w.Rule.Reach()))
	})
}

// separateBy is separate, with the function that cuts the clusters from an envelope.
func (id *Identifier) separateBy(ctx context.Context, w sim.World, span, limit int64, cut func(span int64) ([]cluster, error)) ([]Object, error) {
	for {
		groups, err := cut(span)
		if err != nil || groups == nil {
			return nil, err
		}
		objects := make([]Object, len(groups))
		for i, c := range groups {
			objects[i], err = id.examine(ctx, c, w, limit)
			if objects[i].species == nil {
				return nil, err
			}
		}
		needed, err := spanFor(ctx, objects, w.Generation)
		if err != nil || needed > max(span, limit) {
			return nil, err
		}
		if needed <= span {
			return objects, nil
		}
		span = needed
	}
}

// envelope returns every cell that is occupied in any of span generations from w on.
func (id *Identifier) envelope(ctx context.Context, w sim.World, span int64) (board.Board, error) {
	all := w.Board
	for range span - 1 {
		next, err := id.stepper.Advance(ctx, w, 1)
		if err != nil {
			return all, err
		}
		w = next
		all = all.Or(w.Board)
	}
	return all, nil
}

// examine returns the object that a cluster of w is. Its species is nil if it does not repeat.
func (id *Identifier) examine(ctx context.Context, c cluster, w sim.World, limit int64) (_ Object, err error) {
	if len(c.cells) == 0 { // the rule reaches across an edge in a way that clusters does not follow
		return Object{}, nil
	}
	if !c.needsGrid {
		return id.species.examine(ctx, c.unwrapped, w, limit)
	}
	w.Board, err = boardOf(c.cells, board.Point{})
	if err != nil {
		return Object{}, err
	}
	onGrid, err := speciesOf(ctx, id.stepper, w, limit)
	return Object{species: onGrid}, err
}

// spanFor returns for how many generations the objects must be seen to keep apart.
func spanFor(ctx context.Context, objects []Object, generation int64) (int64, error) {
	var span int64
	ships := shipsAmong(objects)
	for _, o := range objects {
		span = max(span, o.period())
	}
	for i, a := range ships {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		for _, b := range ships[:i] {
			common := lcm(a.period(), b.period())
			if common <= span || !a.hasVelocityOf(b.species) {
				continue
			}
			if a.course(generation, a.offset).meets(b.course(generation, a.offset)) {
				span = common
			}
		}
	}
	return span, nil
}

func shipsAmong(objects []Object) []Object {
	var ships []Object
	for _, o := range objects {
		if o.moves() {
			ships = append(ships, o)
		}
	}
	return ships
}

// neverMeet reports whether objects of different velocities stay apart for ever.
func neverMeet(ctx context.Context, objects []Object, generation int64) (bool, error) {
	for _, ship := range shipsAmong(objects) {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		path := ship.course(generation, ship.offset)
		for _, other := range objects {
			if !ship.hasVelocityOf(other.species) && path.meets(other.course(generation, ship.offset)) {
				return false, nil
			}
		}
	}
	return true, nil
}

// ashOf describes a world made of objects that never meet.
func ashOf(w sim.World, objects []Object) finding {
	f := finding{kind: Settles, at: w, whole: true, period: 1, objects: objects}
	first := objects[0]
	for _, o := range objects {
		f.period = lcm(f.period, o.period())
		f.whole = f.whole && f.period > 0 && o.hasVelocityOf(first.species)
	}
	if f.whole {
		f.drift = times(first.drift, f.period/first.period())
	}
	return f
}

// consistsOf reports whether w is just the objects, run back to its generation.
func consistsOf(ctx context.Context, w sim.World, objects []Object) (bool, error) {
	var cells board.Count
	for _, o := range objects {
		phase, _ := o.phase(w.Generation)
		cells = cells.Add(phase.Occupied())
	}
	if cells != w.Board.Occupied() {
		return false, nil
	}
	for _, o := range objects {
		if ctx.Err() != nil || !o.isOn(w.Board, w.Generation) {
			return false, ctx.Err()
		}
	}
	return true, nil
}

// isOn reports whether b has every cell that o has in the given generation.
func (o Object) isOn(b board.Board, generation int64) bool {
	phase, by := o.phase(generation)
	for at, state := range phase.Cells() {
		if b.Get(at.Add(by)) != state {
			return false
		}
	}
	return true
}

// objects returns the smallest independent parts of a settled world, or nil if
// it cannot be taken apart. The world is any for which f holds.
func (id *Identifier) objects(ctx context.Context, f finding, w sim.World) ([]Object, error) {
	found, err := id.clustersOf(ctx, f, w)
	if err != nil {
		return nil, err
	}
	var smallest []Object
	for _, o := range found {
		parts, err := id.species.partsOf(ctx, o)
		if err != nil {
			return nil, err
		}
		smallest = append(smallest, parts...)
	}
	return smallest, nil
}

// separateCycle separates a world that is known to repeat. A ship on a torus may be
// passing too close to something to be told from it, so there it also waits.
func (id *Identifier) separateCycle(ctx context.Context, w sim.World, period int64) ([]Object, error) {
	const longest, wait = 1 << 12, 29
	limit := min(period, longest)
	for span := int64(shortestSpan); ; span *= 2 {
		objects, err := id.separate(ctx, w, min(span, limit), limit)
		if objects != nil || err != nil || span >= limit {
			return objects, err
		}
		if isPlainTorus(w.Grid) || w.Grid == (rule.Grid{}) {
			w, err = id.stepper.Advance(ctx, w, wait)
			if err != nil {
				return nil, err
			}
		}
	}
}
