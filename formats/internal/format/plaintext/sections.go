package plaintext

import (
	"bytes"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// A section is the lines of one pattern.
type section struct {
	above, rows, below text.Block

	blanksAreRows, hasRowLabels, isDoubled bool

	likely    reading.Shape
	warning   string
	doubt     string // a warning, for what the reading otherwise would take another way
	otherwise reading.Reading
}

// isBlank reports whether a line is empty, or has only the separators of a table whose
// dead cells are written out.
func (s style) isBlank(line text.Line) bool {
	if s.emptyIsDead {
		return len(line.Raw) == 0 || len(line.Text) == 0 && !s.isPicture() && !bytes.Contains(line.Raw, []byte(s.separator))
	}
	return len(line.Text) == 0 || !s.isPicture() && s.hasNoCell(line)
}

// hasNoCell reports whether a line has only spaces and separators.
func (s style) hasNoCell(line text.Line) bool {
	for _, c := range line.Text {
		if s.isPicture() || c != s.separator[0] && c != '"' && !text.IsSpace(c) {
			return false
		}
	}
	return true
}

// standsAside reports whether a line may stand among the rows, and is none: a comment in a
// list of coordinates, or a ruling in a grid of bars.
func (s style) standsAside(line text.Line) bool {
	if s.separator == "|" {
		return isRuling(string(line.Text)) && !s.isRow(line)
	}
	return s.isList && isComment(line.Text) && !isGeneration(line.Text)
}

// A scanner cuts a text into sections, at the lines that are not rows.
type scanner struct {
	style
	file       *reading.File
	found      []section
	from       int        // where the headings of the next section start
	open       text.Block // the rows since then
	filled     int        // how many of them have a cell
	afterBlank bool
	generation bool // a heading since from gives one
	rows       int  // in the whole text
	hasProse   bool
}

// sections returns the patterns of a file, or reading.ErrOtherFormat if it is only prose.
func (s style) sections(f *reading.File) (sections []section, err error) {
	head := f.Text.Head
	sc := scanner{style: s, file: f, from: head.At}
	for line := range head.Lines() {
		if err := sc.take(line); err != nil {
			return nil, err
		}
	}
	hasCaptions := sc.hasCaptions()
	sc.close(head.End(), !hasCaptions)
	isDrawing := s.isPicture() && s.marks != "01" && strings.ContainsFunc(s.marks, func(r rune) bool { return matrix.MeansAlive(string(r)) })
	if len(sc.found) == 0 || sc.hasProse && sc.rows < 2 && !isDrawing {
		return nil, reading.ErrOtherFormat
	}
	sc.found[len(sc.found)-1].below = head.From(sc.from)
	for i := 1; hasCaptions && i < len(sc.found); i++ {
		sc.found[i-1].below, sc.found[i].above = sc.found[i].above, text.Block{}
	}
	for _, whole := range sc.found {
		for _, part := range s.splitAtBlanks(s.takeHeadings(f, whole)) {
			if len(sections) < reading.MaxChoices {
				sections = append(sections, s.takeLabels(f, s.takeHeadings(f, part)))
			}
		}
	}
	if f.Options.Reading.Live == "" && s.isDoubled(sections) {
		otherwise := reading.Reading{Live: strings.TrimSuffix(s.marks, "░")}
		for i := range sections {
			part := &sections[i]
			part.isDoubled, part.otherwise = true, otherwise
			part.doubt = "two characters are read as one cell; " + otherwise.String() + " reads each as a cell"
		}
	}
	return sections, nil
}

func (sc *scanner) take(line text.Line) error {
	afterBlank := sc.afterBlank
	sc.afterBlank = sc.isBlank(line)
	if sc.afterBlank || sc.filled > 0 && sc.standsAside(line) {
		return nil
	}
	isRow := len(line.Text) == 0 || sc.isRow(line)
	isLoneNumber := !sc.isPicture() && isDigits(string(line.Text)) && (!sc.emptyIsDead || string(line.Text) != "1")
	switch {
	case isLoneNumber && (sc.filled == 0 || afterBlank): // a count
	case isLoneNumber && sc.isList && sc.filled > 2, isLoneNumber && sc.isList && sc.filled == 2 && !sc.followsLoneNumber(line):
		return sc.notARow(line)
	case isRow, !sc.isPicture() && sc.filled == 0 && areColumnLabels(sc.splitter.first(line, sc.separator)):
		sc.addRow(line)
		return nil
	case isGeneration(line.Text):
		sc.close(line.At, true)
		sc.generation = true
		return nil
	case isComment(line.Text) && (line.Text[0] == '!' || len(line.Text) < 3 || strings.Contains(string(line.Text), " ")):
	case sc.isList && sc.filled > 0 && !afterBlank && isSize(line.Text): // a pair with another separator
		return sc.notARow(line)
	case isRuling(string(line.Text)), isSize(line.Text):
	case sc.isPicture() && sc.resemblesPictureRow(line):
		if !sc.emptyIsDead && strings.ContainsAny(strings.TrimSpace(sc.drawn(line)), " \t") {
			return sc.file.Errorf(line.At, "a row has a space in it: %q", text.Excerpt(line.Text))
		}
		sc.addRow(line) // package matrix knows what a third mark can be
		return nil
	case !sc.isPicture() && sc.resemblesTableRow(line):
		return sc.notARow(line)
	default:
		sc.hasProse = sc.hasProse || !isComment(line.Text)
	}
	sc.close(line.At, false)
	return nil
}

func (sc *scanner) followsLoneNumber(line text.Line) bool {
	words := strings.Split(strings.TrimSpace(string(sc.open.Before(line.At).Bytes)), "\n")
	return isDigits(strings.TrimSpace(words[len(words)-1]))
}

func (sc *scanner) notARow(line text.Line) error {
	return sc.file.Errorf(line.At, "%q is not a row like the others", text.Excerpt(line.Text))
}

func (sc *scanner) addRow(line text.Line) {
	start := sc.open.At
	if sc.open.Bytes == nil {
		start = line.At
	}
	sc.open = sc.file.Text.Head.From(start).Before(line.End() + 1)
	if !sc.hasNoCell(line) {
		sc.filled++
		sc.rows++
	}
}

// close ends the open section before a line. One with no cells counts only as a generation
// of a run, in which all have died.
func (sc *scanner) close(at int, endsGeneration bool) {
	head := sc.file.Text.Head
	isEmptyGeneration := sc.generation && len(sc.found) > 0 && (sc.open.Bytes != nil || endsGeneration) && hasGeneration(sc.found[len(sc.found)-1].above)
	if sc.open.Bytes == nil {
		sc.open = head.From(at).Before(at)
	}
	if (sc.filled > 0 || isEmptyGeneration) && len(sc.found) < reading.MaxChoices {
		sc.found = append(sc.found, section{above: head.From(sc.from).Before(sc.open.At), rows: sc.open})
		sc.from, sc.generation = sc.open.End(), false
	}
	sc.open, sc.filled = text.Block{}, 0
}

// hasCaptions reports whether each generation is named below its picture, since the first
// has no name above it, and the text goes on to one after the last.
func (sc *scanner) hasCaptions() bool {
	return !sc.isList && len(sc.found) > 1 && sc.open.Bytes == nil && sc.generation && !hasGeneration(sc.found[0].above)
}
