package builtin

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/workspace/overlay"
	"vie/sim"
	"vie/sim/board"
)

func TestABoardThatWasReplacedLongAgoIsFreed(t *testing.T) {
	d := newDesk(t, 1<<20)
	d.do("random 600x600", "write a.mc", "random 600x600", "write b.mc", "save")
	var opened []weak.Pointer[board.Node]
	for i := range 20 {
		d.do("edit " + []string{"a.mc", "b.mc"}[i%2])
		opened = append(opened, weak.Make(d.world().Board.Root()))
	}
	runtime.GC()
	kept := 0
	for _, root := range opened {
		if root.Value() != nil {
			kept++
		}
	}
	if kept < 2 || kept > 6 {
		t.Errorf("%d of the 20 boards are in memory", kept)
	}
}

func TestAStampThatWouldPassTheLimitIsRefused(t *testing.T) {
	d := newDesk(t, 1<<20)
	d.do("random 1200x1200", "select-all", "copy", "paste", "jump 2000,0", "stamp", "jump 4000,0")
	before := d.world()
	err := d.try("stamp")
	if !errors.Is(err, board.ErrTooLarge) || !strings.Contains(err.Error(), "1.0 MiB; --memory") || !d.world().SameCells(before) || d.Tab().Piece() == nil {
		t.Errorf("got %v, or lost the board or the piece", err)
	}
}

func TestAnEditWithNoRoomToWorkInIsRefusedBeforeItStarts(t *testing.T) {
	d := newDesk(t, 8<<20)
	d.do("random 1200x1200", "select-all")
	before := d.world()
	release := d.Budget().Hold(d.Budget().Room() - 100_000) // as other tabs would
	for _, line := range []string{"turn", "invert", "copy", "cut", "move", "random"} {
		err := d.try(line)
		if !errors.Is(err, board.ErrTooLarge) || !d.world().SameCells(before) {
			t.Errorf(":%s gave %v", line, err)
		}
	}
	d.do("toggle")
	release()
	d.do("turn")
}

func TestAnEditorGivesAllItsMemoryBack(t *testing.T) {
	d := newDesk(t, 64<<20)
	budget, all := d.Budget(), sim.NewBudget(64<<20).Room()
	d.do("random 99x99", "envelope", "twin", "select-all", "copy", "paste", "look-ahead", "goto 30")
	_ = d.WaitUntil(t.Context(), func() bool {
		return slices.ContainsFunc(d.Tab().Overlays.Shown().Layers(), func(l overlay.Layer) bool { return !l.Cells.IsEmpty() })
	})
	d.hangUp()
	if budget.Room() != all {
		t.Errorf("%d bytes are still held", all-budget.Room())
	}
}

func TestTheEnvelopeTurnsOffWhereItHasNoRoom(t *testing.T) {
	d := newDesk(t, 4<<20)
	d.do("random 1200x1200", "envelope", "step")
	_ = d.WaitUntil(t.Context(), func() bool { return !d.Tab().Overlays.Has(overlay.Envelope) })
	d.do("step")
}

func TestAWriteThatWouldNotOpenAgainIsRefused(t *testing.T) {
	d := newDesk(t, 1<<20)
	d.do("filled", "jump 3000,3000", "filled")
	err := d.try("write big.rle")
	_, missing := os.Stat("big.rle")
	if err == nil || !strings.Contains(err.Error(), ".mc") || missing == nil {
		t.Fatalf("got %v, or a file", err)
	}
	drawn := d.world()
	d.do("write big.mc", "save", "edit big.mc")
	if d.world().Board.Alive() != drawn.Board.Alive() {
		t.Errorf("%v cells came back", d.world().Board.Alive())
	}
}

// slowly adds the action :slowly, which cancels itself once its work has begun.
func (d *desk) slowly(do func(c *action.Call, begun func()) error) {
	d.Table().All = append(d.Table().All, &action.Action{Name: "slowly", In: action.OnBoard, Do: action.Plain(func(c *action.Call) (action.Result, error) {
		return action.Result{}, do(c, func() { c.Workspace.Jobs.Post(func() { d.Cancel() }) })
	})})
}

func TestACancelledSaveStopsAndLeavesNoFile(t *testing.T) {
	d := newDesk(t, 0)
	stopped := make(chan error, 1)
	d.slowly(func(c *action.Call, begun func()) error {
		_, err := writeFile(c, "endless.rle", func(_ context.Context, _ job.Share, w io.Writer) (_ []string, err error) {
			begun()
			for err == nil {
				_, err = w.Write([]byte("o$"))
			}
			stopped <- err
			return nil, err
		})
		return err
	})
	err := d.try("slowly")
	if !errors.Is(err, action.ErrCancelled) {
		t.Fatal(err)
	}
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	d.hangUp()
	left, _ := filepath.Glob("*")
	if len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestMovingGoesOnDuringAnEditWhichCanBeCancelled(t *testing.T) {
	d := newDesk(t, 0)
	begun, finish := make(chan struct{}), make(chan struct{})
	d.slowly(func(c *action.Call, _ func()) error {
		return c.Edit(action.Little, sim.Change{}, func(w sim.World) (sim.World, error) {
			close(begun)
			<-finish
			w.Board = board.Solid(board.Centred(9, 9), 1)
			return w, nil
		})
	})
	d.Dispatch(action.Invoke("slowly"), nil)
	<-begun
	d.do("jump 5,5")
	d.Cancel()

	// The cancelled edit still has the board, so a toggle waits for it, but the editor does not.
	d.Dispatch(action.Invoke(Toggle), nil)
	d.do("jump 7,7")
	close(finish)
	_ = d.WaitUntil(t.Context(), d.Idle)
	d.wantBoard("O")
}

func TestWorkEndsWithItsTabAndAStaleResultIsDropped(t *testing.T) {
	for line, want := range map[string]string{"tabclose": "cancelled", "clear": "Studying was stopped, since the board has changed"} {
		d := newDesk(t, 0)
		d.do("tabnew r-pentomino")
		begun, stopped := make(chan struct{}), make(chan struct{})
		d.slowly(func(c *action.Call, _ func()) error {
			_, err := action.Await(c, action.Background, "Studying", action.Studying, func(ctx context.Context, _ job.Share) (string, error) {
				close(begun)
				<-ctx.Done()
				close(stopped)
				return "R-pentomino", nil
			})
			return err
		})
		var failure error
		d.Dispatch(action.Invoke("slowly"), func(err error) { failure = err })
		<-begun
		d.do(line)
		<-stopped
		_ = d.WaitUntil(t.Context(), d.Idle)
		if failure == nil || failure.Error() != want {
			t.Errorf("after :%s the work ended with %v", line, failure)
		}
	}
}
