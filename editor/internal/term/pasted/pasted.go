// Package pasted tells a pasted pattern or path from typing, for terminals that do not
// mark pastes. Taken for typing, each of its letters would run as a command.
// It must not know the editor or its keys.
package pasted

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"vie/editor/internal/term"
)

// openings are the first bytes of pattern files.
var openings = [...]string{
	"#N ", "#C ", "#c ", "#O ", "#D ", "#R ", "#P ", "#CXRLE", "#Life", "[M2]", "!Name",
}

// A mistake one way costs an error message, and the other way it runs commands. So these are
// broad. They spare only what has a colon and then a space, as a command with a path does.
var (
	// bareCells matches the start of a pattern that has none of the openings.
	bareCells = anyOf(
		`\d*[bo][\dbo]*!`, `[\dbo]+\$[\dbo$]*(?:[$!]|\s*$)`, `[\d.A-X]+\$[\d.A-X$]*[$!]`, // RLE
		`[.O*o?]*[O*?][.O*o?]*\s*[\r\n]+[.O*o?]{2}`, `\.{2,}[\r\n]+[.\r\n]*[O*o?]`, // rows of cells, which ? leaves unknown
		`[01][ ,\t]?[01][01 ,\t]*[\r\n]+[01]`, `\(?-?\d+[ ,\t]+-?\d+\)?[\r\n]+\(?-?\d`, // a matrix, or coordinates
		`\[\s*[\[(]\s*-?\d+\s*,`, `\{\s*"\w+"`, `@RULE\s`, `#MCell`, `[#!][^:\r\n]{8,}[\r\n]+\S`,
	)
	// place matches a line that says where a pattern is: a path, an address or an apgcode.
	place = anyOf(
		`(?:& )?['"]?(?:~\w*/|\.\.?/|[A-Za-z]:[\\/]|\\\\|/[^/:]+/)\S`,
		`(?:[^:]*|\w\S*)[^\s.]\.(?i:rle|mc|cells|life?|json|gz|zip|rule|txt|csv|mcl|png|gif|svg|star)['"]?\s*$`,
		`\w[\w.-]+(?:/[\w.-]+)+/?\s*$`,
		`[a-z]+://`, `www\.\w`, `(?:[a-z-]+\.)+[a-z]{2,}/\S`,
		`x[spq]\d+_[0-9a-z]`,
	)
)

func anyOf(starts ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(starts, "|") + `)`)
}

// StartsPattern reports whether a burst of input starts like a pattern, or with a line that is
// a path or an address. It is meant for term.UnmarkedPastes.
func StartsPattern(input []byte) term.Match {
	const longest = 4096 // of a path
	burst, _, _ := bytes.Cut(input[:min(len(input), longest)], []byte("\x1b"))
	text := bytes.TrimLeft(burst, " \t\r\n") // a copy often begins a little early
	if matchOpening(text) == term.Complete || bareCells.Match(text) {
		return term.Complete
	}
	line := burst
	if end := bytes.IndexFunc(burst, unicode.IsControl); end >= 0 {
		line = burst[:end]
	}
	if place.Match(bytes.TrimLeft(line, " ")) {
		return term.OneLine
	}
	return matchOpening(input)
}

func matchOpening(input []byte) term.Match {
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
