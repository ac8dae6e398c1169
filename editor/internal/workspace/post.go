package workspace

import (
	"cmp"
	"slices"

	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Script is the LifeViewer script in a tab's comments, as of the last Refresh.
type Script struct {
	viewer.Script
	comments []string // that it was read from
	stepped  bool     // whether a script gave the run its step size
}

func (s *Script) follow(state *sim.State, comments []string) {
	// Comments are never changed in place, and there may be thousands.
	if len(comments) == len(s.comments) && (len(comments) == 0 || &comments[0] == &s.comments[0]) {
		return
	}
	if !slices.Equal(comments, s.comments) {
		s.Script = viewer.Read(comments)
		state.SetStop(s.Stop)
	}
	s.comments = comments
}

// viewerSide is about the height of LifeViewer's picture, in pixels.
const viewerSide = 480

// Stage sets the step size as the script asks, and moves a camera that has just been fitted
// to the pattern so that it takes in what LifeViewer would show.
func (s *Script) Stage(state *sim.State, c *camera.Camera) {
	if s.Step > 0 || s.stepped {
		state.SetStepSize(cmp.Or(s.Step, 1))
	}
	s.stepped = s.Step > 0
	if !s.HasCamera() {
		return
	}
	c.Cursor = camera.Clamp(c.Cursor.Add(s.Look), board.Plane())
	c.Centre = c.Cursor
	if s.Zoom > 0 {
		half := int64(viewerSide / 2 / max(s.Zoom, 1.0/1024))
		reach := board.Point{X: half, Y: half}
		c.Fit(board.Span(c.Cursor.Sub(reach), c.Cursor.Add(reach)).Intersect(board.Plane()), camera.Squares)
	}
}

// A RuleChoice knows whether anyone chose a board's rule. If not, and the board is empty,
// a piece may bring its own.
type RuleChoice struct {
	life    bool      // whether Life was chosen, and is not just the default
	brought sim.World // has the rule and the grid that a piece brought last
}

// Choose notes that the person gave the board a rule.
func (r *RuleChoice) Choose(chosen rule.Rule) { *r = RuleChoice{life: chosen == rule.Life()} }

// Brought notes that w has the rule and the grid of a piece.
func (r *RuleChoice) Brought(w sim.World) { r.brought = sim.World{Rule: w.Rule, Grid: w.Grid} }

// RuleIsFree reports whether nobody chose the rule of w.
func (r RuleChoice) RuleIsFree(w sim.World) bool {
	return w.Rule == r.brought.Rule || w.Rule == rule.Life() && !r.life
}

// GridIsFree reports whether nobody chose the grid of w.
func (r RuleChoice) GridIsFree(w sim.World) bool {
	return w.Grid == rule.Grid{} || w.Grid == r.brought.Grid
}

// Adopt returns an empty world under the rule of a piece, and on its grid if that is free.
func (r RuleChoice) Adopt(w sim.World, piece *tool.Piece) sim.World {
	grid := w.Grid
	if r.GridIsFree(w) {
		grid = piece.Post.Grid
	}
	grid, err := piece.First.Rule.FitGrid(grid)
	if err == nil {
		w.Rule, w.Grid = piece.First.Rule, grid
	}
	return w
}
