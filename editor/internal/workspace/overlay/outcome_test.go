package overlay

import (
	"testing"

	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestOutcomes(t *testing.T) {
	const southEast, southWest = ".O. ..O OOO", ".O. O.. OOO"
	life := func(picture string) sim.World {
		return sim.World{Board: simtest.Board(picture), Rule: simtest.Rule("Life")}
	}
	entry := func(id string) sim.World {
		e, _ := library.Builtin().Find(id)
		p, _ := e.Load(t.Context(), nil)
		return p.World
	}
	glider, gun := life(southEast), entry("gosper-glider-gun")
	for _, c := range []struct {
		w, piece    sim.World
		x, y, phase int64
		want        string
	}{
		{glider, life(southWest), 13, 2, 1, "Eater 1"},
		{glider, life("O"), 20, 0, 0, "Glider"},
		{life("O"), life("O"), 20, 0, 0, "dies out"},
		{life("OO OO"), life("OO OO"), 20, 0, 0, "2 × Block"},
		{life(""), life("OOO .O."), 20, 0, 0, "Traffic light"},
		{life(""), entry("r-pentomino"), 0, 0, 0, "settles as 25 objects"},
		{life(""), entry("p60-gun"), 0, 0, 0, "gun, period 60"},
		{gun, entry("eater-1"), 32, 19, 0, "the piece survives"},
	} {
		stepper := sim.NewStepper(0)
		box, _ := c.piece.Bounds()
		piece, _ := tool.NewPiece("it", c.piece, box)
		piece, err := piece.AtPhase(t.Context(), stepper, c.w.Rule, c.phase)
		stepper.Close()
		got := outcomeOf(t.Context(), c.w, piece, board.Point{X: c.x, Y: c.y}, library.Builtin(), 0)
		if err != nil || got != c.want {
			t.Errorf("got %q (%v), want %q", got, err, c.want)
		}
	}
}
