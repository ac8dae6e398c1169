package plaintext

import (
	"regexp"
	"slices"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// A list of coordinates may name its columns, as in "id,x,y". The other columns may
// then hold anything.

// findHeading returns a line near the top that names the columns of the rows below it.
func findHeading(head text.Block) (heading text.Line, found bool) {
	const mostLines = 20
	var columns *values.Columns
	count := 0
	for line := range head.Lines() {
		if len(line.Text) == 0 || text.IsComment(line.Text) || isFrame(line.Text) {
			continue
		}
		if columns != nil && hasCoordinate(line, columns) {
			return heading, true
		}
		heading, columns = line, columnsIn(line)
		count++
		if count == mostLines {
			break
		}
	}
	return heading, false
}

func columnsIn(heading text.Line) *values.Columns {
	return values.ColumnsNamed(Fields(text.Start(heading.Raw)))
}

func hasCoordinate(line text.Line, columns *values.Columns) bool {
	index := 0
	for word := range Fields(line.Raw) {
		_, _, startsWithNumber := text.CutInteger(word)
		if startsWithNumber && (index == columns.X || index == columns.Y) {
			return true
		}
		index++
	}
	return false
}

var spreadsheetError = regexp.MustCompile(`^#(?:DIV/0!|N/A|[A-Z]+[!?])`)

// readBelowHeading reads a cell from each line that has a coordinate.
func readBelowHeading(f *reading.File, heading text.Line) error {
	columns := columnsIn(heading)
	isCell := func(line text.Line) bool {
		isComment := text.IsComment(line.Text) && !spreadsheetError.Match(text.Start(line.Text))
		return line.At > heading.At && !isComment && hasCoordinate(line, columns)
	}
	inHead := func(yield func(values.Row) bool) {
		for line := range f.Text.Head.Lines() {
			if isCell(line) && !yield(values.Row{At: line.At, Values: Fields(line.Raw)}) {
				return
			}
		}
	}
	all := func(yield func(values.Row) bool) {
		for line := range f.Text.Lines(0) {
			switch {
			case line.At == heading.At, isFrame(line.Text), isOnlySeparators(line.Text):
			case isCell(line):
				if !yield(values.Row{At: line.At, Values: Fields(line.Raw)}) {
					return
				}
			case line.Text[0] == '#':
				f.TaggedComment(line.Text)
			case !slices.Contains(f.Dropped, reading.Prose):
				f.Skip(line)
			}
		}
	}
	return values.Read(f, values.Rows{Each: inHead, Streamed: all, Columns: columns})
}
