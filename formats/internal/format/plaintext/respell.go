package plaintext

import (
	"bytes"
	"regexp"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Rows of numbers have some rare spellings. Those are rewritten in the usual one, so
// that no reader has to know them.

// RespellNumbers gives each row of a file's text a line of its own, with a usual
// separator, and with nothing after its last number.
func RespellNumbers(f *reading.File) {
	if f.Text.IsWhole() {
		dropRemarks(f)
		splitLineOfRows(f)
		replaceRareSeparator(f)
	}
}

var numbersAndRemark = regexp.MustCompile(`^([-\d][-\d.,; \t]*?)[ \t]+(?:#|//) ?\pL`)

// dropRemarks takes "1 0 # the top".
func dropRemarks(f *reading.File) {
	head := f.Text.Head
	if !bytes.ContainsAny(head.Bytes, "#/") {
		return
	}
	bare, count := rewriteLines(head, numbersAndRemark, "$1")
	if count > 0 {
		f.Drop(reading.Prose)
		f.Text = f.Text.Rewritten(bare)
	}
}

var (
	lineOfPairs = regexp.MustCompile(`^(?:-?\d+,-?\d+(?:; ?| )){2,}-?\d+,-?\d+;?\s*$`)
	lineOfRows  = regexp.MustCompile(`^(?:[01](?:, ?| )?){2,}[01](?: ?[;/|] ?(?:[01](?:, ?| )?){2,}[01]){2,};?\s*$`)
	endOfPair   = regexp.MustCompile(`[; ]+`)
	endOfRow    = regexp.MustCompile(` ?[;/|] ?`)
)

// splitLineOfRows takes "1,0 2,1 0,2", "0 1 1; 1 1 0; 0 1 0" and "011/110/010".
func splitLineOfRows(f *reading.File) {
	line := f.Text.Head.Bytes
	switch {
	case lineOfPairs.Match(line):
		f.Text = f.Text.Rewritten(endOfPair.ReplaceAll(line, []byte("\n")))
	case lineOfRows.Match(line):
		f.Text = f.Text.Rewritten(endOfRow.ReplaceAll(line, []byte("\n")))
	}
}

var (
	rowWithRareSeparator = regexp.MustCompile(`^-?\d+(?: ?[:/&~] ?-?\d+)+$`)
	rareSeparator        = regexp.MustCompile(`[:/&~]`)
)

// replaceRareSeparator takes "0:1:1". Prose has times and dates that look the same, so
// every line but a title must be such a row.
func replaceRareSeparator(f *reading.File) {
	head := f.Text.Head
	var first text.Line
	rows, titles := 0, 0
	for line := range head.FilledLines() {
		isRow := rowWithRareSeparator.Match(line.Text)
		switch {
		case isRow && rows == 0:
			first, rows = line, 1
		case isRow:
			rows++
		case rows > 0:
			return
		case text.IsComment(line.Text):
		case titles == 0:
			titles++
		default:
			return
		}
	}
	if rows > 2 {
		withCommas := rareSeparator.ReplaceAll(head.From(first.At).Bytes, []byte(","))
		f.Text = f.Text.Rewritten(append(bytes.Clone(head.Before(first.At).Bytes), withCommas...))
	}
}

var (
	// A bullet or a number, the name of a type, and then the point.
	listedPoint = regexp.MustCompile(`^(?:[-*•] |\d+[.):] ?)?(?:new )?[\w.]*"?[(\[{]((?:\w+ ?[=:] ?)?-?\d+[,; ] ?(?:\w+ ?[=:] ?)?-?\d+)[)\]}]"?[,;]?$`)
	angledPoint = regexp.MustCompile(`<(-?\d+[,; ] ?-?\d+)>`)
)

// RespellPoints leaves only the point, in round brackets, of lines such as "- [1, 2]",
// "new Cell(1, 2)," and "<1, 2>". It reports whether the text has several such points.
func RespellPoints(f *reading.File) bool {
	if !f.Text.IsWhole() {
		return false
	}
	const several = 2
	head := f.Text.Head
	hasAngled := len(angledPoint.FindAllIndex(head.Bytes, several)) == several
	head.Bytes = angledPoint.ReplaceAll(head.Bytes, []byte("($1)"))
	bare, count := rewriteLines(head, listedPoint, "($1)")
	if count < several && !hasAngled {
		return false
	}
	f.Text = f.Text.Rewritten(bare)
	return true
}

// rewriteLines puts a template in place of each line that matches, and counts those.
func rewriteLines(block text.Block, shape *regexp.Regexp, template string) (rewritten []byte, count int) {
	for line := range block.Lines() {
		match := shape.FindSubmatchIndex(line.Text)
		if match == nil {
			rewritten = append(rewritten, line.Raw...)
		} else {
			rewritten = shape.Expand(rewritten, []byte(template), line.Text, match)
			count++
		}
		rewritten = append(rewritten, '\n')
	}
	return rewritten, count
}
