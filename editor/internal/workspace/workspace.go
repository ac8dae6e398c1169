// Package workspace is all that an editor holds: its tabs, the clipboard, the library's
// listing and the status line. It runs with no screen, and knows nothing of keys.
// Actions change it, and panels read it through a Frame.
//
// A Workspace belongs to one goroutine. After every event that goroutine calls Refresh,
// and it calls each function that arrives on Jobs.Results.
package workspace

import (
	"context"
	"time"

	"vie/editor/internal/config"
	"vie/editor/internal/job"
	"vie/editor/internal/script"
	"vie/editor/internal/store"
	"vie/editor/internal/store/journal"
	"vie/editor/internal/workspace/room"
	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
)

// lastWait bounds the wait, at the end, for a job that is stuck in a file.
const lastWait = 2 * time.Second

// Options are all that a Workspace takes from outside.
type Options struct {
	Config config.Config
	Memory int64 // the limit, for a file that is written; see Budget

	Folder         store.Folder
	Library        func() *library.Library // the built-in one; any goroutine may call it
	LibraryFolders []string                // more for the browser to list
	LibraryIndex   string                  // where what those hold is cached; "" leaves them unread
	PatternsFolder string                  // where a selection is kept; "" forbids that
	ScriptsFolder  string                  // where scripts are found by name; may be ""
	Recovery       store.Recovery          // where each tab's journal is kept; the zero value keeps none
	Recent         store.RecentList        // for the start screen

	Seat    *room.Seat        // on a served board
	Journal *journal.Journal  // of that board, which the server closes
	Print   func(text string) // if set, it gets what scripts print, in place of Output
}

// A Workspace is one person's editor, without its screen.
type Workspace struct {
	Options
	Jobs      *job.Runner
	Status    *Status
	Catalogue *Catalogue
	Clipboard Clipboard
	Copies    []*tool.Piece // the last things that were copied, the latest first
	Macros    Macros
	Output    *script.Output // what the last script printed; nil if none has run
	Panels    Panels
	Tour      Tour
	Ended     bool // whether the person has quit

	tabs     []*Tab
	current  int
	previous *Tab
	split    *split // nil while one view has the whole canvas
	changes  chan struct{}
	pieces   heldPieces
	start    startScreen
	closings closings
	hasQuit  bool
}

// Panels say what is open beside the board.
type Panels struct {
	LibraryFocused bool
	LibraryHidden  bool // even on a screen that has room for it
	StatsHidden    bool
	Chart          Chart
	Theme          string
	ASCII          bool   // whether to draw with nothing else
	Graphics       string // one of config.GraphicsKinds, or "" for the first
}

// Chart is how the chart of the run is shown.
type Chart struct {
	Open bool
	Log  bool
	Only int // the one line that shows, counted from 1; 0 for all
}

// A Clipboard holds what was last copied, or last floated.
type Clipboard struct {
	Piece *tool.Piece
	// Revision is that of the board when Piece was copied from it.
	Revision uint64
}

// New returns a Workspace with one tab, which must be closed. The State was made from
// what was opened, and the caller closes it.
func New(ctx context.Context, o Options, state *sim.State, opened store.Opened) *Workspace {
	w := &Workspace{Options: o, Jobs: job.NewRunner(ctx), Status: &Status{}, changes: make(chan struct{}, 1)}
	w.Panels.Theme, w.Panels.Graphics = o.Config.Theme, o.Config.Graphics
	w.Panels.LibraryHidden = opened.Path != "" || !opened.World.IsEmpty() // they came for this board
	w.Catalogue = &Catalogue{builtin: o.Library, folders: o.LibraryFolders, indexFile: o.LibraryIndex, memory: state.Budget().Allowance(), jobs: w.Jobs, status: w.Status}
	w.tabs = []*Tab{newTab(w, state, opened)}
	w.prepareStart()
	return w
}

// Tab returns the tab that the person is working in.
func (w *Workspace) Tab() *Tab { return w.tabs[w.current] }

// Changes holds a token when a board, or someone else on it, has changed.
func (w *Workspace) Changes() <-chan struct{} { return w.changes }

func (w *Workspace) noteChange() {
	select {
	case w.changes <- struct{}{}:
	default:
	}
}

// Refresh brings every tab up to date with its board.
func (w *Workspace) Refresh() {
	w.refreshTabs()
	for _, tab := range w.tabs {
		w.noteTemplate(tab)
	}
	w.refreshLink()
	w.holdPieces()
	w.noteRecentFiles()
	if w.Panels.LibraryFocused {
		w.Catalogue.CatchUp()
	}
}

// SetMode changes what moving the cursor does in a tab. A piece that was floating goes to
// the clipboard, so that it is not lost.
func (w *Workspace) SetMode(tab *Tab, mode tool.Mode) {
	piece := tab.Piece()
	if piece != nil {
		w.Clipboard = Clipboard{Piece: piece.Copy()}
	}
	tab.Mode = mode
}

// Close writes the last of every journal, and ends the jobs.
func (w *Workspace) Close() error {
	defer w.rememberFiles()
	w.pieces.hold(w.Budget())
	var stopped []<-chan struct{}
	for _, tab := range w.tabs {
		stopped = append(stopped, tab.stop(w.closeJournal(tab, w.hasQuit)))
	}
	failure := w.closings.wait()
	stopped = append(stopped, w.Jobs.Stop(func() {}))
	patience, cancel := context.WithTimeout(context.Background(), lastWait)
	defer cancel()
	for _, done := range stopped {
		select {
		case <-done:
		case <-patience.Done():
		}
	}
	return failure
}
