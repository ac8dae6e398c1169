package workspace

import (
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/room"
)

// A slide is the presenter's own frame. The audience draws from that, so its overlays
// are worked out once, however many people are watching.
type slide struct {
	tab   TabFrame
	chart Chart
}

func (slide) IsSlide() {}

// RefreshPresentation passes this person's frame on, if they are presenting, or else
// takes that of whoever is.
func (w *Workspace) RefreshPresentation() {
	for i, tab := range w.tabs {
		peers := tab.Peers
		if peers.Seat == nil {
			continue
		}
		if peers.Seat.Presenting() {
			peers.Seat.Show(slide{tab: tab.frame(), chart: w.Panels.Chart})
		}
		began := peers.followPresenter()
		if began { // nothing of this person's own may cover it
			w.current = i
			w.Panels.LibraryFocused = false
		}
	}
}

// followPresenter takes the latest slide, and reports whether it is the first.
func (p *Peers) followPresenter() (began bool) {
	previous := p.Presenter
	var latest room.Slide
	p.Presenter, latest = p.Seat.Presentation()
	p.slide, _ = latest.(slide)
	switch {
	case p.Presenter == previous:
		return false
	case p.Presenter != "":
		p.status.Say(p.Presenter + " is presenting: you see what they see, until they end it")
		return true
	case !p.Seat.Presenting():
		p.status.Say(previous + " has stopped presenting; this is your own view again")
	}
	return false
}

// presented returns a frame with the presenter's view and tools in place of this person's,
// which stay in the tab as they were.
func (p *Peers) presented(own Frame) Frame {
	if p.Presenter == "" {
		return own
	}
	f := own
	f.TabFrame, f.Panels.Chart = p.slide.tab, p.slide.chart
	f.Snapshot, f.Title, f.SavePath, f.Unsaved = own.Snapshot, own.Title, own.SavePath, own.Unsaved
	f.Others, f.MayChange, f.Visitor = own.Others, own.MayChange, own.Visitor
	f.Presenter, f.Presenting = p.Presenter, false
	f.Camera = lookingAt(own.Camera, p.slide.tab.Camera)
	return f
}

func lookingAt(own, other camera.Camera) camera.Camera {
	own.Cursor, own.Centre, own.Zoom, own.Following = other.Cursor, other.Centre, other.Zoom, other.Following
	if other.Visible().Contains(other.Cursor) {
		own.Reveal(other.Cursor) // this window may be the smaller
	}
	return own
}

// Shown returns the panels and the findings that are on the screen, which during a
// presentation are the presenter's.
func (w *Workspace) Shown() (Panels, Findings) {
	panels, peers := w.Panels, w.Tab().Peers
	if peers.Presenter == "" {
		return panels, w.Tab().Findings
	}
	panels.Chart = peers.slide.chart
	return panels, peers.slide.tab.Findings
}
