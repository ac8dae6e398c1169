package plaintext

import (
	"slices"
	"strconv"
	"strings"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// labelNumber reads a label such as 3, V3 or C.
func labelNumber(label string) (int, bool) {
	digits := strings.TrimLeftFunc(label, func(r rune) bool { return r < '0' || r > '9' })
	if digits != "" || label == "" || len(label) > 2 {
		n, err := strconv.Atoi(digits)
		return n, err == nil && label[0] != '-'
	}
	n := 0
	for _, letter := range strings.ToUpper(label) {
		if letter < 'A' || letter > 'Z' {
			return 0, false
		}
		n = 26*n + int(letter-'A'+1)
	}
	return n, true
}

// A counter checks that labels count up from 0, 1 or A.
type counter struct {
	first, seen int
	failed      bool
}

func (c *counter) see(label string) {
	n, isLabel := labelNumber(label)
	if c.seen == 0 {
		c.first = n
	}
	c.failed = c.failed || !isLabel || c.first > 1 || n != c.first+c.seen
	c.seen++
}

func countUp(labels []string) bool {
	var c counter
	for _, label := range labels {
		c.see(label)
	}
	return !c.failed
}

// hasCorner reports whether labels count up after a first that is none.
func hasCorner(values []string) bool {
	isOneColumn := slices.Equal(values, []string{"", "0"})
	return isOneColumn || len(values) > 2 && (values[0] == "" || len(values[0]) > 1 && isNoNumber(values[0])) && countUp(values[1:])
}

func areColumnLabels(values []string) bool {
	return hasCorner(values) || len(values) > 2 && countUp(values)
}

// takeLabels finds the labels of a table's rows and columns, or the doubling of a picture's.
func (s style) takeLabels(f *reading.File, part section) section {
	asked := f.Options.Reading
	if s.isPicture() {
		if part.isDoubled = asked.Live == "" && s.isDoubled(part.rows); part.isDoubled {
			part.doubt, part.otherwise = `two characters are read as one cell; --live "█" reads each as a cell`, reading.Reading{Live: "█"}
		}
		return part
	}
	var above, heading []string
	var lineAbove text.Line
	for line := range part.above.FilledLines() {
		if !isRuling(string(line.Text)) {
			lineAbove = line
			above = slices.Clone(s.splitter.first(part.above.WholeLineAt(line.At), s.separator))
		}
	}
	first, found := part.rows.FirstLine()
	if !found {
		return part
	}
	heading = slices.Clone(s.splitter.first(part.rows.WholeLineAt(first.At), s.separator))
	for len(heading) > 0 && heading[len(heading)-1] == "" {
		heading = heading[:len(heading)-1]
	}
	body := s.withoutFirstRow(f, part)
	rows, width := s.labelledRows(body.rows)
	isShort := len(heading) > 1 && len(heading) == width-1 && countUp(heading) // as pandas prints it
	switch {
	case rows > 0 && (hasCorner(heading) || isShort && rows > 1):
		body.above, body.hasRowLabels, body.blanksAreRows, body.warning = part.above, true, false, ""
		body.remark = ", without the labels of its rows and columns"
		return body
	case s.areNames(heading, body.rows):
		part, above, lineAbove = body, heading, first
	case len(heading) > 2 && countUp(heading) && asked.As == "" && len(body.rows.Bytes) > 0:
		body.above, body.otherwise = part.above, reading.Reading{As: reading.Matrix}
		body.doubt = "the first row counts up, so it is read as the labels of the columns; --as matrix reads it as cells"
		return body
	}
	rows, width = s.labelledRows(part.rows)
	if rows > 0 && areColumnLabels(above) && (hasCorner(above) || len(above) < width) {
		part.hasRowLabels, part.labels, part.remark = true, &lineAbove, ", without the labels of its rows and columns"
	} else if rows > 2 && width > 3 && asked.As == "" {
		part.hasRowLabels, part.otherwise = true, reading.Reading{As: reading.Matrix}
		part.doubt = "the first column counts up, so it is read as the labels of the rows; --as matrix reads it as cells"
	}
	part.blanksAreRows = part.blanksAreRows && !part.hasRowLabels
	return part
}

// labelledRows returns how many rows there are, and how wide, if their first values count up.
func (s style) labelledRows(rows text.Block) (count, width int) {
	var c counter
	for line := range rows.Lines() {
		if s.hasNoCell(line) || s.standsAside(line) {
			continue
		}
		values := s.splitter.first(line, s.separator)
		if len(values) == 0 {
			return 0, 0
		}
		if c.see(values[0]); c.failed {
			return 0, 0
		}
		width = max(width, len(values))
	}
	return c.seen, width
}

// areNames reports whether a first row is different letters, above rows of numbers.
func (s style) areNames(first []string, rest text.Block) bool {
	isNoLetter := func(value string) bool { return len(value) != 1 || !text.IsLetter(value[0]) }
	if len(first) < 2 || slices.ContainsFunc(first, isNoLetter) || len(slices.Compact(slices.Sorted(slices.Values(first)))) < len(first) {
		return false
	}
	for line := range rest.FilledLines() {
		if !s.standsAside(line) {
			return !slices.ContainsFunc(s.splitter.first(line, s.separator), isNoNumber)
		}
	}
	return false
}
