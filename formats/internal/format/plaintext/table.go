package plaintext

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// separators are tried in this order, so that 0,5;1 has two values.
var separators = []string{"\t", ";", ",", "|", " "}

// A splitter cuts the lines of a table into values.
type splitter struct {
	anyWord bool // is a value, since the options name a word as alive
	buffer  *bufio.Reader
	kept    []string
}

func newSplitter(live string) *splitter {
	return &splitter{anyWord: utf8.RuneCountInString(live) > 1, buffer: bufio.NewReader(nil)}
}

// newCSV returns a reader that takes rows of any length, and spaces before a quote.
func newCSV(r *bufio.Reader, separator string) *csv.Reader {
	records := csv.NewReader(r)
	records.Comma, records.FieldsPerRecord = rune(separator[0]), -1
	records.LazyQuotes, records.TrimLeadingSpace = true, separator != "\t"
	return records
}

var remark = lazy.Regexp(`^([-\d\s,;.]*\d[,;]?)\s+(?:#|//).*\pL\pL`)

// bare returns a table's line without its bars, and any remark after its numbers.
func bare(line text.Line, separator string) string {
	row := string(line.Raw)
	if strings.Contains(row, "#") || strings.Contains(row, "//") {
		if match := remark().FindStringSubmatch(row); match != nil {
			row = match[1]
		}
	}
	switch separator {
	case "\t":
		return row
	case "|":
		row, _ = unbar(strings.ReplaceAll(row, "│", "|"))
		return strings.TrimPrefix(row, " (index)") // the corner of console.table
	}
	row, _ = unbar(row)
	return strings.TrimSpace(row)
}

// values yields the values of a line, after skipping some.
func (s *splitter) values(line text.Line, separator string, skipped int) iter.Seq[string] {
	return func(yield func(string) bool) {
		row := bare(line, separator)
		values := strings.SplitSeq(row, separator)
		switch {
		case row == "":
			return
		case strings.Contains(row, `"`):
			s.buffer.Reset(strings.NewReader(row))
			record, _ := newCSV(s.buffer, separator).Read() // with lazy quotes, every line is a record
			values = slices.Values(record)
		case separator == " ":
			values = strings.FieldsSeq(row)
		}
		count := 0
		for value := range values {
			if count++; count > skipped && !yield(matrix.Trim(value)) {
				return
			}
		}
	}
}

// first returns the first values of a line, which are enough to tell what it is. They are
// good until the next call.
func (s *splitter) first(line text.Line, separator string) []string {
	const enough = 64
	s.kept = s.kept[:0]
	if separator != "|" && !bytes.Contains(line.Raw, []byte(separator)) && len(line.Text) > text.MaxStart {
		return nil // a long row of a picture, which is not worth copying
	}
	for value := range s.values(line, separator, 0) {
		if s.kept = append(s.kept, value); len(s.kept) == enough {
			break
		}
	}
	return s.kept
}

func (s *splitter) areValues(values []string) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(value string) bool { return !s.isValue(value) })
}

// isValue reports whether a word could be a cell or a coordinate.
func (s *splitter) isValue(word string) bool {
	if matrix.IsValue(word) {
		return true
	}
	_, err := strconv.ParseFloat(word, 64)
	return err == nil && !text.IsLetter(word[0]) || s.anyWord && !strings.ContainsAny(word, " ,;\t")
}

func isNoNumber(word string) bool {
	_, isNumber := matrix.Number(word)
	return !isNumber
}

// resemblesTableRow reports whether a line that is no row seems meant as one: it has as many
// values as a row, and most of them are good.
func (s style) resemblesTableRow(line text.Line) bool {
	values := s.splitter.first(line, s.separator)
	if len(values) != s.width {
		return false
	}
	good, bad := 0, 0
	for _, value := range values {
		switch {
		case value == "":
		case s.splitter.isValue(value):
			good++
		default:
			bad++
		}
	}
	return good > bad || s.isList && good == bad && (s.separator != " " || s.splitter.isValue(values[0]))
}
