package plaintext

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// A style is how all the rows of one file are written.
type style struct {
	separator   string // of a table; "" in a picture
	marks       string // of a picture: two, or one on spaces
	thirdMarks  string // that a picture may have besides, for nascent cells
	width       int    // the values in a row, as a guide to what a damaged one looks like
	barred      bool   // each row of the picture stands between two bars
	emptyIsDead bool   // dead cells are spaces, or empty values
	isList      bool   // each row of the table has two numbers
	splitter    *splitter
}

func (s style) isPicture() bool { return s.separator == "" }

// isRow reports whether a line is written in the style.
func (s style) isRow(line text.Line) bool {
	if s.isPicture() {
		return s.isPictureRow(line)
	}
	return s.splitter.areValues(s.splitter.first(line, s.separator))
}

// How strongly a line speaks for a style.
const (
	weak    = 1 // it could as well be a count, or an empty row
	partial = 3 // it has one mark, or could be a size
	strong  = 4
)

// A tally is the lines that are rows in one style.
type tally struct {
	votes, lines, bytes int
	width               int // of the last
	barred              bool
	indent              int  // of the last
	ragged              bool // they are not all indented alike
	hasEmpty, hasDead   bool // among their values
	isList              bool // the last has two numbers
}

func (t *tally) add(votes int, line text.Line, width int) {
	t.votes, t.lines, t.bytes, t.width = t.votes+votes, t.lines+1, t.bytes+len(line.Raw), width
}

// An election finds the style in which most lines are rows.
type election struct {
	splitter   *splitter
	thirdMarks string
	hasBars    bool
	pictures   map[string]tally // by their marks
	tables     map[string]tally // by their separator
	digits     int              // the length of the line before, if it had only digits
}

// chooseStyle returns the style of a file, and how many bytes its rows take.
func chooseStyle(f *reading.File) (style, int) {
	e := election{
		splitter: newSplitter(f.Options.Reading.Live), thirdMarks: matrix.NascentMarks(f),
		pictures: map[string]tally{}, tables: map[string]tally{},
	}
	for line := range f.Text.Head.FilledLines() {
		_, isBarred := unbar(string(line.Text[:min(len(line.Text), text.MaxStart)]))
		e.hasBars = e.hasBars || isBarred
	}
	for line := range f.Text.Head.Lines() {
		if len(line.Raw) == 0 || f.Context.Err() != nil || len(line.Text) > 0 && isSurelyHeading(line.Text) {
			continue
		}
		if !e.voteForTable(line) {
			e.voteForPicture(line)
		}
	}
	s, best := e.bestPicture()
	for _, separator := range separators {
		t := e.tables[separator]
		if t.votes > best.votes || t.votes == best.votes && (t.isList || t.votes > 0 && separator == "\t") {
			best = t
			s = style{separator: separator, emptyIsDead: t.hasEmpty && !t.hasDead}
			s.isList = t.isList && !s.emptyIsDead
		}
	}
	s.width, s.splitter = best.width, e.splitter
	return s, best.bytes
}

// isSurelyHeading is true of "!a", "#C a" and "20 x 30", and not of "#.#" or "20 30".
func isSurelyHeading(line []byte) bool {
	if text.IsDigit(line[0]) {
		return bytes.ContainsAny(text.Start(line), "xX×") && bytes.ContainsAny(text.Start(line), "23456789") && isSize(line)
	}
	if line[0] != '#' {
		return line[0] == '!'
	}
	tag, _ := text.SplitTag(line)
	return tag != 0 && (len(line) > 2 || strings.IndexByte("CDN", tag) >= 0)
}

// voteForTable reports whether the line can only be a table's.
func (e *election) voteForTable(line text.Line) bool {
	for _, separator := range separators {
		if separator != "|" && bytes.IndexByte(line.Raw, separator[0]) < 0 { // a bar may be drawn as │
			continue
		}
		values := e.splitter.first(line, separator)
		if len(values) < 2 || !e.splitter.areValues(values) {
			continue
		}
		t, width := e.tables[separator], len(values)
		t.hasEmpty = t.hasEmpty || slices.Contains(values, "")
		values = slices.DeleteFunc(values, func(value string) bool { return value == "" })
		t.hasDead = t.hasDead || slices.ContainsFunc(values, matrix.IsWrittenDead)
		numbers := len(values) > 0 && !slices.ContainsFunc(values, isNoNumber)
		isOneMark := !numbers && len(slices.Compact(slices.Clone(values))) == 1 && !matrix.MeansDead(values[0])
		votes, isSure := strong, true
		switch {
		case len(values) == 0:
			votes = weak
		case isOneMark && separator == " ", len(values) == 1 && separator == "\t" && bytes.HasSuffix(line.Raw, line.Text):
			votes, isSure = partial, false
		case separator == " " && len(bytes.Trim(line.Text, "1 ")) == 0 && (line.Raw[0] == ' ' || bytes.Contains(line.Text, []byte("  "))):
			votes, isSure = partial, false // or a picture in ones
		case numbers && t.lines == 0:
			votes = partial
		}
		if len(values) > 0 {
			t.isList = numbers && len(values) == 2 && !text.IsLetter(values[0][0])
		}
		t.add(votes, line, width)
		e.tables[separator] = t
		return isSure
	}
	return false
}

func (e *election) voteForPicture(line text.Line) {
	const mostStyles = 1000
	drawn, isBarred := unbar(string(line.Raw))
	trimmed := strings.TrimSpace(drawn)
	marks, votes, before := marksOf(trimmed, e.thirdMarks), strong, e.digits
	count := utf8.RuneCountInString(marks)
	e.digits = 0
	switch {
	case isDigits(trimmed):
		e.digits = len(trimmed)
		if count > 1 {
			marks = "01"
		}
		areBits := strings.Trim(trimmed, "01") == ""
		switch {
		case count == 1 && areBits && len(drawn) > 1:
			votes = partial
		case before != len(trimmed) || before == 1 || !areBits && len(trimmed) <= 3:
			votes = weak
		}
	case count == 0 || count > 2 || marks == "=" || e.hasBars && !isBarred && isRuling(trimmed):
		return
	case count == 1:
		votes = partial
	case strings.ContainsAny(trimmed, " \t"):
		return
	}
	t, known := e.pictures[marks]
	if !known && len(e.pictures) == mostStyles {
		return
	}
	indent := len(drawn) - len(strings.TrimLeft(drawn, " "))
	t.ragged, t.indent, t.barred = t.ragged || known && indent != t.indent, indent, t.barred || isBarred
	t.add(votes, line, utf8.RuneCountInString(trimmed))
	e.pictures[marks] = t
}

// bestPicture returns the marks with most votes. A line of one mark counts for every pair
// that has it.
func (e *election) bestPicture() (s style, best tally) {
	const mostAlone = 20
	candidates := slices.Sorted(maps.Keys(e.pictures))
	seen := slices.DeleteFunc(slices.Clone(candidates), func(marks string) bool { return utf8.RuneCountInString(marks) > 1 })
	seen = seen[:min(len(seen), mostAlone)]
	for _, dead := range seen {
		for _, live := range seen {
			belong := matrix.MeansDead(dead) || e.pictures[dead].width == e.pictures[live].width && !isDigits(dead) && !isDigits(live)
			if belong && live != dead && !matrix.MeansDead(live) {
				candidates = append(candidates, marksOf(dead+live, ""))
			}
		}
	}
	for _, marks := range candidates {
		t, each := e.pictures[marks], strings.Split(marks, "")
		isUsual := slices.ContainsFunc(each, matrix.MeansDead) || len(each) == 1 && matrix.MeansAlive(marks)
		for _, mark := range each {
			if one := e.pictures[mark]; len(each) == 2 {
				t.votes, t.lines, t.bytes = t.votes+one.votes, t.lines+one.lines, t.bytes+one.bytes
				t.width, t.barred = max(t.width, one.width), t.barred || one.barred
			}
		}
		if t.votes > best.votes && (isUsual || t.lines > 1) {
			best, s = t, style{marks: marks, thirdMarks: e.thirdMarks, barred: t.barred && !strings.Contains(marks, "|")}
			s.emptyIsDead = len(each) == 1 && (!matrix.MeansDead(marks) || t.ragged)
		}
	}
	return s, best
}
