package workspace

import (
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/room"
)

// A slide is the presenter's own frame. The audience draws from that, so its overlays
// are worked out once, however many people are watching.
type slide struct {
	tab      TabFrame
	beside   *Side // nil unless their canvas is split
	chart    Chart
	isServed bool // whether tab is the board that the audience has too
}

func (slide) IsSlide() {}

// RefreshPresentation passes this person's frame on, if they are presenting, or else
// takes that of whoever is.
func (w *Workspace) RefreshPresentation() {
	if w.Seat == nil {
		return
	}
	if w.Seat.Presenting() {
		f := w.ownFrame()
		w.Seat.Show(slide{tab: f.TabFrame, beside: f.Beside, chart: w.Panels.Chart, isServed: w.Tab() == w.First()})
	}
	if began := w.First().Peers.followPresenter(); began { // nothing of this person's own may cover it
		w.Panels.LibraryFocused = false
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
func (w *Workspace) presented(own Frame) Frame {
	p := w.First().Peers
	if p.Presenter == "" {
		return own
	}
	f, served := own, w.First().frame()
	f.TabFrame, f.Beside, f.Panels.Chart = p.slide.tab, nil, p.slide.chart
	if p.slide.isServed {
		f.Snapshot, f.Title, f.Others, f.Visitor = served.Snapshot, served.Title, served.Others, served.Visitor
	}
	f.SavePath, f.Unsaved, f.MayChange = served.SavePath, false, false
	f.Presenter, f.Presenting = p.Presenter, false
	f.Camera = lookingAt(own.Camera, p.slide.tab.Camera)
	if p.slide.beside != nil {
		side := *p.slide.beside
		side.Camera, side.Presenter, side.Unsaved = lookingAt(own.Camera, side.Camera), p.Presenter, false
		f.Beside = &side
	}
	return f
}

// ShowsSplit reports whether the screen has two sides, which may be the presenter's.
func (w *Workspace) ShowsSplit() bool {
	if p := w.First().Peers; p.Presenter != "" {
		return p.slide.beside != nil
	}
	return w.split != nil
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
	panels, peers := w.Panels, w.First().Peers
	if peers.Presenter == "" {
		return panels, w.Tab().Findings
	}
	panels.Chart = peers.slide.chart
	return panels, peers.slide.tab.Findings
}
