// Package pasted tells a pasted pattern from typing, for terminals that do not
// mark pastes. Taken for typing, each of its letters would run as a command.
// It must not know the editor or its keys.
package pasted

import (
	"bytes"

	"vie/editor/internal/term"
)

// openings are the first bytes of pattern files.
var openings = [...]string{
	"#N ", "#C ", "#c ", "#O ", "#D ", "#R ", "#P ", "#CXRLE", "#Life", "[M2]", "!Name",
}

// StartsPattern reports whether input starts like a pattern file. It is meant
// for term.UnmarkedPastes.
func StartsPattern(input []byte) term.Match {
	best := matchRLEHeader(input)
	for _, opening := range openings {
		best = max(best, term.MatchPrefix(input, opening))
	}
	return best
}

// matchRLEHeader looks for "x = 3, y =", with any spacing and any width.
func matchRLEHeader(input []byte) term.Match {
	const longest = 64
	if !bytes.HasPrefix(input, []byte("x")) {
		return term.Mismatch
	}
	rest := input[:min(len(input), longest)]
	for _, want := range []byte("x=,y=") {
		skipped := " "
		if want == ',' {
			skipped = " 0123456789"
		}
		rest = bytes.TrimLeft(rest, skipped)
		switch {
		case len(rest) == 0 && len(input) < longest:
			return term.Partial
		case len(rest) == 0 || rest[0] != want:
			return term.Mismatch
		}
		rest = rest[1:]
	}
	return term.Complete
}
