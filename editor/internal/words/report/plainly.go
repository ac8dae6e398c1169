package report

import (
	"vie/editor/internal/words"
	"vie/sim/identify"
)

// Plainly says what the board does, for someone who knows none of Life's own words. It is
// "" where the Verdict is as plain.
func (r Report) Plainly() string {
	every := "every " + words.Plural(words.Int(r.Period), "generation")
	switch r.Kind {
	case identify.StillLife:
		return "It never changes."
	case identify.Oscillator:
		return "It stays in place, and repeats " + every + "."
	case identify.Spaceship:
		return "It travels " + words.Direction(r.Drift) + ", and repeats " + every + "."
	case identify.Gun:
		return "It fires ships, and repeats " + every + "."
	case identify.Settles:
		return "It ends as objects that only repeat."
	case identify.Grows:
		return "It keeps growing."
	default:
		return ""
	}
}
