// Package action is the one way to change a workspace. A key, a click, a form and the
// prompt each make an Invocation: the name of an action, and its argument. The
// Dispatcher runs invocations in order.
//
// An action returns a Result or an error. It never touches a widget: what it needs from
// a person, it asks of the Host. This package knows nothing of screens, and names no
// action: those are in package builtin, and all that it must know of one is in its row.
package action

import (
	"fmt"
	"slices"
	"strings"
)

// A Name is what an action is called after the colon, and in the config file.
type Name string

// A Context is a situation in which keys have a meaning. Several can be or-ed together.
type Context uint32

// The contexts.
const (
	OnBoard Context = 1 << iota
	WithPen
	WithSelection
	WithShape
	WithPiece
	InLibrary
	InChart
	InFindings
	InTemplate
	WithAnswer // of the solver, in a template
	WhileBusy
	OnServer
	Anywhere // even in a dialog
)

// A Hold says how much waits for work that takes time. Each level holds back more than
// the one before.
type Hold uint8

// The holds.
const (
	Background Hold = iota // nothing waits, as for an identification
	Travel                 // a move in time: what reads or changes the board waits
	Edit                   // a change of the board: other moves in time wait too
	Everything             // as for opening a file: even moving the cursor waits
)

// A MacroUse says what macros and scripts make of an action.
type MacroUse uint8

// The uses.
const (
	Recorded        MacroUse = iota
	LastInARow               // of several in a row, a macro keeps the last
	Unrecorded               // it only leads to other actions, or is about the editor and not the work
	PersonOnly               // no macro or script may do it
	BreaksRecording          // nor may the person, while a macro is being recorded
)

// A Role marks the one action that this package needs for some purpose, such as to name
// its key in a message.
type Role uint8

// The roles.
const (
	StartsSelection Role = iota + 1
	OpensLibrary
	OpensChart
	OpensFindings
	OpensTemplate
	OpensHelp
	Records         // it starts and stops the recording of a macro
	TakesBareNumber // a number alone after the colon is its argument
)

// An Action is one thing that a person can do.
type Action struct {
	Name    Name
	Aliases []Name
	Help    string
	Keys    []string // by default; only for what is done every minute
	Menu    MenuPlace
	Do      Body

	In    Context // where its keys work, and it can run; 0 for that of its section
	Needs Context // what else must hold

	Changes   bool // whether it changes the board, so that a locked one refuses it
	MayChange bool // whether it changes the board, or only the piece if one floats
	Destroys  bool // whether it does what undo cannot take back, such as writing or quitting

	Unrepeatable bool     // whether its change is no edit to make again somewhere else
	ForAudience  bool     // whether it works during someone else's presentation
	InMacro      MacroUse // what macros and scripts make of it
	Role         Role
	// Overtakes is the most that it need not wait for. By default it waits for all but
	// background work.
	Overtakes Hold

	Hint   string  // a word or two for the hint bar
	HintIn Context // where the hint shows; 0 for In
	Hidden bool    // whether it is for the mouse or a panel, and left out of the help
}

// A MenuPlace is where an action is in the menu. The zero value is nowhere.
type MenuPlace struct {
	Keys  string // that of the group, a space, and that of the action: "d l"
	Label string // two or three words
}

// Usage spells the action as the prompt takes it, such as ":jump X,Y".
func (a *Action) Usage() string {
	value := a.Do.usage
	if a.Do.optional && value != "" {
		value = "[" + value + "]"
	}
	return strings.TrimSpace(":" + string(a.Name) + " " + value)
}

// TakesArgument reports whether anything may follow the action's name.
func (a *Action) TakesArgument() bool { return a.Do.parse != nil }

// A Section is the actions under one heading of the help.
type Section struct {
	Title   string
	In      Context
	Actions []*Action
}

// A Table is every action. It drives the keys, the hints, the help, the prompt and
// docs/keys.md.
type Table struct {
	Sections []Section
	All      []*Action
	Popular  []Name // what the prompt offers before anything is typed
}

// TableOf returns the table of some sections.
func TableOf(sections ...Section) *Table {
	t := &Table{Sections: sections}
	for _, section := range t.Sections {
		for _, a := range section.Actions {
			if a.In == 0 {
				a.In = section.In
			}
			if a.HintIn == 0 && a.Hint != "" {
				a.HintIn = a.In
			}
			t.All = append(t.All, a)
		}
	}
	return t
}

// Named returns the action with a name or an alias, or nil.
func (t *Table) Named(name Name) *Action {
	for _, a := range t.All {
		if a.Name == name || slices.Contains(a.Aliases, name) {
			return a
		}
	}
	return nil
}

// withRole returns the name of the action that has a role, or "".
func (t *Table) withRole(role Role) Name {
	for _, a := range t.All {
		if a.Role == role {
			return a.Name
		}
	}
	return ""
}

// A Result is what an action has to say. With no Text the status line stays as it is,
// which keeps a move or a toggle to a few bytes on the link.
type Result struct {
	Text     string
	Warnings []string
}

// Said returns the result of an action that went well.
func Said(format string, values ...any) (Result, error) {
	return Result{Text: fmt.Sprintf(format, values...)}, nil
}
