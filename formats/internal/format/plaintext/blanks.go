package plaintext

import (
	"strings"
	"unicode/utf8"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// blocks describes the groups of rows between a section's blank lines.
type blocks struct {
	each             []text.Block
	lowest, tallest  int
	areFull, areSame bool // each is a rectangle with its dead cells written out; all are of one size
}

func (s style) blocksOf(rows text.Block) blocks {
	b := blocks{areFull: true, areSame: true, lowest: len(rows.Bytes)}
	start, height, width, endsDead := 0, 0, 0, false
	end := func(at int) {
		if height > 0 && len(b.each) < reading.MaxChoices {
			b.each, b.lowest, b.tallest = append(b.each, rows.From(start).Before(at)), min(b.lowest, height), max(b.tallest, height)
		}
		height = 0
	}
	for line := range rows.Lines() {
		if s.isBlank(line) {
			end(line.At)
			continue
		}
		if height == 0 {
			start = line.At
		}
		if s.isPicture() {
			row := s.drawn(line)
			last, _ := utf8.DecodeLastRuneInString(row)
			differs := utf8.RuneCountInString(row) != width
			b.areFull = b.areFull && (height == 0 || !differs)
			b.areSame = b.areSame && (width == 0 || !differs)
			width, endsDead = utf8.RuneCountInString(row), endsDead || last == ' ' || matrix.MeansDead(string(last))
		}
		height++
	}
	end(rows.End())
	b.areFull = b.areFull && (endsDead || !s.isPicture() || s.marks == "01")
	b.areSame = b.areSame && b.lowest == b.tallest
	return b
}

// splitAtBlanks decides what the blank lines in a section are. Plaintext leaves out the dead
// cells that end a row, so there a blank line is a row. Where rows are written in full, it
// parts two patterns.
func (s style) splitAtBlanks(whole section) []section {
	whole.blanksAreRows = s.emptyIsDead || s.isPicture() && s.marks != "01"
	b := s.blocksOf(whole.rows)
	first, _ := whole.above.FirstLine()
	isPlaintext := s.isPicture() && strings.Trim(s.marks, ".O*█") == ""
	isSurelyPlaintext := isPlaintext && text.StartsWith(first.Text, "!")
	parts := b.areFull && b.lowest > 1 && !isSurelyPlaintext && (b.areSame || !isPlaintext && !s.emptyIsDead)
	switch {
	case len(b.each) < 2:
	case s.isList && (b.tallest == 1 || !sharesLine(b.each[0], b.each[1])): // a list names no cell twice
	case parts || s.isList:
		sections := make([]section, len(b.each))
		for i, rows := range b.each {
			sections[i] = section{rows: rows, blanksAreRows: whole.blanksAreRows, likely: whole.likely}
		}
		sections[0].above, sections[len(sections)-1].below = whole.above, whole.below
		return sections
	case whole.blanksAreRows && b.areFull && !isSurelyPlaintext:
		whole.warning = "a blank line is read as a row of dead cells, and not as the start of another pattern"
	case !whole.blanksAreRows && b.tallest > 1:
		whole.warning = "a blank line among the rows is passed over"
	}
	return []section{whole}
}

func sharesLine(a, b text.Block) bool {
	const enough = 1 << 12
	seen := map[string]bool{}
	for line := range a.FilledLines() {
		if len(seen) < enough && !isComment(line.Text) {
			seen[string(line.Text)] = true
		}
	}
	for line := range b.FilledLines() {
		if seen[string(line.Text)] {
			return true
		}
	}
	return false
}
