// Package tour is the lesson that the editor gives: what each step says, and how to see
// that it is done. The strip on the screen, docs/tour.md and the tour's test all come from
// Steps. It knows nothing of screens, and of keys only the names of actions.
package tour

import (
	"vie/editor/internal/workspace"
	"vie/sim/lazy"
)

// A Step is one thing to do.
type Step struct {
	Chapter string
	// Say explains, and then asks for something. In it {run} stands for the key of the
	// action run, and `Enter` for just that key or text. Neither holds a space.
	Say     string
	Picture []string // the rows of a pattern to draw, in O and dots

	// Press is one way to do it with the default keys, and Shows is what the screen then says.
	Press, Shows []string

	done func(scene) bool // nil for the last step
}

// Follow goes on to the next step if the present one is done, and reports whether it was.
// What happens in another tab does not count.
func Follow(w *workspace.Workspace) bool {
	done := Steps()[w.Tour.Step].done
	if !w.Tour.On || w.Tour.Tab != w.Tab() || done == nil || !done(scene{w.Frame(), len(w.Tab().Files.Paths())}) {
		return false
	}
	w.Tour.Step++
	return true
}

// A Part is a piece of what a step says.
type Part struct {
	Text  string
	IsKey bool
}

var keyInText = lazy.Regexp("{[^}]+}|`[^`]+`")

// Parts splits some of what a step says into words and keys. keyFor gives the key of an action.
func Parts(text string, keyFor func(action string) string) []Part {
	var parts []Part
	from := 0
	for _, at := range keyInText().FindAllStringIndex(text, -1) {
		key := text[at[0]+1 : at[1]-1]
		if text[at[0]] == '{' {
			key = keyFor(key)
		}
		parts, from = append(parts, Part{Text: text[from:at[0]]}, Part{Text: key, IsKey: true}), at[1]
	}
	return append(parts, Part{Text: text[from:]})
}
