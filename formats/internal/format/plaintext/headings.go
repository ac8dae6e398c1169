package plaintext

import (
	"bytes"
	"iter"
	"regexp"
	"slices"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Numbers above the rows look like cells, but are not: a size, a count, or
// the numbers of the columns.

// maxSizeLines is how many lines of sizes may stand above the rows.
const maxSizeLines = 3

// measures are the dimensions of some rows.
type measures struct {
	rows, width, values int64
	ragged              bool
}

func (l layout) measure(block text.Block) (m measures) {
	for line := range block.Lines() {
		shape, isRow := l.rowShape(line)
		if isRow {
			width := int64(shape.width)
			m.ragged = m.ragged || m.rows > 0 && width != m.width
			m.rows, m.width, m.values = m.rows+1, max(m.width, width), m.values+width
		}
	}
	return m
}

// describes reports whether a size is that of the rows, in either order.
func (s size) describes(m measures) bool {
	if s.second == 0 {
		return s.first == m.rows || s.first == m.width
	}
	return !m.ragged && (s == size{m.width, m.rows} || s == size{m.rows, m.width})
}

// wraps reports whether the values run on from line to line, as they do in a PBM file.
func (s size) wraps(m measures) bool { return s.first*s.second == m.values && !s.describes(m) }

// withoutSizeLines returns the rows after any that give a size or a count.
func (l layout) withoutSizeLines(rows text.Block) text.Block {
	kept, rest := rows, rows
	for range maxSizeLines {
		line, _ := rest.FirstLine()
		s, isSize := sizeIn(line.Text)
		if !isSize {
			break
		}
		rest = rest.From(line.End() + 1)
		if l.isSizeLine(line, s, rest) {
			kept = rest
		}
	}
	return kept
}

// isSizeLine decides on a line that is also a good row.
func (l layout) isSizeLine(line text.Line, s size, rest text.Block) bool {
	shape, _ := l.rowShape(line)
	if l.allPairs && !areAllBits(l.rows(rest.Lines(), spacing{})) {
		return false // among coordinates, a size cannot be told from a cell
	}
	below := l.measure(rest)
	standsOut := below.rows > 1 && !below.ragged && int64(shape.filled) != below.width
	switch {
	case below.rows == 0:
		return false
	case l.allPairs:
		return s.second > 0 && below.rows > 1 && s.describes(below)
	case l.separated:
		return standsOut || s.second > 0 && (s.describes(below) || s.wraps(below))
	}
	// The rows of a picture may differ in length, but then they end in a live cell.
	return s.second > 0 && (standsOut || s.describes(below) || s.wraps(below)) || standsOut && (s.describes(below) || s.first%10 == 0)
}

var sizeAndCount = regexp.MustCompile(`^\s*\d+[ \t,;x]+\d+ *\n(\d+) *\n`)

// dropSizeAndCount takes out the size of a grid that stands above a count of coordinates.
func dropSizeAndCount(f *reading.File) {
	head := f.Text.Head
	match := sizeAndCount.FindSubmatchIndex(text.Start(head.Bytes))
	if match == nil || !f.Text.IsWhole() {
		return
	}
	count, _, _ := text.CutInteger(head.Bytes[match[2]:])
	for range head.From(head.At + match[1]).FilledLines() {
		count--
	}
	if count == 0 {
		lineEnds := bytes.Repeat([]byte("\n"), bytes.Count(head.Bytes[:match[1]], []byte("\n")))
		f.Text = f.Text.Rewritten(append(lineEnds, head.Bytes[match[1]:]...))
	}
}

func areAllBits(rows iter.Seq[values.Row]) bool {
	for row := range rows {
		for word := range row.Values {
			n, _ := values.Number(word)
			if n != 0 && n != 1 {
				return false
			}
		}
	}
	return true
}

// countsUp reports whether values are 0, 1, 2 and on, or 1, 2, 3 and on. It skips
// an empty one at the start, which is the corner of a spreadsheet.
func countsUp(words iter.Seq[[]byte]) bool {
	var count, next int64
	for word := range words {
		n, whole := values.Number(word)
		switch {
		case len(word) == 0 && count == 0:
			continue
		case !whole, count == 0 && n != 0 && n != 1, count > 0 && n != next:
			return false
		}
		count, next = count+1, n+1
	}
	return count > 2
}

// withoutColumnNumbers leaves out a first row that numbers the columns, as pandas does.
func withoutColumnNumbers(f *reading.File, rows values.Rows) values.Rows {
	for first := range rows.Each {
		if !countsUp(first.Values) {
			break
		}
		f.Warnf(first.At, "this line is read as the numbers of the columns, not as cells")
		rows.Each = afterFirst(rows.Each)
		if rows.Streamed != nil {
			rows.Streamed = afterFirst(rows.Streamed)
		}
		break
	}
	return rows
}

func afterFirst(rows iter.Seq[values.Row]) iter.Seq[values.Row] {
	return func(yield func(values.Row) bool) {
		first := true
		for row := range rows {
			if !first && !yield(row) {
				return
			}
			first = false
		}
	}
}

// takeHeadings heeds the lines above the rows: comments, a size, and prose.
func takeHeadings(f *reading.File, above text.Block, below func() measures, rows *values.Rows) error {
	skipped := false
	for line := range above.FilledLines() {
		s, isSize := sizeIn(line.Text)
		switch {
		case text.IsComment(line.Text):
			if err := takeComment(f, line); err != nil {
				return err
			}
		case isFrame(line.Text), isOnlySeparators(line.Text), slices.Contains([]string{"P1", "P2"}, string(line.Text)): // a PBM or PGM file
		case isSize && s.describes(below()):
			if s.second > 0 && rows.Hint == values.NoHint {
				rows.Hint = values.LikelyMatrix
			}
		case isSize && s.wraps(below()):
			rows.Width = s.first
		case !skipped:
			f.Skip(line)
			skipped = true
		}
	}
	return nil
}
