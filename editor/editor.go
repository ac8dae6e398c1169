// Package editor puts the terminal editor together: a workspace, and the screen that shows
// it. The commands and the SSH server start it; it is not meant for other programs.
// docs/architecture.md describes its parts.
package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/editor/internal/term"
	"vie/editor/internal/ui"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/room"
	"vie/formats"
	"vie/library"
	"vie/sim"
)

// Options are all that an editor takes from outside.
type Options struct {
	Screen *term.Screen // the caller restores it
	State  *sim.State
	Opened store.Opened   // what the State was made from
	More   []store.Opened // each gets a tab after the first
	Config config.Config
	Memory int64 // the limit that the State was given

	Folder         store.Folder
	Library        func() *library.Library // the built-in one; any goroutine may call it
	LibraryFolders []string                // more for the browser to list
	LibraryIndex   string                  // where what those hold is cached; "" leaves them unread
	PatternsFolder string                  // where a selection is kept; "" forbids that
	ScriptsFolder  string                  // where scripts are found by name
	Recovery       store.Recovery          // where each tab's journal is kept; the zero value keeps none
	Recent         store.RecentList        // for the start screen

	Seat    *room.Seat       // on a served board
	Journal *journal.Journal // of that board; the caller closes it
	Tour    bool             // whether to start with the tour
	Problem error            // to show at the start
	// Interrupted says that the person was taken from a dialog on another board, so that
	// they must dismiss the Seat's greeting before their keys count.
	Interrupted bool
	Left        func(Remains) // if set, it is called at the end
}

// Remains are what a person takes from one served board to the next.
type Remains struct {
	View      *formats.View // of the first tab
	OtherTabs []store.Opened
	InDialog  bool
}

// NewState returns a State that notices when its board settles.
func NewState(p formats.Pattern, memory int64) *sim.State { return workspace.NewState(p, memory) }

// Run edits until the person quits, the terminal goes or the context ends. Each board's
// history is then in its journal, after a panic too.
func Run(ctx context.Context, o Options) (err error) {
	w := newWorkspace(ctx, o)
	var screen *ui.UI
	defer func() {
		if o.Left != nil {
			o.Left(Remains{w.First().View(), otherTabs(w), screen != nil && screen.InDialog()})
		}
		err = errors.Join(err, w.Close())
	}()
	defer func() {
		fault := recover()
		if fault != nil {
			err = fmt.Errorf("internal error: %v\n%s", fault, debug.Stack())
		}
	}()
	for _, opened := range o.More {
		if _, err := w.OpenTab(opened); err != nil {
			return err
		}
	}
	greet(w, o)
	screen = ui.New(o.Screen, w)
	if o.Interrupted {
		screen.Interrupt(o.Seat.Greeting + ".")
	}
	switch {
	case o.Opened.AwaitsReading():
		screen.Dispatch(action.Invoke(builtin.ReadAs))
	case o.Opened.AwaitsPick():
		screen.Dispatch(action.Invoke(builtin.Pick))
	}
	if o.Seat != nil && o.Seat.Wanted != "" {
		screen.Dispatch(action.Invoke(builtin.Visit).With(argument.Text(o.Seat.Wanted)))
	}
	if o.Tour {
		screen.Dispatch(action.Invoke(builtin.Tour))
	}
	clear(o.More)
	o.Opened = store.Opened{} // or its board would stay in memory to the end
	return screen.Run(ctx)
}

func otherTabs(w *workspace.Workspace) []store.Opened {
	var others []store.Opened
	for _, tab := range w.Tabs()[1:] {
		others = append(others, store.Opened{Pattern: tab.Pattern(), Stem: store.Stem(tab.Files.Current.SavePath)})
	}
	return others
}

func newWorkspace(ctx context.Context, o Options) *workspace.Workspace {
	return workspace.New(ctx, workspace.Options{
		Config: o.Config, Memory: o.Memory, Seat: o.Seat, Journal: o.Journal,
		Folder: o.Folder, Library: o.Library, LibraryFolders: o.LibraryFolders, LibraryIndex: o.LibraryIndex,
		PatternsFolder: o.PatternsFolder, ScriptsFolder: o.ScriptsFolder, Recovery: o.Recovery, Recent: o.Recent,
	}, o.State, o.Opened)
}

// greet says what there is to know at the start.
func greet(w *workspace.Workspace, o Options) {
	switch {
	case o.Seat != nil:
		w.Status.Say(cmp.Or(o.Seat.Greeting, "Welcome, "+o.Seat.Name()+". This board saves itself as it changes."))
	case o.Opened.AwaitsReading() && o.Opened.Format == "":
		w.Status.Say("Nothing is open yet; :read-as says how to read the file", o.Opened.Warnings...)
	case o.Opened.AwaitsPick():
		w.Status.Say(builtin.OpenedResult(w.Tab(), o.Opened).Text + ", the first of several patterns; :pick opens another")
	case o.Opened.Format != "" || o.Opened.HasRule || o.Opened.Template != nil:
		opened := builtin.OpenedResult(w.Tab(), o.Opened)
		w.Status.Say(opened.Text, opened.Warnings...)
	case o.Opened.Path != "":
		w.Status.Say(o.Opened.Path + " is a new file")
	}
	for i, opened := range o.More {
		if len(opened.Warnings) > 0 {
			w.Status.Say(fmt.Sprintf("%s. Tab %d has %s", w.Status.Text, i+2, w.Tabs()[i+1].Title()), opened.Warnings...)
		}
	}
	builtin.OfferRecovery(w)
	w.Status.Fail(o.Problem)
}
