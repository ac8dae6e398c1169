package search

import (
	"context"
	"fmt"

	"vie/editor/internal/find"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

// A Goal is what the board should end as. Its String completes "a try that…".
type Goal interface {
	fmt.Stringer
	isMet(ctx context.Context, j *judge, t try) (bool, error)
}

// Vanishes is the goal of an empty board.
type Vanishes struct{}

func (Vanishes) String() string { return "vanishes" }

func (Vanishes) isMet(_ context.Context, _ *judge, t try) (bool, error) {
	return t.ending.Kind == identify.Dies, nil
}

// Period is the goal of an oscillator of that least period, with nothing escaping. A
// still life has period 1.
type Period int64

func (p Period) String() string { return "ends with period " + words.Int(int64(p)) }

func (p Period) isMet(_ context.Context, _ *judge, t try) (bool, error) {
	stays := t.ending.Kind == identify.Oscillator || t.ending.Kind == identify.StillLife
	return stays && t.ending.Period == int64(p), nil
}

// Gun is the goal of a gun of that period.
type Gun int64

func (g Gun) String() string { return "makes a gun of period " + words.Int(int64(g)) }

func (g Gun) isMet(_ context.Context, _ *judge, t try) (bool, error) {
	return t.ending.Kind == identify.Gun && t.ending.Period == int64(g), nil
}

type makes struct {
	name   string
	shapes map[string]bool      // of each phase, as identify.Shape spells them
	sizes  map[board.Count]bool // their cells, which rule out most boards far sooner
}

// Makes returns the goal of one object alone, in any place, phase and orientation. The
// object is on the plane, under the rule of the board.
func Makes(ctx context.Context, name string, object sim.World, memory int64) (Goal, error) {
	object = object.WithRule(object.Rule.WithoutMarks())
	phases, repeats, err := find.Phases(ctx, object, memory)
	if err != nil {
		return nil, err
	}
	if !repeats {
		return nil, fmt.Errorf("%s does not repeat under %s, so no board can end as it", name, words.Rule(object.Rule))
	}
	m := makes{name, map[string]bool{}, map[board.Count]bool{}}
	for _, cells := range phases {
		object.Board = cells
		shape := identify.Shape(object)
		if shape == "" {
			return nil, fmt.Errorf("%s is too large to be a goal", name)
		}
		m.shapes[shape] = true
		m.sizes[object.Board.Occupied()] = true
	}
	return m, nil
}

func (m makes) String() string { return "makes " + m.name }

func (m makes) isMet(ctx context.Context, _ *judge, t try) (bool, error) {
	w := t.ending.World
	if t.ending.Kind == identify.Gun {
		core, err := t.ending.WithoutStreams(ctx, w)
		w.Board = core
		return m.isOneOf(w), err
	}
	if !m.sizes[find.Visible(w).Occupied()] {
		return false, nil
	}
	// An object across the seam of a torus is in one piece only among the objects.
	whole, err := identify.CellsAt(t.ending.Objects, w.Generation)
	w.Board = whole
	return m.isOneOf(w), err
}

func (m makes) isOneOf(w sim.World) bool {
	return m.sizes[find.Visible(w).Occupied()] && m.shapes[identify.Shape(w)]
}
