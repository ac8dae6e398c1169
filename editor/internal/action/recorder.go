package action

import (
	"fmt"
)

// A Macro is invocations to do again.
type Macro []Invocation

// The Recorder keeps the macros, and writes down what the person does for the next one.
type Recorder struct {
	Macros map[string]Macro
	Last   string // the name of the macro that was last recorded or played

	notes []*note // for the macro that is being recorded, in the order in which the calls began
}

// A note is what a macro will hold for one call. Until the call ends, that may change.
type note struct {
	steps    Macro
	replaces bool // whether it takes the place of a note of the same action just before it
}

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
	a := c.Dispatcher.table.Named(invocation.Name)
	if a != nil && invocation.Argument == nil && a.Do.counted != nil && invocation.Count > 0 {
		invocation = Invoke(a.Name).With(a.Do.counted(invocation.Count))
	}
	if a == nil || c.Workspace.Macros.Recording == "" {
		result, err := c.runNotingEdit(invocation)
		return c.inItsTab(result), err
	}
	if a.InMacro == BreaksRecording {
		return Result{}, fmt.Errorf("a macro cannot undo or redo; %s stops the recording", c.Dispatcher.keyFor(Records))
	}
	opened := false
	c.note, c.Host = noteOf(a, invocation), watchedHost{c.Host, &opened}
	c.Dispatcher.Recorder.notes = append(c.Dispatcher.Recorder.notes, c.note)
	result, err := c.runNotingEdit(invocation)
	if err != nil || opened {
		c.note.steps = nil
	}
	return c.inItsTab(result), err
}

// RecordAs puts other steps in a macro than the invocation that is running. It is for one
// that would mean something else next time, such as a choice from a list.
func (c *Call) RecordAs(steps ...Invocation) {
	if c.IsRecorded() {
		c.note.steps = steps
	}
}

// IsRecorded reports whether what the call does now goes into a macro.
func (c *Call) IsRecorded() bool { return c.note != nil && c.Batch == nil }

// noteOf returns what a macro holds for an invocation, unless the call says otherwise. Keys
// in the library are left out, since the listing may be another next time.
func noteOf(a *Action, invocation Invocation) *note {
	if a.In == InLibrary || a.InMacro != Recorded && a.InMacro != LastInARow {
		return &note{}
	}
	return &note{steps: Macro{invocation}, replaces: a.InMacro == LastInARow}
}

// Finish returns the macro that has been recorded, and forgets it.
func (r *Recorder) Finish() Macro {
	var steps Macro
	for _, n := range r.notes {
		if n.replaces && len(n.steps) > 0 && len(steps) > 0 && steps[len(steps)-1].Name == n.steps[0].Name {
			steps = steps[:len(steps)-1]
		}
		steps = append(steps, n.steps...)
	}
	r.notes = nil
	return steps
}
