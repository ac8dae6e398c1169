// Package plaintext reads the two grammars that have a row to a line, and writes the
// first. A picture has one character for each cell, in two marks. A table has values,
// with one separator for the whole file.
//
// Each line is a row, a comment, a heading that is known (a size, a generation, a rule,
// labels, a ruled line), or else it is reported. What the values mean is left to package
// matrix.
package plaintext

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Found is the rows that a text seems to hold.
type Found struct {
	style style
	Bytes int // of the text that they take
}

// Find looks for rows in the head of a file.
func Find(f *reading.File) (Found, bool) {
	s, size := chooseStyle(f)
	return Found{s, size}, size > 0
}

// Read reads the pattern, or the one that is picked among several.
func (found Found) Read(f *reading.File) error {
	s := found.style
	sections, err := s.sections(f)
	if err == nil && len(sections) > 1 && !f.Text.IsWhole() {
		if err = f.Text.LoadAll(); err == nil {
			sections, err = s.sections(f)
		}
	}
	if err != nil {
		return err
	}
	var marks *matrix.Marks
	if len(sections) > 1 {
		marks = matrix.MarksOf(func(yield func(matrix.Row) bool) {
			for _, part := range sections {
				s.rowsOf(part)(yield)
			}
		})
	}
	var titles []string
	for i, part := range sections {
		titles = append(titles, cmp.Or(reading.TitleOf(part.above), reading.TitleOf(part.rows), fmt.Sprint("pattern ", i+1)))
	}
	return f.Choose(titles, func(f *reading.File, index int) error { return s.read(f, sections[index], marks) })
}

func (s style) read(f *reading.File, part section, marks *matrix.Marks) error {
	var skipped []text.Line
	for _, around := range []text.Block{part.above, part.below} {
		lines, err := readHeadings(f, around)
		if err != nil {
			return err
		}
		skipped = append(skipped, lines...)
	}
	sheet := matrix.Sheet{Rows: s.rowsOf(part), IsPicture: s.isPicture(), Marks: marks, Likely: part.likely}
	if part.hasRowLabels {
		sheet.Remark = ", without the labels of its rows and columns"
	}
	var fault error
	if !f.Text.IsWhole() {
		sheet.Rest = s.rowsAfterHead(f, part, &fault)
	}
	if part.warning != "" {
		f.Warnf(part.rows.At, "%s", part.warning)
	}
	if part.doubt != "" {
		f.Doubtf(reading.Nowhere, "%s", part.doubt)
		f.Offer(func(*reading.Reading) {})
		f.Offer(func(r *reading.Reading) { *r = part.otherwise })
	}
	err := matrix.Read(f, sheet)
	if err = cmp.Or(fault, err); err != nil {
		return err
	}
	f.SkipAll(withoutSizes(f, skipped))
	return nil
}

// rowsOf yields the rows of a section, without their labels.
func (s style) rowsOf(part section) iter.Seq[matrix.Row] {
	return func(yield func(matrix.Row) bool) {
		for line := range part.rows.Lines() {
			isRow := !s.standsAside(line) && (!part.hasRowLabels || !s.hasNoCell(line))
			if s.isBlank(line) {
				isRow = part.blanksAreRows
			}
			if isRow && !yield(s.row(line, part)) {
				return
			}
		}
	}
}

// rowsAfterHead yields the rows of a file that is too long to hold. That is a program's
// output, and has nothing else.
func (s style) rowsAfterHead(f *reading.File, part section, fault *error) iter.Seq[matrix.Row] {
	return func(yield func(matrix.Row) bool) {
		blanks := bytes.Count(part.below.Bytes, []byte("\n"))
		_, hasEnded := part.below.FirstLine()
		for line := range f.Text.Lines(f.Text.Head.End()) {
			switch {
			case len(line.Text) == 0:
				blanks++
				continue
			case s.standsAside(line):
				continue
			case hasEnded || blanks > 0 && !part.blanksAreRows && !s.isList || !s.isPicture() && !s.isRow(line):
				*fault = f.Errorf(line.At, "a file this long can hold only the rows of one pattern, and %q is not among them", text.Excerpt(line.Text))
				return
			}
			for ; blanks > 0; blanks-- {
				if !yield(s.row(text.Line{}, part)) {
					return
				}
			}
			if !yield(s.row(line, part)) {
				return
			}
		}
	}
}

func (s style) row(line text.Line, part section) matrix.Row {
	skipped := 0
	if part.hasRowLabels {
		skipped = 1
	}
	if s.isPicture() {
		return matrix.Row{At: line.At, Values: characters(s.drawn(line), part.isDoubled)}
	}
	return matrix.Row{At: line.At, Values: s.splitter.values(line, s.separator, skipped)}
}

// ResemblesRow reports whether a line that a format cannot read seems meant as cells.
func ResemblesRow(line []byte) bool {
	balance := 0
	for mark := range characters(string(text.Start(line)), false) {
		switch {
		case matrix.MeansAlive(mark) || matrix.MeansDead(mark):
			balance++
		case mark != "":
			balance--
		}
	}
	return balance >= 0 && strings.Trim(string(line), "-_~") != ""
}
