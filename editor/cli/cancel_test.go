package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"vie/editor/internal/action"
	"vie/sim"
	"vie/sim/simtest"
)

// A trace is what an action has left behind.
type trace struct {
	world  sim.World
	copied bool
	files  []string
}

func (a trace) sameBoard(b trace) bool {
	return a.world.SameCells(b.world) && a.world.Generation == b.world.Generation && a.world.Rule == b.world.Rule && a.world.Grid == b.world.Grid
}

// An interruption is when Esc comes: in one of an action's waits, counted from 0, and either
// as that begins or when its work is done and the editor has yet to hear so.
type interruption struct {
	wait int
	late bool
}

// Esc comes in every wait of every action. If the editor says that the action was cancelled,
// or failed, the board and the files are as they were. Otherwise it has happened, whole.
func TestCancelledIsTrue(t *testing.T) {
	w := sim.NewWorld()
	w.Board = simtest.Board(".O.......\n..O......\nOOO......\n.........\n.........\n.......OO\n.......OO")
	b, before := enter(t, "a glider and a block", w), trace{world: w}
	stopped, tooLate := 0, 0
	for i, a := range walkedTable().All {
		for j, line := range linesFor(t, walkedTable(), a) {
			if j > 2 || strings.Contains(line, "000") || testing.Short() && (i+j)%4 != 0 { // more or larger arguments only take longer
				continue
			}
			for _, holding := range handsFor(a) {
				for n := range 8 {
					at := interruption{wait: n / 2, late: n%2 == 1}
					s, pressed := doWithEsc(t, b, holding, line, at)
					left := s.leave(b)
					if !pressed {
						break
					}
					what := fmt.Sprintf(":%s with %s and Esc at %+v says %q", line, holding, at, s.workspace.Status.Text)
					saysCancelled := strings.Contains(s.workspace.Status.Text, "was cancelled")
					switch {
					case errors.Is(s.failure, action.ErrCancelled) != saysCancelled:
						t.Errorf("%s, but ended with %v", what, s.failure)
					case s.failure != nil && (!left.sameBoard(before) || len(left.files) > 0):
						t.Errorf("%s, but changed the board or left %v", what, left.files)
					case s.failure != nil:
						stopped++
					case a.Changes || a.MayChange || a.Destroys || left.copied || len(left.files) > 0 || !left.sameBoard(before):
						tooLate++
						whole, _ := doWithEsc(t, b, holding, line, interruption{wait: -1})
						want := whole.leave(b)
						if left.sameBoard(before) != want.sameBoard(before) || left.copied != want.copied || !slices.Equal(left.files, want.files) {
							t.Errorf("%s, but left %+v, and not %+v", what, left, want)
						}
					}
				}
			}
		}
	}
	if stopped == 0 || tooLate == 0 {
		t.Errorf("Esc was in time %d times, and too late %d times", stopped, tooLate)
	}
}

// doWithEsc does an action to its end, and reports whether there was work for Esc to cancel.
func doWithEsc(t *testing.T, b walkedBoard, holding hand, line string, at interruption) (s *sitting, pressed bool) {
	s = sit(t, b, holding, 64<<20)
	s.begin(line)
	for wait := 0; wait <= at.wait && !s.ended; wait++ {
		finish := func() {}
		if wait < at.wait || at.late {
			finish = s.nextResult()
		}
		if wait == at.wait {
			pressed = s.Cancel()
		}
		finish()
		s.Update()
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := s.WaitUntil(ctx, func() bool { return s.ended }); err != nil {
		t.Fatalf(":%s with %s does not end", line, holding)
	}
	return s, pressed
}

// nextResult waits for a job to end, or a move in time, and does not yet tell the editor. It
// leaves long work as it is, for Esc to come in the middle of that.
func (s *sitting) nextResult() (finish func()) {
	long := time.After(20 * time.Millisecond)
	for travelling := s.workspace.Tab().Snapshot.Travelling; !travelling || s.state.Snapshot().Travelling; {
		select {
		case finish := <-s.workspace.Jobs.Results():
			return finish
		case <-s.workspace.Changes():
		case <-long:
			return func() {}
		}
	}
	return func() {}
}

// leave waits for all work to end, and returns what is left.
func (s *sitting) leave(b walkedBoard) trace {
	s.hangUp()
	copied := s.workspace.Clipboard.Piece
	return trace{s.state.Snapshot().World, copied != nil && copied != b.piece, written()}
}
