package search_test

import (
	"strings"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/search"
	"vie/sim/simtest"
)

// snapped snaps a piece, and returns it with what the board is once it is placed.
func snapped(t *testing.T, w sim.World, piece *search.Piece, at board.Point) (search.Snapped, identify.Ending) {
	t.Helper()
	s, err := search.Snap(t.Context(), w, piece, at, 0)
	if err != nil {
		t.Fatal(err)
	}
	cells, err := s.Piece.Now.Shift(s.At)
	placed := w
	placed.Board = w.Board.Or(cells)
	if err != nil {
		t.Fatal(err)
	}
	id := identify.NewIdentifier(identify.Budget{Generations: 1 << 14})
	defer id.Close()
	ending, err := id.Ending(t.Context(), placed)
	if err != nil {
		t.Fatal(err)
	}
	return s, ending
}

func TestAReflectorTurnsTheStreamThatItIsSnappedTo(t *testing.T) {
	for _, id := range []string{"buckaroo", "p6-bouncer"} {
		for _, age := range []int64{0, 77, 402} {
			gun, err := sim.Advance(t.Context(), entry(t, "gosper-glider-gun"), age)
			if err != nil {
				t.Fatal(err)
			}
			s, ending := snapped(t, gun, pieceOf(entry(t, id)), board.Point{X: 130, Y: 110})
			if !s.Works || ending.Kind != identify.Gun || ending.Period != 30 || ending.Streams[0].Drift().X == ending.Streams[0].Drift().Y {
				t.Errorf("%s after %d: at %v it gives a %s of period %d", id, age, s.At, ending.Kind, ending.Period)
			}
		}
	}
}

func TestSnappingAgainTurnsTheOtherWay(t *testing.T) {
	w := life(southEast)
	first, one := snapped(t, w, pieceOf(entry(t, "snark")), board.Point{X: 40, Y: 30})
	second, other := snapped(t, w, first.Piece, first.At)
	drift := func(e identify.Ending) (sum board.Point) {
		for _, o := range e.Objects {
			sum = sum.Add(o.Drift())
		}
		return sum
	}
	if !first.Works || !second.Works || drift(one).X != -drift(one).Y || drift(one).Add(drift(other)) != (board.Point{}) {
		t.Errorf("the glider left by %v, and then by %v", drift(one), drift(other))
	}
	away := first.At.Sub(board.Point{X: 40, Y: 30})
	if max(away.X, -away.X, away.Y, -away.Y) > 20 {
		t.Errorf("the Snark went to %v", first.At)
	}
}

func TestABareEaterIsSnappedToTheNearerOfTwoShips(t *testing.T) {
	w := life(".O..O O.... O...O OOOO.")
	far, _ := simtest.Board(southEast).Shift(board.Point{Y: 40})
	w.Board = w.Board.Or(far)
	s, ending := snapped(t, w, pieceOf(entry(t, "eater-1")), board.Point{X: -40, Y: 9})
	if !s.Works || s.Signal.Apgcode != "xq4_6frc" || ending.World.Board.Occupied().Int64() != 7+5 {
		t.Errorf("on %s at %v it leaves\n%s", s.Signal.Apgcode, s.At, simtest.Picture(ending.World.Board))
	}
}

func TestASnarkIsTooSlowForAGosperGun(t *testing.T) {
	s, _ := snapped(t, entry(t, "gosper-glider-gun"), pieceOf(entry(t, "snark")), board.Point{X: 90, Y: 70})
	if s.Works {
		t.Error("it is said to take a glider every 30 generations")
	}
}

func TestWhatCannotBeSnapped(t *testing.T) {
	for want, c := range map[string][2]sim.World{
		"no ship or stream":     {life("OO OO"), entry(t, "snark")},
		"nothing that stays":    {life(southEast), life(southWest)},
		"neither turns nor eat": {life(southEast), life("OO OO")},
		"another sort of ship":  {entry(t, "lwss"), entry(t, "snark")},
	} {
		_, err := search.Snap(t.Context(), c[0], pieceOf(c[1]), board.Point{X: 30, Y: 30}, 0)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
