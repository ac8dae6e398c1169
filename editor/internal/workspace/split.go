package workspace

import (
	"slices"

	"vie/editor/internal/workspace/camera"
)

// A split shows a second view beside the one that the person works in.
type split struct {
	other       *Tab          // the present tab too, for two views of one board
	camera      camera.Camera // of the other side, while that shows the present tab
	otherIsLeft bool
	link        *link // nil unless the two run and pan together
}

// A Side is the part of a Frame that shows the other side of a split.
type Side struct {
	TabFrame
	IsLeft bool
}

// Split shows a tab beside the present one. It may be the same tab.
func (w *Workspace) Split(other *Tab) {
	w.Unsplit()
	w.split = &split{other: other, camera: w.Tab().Camera, otherIsLeft: w.NumberOf(other) < w.NumberOf(w.Tab())}
}

// Unsplit gives the whole canvas to the present tab.
func (w *Workspace) Unsplit() {
	w.Unlink()
	if w.Beside() != nil && w.Beside() != w.Tab() {
		w.previous = w.Beside()
	}
	w.split = nil
}

// Beside returns the tab on the other side of the split, or nil if there is no split.
func (w *Workspace) Beside() *Tab {
	if w.split == nil {
		return nil
	}
	return w.split.other
}

func (w *Workspace) otherCamera() *camera.Camera {
	if w.split.other == w.Tab() {
		return &w.split.camera
	}
	return &w.split.other.Camera
}

// SwitchSides moves the person to the other side of the split. A linked run goes on.
func (w *Workspace) SwitchSides() {
	s, from := w.split, w.Tab()
	s.otherIsLeft = !s.otherIsLeft
	if s.other == from {
		s.camera, from.Camera = from.Camera, s.camera
		return
	}
	to, linked, was := s.other, w.Linked(), from.State.Snapshot()
	w.Unlink()
	w.current, w.previous, s.other = slices.Index(w.tabs, to), from, from
	if linked {
		w.Link()
		to.State.SetSpeed(was.Speed)
		to.State.SetStepSize(was.StepSize)
		to.State.Run(to.Peers.Me(), was.Running)
	}
}

// withSplit adds the other side to a frame.
func (w *Workspace) withSplit(f Frame) Frame {
	s := w.split
	if s == nil {
		return f
	}
	side := &Side{TabFrame: s.other.frame(), IsLeft: s.otherIsLeft}
	side.Camera = *w.otherCamera()
	if s.other == w.Tab() { // what is in hand follows the other cursor
		side.Mode = nil
	}
	if s.link != nil {
		s.link.mark(&f.TabFrame, &side.TabFrame)
	}
	f.Beside = side
	return f
}
