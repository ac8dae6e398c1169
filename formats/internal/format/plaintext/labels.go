package plaintext

import (
	"slices"
	"strconv"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// takeLabels finds the labels that pandas, R and console.table give a table: an
// empty corner, a heading beside it, and below it a column that counts the rows.
func (s style) takeLabels(f *reading.File, part section) section {
	first, found := part.rows.FirstLine()
	if !found || s.isPicture() {
		return part
	}
	first = part.rows.WholeLineAt(first.At)
	heading := slices.Clone(s.splitter.first(first, s.separator))
	if s.separator == " " && first.Raw[0] == ' ' {
		heading = slices.Insert(heading, 0, "")
	}
	body := s.withoutFirstRow(f, part)
	if !areColumnLabels(heading) || !s.countsItsRows(body.rows, len(heading)) {
		return part
	}
	body.above, body.hasRowLabels, body.blanksAreRows, body.warning = part.above, true, false, ""
	return body
}

// areColumnLabels reports whether a row has an empty corner, and then values that all differ.
func areColumnLabels(values []string) bool {
	seen := map[string]bool{}
	for _, value := range values {
		seen[value] = true
	}
	return len(values) > 2 && values[0] == "" && len(seen) == len(values)
}

// countsItsRows reports whether the first values of some rows count up from 0 or 1. With
// spaces between values, only their number shows that the heading has a corner.
func (s style) countsItsRows(rows text.Block, width int) bool {
	next := -1
	for line := range rows.Lines() {
		if s.hasNoCell(line) || s.standsAside(line) {
			continue
		}
		values := append(s.splitter.first(line, s.separator), "")
		n, err := strconv.Atoi(values[0])
		if err != nil || s.separator == " " && len(values)-1 < width || n != next && (next >= 0 || n > 1) {
			return false
		}
		next = n + 1
	}
	return next > 0
}
