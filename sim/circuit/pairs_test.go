package circuit_test

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/circuit"
	"vie/sim/simtest"
)

const memory = 64 << 20

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var shelves = sync.OnceValue(library.Builtin)

func entry(id string) sim.World {
	return must(must(shelves().Find(id)).Load(context.Background(), nil)).World
}

var parts sync.Map

func part(id string) *circuit.Part {
	p, _ := parts.LoadOrStore(id, sync.OnceValue(func() *circuit.Part { return must(circuit.PartOf(context.Background(), entry(id), memory)) }))
	return p.(func() *circuit.Part)()
}

// libraryParts returns every conduit and reflector, or a few of them for a short test.
func libraryParts() (entries []library.Entry) {
	for _, e := range shelves().Search("") {
		if e.Conduit.Input != "" && (!testing.Short() || slices.Contains([]string{"snark", "syringe", "fx77", "sw-2"}, e.ID)) {
			entries = append(entries, e)
		}
	}
	return entries
}

// kindOf turns the library's name for a signal into its Kind.
func kindOf(name string) string {
	return cmp.Or(must(shelves().Find(name)).Apgcode, strings.TrimSuffix(name, " great-grandparent"))
}

func TestRunningAPartGivesTheLibrarysFacts(t *testing.T) {
	for _, e := range libraryParts() {
		p := part(e.ID)
		var kinds []string
		var delay int64
		for _, s := range p.Outputs {
			if s.Kind == kindOf(e.Conduit.Outputs[0]) {
				kinds, delay = append(kinds, s.Kind), s.Time
			}
		}
		if p.Input.Kind != kindOf(e.Conduit.Input) || len(kinds) != len(e.Conduit.Outputs) || delay != e.Conduit.Delay ||
			p.Period != max(1, e.Period) || p.Divides != max(1, e.Conduit.Divides) {
			t.Errorf("%s takes a %s and gives %v after %d, at period %d, one in %d", e.ID, p.Input.Kind, kinds, delay, p.Period, p.Divides)
		}
	}
}

func TestEveryPairOfPartsCarriesTheSignalOrIsReported(t *testing.T) {
	var pairs, carrying int
	for _, first := range libraryParts() {
		w, kind := entry(first.ID), kindOf(first.Conduit.Outputs[0])
		c := must(circuit.Follow(t.Context(), w, memory))
		var out circuit.Signal
		for _, s := range c.Outputs {
			if s.Kind == kind {
				out = s
			}
		}
		for _, second := range libraryParts() {
			if kindOf(second.Conduit.Input) != kind {
				continue
			}
			j, err := c.Join(t.Context(), part(second.ID), out.Place(), 0, memory)
			if err != nil {
				t.Fatalf("%s after %s: %v", second.ID, first.ID, err)
			}
			if seen := oracleCarries(w, j, part(first.ID), part(second.ID)); seen != (j.Fault == nil) {
				t.Errorf("%s after %s: the fault is %v, but the oracle says that it carries: %v", second.ID, first.ID, j.Fault, seen)
			}
			if sendsBack := len(j.Outputs) > 0 && j.Outputs[0].Heading.Add(out.Heading) == (board.Point{}); first.ID == "snark" && j.Fault != nil && !sendsBack {
				t.Errorf("%s after %s: there is no place on the whole lane: %v", second.ID, first.ID, j.Fault)
			}
			if pairs++; j.Fault == nil {
				carrying++
			}
		}
	}
	t.Logf("%d of %d pairs carry the signal", carrying, pairs)
	if carrying == 0 || carrying == pairs {
		t.Errorf("%d of %d pairs carry the signal", carrying, pairs)
	}
}

// oracleCarries runs a joint. The signal must leave where it is said to, and both parts recover.
func oracleCarries(w sim.World, j circuit.Joint, first, second *circuit.Part) bool {
	const settling, margin = 400, 30
	o := newOracle(w.Board.Minus(j.Erases).Or(j.Cells), margin)
	if j.Loop > 0 {
		o.runTo(settling + j.Loop)
		once := o.board()
		o.runTo(settling + 2*j.Loop)
		return o.board().Equal(once) && len(o.restless) > 0
	}
	reaction := slices.IndexFunc(j.Outputs, func(s circuit.Signal) bool { return !s.IsShip() })
	if reaction >= 0 && !takeAway(o, j.Outputs[reaction]) {
		return false
	}
	// Left alone, a part loses its ghost, and is then just its machine.
	end := j.Outputs[len(j.Outputs)-1].Time + settling + 3*max(o.box.Width(), o.box.Height())
	want := board.Board{}
	for _, machine := range []struct {
		cells  board.Board
		period int64
	}{{first.Machine, first.Period}, {j.Cells, second.Period}} {
		alone := newOracle(machine.cells, 16)
		alone.runTo(end%machine.period + 16*machine.period)
		want = want.Or(alone.board())
	}
	o.runTo(end)
	// A part that takes several signals has moved one still life.
	const movedStillLife = 16
	allowed := movedStillLife * (min(first.Divides, 2) + min(second.Divides, 2) - 2)
	if o.board().Xor(want).Occupied().Int64() > allowed {
		return false
	}
	return reaction >= 0 || slices.ContainsFunc(j.Outputs, o.sawEscape)
}

// takeAway lifts a reaction off. A Herschel is first left to shed its glider.
func takeAway(o *oracle, s circuit.Signal) bool {
	if o.runTo(s.Time); !o.holds(s.Cells) {
		return false
	}
	cells := s.Cells
	if s.Kind == circuit.Herschel {
		const sheddingAge = 21
		alone := newOracle(cells, 30)
		alone.runTo(sheddingAge)
		o.runTo(s.Time + sheddingAge)
		cells = alone.board()
		for at := range cells.Cells() { // the glider is the only five cells that lie apart, in a box of 3×3
			five := cells.Crop(board.Span(at, at).Grow(3))
			if box, _ := five.Bounds(); five.Occupied().Int64() == 5 && box.Width() == 3 && box.Height() == 3 && cells.Crop(box.Grow(1)).Equal(five) {
				cells = cells.Minus(five)
				break
			}
		}
	}
	whole := o.holds(cells)
	o.erase(cells)
	return whole
}

func (o *oracle) sawEscape(ship circuit.Signal) bool {
	const period = 4
	for generation, places := range o.escapes {
		laps := (generation - ship.Time) / period
		at := ship.Place().Add(board.Point{X: laps * ship.Heading.X, Y: laps * ship.Heading.Y})
		if slices.ContainsFunc(places, board.Span(at, at).Grow(5).Contains) {
			return true
		}
	}
	return false
}

func life(picture string) sim.World {
	w := sim.NewWorld()
	w.Board = simtest.Board(picture)
	return w
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs many long reactions")
	}
}
