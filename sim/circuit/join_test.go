package circuit_test

import (
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/circuit"
	"vie/sim/identify"
	"vie/sim/simtest"
)

const southEast = ".O. ..O OOO"

// joined returns w with a part joined near a cell.
func joined(t *testing.T, w sim.World, p *circuit.Part, near board.Point) (sim.World, circuit.Joint) {
	t.Helper()
	j, err := must(circuit.Follow(t.Context(), w, memory)).Join(t.Context(), p, near, 0, memory)
	if err != nil {
		t.Fatal(err)
	}
	w.Board = w.Board.Minus(j.Erases).Or(j.Cells)
	return w, j
}

// track joins some parts to w in turn, each of which must fit.
func track(t *testing.T, w sim.World, ids ...string) (_ sim.World, j circuit.Joint) {
	t.Helper()
	for _, id := range ids {
		if w, j = joined(t, w, part(id), board.Point{}); j.Fault != nil {
			t.Fatalf("%s: %v", id, j.Fault)
		}
	}
	return w, j
}

func endingOf(t *testing.T, w sim.World) identify.Ending {
	id := identify.NewIdentifier(identify.Budget{Generations: 1 << 20, Memory: memory})
	defer id.Close()
	return must(id.Ending(t.Context(), w))
}

func reactionOf(j circuit.Joint) circuit.Signal {
	for _, s := range j.Outputs {
		if !s.IsShip() {
			return s
		}
	}
	return circuit.Signal{}
}

func TestTheDelaysOfJoinedPartsAddUp(t *testing.T) {
	skipIfShort(t)
	for ids, want := range map[string]int64{
		"r64 fx77 fx77 l112 f117": 64 + 77 + 77 + 112 + 117,
		"fx77 f166":               77 + 166,
		"rf28b bfx59h":            28 + 59,
		"herschel hfx58b bfx59h":  117,
		"p8-g-to-h fx77":          91 + 77,
	} {
		first, rest, _ := strings.Cut(ids, " ")
		if _, j := track(t, entry(first), strings.Fields(rest)...); reactionOf(j).Time != want {
			t.Errorf("%s: the Herschel is through in generation %d, want %d", ids, reactionOf(j).Time, want)
		}
	}
}

func TestFourLeftTurnsCloseAGun(t *testing.T) {
	skipIfShort(t)
	for _, name := range []string{"B3/S23", "LifeHistory"} {
		w := entry("l112")
		if name == "LifeHistory" {
			w = circuit.WithMarks(w, simtest.Rule(name))
		}
		w, j := track(t, w, "l112", "l112", "l112")
		if e := endingOf(t, w); j.Loop != 448 || !j.IsGun || e.Kind != identify.Gun || e.Period != 448 {
			t.Errorf("%s: a loop of %d is said, and it is a %s of period %d", name, j.Loop, e.Kind, e.Period)
		}
	}
}

func TestOnAHistoryBoardGhostsAreMarks(t *testing.T) {
	w, j := track(t, circuit.WithMarks(entry("fx77"), simtest.Rule("LifeHistory")), "hfx58b")
	marks := w.Board.Minus(w.Living())
	if !marks.Equal(reactionOf(j).Cells.Recolour(func(uint8) uint8 { return 4 })) || reactionOf(j).Kind != "B-heptomino" {
		t.Errorf("the board is\n%s", simtest.Picture(w.Board))
	}
}

func TestAPostThatMarksItsSignalsInRed(t *testing.T) {
	post := circuit.WithMarks(entry("fx77"), simtest.Rule("LifeHistory"))
	post.Board = post.Board.Or(part("fx77").Input.Cells.Recolour(func(uint8) uint8 { return 4 }))
	p := must(circuit.PartOf(t.Context(), post, memory))
	if _, j := joined(t, entry("r64"), p, board.Point{}); j.Fault != nil || reactionOf(j).Time != 64+77 {
		t.Errorf("as a part: %v, in generation %d", j.Fault, reactionOf(j).Time)
	}
	if _, j := joined(t, post, part("l112"), board.Point{X: 40}); j.Fault != nil || !j.On.Idle || reactionOf(j).Time != 112 {
		t.Errorf("as a board: %v, in generation %d", j.Fault, reactionOf(j).Time)
	}
}

func TestAMarkedJointIsNoFreeOutput(t *testing.T) {
	first := circuit.WithMarks(entry("fx77"), simtest.Rule("LifeHistory"))
	w, _ := track(t, first, "fx77")
	w.Board = first.Board.Or(w.Board)
	if _, j := track(t, w, "l112"); reactionOf(j).Time != 77+77+112 {
		t.Errorf("the Herschel is through in generation %d", reactionOf(j).Time)
	}
}

func TestAPartFillsAGapInATrack(t *testing.T) {
	skipIfShort(t)
	whole, _ := track(t, entry("fx77"), "fx77")
	_, last := track(t, whole, "l112")
	w := entry("fx77")
	w.Board = w.Board.Or(last.Cells)
	w, j := track(t, w, "fx77")
	if !holds(must(sim.Advance(t.Context(), w, 77+77+112)).Board, reactionOf(last).Cells) || j.On.Time != 77 {
		t.Errorf("joined in generation %d, it gives\n%s", j.On.Time, simtest.Picture(w.Board))
	}
}

func holds(b, part board.Board) bool { return !part.IsEmpty() && part.Minus(b).IsEmpty() }

func TestAPartGoesAheadOfTheShipWhereverItIsHeld(t *testing.T) {
	for _, name := range []string{"B3/S23", "LifeSuper", "R1,C2,S2-3,B3"} {
		w := entry("glider").WithRule(simtest.Rule(name)) // it flies north-west
		p := must(circuit.PartOf(t.Context(), entry("snark").WithRule(w.Rule), memory))
		w, j := joined(t, w, p, board.Point{X: 23, Y: 26})
		bounds, _ := j.Cells.Bounds()
		if j.Fault != nil || bounds.Centre().X+bounds.Centre().Y > 0 || len(j.Outputs) != 1 {
			t.Fatalf("%s: at %v, %v", name, bounds, j.Fault)
		}
		if out := j.Outputs[0]; !holds(must(sim.Advance(t.Context(), w, out.Time)).Living(), out.Cells) {
			t.Errorf("%s: no glider is at %v in generation %d", name, out.Place(), out.Time)
		}
	}
}

func TestTheOtherWayTurnsTheOtherWay(t *testing.T) {
	c := must(circuit.Follow(t.Context(), life(southEast), memory))
	near := board.Point{X: 40, Y: 30}
	one, other := must(c.Join(t.Context(), part("snark"), near, 0, memory)), must(c.Join(t.Context(), part("snark"), near, 1, memory))
	bounds, _ := one.Cells.Bounds()
	if one.Ways != 2 || one.Outputs[0].Heading.Add(other.Outputs[0].Heading) != (board.Point{}) || !bounds.Grow(10).Contains(near) {
		t.Errorf("at %v the glider leaves by %v, and then by %v", bounds, one.Outputs[0].Heading, other.Outputs[0].Heading)
	}
}

func TestColoursAreThoseThatBuildersKnow(t *testing.T) {
	for id, keeps := range map[string]bool{"snark": true, "p4-bumper": true, "p8-bouncer": false, "bandersnatch": false, "semi-snark": false, "cp-semi-snark": true} {
		if p := part(id); p.Input.Colour() == "" || (p.Input.Colour() == p.Outputs[0].Colour()) != keeps {
			t.Errorf("%s turns %s into %s", id, p.Input.Colour(), p.Outputs[0].Colour())
		}
	}
}

func TestPartsOnTheStreamOfAGun(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		gun, id string
		age     int64
		kind    identify.Kind
		period  int64
	}{
		{"gosper-glider-gun", "buckaroo", 0, identify.Gun, 30}, {"gosper-glider-gun", "buckaroo", 77, identify.Gun, 30},
		{"gosper-glider-gun", "p6-bouncer", 402, identify.Gun, 30}, {"gosper-glider-gun", "eater-1", 0, identify.Oscillator, 30},
		{"simkin-glider-gun", "semi-snark", 0, identify.Gun, 240},
	} {
		gun := must(sim.Advance(t.Context(), entry(c.gun), c.age))
		w, j := joined(t, gun, part(c.id), board.Point{X: 70, Y: 50})
		if e := endingOf(t, w); j.Fault != nil || e.Kind != c.kind || e.Period != c.period {
			t.Errorf("%s on %s after %d: %v; it gives a %s of period %d", c.id, c.gun, c.age, j.Fault, e.Kind, e.Period)
		}
	}
}

func TestAGunDrivesAHerschelTrack(t *testing.T) {
	skipIfShort(t)
	w, j := joined(t, entry("simkin-glider-gun"), part("syringe"), board.Point{X: 70, Y: 50})
	if j.Fault != nil || reactionOf(j).Every != 120 {
		t.Fatalf("the syringe: %v, every %d", j.Fault, reactionOf(j).Every)
	}
	w, _ = track(t, w, "fx77", "nw31")
	if e := endingOf(t, w); e.Kind != identify.Gun || e.Period != 120 {
		t.Errorf("it is a %s of period %d", e.Kind, e.Period)
	}
}

func TestABareEaterGoesToTheNearerOfTwoShips(t *testing.T) {
	skipIfShort(t)
	w := life(".O..O O.... O...O OOOO.")
	w.Board = w.Board.Or(must(simtest.Board(southEast).Shift(board.Point{Y: 40})))
	w, j := joined(t, w, part("eater-1"), board.Point{X: -40, Y: 9})
	if e := endingOf(t, w); j.Fault != nil || j.On.Kind != "xq4_6frc" || e.World.Board.Occupied().Int64() != 7+5 {
		t.Errorf("on %s (%v) it leaves\n%s", j.On.Kind, j.Fault, simtest.Picture(e.World.Board))
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	skipIfShort(t)
	broken := entry("r64")
	broken.Board = broken.Board.Or(must(life("OO OO").Board.Shift(board.Point{X: 12, Y: 32})))
	for want, c := range map[string]struct {
		w  sim.World
		id string
	}{
		"cannot take a signal every 30": {entry("gosper-glider-gun"), "snark"},
		"lies on other cells":           {entry("syringe"), "r64"},
		"is stopped":                    {entry("syringe"), "sw-2"},
		"no signal gets through":        {broken, "fx77"},
	} {
		if _, j := joined(t, c.w, part(c.id), board.Point{X: 90, Y: 70}); j.Fault == nil || !strings.Contains(j.Fault.Error(), want) {
			t.Errorf("%s: got %v, want a fault with %q", c.id, j.Fault, want)
		}
	}
}

func TestWhatCannotBeJoined(t *testing.T) {
	skipIfShort(t)
	for want, c := range map[string][2]sim.World{
		"no free xq4_153":       {entry("lwss"), entry("snark")},
		"no free Herschel":      {entry("gosper-glider-gun"), entry("fx77")},
		"no free ship":          {life("OO OO"), entry("eater-1")},
		"nothing that stays":    {life(southEast), life(southEast)},
		"nor is it at rest":     {life(southEast), entry("acorn")},
		"neither turns nor eat": {life(southEast), life("OO OO")},
	} {
		p, err := circuit.PartOf(t.Context(), c[1], memory)
		if err == nil {
			_, err = must(circuit.Follow(t.Context(), c[0], memory)).Join(t.Context(), p, board.Point{}, 0, memory)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
