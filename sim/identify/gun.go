package identify

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

const (
	// A gun's period is sought up to this multiple of its population's.
	mostGunMultiple = 8
	// The longest period of a ship that a gun is seen to fire.
	longestShipPeriod = 256
	// How far a gun's sparks may reach beyond the bounds of one phase.
	sparkReach = 16
)

// gun looks for a period, a multiple of unit, after which w differs only by ships
// that fly clear of everything, and has more of them.
func (id *Identifier) gun(ctx context.Context, w sim.World, unit int64) (finding, error) {
	later := w
	for range mostGunMultiple {
		var err error
		later, err = id.stepper.Advance(ctx, later, unit)
		if err != nil || later.Board.Occupied().Int64() > id.mostApart {
			return finding{kind: Unknown, at: w}, err
		}
		f, err := id.fires(ctx, w, later)
		if err != nil || f.kind == Gun {
			return f, err
		}
	}
	return finding{kind: Unknown, at: w}, nil
}

// fires finds a gun if later is w with more ships, and they all fly clear.
func (id *Identifier) fires(ctx context.Context, w, later sim.World) (finding, error) {
	changed := w.Board.Diff(later.Board)
	// Most of a gun's board stays as it was, once the streams are long.
	if later.Board.Occupied().Compare(w.Board.Occupied()) <= 0 || 2*changed.Occupied().Int64() > w.Board.Occupied().Int64() {
		return finding{}, nil
	}
	// A stray ship in a stream's lane may share a cell with the one that replaces it.
	if !w.Board.And(changed).IsEmpty() {
		var err error
		changed, err = surroundings(ctx, changed)
		if err != nil {
			return finding{}, err
		}
	}
	gained, lost := later, w
	gained.Board, lost.Board = later.Board.And(changed), w.Board.And(changed)
	newest, ok, err := id.onlyShips(ctx, gained)
	if !ok {
		return finding{}, err
	}
	strays, ok, err := id.onlyShips(ctx, lost)
	if !ok {
		return finding{}, err
	}
	f := finding{kind: Gun, at: later, period: later.Generation - w.Generation, objects: newest}
	core, oldest, err := f.strip(ctx, later)
	if err != nil || !f.isClear(core, oldest, strays) {
		return finding{}, err
	}
	for i, leader := range newest {
		// The last of a train of strays leaves a gap behind it, which a gun would fill.
		if leader.isOn(lost.Board, oldest[i]-f.period) {
			continue
		}
		// Ships that fly close together have been one object until now.
		ships, err := id.species.partsOf(ctx, leader)
		if err != nil {
			return finding{}, err
		}
		f.streams = append(f.streams, ships...)
	}
	return f, nil
}

// surroundings marks every cell within two of an occupied one.
func surroundings(ctx context.Context, b board.Board) (board.Board, error) {
	cells, err := cellsOf(ctx, b)
	if err != nil {
		return b, err
	}
	var near board.Builder
	for _, c := range cells {
		for y := range int64(5) {
			near.Row(c.at.Add(board.Point{X: -2, Y: y - 2}), 0b11111, 1)
		}
	}
	return near.Board()
}

// onlyShips returns the objects of w, and whether they are all ships that never meet.
func (id *Identifier) onlyShips(ctx context.Context, w sim.World) ([]Object, bool, error) {
	if w.Board.IsEmpty() {
		return nil, true, nil
	}
	objects, err := id.separate(ctx, w, shortestSpan, longestShipPeriod)
	if objects == nil || len(shipsAmong(objects)) < len(objects) {
		return nil, false, err
	}
	parted, err := neverMeet(ctx, objects, w.Generation)
	return objects, parted, err
}

// strip returns the gun without its streams. Each ship of a stream is where the
// leader was a whole number of periods ago; since says when the leader was where
// the last one is.
func (f finding) strip(ctx context.Context, w sim.World) (core board.Board, since []int64, err error) {
	var ships board.Builder
	for _, leader := range f.objects {
		when := w.Generation
		for ; leader.isOn(w.Board, when) && ctx.Err() == nil; when -= f.period {
			phase, by := leader.phase(when)
			for at := range phase.Cells() {
				ships.Set(at.Add(by), 1)
			}
		}
		since = append(since, when+f.period)
	}
	if err := ctx.Err(); err != nil {
		return core, nil, err
	}
	streams, err := ships.Board()
	return w.Board.Minus(streams), since, err
}

// isClear reports whether no ship heads for the core, or for another's stream.
func (f finding) isClear(core board.Board, since []int64, strays []Object) bool {
	r, occupied := core.Bounds()
	origin, now := r.Min, f.at.Generation
	body := course{box: boxOf(r.Shift(times(origin, -1)).Grow(sparkReach))}
	for _, ship := range slices.Concat(f.objects, strays) {
		ahead := ship.course(now, origin)
		if ahead.crosses(body) {
			return false
		}
		for i, leader := range f.objects {
			if !ship.hasVelocityOf(leader.species) && ahead.crosses(leader.course(since[i], origin)) {
				return false
			}
		}
	}
	return occupied
}

// fingerprint spells the gun alone, in its phase of fewest cells.
func (id *Identifier) fingerprint(ctx context.Context, f finding) (string, error) {
	var fewest board.Count
	w, turns, best := f.at, turnsOf(f.at.Rule), ""
	for i := range f.period {
		core, _, err := f.strip(ctx, w)
		if err != nil {
			return "", err
		}
		order := core.Occupied().Compare(fewest)
		if i == 0 || order < 0 {
			fewest, best = core.Occupied(), spell(core, w.Rule, turns)
		} else if order == 0 {
			best = better(best, spell(core, w.Rule, turns))
		}
		w, err = id.stepper.Advance(ctx, w, 1)
		if err != nil {
			return "", err
		}
	}
	return best, nil
}
