package workspace

import (
	"context"
	"errors"

	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// A Tab is one open board, with all that belongs to it: the cursor and the view, the
// mode, the overlays, the file and the journal.
type Tab struct {
	State    *sim.State
	Snapshot sim.Snapshot // of State, as of the last Refresh

	Camera camera.Camera
	Mode   tool.Mode
	Brush  tool.Brush
	Drag   Drag
	Fill   formats.Fill

	Overlays  *overlay.Set
	LookAhead *overlay.LookAhead
	Findings  Findings
	Script    Script
	Choice    RuleChoice

	Template       *tool.Template // nil unless one is open
	ClosedTemplate *tool.Template // the last that was

	LastSearch string // its settings, as they are typed

	Files *Files
	Peers *Peers
	Jobs  *job.Runner // of the work that ends with the tab

	keeping
	status    *Status
	strokes   uint64
	inBatch   bool // whether a macro or a script is at work here
	landing   landing
	ownsState bool          // whether the State ends with the tab
	opening   *store.Opened // what the view is to show, once it has a size
}

// A Drag is a stroke that the mouse is drawing.
type Drag struct {
	Stroke uint64
	State  uint8 // what it draws, fixed at its start so that retracing does not erase
}

// Findings are what was found last, and how far the person has looked through them.
type Findings struct {
	overlay.Findings
	Open    bool
	Edit    uint64 // of the board that they describe, which undo may bring back
	Visited int    // the object that was last jumped to, or -1
	Serial  uint64 // rises whenever other findings take the place of these
}

func newTab(w *Workspace, state *sim.State, opened store.Opened) *Tab {
	t := &Tab{
		State: state, Snapshot: state.Snapshot(),
		Brush: tool.NewBrush(), Fill: formats.Fill{Density: w.Config.Density},
		LookAhead: overlay.NewLookAhead(state.Budget(), w.Library), Overlays: overlay.NewSet(state.Budget()),
		Jobs: w.Jobs.Group(), status: w.Status, opening: &opened,
	}
	t.Choice.life = w.Config.RuleChosen || opened.HasRule && opened.World.IsEmpty()
	t.Files = newFiles(w.Folder, opened, t.Snapshot.Source)
	t.Peers = &Peers{status: w.Status, heard: t.Snapshot.Notice.Serial}
	if len(w.tabs) == 0 {
		t.Peers.Seat = w.Seat
	}
	w.keep(t)
	t.watch(w.noteChange)
	return t
}

// watch passes on what happens away from the owner's goroutine, until the tab stops.
func (t *Tab) watch(changed func()) {
	boardChanges, stopWatching := t.State.Watch()
	peerChanges := t.Peers.changes()
	t.Jobs.Go(func(ctx context.Context) func() {
		defer stopWatching()
		for {
			select {
			case <-boardChanges:
				changed()
			case <-peerChanges:
				changed()
			case <-ctx.Done():
				return func() {}
			}
		}
	})
}

// stop ends the tab's jobs. Its State stays as it is until its journal has been closed.
func (t *Tab) stop(journalClosed <-chan struct{}) <-chan struct{} {
	return t.Jobs.Stop(func() {
		<-journalClosed
		t.LookAhead.Close()
		t.Overlays.Close()
		if t.ownsState {
			// Whoever made the first tab's State still holds it, so its board is let go of here.
			t.State.Restore(sim.Timeline{Entries: []sim.Entry{{World: sim.NewWorld()}}})
			t.State.Close()
		}
	})
}

// World returns the board as of the last Refresh.
func (t *Tab) World() sim.World { return t.Snapshot.World }

// Refresh takes a new snapshot, and brings all that follows the board up to date.
func (t *Tab) Refresh() {
	t.takeSnapshot()
	t.Peers.refresh(t.Snapshot.Notice, &t.Camera)
	t.Camera.Track(t.World())
	t.Brush = t.Brush.For(t.World().Rule)
	t.Template = t.Template.Over(t.World())
	t.refreshMode()
	t.refreshOverlays()
	t.noteForJournal()
}

func (t *Tab) takeSnapshot() {
	t.Snapshot = t.State.Snapshot()
	t.Files.follow(t.Snapshot.Source)
	t.Script.follow(t.State, t.Snapshot.Info.Comments)
}

func (t *Tab) refreshMode() {
	switch mode := t.Mode.(type) {
	case tool.Pen:
		if t.Peers.MayChange() != nil {
			t.Mode = nil
		}
	case tool.Selection:
		mode = mode.StretchedTo(t.Camera.Cursor, t.MoveScale())
		mode.Area = mode.Area.Intersect(t.World().Extent())
		t.Mode = mode
		if mode.Area.IsEmpty() {
			t.Mode = nil
		}
	case *tool.Piece:
		if mode.IsStale(t.World()) {
			t.Mode = mode.Copy()
			t.status.Warn("The board has changed, so the piece is now a copy")
		}
	}
}

func (t *Tab) refreshOverlays() {
	// A list of outcomes stays, since each is there to be placed, run and undone.
	t.Findings.Open = t.Findings.Open && (t.Findings.Edit == t.Snapshot.Edit || t.Findings.Groups != nil)
	t.LookAhead.Refresh(t.Jobs, t.Snapshot, t.Landing(), t.Camera.Cursor)
	if err := t.Overlays.Refresh(t.Jobs, t.Snapshot); err != nil {
		t.status.Warn(words.Sentence(err.Error()))
	}
}

// Piece returns what floats, or nil.
func (t *Tab) Piece() *tool.Piece {
	piece, _ := t.Mode.(*tool.Piece)
	return piece
}

// A landing is a piece under a symmetry. It is kept so that it stays one value, which the
// look-ahead need not work out again.
type landing struct {
	of       *tool.Piece
	symmetry tool.Symmetry
	piece    *tool.Piece
}

// Landing returns what floats as it would be placed, with its symmetric images, or nil.
func (t *Tab) Landing() *tool.Piece {
	piece, symmetry := t.Piece(), t.Brush.Symmetry
	switch {
	case piece == nil:
		t.landing = landing{}
	case piece != t.landing.of || symmetry != t.landing.symmetry:
		t.landing = landing{piece, symmetry, piece.Symmetric(symmetry)}
	}
	return t.landing.piece
}

// Selection returns the selected area, and whether there is one.
func (t *Tab) Selection() (board.Rect, bool) {
	selection, selected := t.Mode.(tool.Selection)
	return selection.Area, selected
}

// FixSelection keeps the selection, if there is one, from following the cursor.
func (t *Tab) FixSelection() {
	area, selected := t.Selection()
	if selected {
		t.Mode = tool.Selection{Area: area}
	}
}

// ErrEmptyBoard means that there is nothing to act on.
var ErrEmptyBoard = errors.New("the board is empty")

// Subject returns the selection, or else the bounds of the pattern.
func (t *Tab) Subject() (board.Rect, error) {
	area, selected := t.Selection()
	if selected {
		return area, nil
	}
	bounds, occupied := t.World().Bounds()
	if !occupied {
		return bounds, ErrEmptyBoard
	}
	return bounds, nil
}

// NewStroke returns a number for a stroke, all of which is then undone at once.
func (t *Tab) NewStroke() uint64 {
	t.strokes++
	return t.strokes
}

// An Edit makes a new world from the present one.
type Edit func(sim.World) (sim.World, error)

// Edit changes the board, if this person may. Any goroutine may call it, and the
// Snapshot shows the change after the next Refresh.
func (t *Tab) Edit(change sim.Change, edit Edit) error {
	if err := t.Peers.MayChange(); err != nil {
		return err
	}
	change.Who = t.Peers.Me()
	return t.State.Edit(change, edit)
}

// StartAgain replaces the board with one that has no past: it is at generation 0, and
// has no figures, chart, name or author. It keeps the rule, the grid and the file,
// though that is not taken for its save until the person says so.
func (t *Tab) StartAgain(change sim.Change, cells board.Board, ants []board.Ant) error {
	if err := t.Peers.MayChange(); err != nil {
		return err
	}
	change.Who = t.Peers.Me()
	w := sim.World{Board: cells, Ants: ants, Rule: t.World().Rule, Grid: t.World().Grid}
	source := store.NewID()
	t.Files.bySource[source] = t.Files.Current
	if err := t.State.Load(change, sim.Document{World: w, Source: source}); err != nil {
		return err
	}
	t.Overlays.ForgetPast()
	return nil
}

// View returns how the tab is looking at its board, for a save.
func (t *Tab) View() *formats.View {
	return &formats.View{
		Cursor: t.Camera.Cursor, Centre: t.Camera.Centre, Zoom: t.Camera.Zoom,
		Overlays: t.Overlays.Names(), Fill: t.Fill,
	}
}

// Resize gives the view its size in characters.
func (t *Tab) Resize(columns, rows int) {
	t.Camera.Resize(columns, rows)
	if t.opening != nil {
		t.restoreView(*t.opening)
		t.opening = nil
	}
}

// restoreView looks at what was opened as its save says, or else fits it.
func (t *Tab) restoreView(opened store.Opened) {
	if opened.Template != nil {
		t.Template, _ = tool.NewTemplate(*opened.Template, t.World()) // store has seen that it fits
		t.Camera.FitPattern(t.World(), opened.Template.Box.Grow(1))
		return
	}
	t.Template = nil
	saved := opened.View
	if saved == nil {
		t.Camera.FitPattern(t.World(), opened.Reach)
		t.Script.follow(t.State, t.Snapshot.Info.Comments)
		t.Script.Stage(t.State, &t.Camera)
		return
	}
	t.Camera.Cursor, t.Camera.Centre, t.Camera.Zoom = saved.Cursor, saved.Centre, min(saved.Zoom, camera.MaxZoom)
	t.Camera.Reveal(saved.Cursor)
	t.Overlays.Restore(saved.Overlays)
	if saved.Fill != (formats.Fill{}) {
		t.Fill = saved.Fill
	}
}

// Pattern returns all that a save of the tab would hold.
func (t *Tab) Pattern() formats.Pattern { return store.Pattern(t.Snapshot.Document, t.View()) }
