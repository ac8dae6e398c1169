package tool_test

import (
	"testing"

	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func drawn(picture string) sim.World {
	w := sim.NewWorld()
	w.Board = simtest.Board(picture)
	return w
}

func wantPicture(t *testing.T, got board.Board, want string) {
	t.Helper()
	if simtest.Picture(got) != simtest.Picture(simtest.Board(want)) {
		t.Errorf("got\n%s\nwant %s", simtest.Picture(got), want)
	}
}

func pieceOf(t *testing.T, picture string) *tool.Piece {
	w := drawn(picture)
	box, _ := w.Bounds()
	piece, err := tool.NewPiece("piece", w, box)
	if err != nil {
		t.Fatal(err)
	}
	return piece
}

func TestEachBlendOfAPiece(t *testing.T) {
	piece := pieceOf(t, "O.O")
	for _, want := range []string{"OOOO", ".O.O", "O.OO"} {
		placed, _, err := piece.Placed(drawn("OOOO"), board.Point{})
		if err != nil {
			t.Fatal(err)
		}
		wantPicture(t, placed.Board, want)
		piece = piece.WithNextBlend()
	}
}

func TestAPieceWrapsOnATorusAndIsCutAtAWall(t *testing.T) {
	for grid, want := range map[string]struct {
		picture string
		lost    int64
	}{"torus:4x4": {"OO.O", 0}, "bounded:4x4": {"O", 2}} {
		w := sim.NewWorld()
		w.Grid = simtest.Grid(grid)
		placed, lost, err := pieceOf(t, "OOO").Placed(w, board.Point{X: 1})
		if err != nil || lost.Int64() != want.lost {
			t.Errorf("on %s it lost %v: %v", grid, lost, err)
		}
		wantPicture(t, placed.Board, want.picture)
	}
}

func TestAPieceKeepsItsDriftWhenItIsMirrored(t *testing.T) {
	stepper := sim.NewStepper(1 << 24)
	defer stepper.Close()
	piece, err := pieceOf(t, ".O. ..O OOO").AtPhase(t.Context(), stepper, sim.NewWorld().Rule, 8)
	if err == nil {
		piece, err = piece.Oriented(board.MirrorX)
	}
	if err != nil {
		t.Fatal(err)
	}
	wantPicture(t, piece.Now.Board, ".O. O.. OOO")
	bounds, _ := piece.Now.Bounds()
	if bounds.Min != (board.Point{X: -2, Y: 2}) {
		t.Errorf("it has drifted to %v", bounds.Min)
	}
}

func TestALiftedPieceMovesItsCellsUnlessTheyHaveChanged(t *testing.T) {
	w := drawn("OO")
	piece, _ := tool.Lift(w, board.Span(board.Point{}, board.Point{}))
	moved, _, _ := piece.Placed(w, board.Point{X: 3})
	wantPicture(t, moved.Board, "O.O")
	w.Board = w.Board.Set(board.Point{}, 0)
	if !piece.IsStale(w) || !piece.Beneath(w).SameCells(w) {
		t.Error("it still takes cells from a board that has changed")
	}
}

func TestASelectionStretchesInWholeDotsUntilItIsFixed(t *testing.T) {
	selection := tool.StartSelection(board.Point{X: 5, Y: 5}).StretchedTo(board.Point{X: -1, Y: 6}, 2)
	want := board.Span(board.Point{X: -4, Y: 4}, board.Point{X: 7, Y: 7})
	selection.Stretching = false
	got := selection.StretchedTo(board.Point{X: 99}, 0).Area
	if got != want {
		t.Errorf("it covers %v", got)
	}
}

func TestFourTurnsOfASelectionComeBack(t *testing.T) {
	first := drawn("OOOO O...")
	w := first
	box, _ := w.Bounds()
	for turn := range 4 {
		if turn > 0 && w.SameCells(first) {
			t.Errorf("it is back after %d turns", turn)
		}
		w, box, _ = tool.OrientedInPlace(w, board.Clockwise, box)
	}
	if !w.SameCells(first) {
		t.Errorf("it ends in %v", box)
	}
}

func TestTheBrushDrawsShapesWithTheirImagesAndErases(t *testing.T) {
	brush := tool.NewBrush()
	brush.Symmetry = brush.Symmetry.WithKind(brush.Symmetry.Kind.Next(), board.Point{X: -1})
	line, _ := tool.Shape{Kind: tool.Line}.Marks(board.Point{X: 3, Y: 1})
	w := brush.Apply(sim.NewWorld(), line, brush.Paint)
	wantPicture(t, w.Board, "..OO.OO.. OO.....OO")
	ring, _ := tool.Shape{Kind: tool.Rectangle, From: board.Point{X: 1, Y: -1}}.Marks(board.Point{X: 3, Y: 2})
	wantPicture(t, brush.Apply(w, ring, 0).Board, "..O.O.. O.....O")
}

func TestTheBrushNeverDrawsANascentCell(t *testing.T) {
	brush := tool.Brush{Paint: 2}
	if brush.For(simtest.Rule("/2/3")).Paint != 2 || brush.For(simtest.Rule("B3/S23-Delay2")).Paint != 1 {
		t.Error("it keeps the wrong paint")
	}
}
