package search

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
)

// An Aim is a sort of goal, by the word that people type for it.
type Aim string

// The aims.
const (
	Makes    Aim = "makes"    // one object alone, in any place, phase and orientation
	Vanishes Aim = "vanishes" // an empty board
	Period   Aim = "period"   // an oscillator of one least period, with nothing escaping
	Gun      Aim = "gun"      // a gun of one period
	Survives Aim = "survives" // any ending in which the piece was touched, and is whole again
)

// A Goal is what the board should end as.
type Goal struct {
	Aim    Aim
	Period int64 // for Period and Gun

	// For Makes: the object, under any rule, and what to call it.
	Object sim.World
	Name   string
}

// String completes "a try that…".
func (g Goal) String() string {
	return map[Aim]string{
		Makes:    "makes " + g.Name,
		Vanishes: "vanishes",
		Period:   "ends with period " + humanize.Comma(g.Period),
		Gun:      "makes a gun of period " + humanize.Comma(g.Period),
		Survives: "the piece survives",
	}[g.Aim]
}

// A test reports whether a try has met a goal.
type test func(ctx context.Context, j *judge, t try) (bool, error)

// test returns the test of g on boards like w.
func (g Goal) test(ctx context.Context, w sim.World, memory int64) (test, error) {
	switch g.Aim {
	case Makes:
		m, err := formsToMake(ctx, g.Name, alone(g.Object.WithRule(w.Rule).Board, w), memory)
		return m.isMade, err
	case Survives:
		return survives, nil
	case Vanishes, Period, Gun:
		return func(_ context.Context, _ *judge, t try) (bool, error) { return g.isMetBy(t.ending), nil }, nil
	}
	return nil, fmt.Errorf("%q is no goal", g.Aim)
}

func (g Goal) isMetBy(e identify.Ending) bool {
	switch {
	case g.Aim == Vanishes:
		return e.Kind == identify.Dies
	case e.Period != g.Period:
		return false
	case g.Aim == Gun:
		return e.Kind == identify.Gun
	}
	return e.Kind == identify.Oscillator || e.Kind == identify.StillLife
}

// A product is an object to be made.
type product struct {
	shapes map[string]bool      // of each phase, as identify.Shape spells them
	sizes  map[board.Count]bool // their cells, which rule out most boards far sooner
}

func formsToMake(ctx context.Context, name string, object sim.World, memory int64) (product, error) {
	object = object.WithRule(object.Rule.WithoutMarks())
	p := product{map[string]bool{}, map[board.Count]bool{}}
	phases, repeats, err := find.Phases(ctx, object, memory)
	if err != nil {
		return p, err
	}
	if !repeats {
		return p, fmt.Errorf("%s does not repeat under %s, so no board can end as it", name, object.Rule)
	}
	for _, object.Board = range phases {
		shape := identify.Shape(object)
		if shape == "" {
			return p, fmt.Errorf("%s is too large to be a goal", name)
		}
		p.shapes[shape], p.sizes[object.Board.Occupied()] = true, true
	}
	return p, nil
}

func (p product) isMade(ctx context.Context, _ *judge, t try) (bool, error) {
	w := t.ending.World
	if t.ending.Kind == identify.Gun {
		core, err := t.ending.WithoutStreams(ctx, w)
		w.Board = core
		return p.isOneOf(w), err
	}
	if !p.sizes[find.Visible(w).Occupied()] {
		return false, nil
	}
	// An object across the seam of a torus is in one piece only among the objects.
	whole, err := identify.CellsAt(t.ending.Objects, w.Generation)
	w.Board = whole
	return p.isOneOf(w), err
}

func (p product) isOneOf(w sim.World) bool {
	return p.sizes[find.Visible(w).Occupied()] && p.shapes[identify.Shape(w)]
}
