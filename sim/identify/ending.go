package identify

import (
	"context"

	"vie/sim"
	"vie/sim/board"
)

// An Ending is what a board turns into, and stays.
type Ending struct {
	// Kind is what the board is in the end. So one that leaves a block is a
	// StillLife, and Settles means that its objects fly apart, or that their common
	// period is too long to count.
	Kind   Kind
	Period int64
	// World is the board in some generation in which it has come to that.
	World sim.World
	// Objects never touch each other, though one may be several that lie close
	// together. There are none if the board is too large to take apart.
	Objects []Object
	// Streams holds the leading ship of each stream of a Gun.
	Streams []Object
}

// Ending runs w until it is known what becomes of it. That is less work than
// Identify does, since it neither takes a census nor finds when the board settled.
// The Kind is Unknown if the budget's generations or cells run out. Its time does
// not apply, so the answer is the same on every machine.
func (id *Identifier) Ending(ctx context.Context, w sim.World) (Ending, error) {
	f, err := id.run(ctx, w)
	if err != nil {
		return Ending{Kind: Unknown}, err
	}
	f.objects, err = id.clustersOf(ctx, f, f.at)
	return f.ending(), err
}

func (f finding) ending() Ending {
	e := Ending{Kind: f.kind, Period: f.period, World: f.at, Streams: f.streams}
	if f.kind == Settles {
		e.Kind, e.Objects = f.kindSince(true), f.objects
	}
	return e
}

// clustersOf returns the objects of f, and takes w apart if the proof of f did not.
func (id *Identifier) clustersOf(ctx context.Context, f finding, w sim.World) ([]Object, error) {
	if f.objects != nil || f.kind != Settles || !isSeparable(w.Rule) || w.Board.Occupied().Int64() > id.mostApart {
		return f.objects, nil
	}
	return id.separateCycle(ctx, w, f.period)
}

// WithoutStreams returns the cells of a gun, less the ships that it has fired. The
// world is that of e, or a later one.
func (e Ending) WithoutStreams(ctx context.Context, w sim.World) (board.Board, error) {
	core, _, err := finding{objects: e.Streams, period: e.Period}.strip(ctx, w)
	return core, err
}
