package formats

import (
	"regexp"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// causes are the spellings that no format reads, with what to do about each. They are tried
// only once every format has failed, so they never decide a board.
var causes = []struct {
	shows func() *regexp.Regexp
	cause string
}{
	{lazy.Regexp(`(?i)^[#!].*\bx\s*=\s*\d+[\s,;]*y\s*=\s*\d+.*!$`), `the RLE is inside a comment; start a new line before its "x ="`},
	{lazy.Regexp(`^\d+(?:[:|.)] *| +)(?:\(\d+, *\d+\)|(?:[^\pL\d\s]|[OoXx]|[01] )(?:[^\pL\d]|[OoXx01]){2,})$`), "the rows are numbered; delete the numbers"},
	{lazy.Regexp(`^\[.\] ?\[.\]`), "each cell is in brackets of its own; delete the brackets"},
	{lazy.Regexp(`^\d(?: *[:/&~] *\d){2,}$`), "the values must be parted by spaces, tabs, commas, semicolons or bars"},
	{lazy.Regexp(`^(?:<|new \w+\()-?\d+, *-?\d+[>)]`), "a pair must be written as 1,2 or (1, 2)"},
	{lazy.Regexp(`^\[\[\s*\{`), `a cell that is an object needs a key such as "alive", or "x" and "y"`},
	{lazy.Regexp(`^<\?xml`), "vie does not read XML; save it as CSV or JSON"},
}

// refusal returns the error for a text that is in no format, given its first line.
func refusal(f *reading.File, first text.Line) error {
	const nearTop = 1 << 14
	for line := range f.Text.Head.Before(first.At + nearTop).FilledLines() {
		for _, c := range causes {
			if c.shows().Match(line.Text) {
				return f.Errorf(line.At, "no pattern found: %s", c.cause)
			}
		}
	}
	return f.Errorf(reading.Nowhere, "no pattern found in the text that starts %q; vie reads RLE, JSON, pictures in two marks, "+
		"rows of values parted by spaces, tabs, commas, semicolons or bars, Life 1.05 and 1.06, macrocell, MCell, dblife and apgcodes", text.Excerpt(first.Text))
}
