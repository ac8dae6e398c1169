// Package overlay works out what is shown over the board and is not part of it: the
// envelope, the ages, the twin, the look-ahead and the findings. The slow ones follow
// the board in background jobs. The package knows nothing of screens or keys.
package overlay

import "slices"

// A Set says which of the overlays that a save remembers are on.
type Set uint8

// The members of a Set.
const (
	Neighbours Set = 1 << iota
	Envelope
	Age
	GridLines
)

// savedNames are as a save spells them, by bit.
var savedNames = []string{"neighbours", "envelope", "age", "grid-lines"}

// Has reports whether any of some overlays is on.
func (s Set) Has(some Set) bool { return s&some != 0 }

// Names spells the set for a save.
func (s Set) Names() []string {
	var names []string
	for bit, name := range savedNames {
		if s.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return names
}

// Named reads what Names wrote. It ignores a name that it does not know.
func Named(names []string) Set {
	var s Set
	for bit, name := range savedNames {
		if slices.Contains(names, name) {
			s |= 1 << bit
		}
	}
	return s
}
