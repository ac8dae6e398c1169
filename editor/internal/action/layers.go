package action

import (
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/workspace/tool"
)

// A layer is something that is open over the plain board: a mode, a panel, or work in
// progress. The one that opened last is on top. It gets keys first, and Esc closes it.

var layerContexts = []Context{InFindings, InChart, InTemplate, WithAnswer, WithPen, WithSelection, WithShape, WithPiece, InLibrary, WhileBusy}

// active returns every context that holds now.
func (d *Dispatcher) active() Context {
	tab, panels := d.workspace.Tab(), d.workspace.Panels
	active := OnBoard | Anywhere
	add := func(context Context, holds bool) {
		if holds {
			active |= context
		}
	}
	switch tab.Mode.(type) {
	case tool.Pen:
		active |= WithPen
	case tool.Selection:
		active |= WithSelection
	case tool.Shape:
		active |= WithShape
	case *tool.Piece:
		active |= WithPiece
	}
	add(InLibrary, panels.LibraryFocused)
	add(InChart, panels.Chart.Open)
	add(InFindings, tab.Findings.Open)
	add(InTemplate, tab.Template != nil)
	add(WithAnswer, tab.Template.HasAnswer())
	add(WhileBusy, d.Progress() != "")
	add(OnServer, d.workspace.Seat != nil)
	return active
}

func (d *Dispatcher) refreshLayers() {
	active := d.active()
	d.layers = slices.DeleteFunc(d.layers, func(layer Context) bool { return active&layer == 0 })
	for _, layer := range layerContexts {
		if active&layer != 0 && !slices.Contains(d.layers, layer) {
			d.layers = append(d.layers, layer)
		}
	}
}

// Contexts returns where a key is looked up now, the topmost first. Nothing beneath the
// library gets keys, since letters go to its search.
func (d *Dispatcher) Contexts() []Context {
	var contexts []Context
	for _, layer := range slices.Backward(d.layers) {
		contexts = append(contexts, layer)
		if layer == InLibrary {
			return append(contexts, Anywhere)
		}
	}
	return append(contexts, OnBoard, Anywhere)
}

// Refusal says why an action cannot run now, or is nil if it can.
func (d *Dispatcher) Refusal(a *Action) error {
	seat := d.workspace.Seat
	if seat != nil && !a.ForAudience { // during a presentation it would act on a view that is not showing
		if err := seat.MayAct(); err != nil {
			return err
		}
	}
	lacking := (a.In | a.Needs) &^ d.active()
	switch {
	case lacking&WithSelection != 0:
		return fmt.Errorf("nothing is selected; %s starts a selection", d.keyFor(StartsSelection))
	case lacking&WithPiece != 0:
		return fmt.Errorf("no piece is floating; paste one, or take one from the library with %s", d.keyFor(OpensLibrary))
	case lacking&WithShape != 0:
		return errors.New("no line or rectangle is being drawn")
	case lacking&WithPen != 0:
		return errors.New("the pen is not down")
	case lacking&InLibrary != 0:
		return fmt.Errorf("that works in the library, which %s opens", d.keyFor(OpensLibrary))
	case lacking&InChart != 0:
		return fmt.Errorf("that works in the chart, which %s opens", d.keyFor(OpensChart))
	case lacking&InFindings != 0:
		return fmt.Errorf("no findings are showing; %s identifies the board", d.keyFor(OpensFindings))
	case lacking&InTemplate != 0:
		return fmt.Errorf("no template is open; %s makes one of the selection", d.keyFor(OpensTemplate))
	case lacking&WithAnswer != 0:
		return fmt.Errorf("no answer is showing; %s looks for one", d.keyFor(OpensTemplate))
	case lacking&WhileBusy != 0:
		return errors.New("no work is in progress")
	case lacking&OnServer != 0:
		return errors.New("that is for a board of vie serve")
	case a.Changes:
		return d.workspace.Tab().Peers.MayChange()
	}
	return nil
}

// keyFor returns how the person asks for the action that has a role.
func (d *Dispatcher) keyFor(role Role) string { return d.host.KeyFor(d.table.withRole(role)) }

// Closer returns the action that Esc does by default in the topmost layer, or nil if no
// layer is open.
func (d *Dispatcher) Closer() *Action {
	top := d.Contexts()[0]
	for _, a := range d.table.All {
		if top != OnBoard && a.In == top && slices.Contains(a.Keys, "Esc") {
			return a
		}
	}
	return nil
}

// Table returns the actions that d runs.
func (d *Dispatcher) Table() *Table { return d.table }
