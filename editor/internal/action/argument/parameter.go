// Package argument holds the typed values that follow an action's name, and reads and
// prints them as they are typed. It knows no action.
package argument

import "vie/editor/internal/workspace"

// A Value is a typed value that follows an action's name. It prints as it would be
// typed, so that any invocation can be written down and read back.
type Value interface{ String() string }

// A Completer returns the arguments that begin with a prefix.
type Completer func(w *workspace.Workspace, prefix string) []string

// A Parameter is how one type of argument is read.
type Parameter[T Value] struct {
	Usage    string
	Parse    func(string) (T, error)
	Complete Completer
}
