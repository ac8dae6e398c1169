package builtin

import (
	"context"
	"sync"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/workspace"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/simtest"
)

// A desk is a headless editor in the working directory, with its journals in state.
type desk struct {
	*action.Headless
	*workspace.Workspace
	t      *testing.T
	hangUp func()
}

const stateFolder = "state"

var deskRecovery = store.Recovery{Folder: stateFolder}

var deskLibrary = sync.OnceValue(library.Builtin)

// newDesk starts an editor in a new working directory.
func newDesk(t *testing.T, memory int64) *desk {
	t.Chdir(t.TempDir())
	return nextDesk(t, memory)
}

func nextDesk(t *testing.T, memory int64) *desk {
	opened := store.Opened{Pattern: formats.Pattern{World: sim.NewWorld()}}
	state := sim.NewState(store.Document(opened.Pattern, ""), sim.Options{Budget: sim.NewBudget(memory)})
	options := workspace.Options{Config: config.Default(), Memory: state.Budget().Limit(), Library: deskLibrary, Recovery: deskRecovery}
	options.Folder.Recovery = deskRecovery
	d := &desk{Workspace: workspace.New(context.Background(), options, state, opened), t: t}
	d.Headless = action.NewHeadless(d.Workspace, NewTable())
	d.hangUp = sync.OnceFunc(func() {
		d.Headless.Close()
		if err := d.Close(); err != nil {
			t.Error(err)
		}
		state.Close()
	})
	t.Cleanup(d.hangUp)
	return d
}

// do runs commands that must succeed.
func (d *desk) do(lines ...string) {
	d.t.Helper()
	for _, line := range lines {
		if err := d.try(line); err != nil {
			d.t.Fatalf(":%s: %v (last asked: %q)", line, err, d.Asked.Text)
		}
	}
}

func (d *desk) try(line string) error { return d.Do(d.t.Context(), line) }

// drawRow draws three cells.
func (d *desk) drawRow() { d.do("jump 0,0", "toggle", "jump 1,0", "toggle", "jump 2,0", "toggle") }

func (d *desk) world() sim.World { return d.Tab().State.Snapshot().World }

func (d *desk) wantBoard(picture string) {
	d.t.Helper()
	got, want := simtest.Picture(d.world().Board), simtest.Picture(simtest.Board(picture))
	if got != want {
		d.t.Errorf("the board is\n%s\nand not\n%s", got, want)
	}
}

// isOffered reports whether a new editor would speak of unsaved work.
func (d *desk) isOffered() bool {
	d.Status.Say("")
	OfferRecovery(d.Workspace)
	return d.Status.Tone == workspace.Warning
}

func keptWork() []recovery.Entry { return recovery.List(false, deskRecovery) }
