// Package ui is the editor on a screen: a tview.Application that lays the panels out,
// gives them frames, and turns keys into invocations. It is the actions' Host.
//
// Everything here runs on tview's one goroutine, which also owns the workspace.
package ui

import (
	"context"
	"slices"

	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/term"
	"vie/editor/internal/tour"
	"vie/editor/internal/ui/canvas"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/workspace"
)

// A UI shows one workspace on one screen.
type UI struct {
	app        *tview.Application
	screen     *screen
	workspace  *workspace.Workspace
	dispatcher *action.Dispatcher
	keys       *keymap.Keymap
	commands   *action.CommandLine

	kit       panel.Kit
	themeName string
	layout    *layout
	dialogs   *dialogs
	input     input
	stopped   bool
}

// New returns a UI. A mistake in the key bindings goes to the status line.
func New(terminal *term.Screen, w *workspace.Workspace) *UI {
	u := &UI{app: tview.NewApplication(), workspace: w}
	table := builtin.NewTable()
	var mistake error
	u.keys, mistake = keymap.New(table, w.Config.Bindings)
	w.Status.Fail(mistake)
	u.dispatcher = action.NewDispatcher(w, table, host{u})
	u.commands = action.NewCommandLine(u.dispatcher)
	u.screen = newScreen(terminal, u)
	u.dialogs = &dialogs{pages: tview.NewPages(), status: w.Status}
	u.app.SetScreen(u.screen).SetInputCapture(u.takeKey)
	w.Panels.ASCII = terminal.Profile().ASCII
	u.buildPanels()
	u.dispatcher.Update() // which gives the view its size
	return u
}

// buildPanels makes the panels, in the workspace's theme.
func (u *UI) buildPanels() {
	u.themeName = u.workspace.Panels.Theme
	t, profile := theme.Named(u.themeName, u.screen.Colors()), u.screen.Profile()
	t.ASCII, t.NoColor = profile.ASCII, profile.NoColor
	u.kit = panel.Kit{Theme: t, Keys: u.keys, Dispatch: u.dispatcher.Dispatch, Folder: u.workspace.Folder, Jobs: u.workspace.Jobs, Memory: u.workspace.Budget().Allowance()}
	u.layout = newLayout(u)
	u.app.SetRoot(u.layout, true)
}

// Dispatch does an action, as a key would.
func (u *UI) Dispatch(invocation action.Invocation) { u.dispatcher.Dispatch(invocation, nil) }

// Run shows the editor until the person quits, the terminal goes or the context ends.
// It leaves the terminal to the caller to restore.
func (u *UI) Run(ctx context.Context) error {
	defer u.dispatcher.Close()
	defer u.app.Stop() // after a panic, this ends tview's other goroutine
	u.screen.ended = ctx.Done()
	u.update()
	return u.app.Run()
}

func (u *UI) stop() {
	u.stopped = true
	u.app.Stop()
}

// update brings everything up to date after an event. It may change the focus, so it must
// not be called while tview is drawing.
func (u *UI) update() {
	if u.stopped {
		return
	}
	u.dispatcher.Update()
	if u.workspace.Ended {
		u.stop()
		return
	}
	if panels := u.workspace.Panels; panels.Theme != u.themeName || panels.ASCII != u.kit.Theme.ASCII {
		u.screen.SetASCII(panels.ASCII)
		u.buildPanels()
	}
	u.followTour()
	u.dialogs.removeClosed()
	u.moveFocus()
	carrying := canvas.FollowsPointer(u.workspace.Tab().Mode) && u.dialogs.top() == nil
	u.screen.ReportMotion(carrying)
}

// followTour updates again after a step, since the next may need more rows than the last.
func (u *UI) followTour() {
	if tour.Follow(u.workspace) {
		u.dispatcher.Update()
	}
}

func (u *UI) moveFocus() {
	var wanted tview.Primitive = u.layout.canvas
	top := u.dialogs.top()
	if top != nil {
		wanted = top
	} else if u.workspace.Panels.LibraryFocused {
		wanted = u.layout.browser
	}
	if !wanted.HasFocus() {
		u.app.SetFocus(wanted)
	}
}

// frame returns what the panels draw next.
func (u *UI) frame() panel.Frame {
	frame := panel.Frame{Frame: u.workspace.Frame(), Progress: u.dispatcher.Progress(), Count: int64(u.input.count)}
	frame.Tour, frame.Offers = u.workspace.Tour, u.workspace.Offers()
	top := u.dialogs.top()
	switch {
	case (u.dispatcher.Blocked() || len(u.input.held) > 0) && u.dispatcher.HeldUp():
		frame.Hints = []keymap.Hint{{Key: "Esc", Does: "cancel; other keys wait their turn"}}
	case top != nil:
		frame.Hints = top.Hints()
	default:
		frame.Hints = u.withServedHints(frame.Frame, slices.Concat(u.workbenchHints(frame.Frame), u.keys.Hints(u.dispatcher.Contexts(), u.dispatcher.Refusal)))
	}
	for i, hint := range frame.Hints {
		if hint.Name == builtin.Run && (frame.Running || frame.Travelling) {
			frame.Hints[i].Does = "pause"
		}
	}
	return frame
}

// workbenchHints returns the ways out of a recording and of a split.
func (u *UI) workbenchHints(f workspace.Frame) []keymap.Hint {
	var hints []keymap.Hint
	add := func(applies bool, name action.Name, does string) {
		if applies && !f.Panels.LibraryFocused && f.Presenter == "" {
			hints = append(hints, keymap.Hint{Key: u.keys.KeyFor(name), Does: does, Name: name})
		}
	}
	add(f.Recording, builtin.Record, "stop recording")
	add(f.Beside != nil && f.Mode == nil, builtin.Split, "one side")
	return hints
}
