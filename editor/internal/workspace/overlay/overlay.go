// Package overlay works out what is shown over the board and is not part of it: the
// overlays that a person turns on and off, the look-ahead and the findings. The slow ones
// follow the board in background jobs. The package knows nothing of screens.
package overlay

import (
	"vie/editor/internal/job"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
)

// Kinds are all the overlays. A Kind in this list has an action that turns it on and off,
// is painted, and has its place in the legend and in a save.
var Kinds = []*Kind{Neighbours, Envelope, Age, GridLines, NoLabels, Twin}

// A Kind is one overlay.
type Kind struct {
	Name    string // of its action, and in a save
	Help    string
	Keys    []string
	MenuKey string // in the menu's group "view"

	// FromHere means that it starts from the board and the cursor as they are when it is
	// turned on. So it waits for an edit to end, and no save remembers it.
	FromHere bool

	on     func(Start) string   // what the status line says when it is turned on
	off    string               // and when it is turned off
	follow func(Start) follower // nil for one that is not cells, which the canvas draws itself
}

// A Start is what an overlay is given when it is turned on.
type Start struct {
	Snapshot sim.Snapshot
	Camera   camera.Camera

	budget *sim.Budget
	replay *replay
}

// A follower keeps the Picture of one overlay up to date with the board.
type follower interface {
	// refresh is called after every event, so slow work belongs in a job. An error turns
	// the overlay off, and is shown as it is.
	refresh(*job.Runner, sim.Snapshot) error
	picture() Picture
	close()
}

// A Picture is what an overlay shows.
type Picture struct {
	Layers []Layer
	Note   string // a sentence for the stats panel
	Caveat string // a few words for the board's border, if the layers lack something
}

// A Layer is some cells that are drawn alike.
type Layer struct {
	Cells  board.Board
	Look   Look
	Legend string // what they are, in a word or two
}

// A Look is a way to draw cells.
type Look uint8

// The looks.
const (
	Shade   Look = iota // faint, and only where the board has no cell
	Newborn             // these four tint live cells, and a later one wins
	Young
	Grown
	Old
	Contrast // over all else on the board
)

func says(text string) func(Start) string { return func(Start) string { return text } }

// The overlays that the canvas draws itself.
var (
	Neighbours = &Kind{
		Name: "neighbours", Keys: []string{"N"}, MenuKey: "n", Help: "Neighbour counts; + will be born, - will die",
		on: announceNeighbours, off: "Neighbour counts off",
	}
	GridLines = &Kind{
		Name: "grid-lines", MenuKey: "g", Help: "A line through every tenth cell",
		on: says("Grid lines on"), off: "Grid lines off",
	}
	NoLabels = &Kind{
		Name: "hide-labels", MenuKey: "l", Help: "Hide the labels, or show them again",
		on: says("The labels are hidden"), off: "The labels show where they fit",
	}
)

func announceNeighbours(s Start) string {
	if s.Camera.Zoom != camera.Squares {
		return "Neighbour counts on; they show at the closest zoom"
	}
	return "Neighbour counts on: + will be born, - will die"
}
