package plaintext

import (
	"bytes"
	"regexp"

	"vie/formats/internal/format/values"
	"vie/formats/internal/text"
)

var labelledValue = regexp.MustCompile(`(\pL\w*) ?[=:] ?([^\s,;]+)`)

// LabelledPoints takes a text whose every line is a point with its values named, such as
// "x=1 y=2".
func LabelledPoints(head text.Block) (values.Rows, bool) {
	records := func(yield func(values.Record) bool) {
		for line := range head.FilledLines() {
			if !text.IsComment(line.Text) && !yield(recordOf(line)) {
				return
			}
		}
	}
	rows, found := values.RowsOfRecords(records)
	rows.At = head.At
	return rows, found
}

func recordOf(line text.Line) values.Record {
	fields := func(yield func(name, word []byte) bool) {
		if !text.IsLetter(line.Text[0]) || bytes.ContainsAny(line.Text, "$!([{") { // RLE, or a list
			return
		}
		for _, match := range labelledValue.FindAllSubmatch(text.Start(line.Text), -1) {
			if !yield(match[1], match[2]) {
				return
			}
		}
	}
	return values.Record{At: line.At, Fields: fields}
}
