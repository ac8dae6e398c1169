// Package pasted tells a pasted pattern from typing, for terminals that do not
// mark pastes. Taken for typing, each of its letters would run as a command.
// It must not know the editor or its keys.
package pasted

import (
	"bytes"
	"regexp"

	"vie/editor/internal/term"
)

// openings are the first bytes of pattern files.
var openings = [...]string{
	"#N ", "#C ", "#c ", "#O ", "#D ", "#R ", "#P ", "#CXRLE", "#Life", "[M2]", "!Name",
}

// droppedFile is a whole path as a terminal types it when a file is dropped on it. A bare
// Unix path with no space after it is left out, since a script may type that into a field.
var droppedFile = regexp.MustCompile(`^(?:'/.+' ?|"(?:/|[A-Z]:\\).+" ?|/.+/.+\.\w+ |[A-Z]:\\.+\.\w+ ?|file:///.+\s*)$`)

// StartsPattern reports whether input starts like a pattern file, or is the path of a
// dropped one. It is meant for term.UnmarkedPastes.
func StartsPattern(input []byte) term.Match {
	if droppedFile.Match(input) {
		return term.Complete
	}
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
