package plaintext

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

var (
	sizeLine    = lazy.Regexp(`^[1-9]\d{0,8}(?:\s*[\s,;xX×]\s*(?:0|[1-9]\d{0,8})){0,3}[\s,;]*$`)
	wholeNumber = lazy.Regexp(`\d+`)
)

func isComment(line []byte) bool { return text.IsComment(line) || bytes.HasPrefix(line, []byte("//")) }

func isGeneration(line []byte) bool {
	_, _, found := reading.GenerationHeading(line)
	return found
}

func hasGeneration(around text.Block) bool {
	for line := range around.FilledLines() {
		if isGeneration(line.Text) {
			return true
		}
	}
	return false
}

// isSize reports whether a line is like "20", "20 30" or "20 x 30".
func isSize(line []byte) bool { return len(line) < reading.LongestHeading && sizeLine().Match(line) }

func numbersIn(line []byte) (numbers []int64) {
	for _, digits := range wholeNumber().FindAll(line, -1) {
		n, _ := strconv.ParseInt(string(digits), 10, 64) // isSize has passed it
		numbers = append(numbers, n)
	}
	return numbers
}

// readHeadings takes the comments, the generation and the rule from the lines around a
// pattern, and returns the others.
func readHeadings(f *reading.File, around text.Block) (others []text.Line, err error) {
	for line := range around.FilledLines() {
		isHeading, err := f.Heading(line)
		generation, beside, namesGeneration := reading.GenerationHeading(line.Text)
		switch {
		case isHeading:
		case namesGeneration:
			err = cmp.Or(f.SetGeneration(generation, line.At), f.SetRule(reading.RuleBeside(beside, line.At)))
			if rest := bytes.Trim(beside, ` :-=*#,;"`+"\t"); len(rest) > 0 {
				f.Comment(rest)
			}
		case line.Text[0] == '!':
			f.LabelledComment(line.Text[1:])
		case line.Text[0] == '#':
			f.TaggedComment(line.Text)
		case isComment(line.Text):
			f.Comment(bytes.TrimSpace(line.Text[2:]))
		case !isRuling(string(line.Text)) && len(bytes.Trim(line.Text, `,;"`)) > 0:
			others = append(others, line)
		}
		if err != nil {
			return nil, err
		}
	}
	return others, nil
}

// withoutSizes leaves out the lines that give the size of what was read, or its count of cells.
func withoutSizes(f *reading.File, lines []text.Line) []text.Line {
	sides := []int64{f.Pattern.World.Board.Occupied().Int64()}
	if f.Size != nil {
		sides = []int64{f.Size.Width, f.Size.Height}
	}
	return slices.DeleteFunc(lines, func(line text.Line) bool {
		if !isSize(line.Text) {
			return false
		}
		numbers := numbersIn(line.Text)
		return len(numbers) == 1 && numbers[0] > 1 && slices.Contains(sides, numbers[0]) || len(numbers) == 2 && areSides(numbers, sides)
	})
}

// areSides reports whether numbers start with two sides, in either order.
func areSides(numbers, sides []int64) bool {
	return len(numbers) > 1 && len(sides) > 1 &&
		(numbers[0] == sides[0] && numbers[1] == sides[1] || numbers[0] == sides[1] && numbers[1] == sides[0])
}

// withoutFirstRow makes the first row of a section one of its headings.
func (s style) withoutFirstRow(f *reading.File, part section) section {
	first, _ := part.rows.FirstLine()
	start := part.rows.End()
	for line := range part.rows.From(first.End() + 1).Lines() {
		if !s.isBlank(line) {
			start = line.At
			break
		}
	}
	if part.above.Bytes == nil {
		part.above.At = part.rows.At
	}
	part.above, part.rows = f.Text.Head.From(part.above.At).Before(start), part.rows.From(start)
	return part
}

// takeHeadings finds the sizes and counts that are spelled as rows are, and are none.
func (s style) takeHeadings(f *reading.File, part section) section {
	const most = 4
	for range most {
		first, found := part.rows.FirstLine()
		rest := part.rows.From(first.End() + 1)
		next, hasNext := rest.FirstLine()
		if !found || !hasNext || !isSize(first.Text) || s.separator == "\t" && part.rows.Bytes[0] == '\t' {
			break
		}
		numbers := numbersIn(first.Text)
		switch {
		case s.isPicture() && s.isCountAboveDigits(first, rest):
		case s.isPicture() || slices.Max(numbers) < 2:
			return part
		case s.differsFrom(first, next):
		case !s.fits(numbers, rest) || s.isList && f.Options.Reading.As == reading.Coordinates:
			return part
		case s.isList:
			part.likely, part.otherwise = reading.Matrix, reading.Reading{As: reading.Coordinates}
			part.doubt = "the first row is read as the size of a matrix; --as coordinates reads it as a cell"
		}
		part = s.withoutFirstRow(f, part)
	}
	return part
}

// isCountAboveDigits reports whether a number is not of the length of the rows below it.
func (s style) isCountAboveDigits(first text.Line, rest text.Block) bool {
	lengths := [2]int{}
	for line := range rest.FilledLines() {
		lengths = [2]int{lengths[1], len(line.Text)}
	}
	return s.marks == "01" && lengths[0] == lengths[1] && len(first.Text) != lengths[1]
}

// differsFrom reports whether a line that is spelled as a size is unlike the row after it.
func (s style) differsFrom(size, next text.Line) bool {
	filled := func(line text.Line) []string {
		return slices.DeleteFunc(s.splitter.first(line, s.separator), func(value string) bool { return value == "" })
	}
	count := len(filled(size))
	values := filled(next)
	return slices.ContainsFunc(values, isNoNumber) || len(values) != count && !s.emptyIsDead
}

// fits reports whether some numbers start with the size of the rows below, which have
// only 0 and 1.
func (s style) fits(numbers []int64, rest text.Block) bool {
	var width, height int64
	for line := range rest.Lines() {
		if s.isBlank(line) && height > 0 {
			break
		}
		if bytes.ContainsAny(line.Text, "23456789") {
			return false
		}
		if !s.isBlank(line) {
			width, height = max(width, int64(len(s.splitter.first(line, s.separator)))), height+1
		}
	}
	return height > 1 && areSides(numbers, []int64{width, height})
}
