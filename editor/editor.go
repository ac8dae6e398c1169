// Package editor is the terminal editor: one tview layout of a canvas, a stats
// panel, a library browser and dialogs, all looking at one sim.State. The commands
// and the SSH server start it; it is not meant for other programs.
//
// An editor belongs to one goroutine. Slow work runs as a job and posts its result
// back. The loop is our own, and not tview.Application's, because that draws after
// every key, where a slow link needs frames only as fast as it takes them.
package editor

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"vie/editor/internal/config"
	"vie/editor/internal/recovery"
	"vie/editor/internal/room"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/theme"
	"vie/editor/internal/widget"
	"vie/formats"
	"vie/library"
	"vie/sim"
)

// Options are all that an editor takes from outside.
type Options struct {
	Screen *term.Screen // the caller restores it
	State  *sim.State
	Opened store.Opened // what the State was made from
	Config config.Config
	Memory int64 // for each background job

	Folder         store.Folder
	Library        func() *library.Library // the built-in one; any goroutine may call it
	LibraryFolders []string                // more for the browser to list
	PatternsFolder string                  // where a selection is kept; "" forbids that
	RecoveryFolder string                  // "" if the caller keeps the board safe

	Seat    *room.Seat          // on a served board
	Left    func(*formats.View) // if set, it is given the view at the end
	Problem error               // to show at the start
}

type editor struct {
	Options
	shot  sim.Snapshot
	theme *theme.Theme
	keys  keymap
	jobs  jobs

	layout   *layout
	canvas   *canvas
	browser  *browser
	chart    *chart
	findings *findings
	status   *statusBar
	dialog   widget.Dialog

	brush     brush
	selection selection
	piece     *piece // what floats, or nil
	clipboard *piece
	copiedIn  uint64 // the revision of the board when the clipboard was copied from it
	mouse     mouse
	fill      fill
	lookAhead lookAhead
	trails    trails
	twin      twin
	company   company
	files     files
	keeper    *recovery.Keeper // nil if the caller keeps the board safe

	count     int64 // typed before a key
	bare      bool  // whether plain text is on the screen, in place of the layout
	quit      bool
	discarded bool // whether the person chose to lose the unsaved work
}

// Run edits until the person quits, the terminal goes or the context ends. Unless
// they chose to drop it, unsaved work is then in a recovery file, after a panic too.
func Run(ctx context.Context, o Options) (err error) {
	e := newEditor(ctx, o)
	defer e.close()
	if o.RecoveryFolder != "" {
		e.keeper = recovery.Start(o.RecoveryFolder)
		defer func() { err = errors.Join(err, e.closeKeeper()) }()
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v\n%s", fault, debug.Stack())
		}
	}()
	e.loop(ctx)
	return nil
}

func newEditor(ctx context.Context, o Options) *editor {
	e := &editor{Options: o, shot: o.State.Snapshot()}
	colours, _ := theme.Named(o.Config.Theme)
	e.theme = &colours
	e.jobs.start(ctx)
	e.status, e.canvas, e.browser, e.chart, e.findings = newStatusBar(e), newCanvas(e), newBrowser(e), newChart(e), newFindings(e)
	e.layout = newLayout(e)
	e.brush.paint, e.fill = 1, fill{density: o.Config.Density}
	e.lookAhead.stepper, e.trails.stepper, e.twin.stepper = e.newStepper(), e.newStepper(), e.newStepper()
	e.company.heard = e.shot.Notice.Serial

	var badKeys error
	e.keys, badKeys = newKeymap(o.Config.Bindings)
	e.layout.arrange()
	e.files.start(e, o.Opened)
	e.greet()
	for _, problem := range []error{badKeys, o.Problem} {
		if problem != nil {
			e.status.fail(problem)
		}
	}
	return e
}

func (e *editor) newStepper() *sim.Stepper { return sim.NewStepper(e.Memory) }

func (e *editor) close() {
	if e.Left != nil {
		e.Left(e.view())
	}
	e.jobs.stop(func() {
		e.lookAhead.stepper.Close()
		e.trails.stepper.Close()
		e.twin.stepper.Close()
	})
}

func (e *editor) loop(ctx context.Context) {
	changes, stop := e.State.Watch()
	defer stop()
	var others <-chan struct{}
	if e.Seat != nil {
		others = e.Seat.Changes()
	}
	var failures <-chan error
	if e.keeper != nil {
		failures = e.keeper.Failures()
	}
	e.refresh()
	for stale := true; !e.quit; {
		var ready <-chan struct{}
		if stale && !e.bare {
			ready = e.Screen.Ready()
		}
		select {
		case <-ready:
			e.layout.draw()
			stale = false
			continue
		case event, open := <-e.Screen.Events():
			if !open {
				return
			}
			e.receive(event)
		case result := <-e.jobs.results:
			e.deliver(result)
		case err := <-failures:
			e.status.fail(fmt.Errorf("no recovery file can be written, so save soon: %w", err))
		case <-changes:
		case <-others:
		case <-ctx.Done():
			return
		}
		if e.refresh(); e.keeper != nil {
			e.keeper.Offer(e.work())
		}
		stale = true
	}
}

// refresh takes a new snapshot, and brings all that follows the board up to date.
func (e *editor) refresh() {
	e.shot = e.State.Snapshot()
	if e.dialog != nil && e.dialog.Closed() {
		e.dialog = nil
	}
	e.layout.arrange()
	e.files.follow(e.shot.Source)
	e.company.refresh(e)
	e.status.refresh()
	e.checkLifting()
	e.findings.open = e.findings.open && e.findings.era == e.shot.Era
	e.canvas.refresh()
	e.brush.refresh(e.world().Rule)
	e.selection.refresh(e.canvas)
	e.browser.refresh()
	e.lookAhead.refresh(e)
	e.trails.refresh(e)
	e.twin.refresh(e)
}

func (e *editor) world() sim.World { return e.shot.World }

// edit changes the board, if this person may.
func (e *editor) edit(c sim.Change, change func(sim.World) (sim.World, error)) error {
	if err := e.mayChange(); err != nil {
		return err
	}
	c.Who = e.who()
	err := e.State.Edit(c, change)
	e.shot = e.State.Snapshot()
	return err
}

// greet says what there is to know at the start.
func (e *editor) greet() {
	switch {
	case e.Seat != nil:
		e.status.say("Welcome, %s. This board saves itself as it changes.", e.who())
	case e.Opened.Format != "" || e.Opened.HasRule:
		e.files.reportOpened(e, e.Opened)
	case e.Opened.Path != "":
		e.status.say("%s is a new file", e.Opened.Path)
	}
	e.offerRecovery()
}
