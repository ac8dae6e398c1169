// Package action is the one way to change a workspace. A key, a click, a form and the
// prompt each make an Invocation: the name of an action, and its argument. The
// Dispatcher runs invocations in order.
//
// An action returns a Result or an error. It never touches a widget: what it needs from
// a person, it asks of the Host. The package knows nothing of screens, and of keys only
// the names that each action has by default.
package action

import (
	"fmt"
	"slices"
	"strings"
)

// A Name is what an action is called after the colon, and in the config file.
type Name string

// A Context is a situation in which keys have a meaning. Several can be or-ed together.
type Context uint16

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
	WhileBusy
	OnServer
	withTabs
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

// An Action is one thing that a person can do.
type Action struct {
	Name    Name
	Aliases []Name
	Help    string
	Keys    []string // by default
	Do      Body

	In    Context // where its keys work, and it can run; 0 for that of its section
	Needs Context // what else must hold

	Changes  bool // whether it changes the board, so that a locked one refuses it
	Destroys bool // whether it can lose work in some other way
	// Overtakes is the most that it need not wait for. By default it waits for all but
	// background work.
	Overtakes Hold

	Hint   string  // a word or two for the hint bar
	HintIn Context // where the hint shows; 0 for In
	Hidden bool    // whether it is for the mouse or a panel, and left out of the help
}

// Usage spells the action as the prompt takes it, such as ":jump X,Y".
func (a *Action) Usage() string {
	argument := a.Do.usage
	if a.Do.optional && argument != "" {
		argument = "[" + argument + "]"
	}
	return strings.TrimSpace(":" + string(a.Name) + " " + argument)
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
}

// NewTable returns the table.
func NewTable() *Table {
	t := &Table{Sections: sections()}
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

// A Result is what an action has to say. With no Text the status line stays as it is,
// which keeps a move or a toggle to a few bytes on the link.
type Result struct {
	Text     string
	Warnings []string
}

// said returns the result of an action that went well.
func said(format string, values ...any) (Result, error) {
	return Result{Text: fmt.Sprintf(format, values...)}, nil
}

// keys makes the table easier to read.
func keys(names ...string) []string { return names }

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
