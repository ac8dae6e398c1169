package workspace

import (
	"vie/sim"
)

// Macros is what the rest of the editor knows of the macros.
type Macros struct {
	Names     []string // sorted
	Recording string   // the name of the one that is being recorded, or ""
}

// BeginBatch makes all that this person changes one entry of the undo history, until the
// function that it returns is called. If that is not to keep the changes, the cursor, the
// view and what was in hand come back too.
func (t *Tab) BeginBatch(label string) (end func(keep bool)) {
	endEntry := t.State.Together(sim.Change{Label: label, Who: t.Peers.Me()})
	camera, mode, brush, template := t.Camera, t.Mode, t.Brush, t.Template
	t.inBatch = true
	return func(keep bool) {
		t.inBatch = false
		endEntry(keep)
		if !keep {
			t.Camera, t.Mode, t.Brush, t.Template = camera, mode, brush, template
		}
	}
}

// MoveScale returns how far a move by keys goes: 2^scale cells. In a batch that is one
// cell at any zoom, so that it does the same wherever it is run.
func (t *Tab) MoveScale() int {
	if t.inBatch {
		return 0
	}
	return t.Camera.Scale()
}
