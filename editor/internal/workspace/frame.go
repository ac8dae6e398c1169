package workspace

import (
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/room"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
)

// A Frame is all that one picture of the screen is drawn from. It is a copy, so the
// panels agree with each other, and none of them can change the workspace through it.
type Frame struct {
	TabFrame
	Listing Listing
	Panels  Panels
	Status  Status

	Tabs      []TabLabel // none while there is only one
	Beside    *Side      // nil unless the canvas is split
	Recording bool       // whether a macro is being recorded
}

// A TabFrame is the part of a Frame that belongs to one tab.
type TabFrame struct {
	sim.Snapshot
	Title    string
	SavePath string
	Unsaved  bool

	Camera camera.Camera
	Mode   tool.Mode
	Brush  tool.Brush
	Fill   formats.Fill

	Template  *tool.Template
	Overlays  overlay.Shown
	Forecast  overlay.Forecast
	LookAhead string // what it finds, or "" if it is off
	Findings  Findings
	Labels    []viewer.Label

	Linked    bool
	Differing board.Board // the cells that the linked side lacks

	Others     []room.Person
	Watching   string
	Locked     bool
	MayChange  bool
	Visitor    string // the teacher who is on this person's own board
	Presenter  string // who else is presenting
	Presenting bool   // whether this person is
}

// Frame returns the workspace as of the last Refresh.
func (w *Workspace) Frame() Frame {
	return w.presented(w.ownFrame())
}

func (w *Workspace) ownFrame() Frame {
	own := Frame{TabFrame: w.Tab().frame(), Listing: w.Catalogue.Listing, Panels: w.Panels, Status: *w.Status}
	own.Tabs, own.Recording = w.tabLabels(), w.Macros.Recording != ""
	own.Presenting = w.Seat != nil && w.Seat.Presenting()
	return w.withSplit(own)
}

func (t *Tab) frame() TabFrame {
	f := TabFrame{
		Snapshot: t.Snapshot, Title: t.Title(), SavePath: t.Files.Current.SavePath, Unsaved: t.Unsaved(),
		Camera: t.Camera, Mode: t.Mode, Brush: t.Brush, Template: t.Template, Fill: t.Fill,
		Overlays: t.Overlays.Shown(), Forecast: t.LookAhead.Forecast(), Findings: t.Findings,
		Others: t.Peers.Others, Watching: t.Peers.Watching, Locked: t.Peers.locked, MayChange: t.Peers.MayChange() == nil,
	}
	f.Visitor, f.Labels = t.Peers.Visitor, t.Script.Labels
	piece := t.Landing()
	if piece != nil {
		f.Mode = piece
	}
	if t.LookAhead.On && t.Piece() != nil {
		f.LookAhead = t.LookAhead.Describe()
	}
	return f
}

// Piece returns what floats, or nil.
func (f TabFrame) Piece() *tool.Piece {
	piece, _ := f.Mode.(*tool.Piece)
	return piece
}

// Selection returns the selection, and whether there is one.
func (f TabFrame) Selection() (tool.Selection, bool) {
	selection, selected := f.Mode.(tool.Selection)
	return selection, selected
}

// Beneath returns the world without the cells that are being moved, and with those of a template.
func (f TabFrame) Beneath() sim.World {
	w := f.World
	if piece := f.Piece(); piece != nil {
		w = piece.Beneath(w)
	}
	if f.Template != nil {
		w = f.Template.Placed(w)
	}
	return w
}
