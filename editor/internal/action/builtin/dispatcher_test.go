package builtin_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

// endless returns a world that explodes, so that no far generation of it is ever reached.
func endless() sim.World {
	w := sim.NewWorld().WithRule(simtest.Rule("B34/S34"))
	w.Board, _ = board.Random(board.Centred(64, 64), 0.5, 1)
	return w
}

func TestOnlyWhatDependsOnAMoveInTimeWaitsForIt(t *testing.T) {
	e := newEditor(t, endless())
	var ended []string
	for _, command := range []string{"goto 2^50", "right 3", "zoom-in", "write a.rle", "left"} {
		e.start(command, &ended)
	}
	if !slices.Equal(ended, []string{"right 3", "zoom-in"}) {
		t.Fatalf("%q ended at once", ended)
	}
	e.Cancel()
	e.Update()
	e.waitUntil(e.Idle)
	want := []string{"write a.rle: cancelled", "left: cancelled", "goto 2^50: cancelled"}
	if !slices.Equal(ended[2:], want) {
		t.Errorf("then %q ended", ended[2:])
	}
	_, err := os.Stat("a.rle")
	if err == nil || e.Tab().Snapshot.Travelling {
		t.Error("the file was written, or the board is still on its way")
	}
}

func TestInvocationsEndInOrder(t *testing.T) {
	e := newEditor(t, sim.NewWorld())
	commands := []string{"float glider", "right 10", "turn", "place", "step 4", "select-all", "mirror-x", "write a.cells"}
	var ended []string
	for _, command := range commands {
		e.start(command, &ended)
	}
	e.waitUntil(e.Idle)
	bounds, _ := e.Tab().World().Bounds()
	if !slices.Equal(ended, commands) || bounds.Min.X < 9 {
		t.Errorf("%q ended, with the glider at %v", ended, bounds)
	}
}

func TestACopyDoesNotCancelAnIdentification(t *testing.T) {
	e := newEditor(t, drawn(".OO OO. .O."))
	var ended []string
	e.start("identify", &ended)
	e.start("copy", &ended)
	e.waitUntil(e.Idle)
	slices.Sort(ended)
	if !slices.Equal(ended, []string{"copy", "identify"}) || e.Copied == "" || !e.Tab().Findings.Open {
		t.Errorf("%q ended, and %q was copied", ended, e.Copied)
	}
}

func TestAQuestionGoesToTheHost(t *testing.T) {
	e := newEditor(t, sim.NewWorld())
	e.run("toggle")
	err := e.Do(t.Context(), "exit")
	if !errors.Is(err, action.ErrCancelled) || e.Ended || e.Asked.Title != "Unsaved work" {
		t.Fatalf("backing out of %+v gave %v", e.Asked, err)
	}
	e.Answers = "y"
	e.run("exit")
	if _, err := os.Stat("untitled.vie.json"); err != nil || !e.Ended {
		t.Errorf("saving and quitting gave %v", err)
	}
}

func TestOneModeEndsAnotherAndAPieceIsNotLost(t *testing.T) {
	e := newEditor(t, sim.NewWorld())
	for command, want := range map[string]action.Context{"select": action.WithSelection, "line": action.WithShape, "pen": action.WithPen} {
		e.run("float glider", command)
		got := e.Contexts()
		if !slices.Equal(got, []action.Context{want, action.OnBoard, action.Anywhere}) || e.Clipboard.Piece.Name != "Glider" {
			t.Errorf("after :%s the contexts are %v", command, got)
		}
	}
}

func TestThePromptListsOnlyWhatCanRun(t *testing.T) {
	e := newEditor(t, sim.NewWorld())
	line := action.NewCommandLine(e.Dispatcher)
	lists := func(name string) bool {
		return slices.ContainsFunc(line.Suggest(""), func(s action.Suggestion) bool { return s.Line == name })
	}
	if lists("stamp") || lists("lock") || lists("cut") || !lists("toggle") {
		t.Errorf("on a plain board it lists %v", line.Suggest(""))
	}
	e.run("float glider")
	if !lists("stamp") {
		t.Error("with a piece it lacks stamp")
	}
}

func TestNoPartOfANameRunsWhatCouldDestroy(t *testing.T) {
	e := newEditor(t, drawn("OO"))
	line, table := action.NewCommandLine(e.Dispatcher), builtin.NewTable()
	for _, a := range table.All {
		for start := range len(a.Name) {
			part := string(a.Name[start:])
			meaning, err := line.Meaning(part)
			if err != nil || meaning == part {
				continue
			}
			guessed := table.Named(action.Name(meaning))
			if guessed.Changes || guessed.MayChange || guessed.Destroys {
				t.Errorf(":%s runs :%s", part, meaning)
			}
		}
	}
}
