package plaintext

import (
	"bytes"
	"regexp"

	"vie/formats/internal/reading"
	"vie/formats/internal/text"
	"vie/formats/internal/values"
)

// Points may be written in two more ways than as a pair to a line.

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

var lineOfPairs = regexp.MustCompile(`^(?:-?\d+,-?\d+(?:; ?| )){2,}-?\d+,-?\d+;?\s*$`)

// SplitLineOfPairs gives a line to each pair, in a text such as "1,0 2,1 0,2".
func SplitLineOfPairs(f *reading.File) {
	if f.Text.IsWhole() && lineOfPairs.Match(f.Text.Head.Bytes) {
		pairs := bytes.Fields(bytes.ReplaceAll(f.Text.Head.Bytes, []byte(";"), []byte(" ")))
		f.Text = f.Text.Rewritten(bytes.Join(pairs, []byte("\n")))
	}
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
