package builtin_test

import (
	"sync"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/workspace"
	"vie/library"
	"vie/sim"
	"vie/sim/simtest"
)

var builtinLibrary = sync.OnceValue(library.Builtin)

// An editor is a workspace with no screen, in a folder of its own.
type editor struct {
	*action.Headless
	*workspace.Workspace
	t *testing.T
}

func newEditor(t *testing.T, w sim.World) *editor {
	const memory = 256 << 20
	t.Chdir(t.TempDir())
	var opened store.Opened
	opened.World = w
	state := workspace.NewState(opened.Pattern, memory)
	space := workspace.New(t.Context(), workspace.Options{Config: config.Default(), Memory: memory, Library: builtinLibrary}, state, opened)
	e := &editor{action.NewHeadless(space, builtin.NewTable()), space, t}
	t.Cleanup(func() {
		e.Headless.Close()
		if err := space.Close(); err != nil {
			t.Error(err)
		}
		state.Close()
	})
	return e
}

func drawn(picture string) sim.World {
	w := sim.NewWorld()
	w.Board = simtest.Board(picture)
	return w
}

// run does each command in turn, and fails the test if one fails.
func (e *editor) run(commands ...string) {
	e.t.Helper()
	for _, command := range commands {
		if err := e.Do(e.t.Context(), command); err != nil {
			e.t.Fatalf(":%s: %v", command, err)
		}
	}
}

// start dispatches a command without waiting. Its name is added to ended when it ends.
func (e *editor) start(command string, ended *[]string) {
	e.t.Helper()
	invocation, err := builtin.NewTable().Parse(command)
	if err != nil {
		e.t.Fatal(err)
	}
	e.Dispatch(invocation, func(err error) {
		if err != nil {
			command += ": " + err.Error()
		}
		*ended = append(*ended, command)
	})
}

func (e *editor) waitUntil(holds func() bool) {
	e.t.Helper()
	if err := e.WaitUntil(e.t.Context(), holds); err != nil {
		e.t.Fatal(err)
	}
}
