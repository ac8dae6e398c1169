package ui

import (
	"os"
	"sync"
	"testing"

	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/term/termtest"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/camera"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
)

// A rig is a UI on a fake terminal, with no loop: the test hands it each event.
type rig struct {
	*UI
	terminal *termtest.Terminal
}

func newRig(t testing.TB, width, height int, memory int64, w sim.World) *rig {
	terminal := termtest.New(width, height)
	stream := term.NewStream(terminal.Conn(), width, height)
	terminal.OnResize(stream.Resize)
	screen, err := term.Open(stream, term.Profile{Term: "xterm-256color"}, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	opened := store.Opened{Pattern: formats.Pattern{World: w}}
	state := workspace.NewState(opened.Pattern, memory)
	kept := store.Recovery{Folder: t.TempDir()}
	options := workspace.Options{
		Config: config.Default(), Memory: memory, Library: sync.OnceValue(library.Builtin),
		Folder: store.Folder{Root: root, MaxBytes: 4 << 20, Recovery: kept}, Recovery: kept,
	}
	r := &rig{New(screen, workspace.New(t.Context(), options, state, opened)), terminal}
	t.Cleanup(func() {
		r.dispatcher.Close()
		if err := r.workspace.Close(); err != nil {
			t.Error(err)
		}
		state.Close()
		screen.Fini()
		_ = root.Close()
	})
	return r
}

// BenchmarkFrame composes a whole frame at 200×50 and hands it to the terminal.
func BenchmarkFrame(b *testing.B) {
	w := sim.NewWorld()
	w.Board, _ = board.Random(board.Centred(8192, 8192), 0.5, 1)
	for _, zoom := range []int{0, 1, 2, 3, 4, 6, 7, 12} {
		b.Run(camera.Port{Zoom: zoom}.String(), func(b *testing.B) {
			r := newRig(b, 200, 50, 256<<20, w)
			r.workspace.Tab().Camera.Zoom = zoom
			for b.Loop() {
				r.update()
				r.app.ForceDraw()
			}
		})
	}
}
