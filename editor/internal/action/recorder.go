package action

import (
	"fmt"
	"slices"

	"vie/editor/internal/workspace/camera"
	"vie/sim/board"
)

// maxMacroSteps bounds a macro that is recorded while another is played many times.
const maxMacroSteps = 100_000

// A macro is invocations to do again.
type macro []Invocation

// The recorder keeps the macros, and writes down what the person does for the next one.
type recorder struct {
	macros map[string]macro
	last   string // the name of the macro that was last recorded or played

	// takes are the macro that is being recorded: the steps for each thing that the person
	// did, in the order in which those began.
	takes []*macro
}

// unrecorded actions only lead to others, or are about the editor and not the work.
var unrecorded = []Name{Library, SearchFor, ChooseEntry, Shelf, "name-macro", "write-macro", "cancel-work", "redraw", ShowText}

// A watchedHost notes that an action has only opened a dialog, which will make the
// invocation that is worth recording.
type watchedHost struct {
	Host
	opened *bool
}

func (h watchedHost) Open(d Dialog, text string) error {
	*h.opened = d != OutputDialog
	return h.Host.Open(d, text)
}

// runForPerson runs an invocation that came from the person, and records it if that is on.
func (c *Call) runForPerson(invocation Invocation) (Result, error) {
	a := c.dispatcher.table.Named(invocation.Name)
	if a != nil && invocation.Argument == nil && a.Do.counts && invocation.Count > 0 {
		invocation = Invoke(a.Name).With(Number(invocation.Count))
	}
	if a == nil || c.Macros.Recording == "" {
		result, err := c.runNotingEdit(invocation)
		return c.inItsTab(result), err
	}
	if a.Name == Undo || a.Name == "redo" {
		return Result{}, fmt.Errorf("a macro cannot undo or redo; %s stops the recording", c.key(Record))
	}
	take, opened := stepsFor(c, a, invocation), false
	c.take, c.host = &take, watchedHost{c.host, &opened}
	c.dispatcher.recorder.takes = append(c.dispatcher.recorder.takes, c.take)
	result, err := c.runNotingEdit(invocation)
	if err != nil || opened {
		take = nil
	}
	return c.inItsTab(result), err
}

// recordAs puts other steps in a macro than the invocation that is running. It is for one
// that would mean something else next time, such as a choice from a list.
func (c *Call) recordAs(steps ...Invocation) {
	if c.take != nil && c.errand == nil {
		*c.take = steps
	}
}

// recordMove holds a move by its cells if a dot is several, since the zoom may be another
// next time.
func (c *Call) recordMove(dots board.Point) {
	cam := c.Tab.Camera
	if cam.Scale() > 0 {
		to := camera.Clamp(cam.Moved(cam.Cursor, dots), c.Tab.World().Extent())
		c.recordAs(Invoke("by").With(Point(to.Sub(cam.Cursor))))
	}
}

// stepsFor returns what a macro holds for an invocation. An entry of the library is held
// by its name, since the listing may be another next time.
func stepsFor(c *Call, a *Action, invocation Invocation) macro {
	bySource := map[Name]Name{Take: "float", OpenEntry: "edit", "open-in-tab": NewTab}
	entry, chosen := c.Catalogue.Entry()
	switch {
	case bySource[a.Name] != "" && chosen:
		return macro{Invoke(bySource[a.Name]).With(Path(entry.ID))}
	case a.In == InLibrary || slices.Contains(unrecorded, a.Name) || slices.Contains(notInErrands, a.Name):
		return nil
	}
	return macro{invocation}
}

// recorded returns the macro so far. Of the pointer's moves in a row it keeps the last.
func (r *recorder) recorded() macro {
	var steps macro
	for _, take := range r.takes {
		for _, step := range *take {
			if step.Name == PointAt && len(steps) > 0 && steps[len(steps)-1].Name == PointAt {
				steps = steps[:len(steps)-1]
			}
			steps = append(steps, step)
		}
	}
	return steps
}
